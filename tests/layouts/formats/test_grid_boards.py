"""Boards of Pyramid and TriPeaks as people type them."""

import re

import pytest

import winnable
from winnable.layouts.formats import WRITERS

PYRAMID = """\
            Jd
          2d  9h
        Jc  5d  7h
      7c  5h  Kd  Kc
    9s  5s  Ad  Qc  Kh
  3h  2s  Ks  9d  Qd  Js
As  Ah  3c  4c  5c  Ts  Qh
"""
PEAKS = """\
      Jd          2d          9h
    Jc  5d      7h  7c      5h  Kd
  Kc  9s  5s  Ad  Qc  Kh  3h  2s  Ks
9d  Qd  Js  As  Ah  3c  4c  5c  Ts  Qh
"""
#: In TriPeaks, the 4h starts the waste.
REST = "4h Ac 4d 7s 3s Td 4s Th 8h 2c Jh 7d 6d 8s 8d Qs 6c 3d 8c Tc 6s 9c 2h 6h"
STOCK = REST.removeprefix("4h ")
BLANKS = "A blank in a row is a place whose card has gone."


def dealt(game, moves=""):
    return winnable.deal(game, deal=1, moves=moves).position


def read(game, board):
    result = winnable.deal(game, board=board)
    return result.position, result.assumed


def plain(picture):
    return re.sub(r"(?m)^ +| (?= )", "", picture)


def without(picture, cards, gap):
    return re.sub("|".join(cards.split()), gap, picture)


def numbered(picture, label):
    rows = plain(picture).splitlines()
    return "".join(f"{label.format(number)}{row}\n" for number, row in enumerate(rows, 1))


def in_cells(picture):
    """A spreadsheet with a cell for each half card."""
    rows = picture.splitlines()
    return "".join(",".join(re.findall("..", row)).replace(" ", "") + "\n" for row in rows)


SHAPES = {
    "indented": str,
    "plain": plain,
    "capitals and tens": lambda picture: picture.upper().replace("T", "10"),
    "a heading": lambda picture: f"Tableau:\n\n{picture}\n",
    "double spacing": lambda picture: picture.replace("\n", "\r\n\r\n"),
    "commas": lambda picture: plain(picture).replace(" ", ","),
    "cells": in_cells,
    "row labels": lambda picture: numbered(picture, "row: "),
    "numbered labels": lambda picture: numbered(picture, "Row {}: "),
    "numbers": lambda picture: numbered(picture, "{}: "),
    "a list": lambda picture: numbered(picture, "{}. "),
}


def test_a_title_is_passed_over_without_comment_only_on_top():
    title, stock = "Daily challenge, 3 May\n\n", f"Stock: {REST}\n"
    assert read("pyramid", title + PYRAMID + stock) == (dealt("pyramid"), None)
    note = "Nothing was read from line 2 ('Daily challenge 3 May')."
    assert read("pyramid", stock + title + PYRAMID) == (dealt("pyramid"), [note])


@pytest.mark.parametrize("shape", SHAPES)
def test_a_labelled_deal_is_read_without_comment(shape):
    assert read("pyramid", f"{SHAPES[shape](PYRAMID)}Stock: {REST}") == (dealt("pyramid"), None)
    peaks = f"Waste: 4h\nStock: {STOCK}\n{SHAPES[shape](PEAKS)}"
    assert read("tripeaks", peaks) == (dealt("tripeaks"), None)


