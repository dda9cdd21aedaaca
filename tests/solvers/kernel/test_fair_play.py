"""Runs the kernel's fair play under many rules, for the sanitizers and a debug build's checks.

What it advises is tested in tests/solvers/advice/.
"""

import random

import pytest

from tests.support.random_rules import random_game
from winnable.layouts.deals.numbers import DealNumber
from winnable.layouts.games.registry import find_game
from winnable.solvers import _kernel
from winnable.solvers.advice.fair.views import view_of
from winnable.solvers.answer import Knowledge
from winnable.solvers.budget import Budget
from winnable.solvers.engines import kernel

GAMES = ("klondike", "spiderette", "tripeaks", "golf", "pyramid", "canfield", "la-belle-lucie")


def plays_and_advises(game):
    """Whether there was a move to advise."""
    deal = DealNumber("pysol", 1).position(game)
    view = view_of(game, Knowledge(deal, deal, game.seen_after(deal, [])))
    untrained = _kernel.Network(seed=1)
    self_play = _kernel.SelfPlay(untrained, seed=1)
    result = self_play.play(view.in_kernel, views=1, weight_of_thumb=1, rate=0.01)
    assert 0 <= result.win <= result.home <= 1
    for network in (untrained, None):
        budget = Budget(max_nodes=300)
        report, _ = kernel.fair_advice(view.in_kernel, network, (3, 2, 1, 1, 1, 0.9), budget)
        game.play(deal, view.decoder.line(report))
    return bool(report.moves)


@pytest.mark.parametrize("game", GAMES)
def test_fair_play_in_each_kind_of_game(game):
    assert plays_and_advises(find_game(game))


def test_fair_play_under_random_rules():
    rng = random.Random(1)
    assert sum(plays_and_advises(random_game(rng)) for _ in range(100)) >= 50
