import pytest

import winnable
from winnable.layouts.text.describe import line_in_words

OPENING = ["AS t7-f", "AH t6-f", "JS t7-t6", "draw", "4D waste-t3"]


def after(moves, game="klondike"):
    return winnable.deal(game, deal=1, moves=moves).position


@pytest.mark.parametrize(
    "typed",
    [
        "7-f 6-f 7-6 draw w-3",
        "7 f\n6 f\n7 6\nd\nw 3\n",
        "AS f AH f JS t6 draw w 3",
        "as, ah; J♠ on Q♦, s w, 4d 5c",
        "1. t7 -> home  # the ace\n2. AH 6 f\n3. JS 7 - 6\n4) deal\n5. stock to column 3",
        ["7-f 6-f", {"from": "t7", "to": "t6"}, "draw", "4D"],
    ],
)
def test_moves_as_people_write_them(typed):
    assert after(typed) == after(OPENING)


@pytest.mark.parametrize("game", ["klondike", "king-albert", "freecell", "puzzle"])
def test_the_printed_line_can_be_pasted_back(game):
    line = line_in_words(winnable.solve(game, deal=2).moves)
    printed = "\n".join(f"{number:>4}. {words}" for number, words in line)
    assert winnable.verify(game, deal=2, moves=printed).won


def test_a_bare_number_is_a_place_of_the_grid():
    assert after("5-1", "puzzle") == after(["g1-g5"], "puzzle")


def test_an_illegal_short_move_is_told_its_rule():
    result = winnable.verify("klondike", deal=1, moves="7-f 1-2 6-f")
    assert (result.index, result.why[:24]) == (2, "QH does not go on TS, as")


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("1-c\n2-c jump", "Cannot read line 2 at 'jump'"),
        ("6-c 6-c 6-c AC", "could be 'AC cell-f' or 'AC cell-t3'"),
        ("6c 7c", "6-c is column 6 to a cell"),
        ("1c 2-c", "Cannot read line 1 at '1c'.*'4-c'"),
        ("1 c2", "Cannot read line 1 at '1'"),
        (["draw x99"] * 2000, "at most 100,000 moves"),
        (["1-2"] * 5001, "5,000 that are not written in full"),
    ],
    ids=range(7),
)
def test_what_is_unclear_is_named(moves, message):
    with pytest.raises(winnable.InputError, match=message):
        winnable.verify("freecell", deal=1, moves=moves)


@pytest.mark.parametrize(("cells", "columns"), [(4, 2), (1, 4)])
def test_a_run_stands_for_its_single_moves(cells, columns):
    rules = {"format": 1, "name": "Runs", "pack": {"ranks": 6}, "cells": {"count": cells}}
    rules["tableau"] = {"columns": columns + 1, "cards": [24] + [0] * columns}
    rest = "AC 2C 3C 4C 5C 6C AD 2D 3D 4D 5D 6D AH 3H 5H 2S 4S 6S"
    board = f": {rest}\n: 5S 4H 3S 2H AS\n: 6H" + "\n:" * (columns - 2)
    after = winnable.deal(rules, board=board, moves="2-3").position
    assert after.tableau[1:3] == ((), ("6H", "5S", "4H", "3S", "2H", "AS"))


def test_a_count_of_draws_may_stand_apart():
    assert winnable.deal("pyramid", deal=1, moves="draw x 20").position.stock[0] == "6S"


def test_a_card_of_another_suit_is_named():
    result = winnable.verify("spider", deal=1, rules={"suits": 1}, moves="7S t1")
    assert "7S is not a card of this game, which is played in clubs" in result.why


RUN_TO_CARRY = ": 9S 8H\n: TH\n: KS QS JS TS\n: KH QH JH 9H\n:\n:\n:\n:\nfoundations: KC KD 7H 8S"


@pytest.mark.parametrize("move", ["9S t1-t2", {"from": "t1", "to": "t2", "card": "9S"}])
def test_a_move_in_full_carries_a_run_only_if_runs_are_counted(move):
    refused = winnable.verify("freecell", board=RUN_TO_CARRY, moves=[move])
    assert (refused.legal, refused.index) == (False, 1)
    assert refused.why.endswith("write '9S from t1 to t2'")
    assert winnable.verify("freecell", board=RUN_TO_CARRY, moves=["9S from t1 to t2"]).legal
    moves = [move, "8H t2-f", "9H t4-f"]
    counted = winnable.verify("freecell", board=RUN_TO_CARRY, moves=moves, counting="runs")
    assert (counted.legal, counted.length) == (True, 3)


def test_counting_runs_makes_no_other_move_legal():
    result = winnable.verify("freecell", board=RUN_TO_CARRY, moves=["9S t1-t4"], counting="runs")
    assert (result.legal, result.index) == (False, 1)