@pytest.mark.parametrize(
    ("game", "board"),
    [
        ("pyramid", PYRAMID + REST),
        ("pyramid", f"{REST}\n{PYRAMID}"),
        ("pyramid", f"{PYRAMID}Stock\n{REST[:35]}\n{REST[36:]}"),
        ("pyramid", f"Stock:\n{REST}\n\n{PYRAMID}"),
        ("pyramid", f"{PYRAMID}{REST[:35]}\n{REST[36:]}"),
        ("pyramid", " ".join((PYRAMID + REST).split())),
        ("pyramid", "\n".join((PYRAMID + REST).split())),
        ("pyramid", f"{' '.join(PYRAMID.split())}\nstock: {REST}"),
        ("pyramid", re.sub(r"((?:.. ){13})", "\\1\n", " ".join((PYRAMID + REST).split()))),
        ("tripeaks", f"{PEAKS}4h\n{STOCK}"),
        ("tripeaks", f"{PEAKS}{STOCK}\n4h"),
        ("tripeaks", PEAKS + REST),
        ("tripeaks", f"{PEAKS}stock: {STOCK}\n4h"),
        ("tripeaks", f"{PEAKS}waste: 4h\n{STOCK}"),
        ("tripeaks", f"{' '.join(PEAKS.split())}\n4h\n{STOCK}"),
        ("tripeaks", " ".join((PEAKS + REST).split())),
        ("tripeaks", "".join((PEAKS + REST).split())),
    ],
    ids=range(17),
)
def test_the_stock_needs_no_label(game, board):
    assert read(game, board)[0] == dealt(game)


def test_what_has_no_label_is_said():
    assert read("tripeaks", f"{PEAKS}4h\n{STOCK}")[1] == [
        "4H on line 5 is the waste.",
        "The 23 cards from AC on line 6 are the stock, next card first.",
    ]
    assert read("pyramid", f"{PYRAMID}4h\n{STOCK}")[0] == dealt("pyramid", "draw")


def test_unknown_cards_in_a_list():
    *hidden, last = PEAKS.splitlines()
    board = re.sub(r"\w\w", "??", "\n".join(hidden)) + f"\n{last}\n4h\n" + "?? " * 23
    assert read("tripeaks", board)[0] == winnable.Board("tripeaks", deal=1).seen()


@pytest.mark.parametrize("gap", ["--", "-", "_", ".", "[]", "()", "—", "gone"])
def test_signs_for_a_card_that_has_gone(gap):
    board = f"{without(plain(PYRAMID), 'As 3c Ts Qh', gap)}stock: {REST}"
    assert read("pyramid", board) == (dealt("pyramid", "3C, QH AS"), None)


@pytest.mark.parametrize(
    "rows",
    [
        without(PYRAMID, "As 3c Ts Qh", "  "),
        re.sub("(?m)^", "     ", without(PYRAMID, "As 3c Ts Qh", "  ")),
        without(in_cells(PYRAMID), "As 3c Ts Qh", ""),
        without(plain(PYRAMID).replace(" ", "\t"), "As 3c Ts Qh", ""),
    ],
    ids=range(4),
)
def test_a_blank_for_a_card_that_has_gone(rows):
    assert read("pyramid", f"{rows}stock: {REST}") == (dealt("pyramid", "3C, QH AS"), [BLANKS])


@pytest.mark.parametrize("talon", ["stock: 6D 8S 5S\nwaste: KC 7H", "\n6D 8S 5S\nKC 7H"])
def test_emptied_rows_may_be_left_out(talon):
    position, assumed = read("pyramid", f"KD\n2D JH\n{talon}\npass: 3")
    assert position.grid[:3] == (("KD",), ("2D", "JH"), ("--", "--", "--"))
    assert (position.stock, position.waste) == (("6D", "8S", "5S"), ("KC", "7H"))
    assert assumed[0] == "No card is left from row 3 down."
    assert assumed[-1] == "KH and KS are not on the board, and taken to have left play."


def test_a_cross_is_no_sign_for_a_card_that_has_gone():
    note = "Place 24 holds an unseen card. Write -- where a card has gone."
    assert read("pyramid", f"{without(PYRAMID, '3c Ts', 'XX')}stock: {REST}")[1] == [note]


def test_cards_that_a_full_pyramid_lacks_are_named():
    board = f"{PYRAMID}pass: 1\nstock: {without(REST, '7s 6d', '')}"
    note = "6D and 7S are not on the board, and taken to have left play."
    assert read("pyramid", board)[1] == [note]


