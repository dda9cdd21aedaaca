"""The face-up search with loose parents, with little memory, and with a greedy start."""

from collections import Counter

import pytest

import winnable
from tests.support.face_up_endgames import compare
from tests.support.hard_deals import HARD_FACE_UP, SLOW_KING_ALBERTS
from tests.support.verdicts import Reduction, assert_agree, verdict
from winnable.layouts.building.game import BuildingGame
from winnable.layouts.deals.numbers import read_deal_number
from winnable.layouts.games.registry import find_game
from winnable.layouts.rules.checks import read_rule_file
from winnable.solvers.budget import Budget
from winnable.solvers.engines import kernel


def test_loose_parents_change_no_verdict():
    tally = Counter(map(compare, range(400)))
    assert min(tally["solvable"], tally["unsolvable"]) >= 100, tally


@pytest.mark.parametrize("seed", [10_483, 10_925, 10_999])
def test_endgames_that_need_a_hop_in_the_middle_of_a_chain(seed):
    assert compare(seed) == "solvable"


def test_loose_parents_prove_a_loss_that_is_out_of_reach_without_them():
    game = find_game("streets-and-alleys")
    position = read_deal_number("pysol:5000170").position(game)
    assert verdict(game, position, max_nodes=3000) == "unsolvable"
    assert verdict(game, position, Reduction.loose_parents, max_nodes=30_000) == "unknown"


@pytest.mark.parametrize(("deal", "expected"), SLOW_KING_ALBERTS)
def test_the_search_goes_on_soundly_at_the_memory_cap(deal, expected):
    keys = {"deal": deal, "max_nodes": 2_000_000, "timeout": 600}
    roomy, capped = (winnable.solve("king-albert", max_memory=size, **keys) for size in (64, 2))
    assert (roomy.verdict, capped.verdict) == (expected, expected)
    assert capped.stats.nodes != roomy.stats.nodes


def test_a_search_that_fits_in_no_way_still_spends_its_whole_budget():
    result = winnable.solve(**HARD_FACE_UP, max_memory=1, max_nodes=200_000, timeout=600)
    assert (result.verdict, result.reason) == ("unknown", "nodes")


@pytest.mark.parametrize("build", ["alternate-colours", "same-suit", "any-suit"])
@pytest.mark.parametrize("spaces", ["any", "kings", "nothing"])
@pytest.mark.parametrize("cells", [2, 6])
def test_a_greedy_start_changes_the_nodes_and_no_verdict(build, spaces, cells):
    data = find_game("freecell", {"cells": cells}).file.model_dump()
    data["tableau"] |= {"build": build, "spaces": spaces}
    game = BuildingGame("freecell", read_rule_file(data))
    searched_otherwise = 0
    for number in range(1, 21):
        position = read_deal_number(number).position(game)
        budgets = {off: Budget(max_nodes=20_000) for off in (0, Reduction.greedy_search)}
        answers = {off: kernel.solve(game, position, each, off) for off, each in budgets.items()}
        assert_agree(game, position, {off: each.verdict for off, each in answers.items()})
        if line := answers[0].moves:
            assert game.is_won(game.play(position, line))
        searched_otherwise += len({each.nodes for each in budgets.values()}) > 1
    assert searched_otherwise >= 5  # where both use up the budget, the nodes are equal
