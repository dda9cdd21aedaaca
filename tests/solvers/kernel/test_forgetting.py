"""The searches that go on at the memory cap reach the same answers there."""

import pytest

import winnable
from tests.support.hard_deals import SLOW_DEPTH_FIRST
from tests.support.verdicts import Reduction
from winnable.layouts.deals.numbers import DealNumber
from winnable.layouts.games.registry import find_game
from winnable.layouts.lengths import length_of
from winnable.solvers.budget import Budget
from winnable.solvers.decide import replay
from winnable.solvers.engines import kernel


@pytest.mark.parametrize(("request_", "verdict"), SLOW_DEPTH_FIRST, ids=str)
def test_a_depth_first_search_goes_on_soundly(request_, verdict):
    roomy, capped = (winnable.solve(**request_, max_memory=size, timeout=600) for size in (64, 1))
    assert (roomy.verdict, capped.verdict) == (verdict, verdict)
    # Only the memory differs, so a search that never filled it would take just the same nodes.
    assert capped.stats.nodes != roomy.stats.nodes


@pytest.mark.parametrize(
    ("game_id", "deal", "counting"),
    [
        ("pyramid", 5, "actions"),
        ("king-albert", 5, "actions"),
        ("klondike", 6, "actions"),
        ("russian-solitaire", 33, "actions"),
        # Here a redeal counts as no move, and can lead back to the same position.
        ("cruel", 29, "free-redeals"),
    ],
)
def test_a_shortest_line_is_still_found_and_proved(game_id, deal, counting):
    game = find_game(game_id)
    position = DealNumber("pysol", deal).position(game)
    roomy, capped = Budget(megabytes=64), Budget(megabytes=1)
    expected, found = (
        kernel.shorten(game, position, 1000, counting, "shortest", budget, Reduction.beam)
        for budget in (roomy, capped)
    )
    replay(game, position, found.line)
    lengths = [length_of(game, position, each.line, counting) for each in (found, expected)]
    assert lengths == [found.lower_bound, found.lower_bound]
    assert capped.nodes > roomy.nodes
