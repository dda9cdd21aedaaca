"""Lazy columns need columns that are hard to empty, which random rules seldom have."""

import random
from collections import Counter

from tests.support.verdicts import Reduction
from winnable.layouts.games.registry import find_game
from winnable.solvers.budget import Budget
from winnable.solvers.engines import kernel


def test_short_forty_thieves_keeps_its_verdicts_and_is_lost_in_fewer_nodes():
    rng, tally, nodes = random.Random(1), Counter(), Counter()
    for _ in range(300):
        rules = {
            "format": 1,
            "name": "Few Thieves",
            "pack": {"copies": 2, "ranks": rng.randint(4, 5)},
            "tableau": {"columns": rng.randint(2, 4), "cards": 6, "build": "same-suit"},
            "stock": {"passes": 1, "draw": rng.choice([1, 1, 2])},
        }
        game = find_game(rules)
        position = game.deal(rng.sample(game.pack, len(game.pack)))
        lazy, eager = Budget(max_nodes=3000), Budget(max_nodes=3000)
        verdict = kernel.solve(game, position, lazy, Reduction.beam).verdict
        truth = kernel.solve(game, position, eager, Reduction.beam | Reduction.lazy_columns).verdict
        if "unknown" not in (verdict, truth):
            assert verdict == truth, (rules, position)
            tally[truth] += 1
        if truth == "unsolvable":
            nodes.update(lazy=lazy.nodes, eager=eager.nodes)
    assert min(tally["solvable"], tally["unsolvable"]) > 30, tally
    assert nodes["lazy"] < 0.85 * nodes["eager"]
