"""Boards as people type, paste and save them."""

import re
from itertools import zip_longest

import pytest

import winnable
from tests.support.command import run_command
from winnable.cli.drawing import draw_position
from winnable.layouts.text.normalise import decode
from winnable.layouts.text.parse_cards import PICTURES

FREECELL = winnable.deal("freecell", deal="ms:617").position
KLONDIKE = winnable.deal("klondike", deal=1).position
COLUMNS = "\n".join(map(" ".join, FREECELL.tableau))
TALON = f"Talon: {' '.join(KLONDIKE.stock)}\n"
UNMARKED = TALON + "\n".join(map(" ".join, KLONDIKE.tableau))


def rows_of(position, separator=" ", gap=""):
    return "\n".join(separator.join(row) for row in zip_longest(*position.tableau, fillvalue=gap))


def with_cards(text, spell):
    return re.sub(r"\b([2-9ATJQK])([CDHS])\b", lambda card: spell(*card.groups()), text)


def later(game, deal, moves):
    line = winnable.solve(game, deal=deal).moves[:moves]
    return winnable.deal(game, deal=deal, moves=line).position


SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))
PICTURE_OF = {name: picture for picture, name in PICTURES.items()}
ORDINARY = {
    "colours": with_cards(COLUMNS, lambda rank, suit: f"\x1b[31m{rank}{suit}\x1b[0m"),
    "empty piles": f"Cells: empty\nFoundations: (none)\n{COLUMNS}",
    "tens": COLUMNS.replace("T", "10"),
    "ones": COLUMNS.replace("A", "1"),
    "lower case": COLUMNS.lower(),
    "suit first": with_cards(COLUMNS, lambda rank, suit: suit + rank.replace("T", "10")),
    "a phone's symbols": with_cards(COLUMNS, lambda rank, suit: f"{rank}{SYMBOLS[suit]}\ufe0f"),
    "run together": with_cards(COLUMNS, lambda rank, suit: rank + SYMBOLS[suit]).replace(" ", ""),
    "pictures": with_cards(COLUMNS, lambda rank, suit: PICTURE_OF[rank + suit]),
    "no-break spaces": COLUMNS.replace(" ", "\xa0"),
    "commas": COLUMNS.replace(" ", ", ").replace("\n", ",\n"),
    "quoted cells": "sep=;\n"
    + with_cards(COLUMNS, lambda *card: '"{}{}"'.format(*card)).replace(" ", ";"),
    "Windows": "\ufeff" + COLUMNS.replace("\n", "\r\n") + "\r\n\r\n",
    "double spacing": COLUMNS.replace("\n", "\n\n"),
    "title and comments": f"FreeCell 617\nSaved as text\n# AS 2S\n-----\n{COLUMNS} // the last",
    "numbered": "\n".join(f"{n}. {line}" for n, line in enumerate(COLUMNS.splitlines(), 1)),
    "named": "\n".join(f"Column {n}\t{line}" for n, line in enumerate(COLUMNS.splitlines(), 1)),
    "headed": "1,2,3,4,5,6,7\n" + COLUMNS.replace(" ", ","),
}


@pytest.mark.parametrize("name", ORDINARY)
def test_an_ordinary_board_is_read_without_comment(name):
    result = winnable.deal("freecell", board=ORDINARY[name])
    assert (result.position, result.assumed) == (FREECELL, None)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings(encoding):
    text = f"Patience \xe0 Paris\n{COLUMNS}"
    assert decode(text.encode(encoding), "It") == text


@pytest.mark.parametrize(
    ("game", "board", "position", "notes"),
    [
        ("freecell", rows_of(FREECELL), FREECELL, ["rows"]),
        ("freecell", rows_of(FREECELL, "\t"), FREECELL, ["rows"]),
        ("klondike", UNMARKED, KLONDIKE, ["face down"]),
        ("klondike", UNMARKED.lower(), KLONDIKE, ["face down"]),
        ("klondike", "My game, draw 1\n" + str(KLONDIKE), KLONDIKE, ["line 1 was not read"]),
        ("klondike", TALON + rows_of(KLONDIKE), KLONDIKE, ["rows", "face down"]),
        ("klondike", UNMARKED.removeprefix("Talon:"), KLONDIKE, ["are the stock", "face down"]),
    ],
    ids=range(7),
)
def test_what_is_assumed_is_said(game, board, position, notes):
    result = winnable.deal(game, board=board)
    assert result.position == position
    assert len(result.assumed) == len(notes)
    assert all(note in said for note, said in zip(notes, result.assumed, strict=True))


def test_a_pass_that_is_left_out_is_said_to_be_the_first():
    board = str(later("klondike", 1, 20))
    assert "pass 1" in winnable.deal("klondike", board=board, preset="vegas").assumed[0]


