"""The search of the trick games. Its tests are here so that the sanitizers run them."""

import random

import pytest

import winnable
from tests.support.trick_endings import SHAPES, compare, random_ending
from winnable.layouts.multiplayer.registry import find_table_game
from winnable.layouts.multiplayer.tricks import TrickGame
from winnable.solvers import _kernel
from winnable.solvers.budget import Budget
from winnable.solvers.multiplayer.open_hands import analyse

#: A deal of Tarot for two that fills a megabyte.
HARD = 7


def values(result):
    return {option.card: option.points for option in result.options}


def test_the_kernel_agrees_with_a_plain_minimax():
    assert set(map(compare, range(100))) == {(name, seats) for name, seats, _ in SHAPES}


@pytest.mark.thorough
def test_the_kernel_agrees_with_a_plain_minimax_on_more_endings():
    assert len(set(map(compare, range(100, 600)))) > 1


def test_whists_shortcuts_agree_with_the_search_for_any_game():
    """With two points a trick it is no longer Whist to the kernel. These endings are longer."""
    whist, rng = find_table_game("whist"), random.Random(1)
    doubled = TrickGame(whist.about, {}, whist.play.model_copy(update={"trick_points": 2}))
    for _ in range(60):
        position, seat = random_ending(rng, whist, 4, rng.randint(5, 7)), rng.randint(1, 4)
        single, double = (analyse(game, position, seat, Budget()) for game in (whist, doubled))
        assert {
            card: (2 * low, 2 * high) for card, (low, high) in single.cards.items()
        } == double.cards


@pytest.mark.parametrize(
    ("game", "board", "expected"),
    [
        # Seat 3's king is finessed, so it is no guarded trump.
        ("whist", "2S 3S / KS 4S / AS QS / 2H 3H / trump S", {"2S": 2, "3S": 2}),
        # Seat 3 has only trumps, so it must ruff its partner's winner.
        ("whist", "AH KH / 2H 3H / 2S 3S / 4S 4H / trump S", {"AH": 1, "KH": 1}),
        # The ace frees seat 2, which need not follow suit, so the ace of hearts is no winner.
        ("tarot", "AH 3D / AS 2H / trump S", {"AH": 0, "3D": 0}),
    ],
)
def test_positions_in_which_a_careless_shortcut_goes_wrong(game, board, expected):
    assert values(winnable.tricks(game, board=board)) == expected


def test_a_full_table_forgets_and_the_values_stay():
    roomy = winnable.tricks("tarot", deal=HARD, seats=2)
    cramped = winnable.tricks("tarot", deal=HARD, seats=2, max_memory=1)
    assert cramped.stats.nodes > roomy.stats.nodes
    assert values(cramped) == values(roomy)


@pytest.mark.parametrize("keys", [{"game": "whist"}, {"game": "tarot", "seats": 2, "seat": 2}])
def test_the_bounds_of_a_small_budget_hold(keys):
    full = winnable.tricks(**keys, deal=4)
    for share in (0.001, 0.1, 0.6):
        nodes = int(share * full.stats.nodes) + 1
        cut = winnable.tricks(**keys, deal=4, max_nodes=nodes)
        assert (cut.exact, cut.reason, cut.line, cut.stats.nodes) == (False, "nodes", None, nodes)
        for bounded, exact in zip([cut, *cut.options], [full, *full.options], strict=True):
            assert bounded.points == exact.points or bounded.low <= exact.points <= bounded.high


@pytest.mark.parametrize(
    ("hands", "leader", "trick"),
    [([1, 1], 0, []), ([1, 6], 0, []), ([1, 2], 2, []), ([1, 2], 0, [1]), ([1, 1 << 15], 0, [])],
)
def test_the_kernel_refuses_what_it_cannot_hold(hands, leader, trick):
    rules = _kernel.TrickRules()
    rules.seats, rules.our_seats = 2, 1
    limits = _kernel.Limits(1, 100, 2**20, 1)
    with pytest.raises(ValueError, match=r"card|hand|leader"):
        _kernel.analyse_tricks(rules, hands, leader, trick, _kernel.TrickAim.line, limits, None)
