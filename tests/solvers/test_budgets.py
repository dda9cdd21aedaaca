"""Every verb keeps its budgets and a cancel, in every stage.

Nothing is timed here. A stage that overran would take minutes, and give no `reason`.
"""

import threading

import pytest

import winnable
from tests.support.hard_deals import HARD_KLONDIKE, SPRAWLING
from tests.support.players import as_seen
from winnable.layouts.building.game import BuildingGame
from winnable.layouts.building.piles import Column
from winnable.solvers.difficulty import bands
from winnable.solvers.engines import kernel

#: Its bands are not stored, and the deal is won at once.
UNCOMMON = {"game": "freecell", "deal": 2126311311036319, "rules": {"cells": 1}}
LAP = ["draw"] * 8 + ["redeal"]


@pytest.fixture
def unseen():
    position = winnable.deal("klondike", deal=2).position
    return as_seen(position, position.stock)


@pytest.fixture
def calls(monkeypatch):
    """Counts the calls of a method."""

    def count(class_, name):
        made, method = [], getattr(class_, name)
        monkeypatch.setattr(class_, name, lambda *args: made.append(1) or method(*args))
        return made

    return count


@pytest.mark.parametrize("nodes", [1, 50, 1000])
@pytest.mark.parametrize(
    ("verb", "keys"),
    [
        ("hint", HARD_KLONDIKE),
        ("hint", HARD_KLONDIKE | {"all": True}),
        ("explain", {"game": "king-albert", "deal": 1}),
        ("review", HARD_KLONDIKE | {"moves": LAP}),
        ("rate", {"game": "klondike", "deal": 1}),
        ("rate", UNCOMMON),
        ("generate", {"game": "klondike", "count": 100, "seed": 1}),
        ("generate", {"game": SPRAWLING, "difficulty": "easy", "seed": 1}),
    ],
    ids=lambda value: str(value)[:30],
)
def test_no_stage_spends_more_nodes_than_were_given(verb, keys, nodes):
    assert getattr(winnable, verb)(**keys, max_nodes=nodes).stats.nodes <= nodes


def test_rate_keeps_its_timeout_while_it_measures_bands():
    result = winnable.rate(**UNCOMMON, timeout=0.2)
    assert (result.verdict, result.reason, result.difficulty) == ("solvable", "time", None)
    assert result.is_unknown


def test_bands_cost_the_same_nodes_once_they_are_known(monkeypatch):
    monkeypatch.setattr(bands, "SAMPLE_SIZE", 5)
    keys = {"game": "fortress", "rules": {"foundation_return": False}, "deal": 3}
    first, again = (winnable.rate(**keys, max_nodes=10**7) for _ in range(2))
    assert (again.difficulty, again.stats.nodes) == (first.difficulty, first.stats.nodes)
    short = winnable.rate(**keys, max_nodes=first.stats.nodes - 1)
    assert (short.score, short.difficulty, short.reason) == (first.score, None, "nodes")


@pytest.mark.parametrize(
    ("limit", "reason"), [({"max_nodes": 200}, "nodes"), ({"timeout": 1e-6}, "time")]
)
def test_a_fair_hint_that_runs_out_gives_its_best_move_so_far(unseen, limit, reason):
    hint = winnable.hint("klondike", position=unseen, **limit)
    assert (hint.reason, hint.stats.nodes <= 200) == (reason, True)
    assert winnable.verify("klondike", position=unseen, moves=hint.plan).legal
    assert hint.move


def test_a_hint_that_is_out_of_time_does_not_go_on_guessing():
    assert winnable.hint(SPRAWLING, deal=1, timeout=1e-6).stats.nodes == 0


def test_generate_goes_on_at_the_memory_cap_and_the_frozen_daily_players_stop():
    result = winnable.generate(SPRAWLING, seed=1, max_memory=1, max_nodes=3000)
    assert (result.deals, result.reason) == ([], "nodes")
    with pytest.raises(winnable.OutOfBudgetError, match="max_memory ran out"):
        winnable.daily(SPRAWLING, max_memory=1)


def test_daily_keeps_its_timeout():
    with pytest.raises(winnable.OutOfBudgetError, match="the time ran out"):
        winnable.daily(SPRAWLING, timeout=0.1)


def test_a_cancel_reaches_the_players_and_the_bands():
    cancel = threading.Event()
    threading.Timer(0.1, cancel.set).start()
    assert winnable.generate(SPRAWLING, difficulty="easy", cancel=cancel).reason == "cancelled"
    with pytest.raises(winnable.OutOfBudgetError, match="cancelled"):
        winnable.daily(SPRAWLING, cancel=cancel)


def test_a_long_review_keeps_few_positions(calls):
    plays = calls(BuildingGame, "play")
    assert winnable.review("klondike", deal=1, moves=LAP * 11_111).verdict == "solvable"
    assert len(plays) < 100


def test_a_short_move_is_completed_without_listing_all_others(calls):
    tries = calls(Column, "takes")
    winnable.deal(SPRAWLING, deal=1)
    listing = len(tries)
    winnable.deal(SPRAWLING, deal=1, moves=["t1-cell", "cell-t1"] * 50)
    assert len(tries) < 3 * listing


@pytest.mark.parametrize(
    ("verb", "name", "keys"),
    [
        ("hint", "steady_guess", HARD_KLONDIKE),
        ("explain", "sweep", {"game": "king-albert", "deal": 1}),
    ],
)
def test_a_search_beside_the_verdict_has_the_requests_budget(monkeypatch, verb, name, keys):
    budgets, search = [], getattr(kernel, name)
    monkeypatch.setattr(kernel, name, lambda *args: budgets.append(args[2]) or search(*args))
    getattr(winnable, verb)(
        **keys, max_nodes=50_000, max_memory=50, timeout=99, cancel=threading.Event()
    )
    assert [(b.megabytes, b.seconds, bool(b.watcher)) for b in budgets] == [(50, 99, True)]
