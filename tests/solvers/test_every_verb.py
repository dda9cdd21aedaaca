"""No verb is wrong, or crashes, on a valid rule file."""

from collections import Counter
from itertools import count, islice

import pytest

import winnable
from tests.support.every_verb import exam_of, examine, has_timetable
from winnable.layouts.games.registry import find_game
from winnable.layouts.lengths import run_moves
from winnable.layouts.moves import read_move


@pytest.mark.thorough
@pytest.mark.parametrize("first", range(0, 300, 150))
def test_every_verb_agrees_on_random_rules(first):
    tally = sum(map(examine, range(first, first + 150)), Counter())
    often = ("solvable", "unsolvable", "searched in Python", "generated deals", "daily deals")
    assert min(tally[key] for key in often) >= 40, tally
    assert tally["proofs by deadlock"] >= 3, tally
    assert tally["stuck"] >= 10, tally
    assert tally["fair losses"] > tally["stuck"], tally


@pytest.mark.thorough
def test_every_verb_agrees_on_random_rules_of_klondikes_shape():
    """Only these have timetables, and few random rules are among them."""
    seeds = (seed for seed in count() if has_timetable(exam_of(seed).game))
    tally = sum(map(examine, islice(seeds, 30)), Counter())
    assert tally["timetables"] >= 10, tally


def test_a_board_needs_no_marks_where_no_card_was_dealt_face_down():
    tableau = {"columns": 4, "cards": 1, "hidden": True}
    game = {"format": 1, "name": "x", "pack": {"ranks": 2}, "tableau": tableau, "stock": {}}
    board = "t1: 2C AD | t2: | t3: 2D | t4: 2H | foundations: AC AH 2S"
    assert winnable.solve(game, board=board).verdict == "solvable"


def test_a_shuffle_does_not_lose_unknown_cards():
    board = str(winnable.deal("la-belle-lucie", deal=1).position).replace("7H", "??")
    assert "unknown cards" in winnable.verify("la-belle-lucie", board=board, moves=["redeal"]).why


def test_a_line_that_carries_like_cards_of_two_packs_is_shown():
    tableau = {"columns": 4, "cards": [3, 3, 3, 2], "build": "same-suit", "spaces": "kings"}
    game = {"format": 1, "name": "x", "pack": {"copies": 2, "ranks": 2}, "tableau": tableau}
    game |= {"stock": {"passes": 1}}
    built = find_game(game)
    board = "t1: AC 2D AD | t2: AH 2H 2H | t3: 2S 2S 2C | t4: AD AS | stock: AC AH 2D AS 2C"
    start = winnable.deal(game, board=board).position
    texts = ["AD t1-f", "AS t4-f", "AD t4-f", "2D t1-f", "AC t1-f", "2H t2-t1", "2H t2-t4"]
    assert list(run_moves(built, start, [read_move(text) for text in texts])) == []
