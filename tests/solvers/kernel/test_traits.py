"""Which shortcuts a game earns by its traits."""

from dataclasses import replace

import pytest

from tests.support.verdicts import Reduction
from winnable.layouts.games.registry import find_game
from winnable.layouts.goal import Goal
from winnable.layouts.rules.form import (
    Condition,
    Draw,
    Group,
    Guard,
    Piles,
    Refill,
    SetAside,
    Transfer,
)
from winnable.solvers import _kernel
from winnable.solvers.engines.kernel_encoding import Encoding, kernel_position
from winnable.solvers.explain import deadlock, partners, predecessors, stuck_in_piles

PROOFS = (deadlock, partners, predecessors, stuck_in_piles)
NEEDS = _kernel.NEEDS | {proof.__name__.rpartition(".")[2]: proof.NEEDS for proof in PROOFS}
# The beam only finds wins, and the other two try every move that they are given.
for search in ("beam", "best_first", "prover"):
    del NEEDS[search]


def earned_by(traits):
    return {name for name, needs in NEEDS.items() if needs in traits}


def shortcuts_of(form):
    return earned_by(Encoding(form).traits)


def test_every_reduction_names_its_needs():
    assert set(_kernel.NEEDS) == {reduction.name for reduction in Reduction}


@pytest.mark.parametrize(
    ("game_id", "has", "lacks"),
    [
        ("klondike", "commitments relaxation safe_moves deadlock", "face_up_search removal_search"),
        ("king-albert", "face_up_search loose_parents deadlock", "commitments fixed_parents"),
        ("freecell", "face_up_search greedy_search safe_moves", "deadlock whole_runs"),
        ("fan", "fixed_parents", "loose_parents"),
        ("eight-sages", "safe_moves", "face_up_search deadlock"),
        ("golf", "removal_search rank_counts", "face_up_search pair_search"),
        ("tripeaks", "removal_search shape_sweep predecessors", "pair_search safe_moves"),
        ("pyramid", "pair_search loose_talon partners", "removal_search free_stock"),
        ("yukon", "yukon_search loose_columns safe_tops stuck_in_piles", "safe_moves whole_runs"),
        ("addition", "waste_search waste_endings", "removal_search pair_search"),
        ("scorpion", "yukon_search loose_columns", "column_symmetry safe_moves"),
        ("spider", "foundation_symmetry", "column_symmetry safe_tops yukon_search"),
        ("forty-thieves", "lazy_columns safe_moves", "face_up_search safe_tops"),
        ("spiderette", "foundation_symmetry", "column_symmetry safe_moves"),
        ("la-belle-lucie", "column_symmetry useful_builds", "safe_moves face_up_search dead_ends"),
        ("shamrock", "safe_by_rank useful_builds dead_ends", "face_up_search"),
        ("canfield", "canfield_search talon_classes dead_ends", "commitments useful_builds"),
        ("trigon", "only_parents safe_moves free_stock", "whole_runs lazy_columns"),
        ("aces-up", "", "dead_ends"),
    ],
)
def test_what_some_games_earn(game_id, has, lacks):
    shortcuts = shortcuts_of(find_game(game_id).form)
    assert shortcuts >= set(has.split())
    assert set(lacks.split()) <= set(NEEDS) - shortcuts


def test_a_game_gains_traits_once_a_mechanism_is_spent():
    game = find_game("spiderette")
    dealt = game.deal(game.pack)
    draws = [move for move in game.legal_moves(dealt) if str(move) == "draw"] * 4
    assert "column_symmetry" not in earned_by(kernel_position(game, dealt).traits)
    assert "column_symmetry" in earned_by(kernel_position(game, game.play(dealt, draws)).traits)


def test_a_lesser_goal_costs_the_shortcuts_that_count_on_all_cards_going_home():
    game = find_game("klondike").with_goal(Goal(home=20))
    position = game.deal(game.pack)
    earned = earned_by(kernel_position(game, position).traits)
    assert earned >= {"goal_searches", "safe_moves", "free_stock"}
    assert not earned & {"commitments", "dead_ends", "deadlock", "forced_plays", "annealing"}


def guarded(form, kind, condition):
    """The form with a guard on each action of that kind."""
    guards = (Guard(condition),)
    actions = [
        replace(each, guards=guards) if type(each) is kind else each for each in form.actions
    ]
    return replace(form, actions=tuple(actions))


def guarded_towards(form, target, condition):
    """The form with a guard on each transfer to that group of piles."""
    actions = [
        replace(each, guards=(Guard(condition),))
        if type(each) is Transfer and each.targets.group is target
        else each
        for each in form.actions
    ]
    return replace(form, actions=tuple(actions))


def without_transfers_from_the_waste_to_the_foundations(form):
    def is_dropped(action):
        piles = (Piles(Group.WASTE), Piles(Group.FOUNDATIONS))
        return isinstance(action, Transfer) and (action.sources, action.targets) == piles

    return replace(form, actions=tuple(each for each in form.actions if not is_dropped(each)))


@pytest.mark.parametrize(
    "change",
    [
        lambda form: guarded(form, Transfer, Condition.WASTE_IS_EMPTY),
        lambda form: guarded(form, Draw, Condition.A_REDEAL_IS_LEFT),
        without_transfers_from_the_waste_to_the_foundations,
    ],
    ids=["a guard on transfers", "a guard on draws", "a missing transfer"],
)
def test_a_mechanism_that_nobody_has_argued_for_costs_every_shortcut(change):
    """The kernel can play each of these, but no rule file asks for it yet."""
    klondike = find_game("klondike").form
    assert len(shortcuts_of(klondike)) > 10
    assert shortcuts_of(change(klondike)) == set()


@pytest.mark.parametrize(
    ("target", "condition"),
    [
        (Group.FOUNDATIONS, Condition.STOCK_IS_EMPTY),
        (Group.TABLEAU, Condition.STOCK_IS_EMPTY),
        (Group.FOUNDATIONS, Condition.A_COLUMN_IS_EMPTY),
        (Group.FOUNDATIONS, Condition.TARGET_IS_NOT_EMPTY),
    ],
)
def test_a_known_guard_in_a_new_place_costs_every_shortcut(target, condition):
    assert shortcuts_of(guarded_towards(find_game("klondike").form, target, condition)) == set()


def test_a_mechanism_costs_only_the_shortcuts_that_it_does_not_keep():
    refills = (Refill(Group.TABLEAU, (Group.WASTE, Group.STOCK)),)
    form = replace(find_game("klondike").form, triggers=refills)
    assert shortcuts_of(form) == {
        *("column_symmetry", "foundation_symmetry", "whole_runs", "dead_ends", "annealing"),
        *("goal_searches", "length_bounds"),
    }


def test_a_refill_from_the_reserve_keeps_safe_moves_only_where_it_can_be_made_up_for():
    canfield = find_game("canfield").form
    assert "safe_moves" in shortcuts_of(canfield)
    no_space_fillers = replace(canfield.tableau, space_fillers=frozenset())
    assert "safe_moves" not in shortcuts_of(replace(canfield, tableau=no_space_fillers))
    set_aside = SetAside(1, (Guard(Condition.A_REDEAL_IS_LEFT),))
    with_two_triggers = replace(canfield, triggers=(*canfield.triggers, set_aside))
    assert "safe_moves" not in shortcuts_of(with_two_triggers)


def test_columns_that_all_take_no_cards_are_alike():
    tableau = {"columns": 4, "cards": 13, "between_columns": False}
    game = find_game({"format": 1, "name": "Straight Up", "tableau": tableau})
    assert {"column_symmetry", "deadlock"} <= shortcuts_of(game.form)
