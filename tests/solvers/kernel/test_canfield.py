"""The Canfield search agrees with the searches on real piles."""

import random
from collections import Counter

import pytest

import winnable
from tests.support.examples import Example, comments_of
from tests.support.verdicts import ALL_OFF, Reduction, assert_agree, verdict
from winnable.layouts.games.registry import find_game


def small_canfield(ranks, columns, reserve, draw):
    rules = {
        "pack": {"ranks": ranks},
        "tableau": {"columns": columns, "cards": 1, "groups": True, "refill": "reserve"},
        "reserve": {"kind": "pile", "cards": reserve},
        "stock": {"draw": draw},
    }
    return find_game({"format": 1, "name": "Small"} | rules)


def example(source, board, foundations):
    assert board in comments_of(source)
    position = winnable.read_board(f"{board} | foundations: {foundations}")
    return Example(small_canfield(ranks=13, columns=2, reserve=13, draw=3), position)


def test_a_column_is_emptied_where_a_card_needs_the_space():
    board = "t1: KC QD | t2: JS | stock: JD TS KD QS KS"
    start = example("canfield/game.hpp", board, "QC TD KH 9S")
    assert start.verdict() == "solvable"
    assert "JS t2-t1" in start.line()


def test_a_reserve_that_can_never_be_used_up_ends_the_search():
    board = "t1: KC QD | t2: KH | reserve: KD JH JD TH QH"
    start = example("canfield/dead_end.hpp", board, "QC TD 9H KS")
    assert start.verdict() == "unsolvable"
    assert start.nodes() < start.nodes(Reduction.dead_ends)


@pytest.mark.parametrize("draw", [1, 2, 3, 5])
def test_small_games_have_the_verdicts_of_a_search_without_reductions(draw):
    rng, tally = random.Random(draw), Counter()
    for _ in range(40):
        ranks = rng.randint(3, 5)
        game = small_canfield(ranks, rng.randint(1, 3), rng.randint(1, 2 * ranks), draw)
        for _ in range(10):
            position = game.deal(rng.sample(game.pack, len(game.pack)))
            for _ in range(rng.randrange(12)):
                if moves := game.legal_moves(position):
                    position = game.play(position, [rng.choice(moves)])
            choices = (0, Reduction.safe_moves | Reduction.dead_ends, ALL_OFF)
            verdicts = {off: verdict(game, position, off) for off in choices}
            tally[assert_agree(game, position, verdicts)] += 1
    assert min(tally["solvable"], tally["unsolvable"]) > 50


def test_whole_deals_have_the_verdicts_of_the_search_on_real_piles():
    game, tally = find_game("canfield"), Counter()
    for number in range(1, 61):
        position = winnable.deal("canfield", deal=number).position
        verdicts = {off: verdict(game, position, off) for off in (0, Reduction.canfield_search)}
        tally[assert_agree(game, position, verdicts)] += "unknown" not in verdicts.values()
    assert min(tally["solvable"], tally["unsolvable"]) > 5