def test_the_waste_of_tripeaks_may_be_only_its_top_card():
    rows = without(PEAKS, "3c 4c 5c", "--")
    position, assumed = read("tripeaks", f"{rows}stock: {STOCK}\nwaste: 5c")
    assert (position.waste, position.grid) == (
        ("3C", "4C", "4H", "5C"),
        dealt("tripeaks", "3C 4C 5C").grid,
    )
    assert assumed == ["3C, 4C and 4H are not on the board, and taken to lie under 5C."]
    position, assumed = read("tripeaks", f"{rows}stock: {'?? ' * 23}\nwaste: 5c")
    assert position.waste == ("??", "??", "??", "5C")
    assert assumed == ["The board is 3 cards short, taken to lie under 5C as ??."]


@pytest.mark.parametrize(
    ("game", "board", "message"),
    [
        ("pyramid", plain(PYRAMID).replace(" Kd", "") + REST, "line 4 lists 3; KD is missing"),
        ("pyramid", PYRAMID.replace("Kd  ", "") + REST, "line 4 lists 3; KD is missing"),
        ("pyramid", PYRAMID.replace("3c  ", "") + REST, "3C is"),
        ("pyramid", plain(PYRAMID).replace(" 3c", "") + REST, "line 7 lists 6; 3C is missing"),
        ("pyramid", PYRAMID.replace("Qh", "Qh 4h") + REST, "lists 8; 4H is there too often"),
        ("pyramid", PYRAMID + REST.replace("7s", "7h"), "7H is there too often; 7S is missing"),
        ("pyramid", PYRAMID + STOCK, "4H is missing"),
        ("pyramid", f"{PYRAMID}stock: {STOCK}", "4H is missing"),
        ("pyramid", " ".join((PYRAMID + REST).replace("Kd", "").split()), "KD is missing"),
        ("pyramid", "\n".join([*PYRAMID.splitlines()[::-1], REST]), "rows from the top"),
        ("pyramid", PYRAMID.replace("Kd", "--") + REST, "Place 9 cannot be empty"),
        ("pyramid", "1: KD\n3: 2D JH", "line 2, row 2 is due"),
        ("tripeaks", f"{PEAKS}4h\n{STOCK[3:]}", "AC is missing"),
        ("tripeaks", f"{PEAKS}stock: {REST}", "The waste needs a card"),
        ("tripeaks", f"{plain(PEAKS).replace(' Kh', '')}4h\n{STOCK}", "lists 8; KH is missing"),
        ("tripeaks", f"{PEAKS}waste: 4d\nstock: {STOCK}", "4D is there too often; 4H is missing"),
    ],
    ids=range(16),
)
def test_a_slip_is_named(game, board, message):
    with pytest.raises(winnable.InputError, match=message):
        winnable.deal(game, board=board)


@pytest.mark.parametrize("format_", [each for each in WRITERS if each not in ("text", "json")])
def test_other_programs_formats_have_no_grid(format_):
    with pytest.raises(winnable.InputError, match="cannot hold the grid of Pyramid"):
        winnable.deal("pyramid", deal=1, format=format_)


@pytest.mark.parametrize(
    ("game", "board"), [("pyramid", PYRAMID), ("tripeaks", f"{PEAKS}waste: 4h")]
)
def test_a_full_grid_needs_its_stock(game, board):
    with pytest.raises(winnable.InputError, match="No stock is listed"):
        winnable.deal(game, board=board)


@pytest.mark.parametrize("count", ["redeals: 0", "Redeals left: 0", "round: 3", "cards left: 5"])
def test_a_count_that_is_not_read_is_noted(count):
    assumed = winnable.deal("pyramid", board=f"{PYRAMID}stock: {REST}\n{count}").assumed
    assert "The count on line 9 was not read" in assumed[0]