@pytest.mark.parametrize("game", ["klondike", "king-albert", "freecell", "eight-sages"])
@pytest.mark.parametrize("moves", [0, 30, 60, 90])
def test_the_drawn_board_can_be_pasted_back(game, moves, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    position = later(game, 2, moves)
    again = winnable.deal(game, board=draw_position(position)).position
    assert (again.tableau, again.face_down) == (position.tableau, position.face_down)
    assert (again.stock, again.waste) == (position.stock, position.waste)


def test_rows_in_mid_game_are_asked_about_unless_they_have_gaps():
    position = winnable.deal("freecell", deal="ms:617", moves="8-c").position
    cells = f"FC: {position.cells[0]}\n"
    with pytest.raises(winnable.InputError, match=r"line 2 \('7D …'\).*board_order=rows"):
        winnable.deal("freecell", board=cells + rows_of(position))
    told = winnable.deal("freecell", board=cells + rows_of(position), board_order="rows")
    assert told.position == position
    position = winnable.deal("freecell", deal="ms:617", moves="2-c").position
    for rows in (
        rows_of(position, ","),
        rows_of(position, " ", "--"),
        rows_of(position, " ", "  "),
    ):
        assert winnable.deal("freecell", board=f"FC: KS\n{rows}").position == position


def test_face_down_cards_in_mid_game_are_asked_about():
    position = winnable.deal("klondike", deal=1, moves="7-f").position
    board = re.sub("<(..)>", lambda card: card[1].lower(), str(position))
    with pytest.raises(winnable.InputError, match=r"'7h' on line 2.*board_face_down"):
        winnable.deal("klondike", board=board)
    for answer in ("lower-case", "All but top"):
        assert winnable.deal("klondike", board=board, board_face_down=answer).position == position


def test_a_bare_list_is_asked_about():
    columns = [card for column in KLONDIKE.tableau for card in column]
    lists = {
        "rows": [*rows_of(KLONDIKE).split(), *KLONDIKE.stock],
        "columns": [*columns, *KLONDIKE.stock],
        "columns-reversed-stock": [*columns, *KLONDIKE.stock[::-1]],
    }
    for order, cards in lists.items():
        with pytest.raises(winnable.InputError, match="52 cards, from QH on"):
            winnable.deal("klondike", board=" ".join(cards))
        told = winnable.deal("klondike", board=" ".join(cards), board_order=order)
        assert told.position == KLONDIKE


@pytest.mark.parametrize(
    ("style", "ranks"),
    [
        ("numbers", {"J": "11", "Q": "12", "K": "13"}),
        ("zero-ten", {"T": "0"}),
        ("german", {"J": "B", "Q": "D"}),
        ("french", {"J": "V", "Q": "D", "K": "R"}),
    ],
)
def test_doubtful_ranks_are_asked_about(style, ranks):
    board = with_cards(COLUMNS, lambda rank, suit: ranks.get(rank, rank) + suit)
    with pytest.raises(winnable.InputError, match=f"in line 1 .*board_ranks={style}"):
        winnable.deal("freecell", board=board)
    assert winnable.deal("freecell", board=board, board_ranks=style).position == FREECELL


def test_puzzle_needs_no_suits():
    for board in ("8 1 6\n3 5 7\n4 9 2", "8S AS 6S 3S 5S 7S 4S 9S 2S"):
        assert winnable.deal("puzzle", board=board).won


@pytest.mark.parametrize(
    ("board", "message"),
    [
        (COLUMNS.replace("7D", "7H"), "7H is there too often; 7D is missing"),
        (COLUMNS.split("\n", 1)[1], "8 columns, but the position has 7; 4C, 4S, 7D, .* missing"),
        (COLUMNS.replace("QC", "QX"), "'QX' in line 2 is not a card"),
        (COLUMNS.replace("QC", "\U0001f0dc"), "knight"),
        ("Cels: AS\n" + COLUMNS, "pile on line 1 'Cels': did you mean 'cells'"),
        ("FC:\nFreecells: -\n" + COLUMNS, "line 2, 'cells' is given a second time"),
        ("t1: AS\nt3: 2S", "line 2, column 2 is due"),
        ("t1: AS <2S>", "'2S' is face down but lies on a face-up card"),
        (":\nQC", "8 columns, but the position has 2"),
        ("1 2\nFounds: KC KD KH KS", "8 columns, but the position has 0"),
        (
            COLUMNS.replace("7D", "??").replace("QC", ""),
            "it has 1 card too few",
        ),
        ("Foundation: AS 3S AH\n" + COLUMNS, "AS and 3S: give only the top card"),
        ("Stock: 14 7H\n" + COLUMNS, "line 1, either count the stock"),
        ("My favourite deal", "holds no cards"),
        ('{"a":' * 10_000, "not valid JSON"),
        ("AS " * 20_000, "over the limit"),
        ("1" * 10**6, "at most 65536"),
    ],
    ids=range(17),
)
def test_a_slip_is_named(board, message):
    with pytest.raises(winnable.InputError, match=message):
        winnable.deal("freecell", board=board)


def test_an_empty_column_among_spreadsheet_rows_is_no_row():
    with pytest.raises(winnable.InputError, match="7 columns, but the position has 2"):
        winnable.deal("klondike", board="AS,2S\n:")


def test_names_are_read_loosely():
    result = winnable.deal("King Albert", deal=1, rules={"Foundation-Return": "No"})
    assert (result.game, result.rules) == ("king-albert", {"foundation_return": False})


def test_rules_go_on_top_of_a_preset():
    rules = winnable.deal("klondike", deal=1, preset="KPat draw 3", rules={"passes": 2}).rules
    assert (rules["draw"], rules["passes"], rules["foundation_return"]) == (3, 2, False)
    with pytest.raises(winnable.InputError, match="this game has none"):
        winnable.deal("puzzle", deal=1, preset="vegas")


def test_the_command_carries_a_deal_from_one_format_to_another():
    digits = run_command("deal", "klondike", "1", "--format", "deck-string").stdout.decode()
    text = run_command("deal", "klondike", digits, "--format", "text").stdout.decode()
    assert text == f"{KLONDIKE}\n"


def test_a_batch_that_powershell_wrote():
    batch = '{"game": "puzzle", "deal": 1}\r\n\r\n{"game": "puzzle", "deal": 2}\r\n'
    done = run_command("deal", "--batch", "-", stdin=batch.encode("utf-16"))
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 2)
