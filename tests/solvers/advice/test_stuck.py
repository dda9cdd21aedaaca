import random
from collections import Counter
from contextlib import suppress

import pytest

import winnable
from tests.support.oracle import TooLargeError
from tests.support.random_rules import random_game
from tests.support.stuck import is_stuck
from winnable.layouts.deals.numbers import DealNumber
from winnable.layouts.games.registry import find_game
from winnable.solvers import _kernel
from winnable.solvers.advice.fair.views import view_of
from winnable.solvers.answer import Knowledge
from winnable.solvers.budget import Budget
from winnable.solvers.engines.registry import engine_for

#: Runs can change places here in more than 50,000 ways.
SPIDER_AT_ITS_END = """
t1: <??> <??> <??> <??> <??> AH 6H 5H 4H 3H 2H AH
t2: <??> <??> <??> <??> AC 8H JH TH 9C 8H JH TC
t3: <??> <??> <??> 4C JH
t4: <??> <??> <??> <??> <??> 3C JC TH 9C 8C 2H AC 6H 8C 4H 3H
t5: <??> <??> KH
t6: <??> <??> <??> <??> 9H 8C 7H 4C 3C 6C
t7: <??> <??> <??> <??> 3C KC TH 9C QC JC TC 9C 8C 7C 6C 5C
t8: <??> <??> <??> <??> KC 4H TC
t9: <??> <??> <??> KH KH 2C 4C 9H
t10: <??> <??> <??> <??> <??> AH 8H 2C AC 5H 4H 7H 6C 5C 4C
"""


def small_spider(rng):
    columns = rng.choice([4, 5])
    tableau = {"columns": columns, "cards": 20 // columns, "hidden": rng.random() < 0.5}
    groups = rng.choice(["same-suit", "same-suit", True, False])
    return find_game(
        {
            "format": 1,
            "name": "x",
            "pack": {"ranks": 5, "suits": rng.choice([2, 4])},
            "tableau": tableau | {"build": "any-suit", "groups": groups},
            "foundations": {"build": "whole-suit", "leaves": "at-once"},
        }
    )


def compare_along_random_play(game, rng, tally):
    start = now = DealNumber("pysol", rng.randint(1, 10**6)).position(game)
    moves = []
    for _ in range(6):
        for _ in range(rng.randint(0, 8)):
            if legal := game.legal_moves(now):
                moves.append(rng.choice(legal))
                now = game.play(now, moves[-1:])
        if game.is_won(now):
            return
        with suppress(TooLargeError):
            truth = is_stuck(game, now, moves, most_positions=60)
            knowledge = Knowledge(start, now, game.seen_after(now, moves))
            assert engine_for(game).is_stuck(knowledge, Budget()) == truth, (game.file, now)
            if _kernel.counts_show_no_progress(view_of(game, knowledge).in_kernel):
                assert truth, (game.file, now)
                tally["by counts"] += 1
            tally[truth, bool(game.legal_moves(now))] += 1
            if truth:
                return


@pytest.mark.parametrize(("make_game", "by_counts"), [(random_game, 0), (small_spider, 20)])
def test_stuck_is_what_the_rules_say(make_game, by_counts):
    rng, tally = random.Random(1), Counter()
    for _ in range(60):
        compare_along_random_play(make_game(rng), rng, tally)
    assert min(tally[True, True], tally[False, True]) >= 5, tally
    assert tally["by counts"] >= by_counts, tally


def test_counts_show_that_spider_is_stuck_without_trying_every_arrangement():
    hint = winnable.hint("spider", board=SPIDER_AT_ITS_END, rules={"suits": 2}, max_nodes=10_000)
    assert (hint.stuck, hint.move, hint.win_chance) == (True, None, 0)
