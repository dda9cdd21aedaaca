"""The prover, its reductions, and the searches that take turns with it."""

import random
from collections import Counter

import pytest

import winnable
from tests.support.endgames import random_play
from tests.support.verdicts import ALL_OFF, OTHER_SEARCHES, Reduction, verdict, verdict_of_prover
from winnable.layouts.building.game import BuildingGame
from winnable.layouts.deals.numbers import DealNumber
from winnable.layouts.games.registry import find_game
from winnable.layouts.rules.checks import changed
from winnable.solvers.budget import Budget
from winnable.solvers.engines import kernel


def variant(game_id, **changes):
    keys = {key.replace("__", "."): value for key, value in changes.items()}
    return BuildingGame(game_id, changed(find_game(game_id).file, keys))


def dealt(game, number):
    return DealNumber("pysol", number).position(game)


def prove(game, position, switched_off=0):
    """The verdict of the prover alone, and its nodes."""
    budget = Budget(max_nodes=300_000)
    answer = kernel.solve(game, position, budget, OTHER_SEARCHES | switched_off)
    return answer.verdict, budget.nodes


def assert_shortens_proof(reduction, game, position, switched_off=0):
    with_it, without = (prove(game, position, switched_off | off) for off in (0, reduction))
    assert with_it[0] == without[0] == "unsolvable"
    assert with_it[1] < without[1]


def shamrock(ranks):
    cards = {3: 3, 2: 2}[ranks]
    return variant("shamrock", pack__ranks=ranks, tableau__columns=4, tableau__cards=cards)


def test_a_dead_end_is_lost_without_a_search():
    position = winnable.read_board("t1: AH 2C 3D | t2: AS 2D 3S | t3: AC 2H 3H | t4: AD 2S 3C")
    with_test, without = (prove(shamrock(3), position, off) for off in (0, Reduction.dead_ends))
    assert with_test[0] == without[0] == "unsolvable"
    assert with_test[1] == without[1] - 1


def test_a_card_that_is_safe_by_rank_is_played_before_all_else():
    position = winnable.read_board("t1: 2S 2D AH | t2: 2H AC | t3: AS AD | t4: 2C")
    off = ALL_OFF ^ Reduction.safe_by_rank
    line = kernel.solve(shamrock(2), position, Budget(), off).moves
    assert [str(move) for move in line[:2]] == ["AH t1-f", "AD t3-f"]


def test_a_card_goes_onto_its_only_parent_before_all_else():
    game = variant("trigon", pack__ranks=3, tableau__columns=3, tableau__cards=1)
    position = winnable.read_board(
        "t1: AH 3H | t2: AC 3C 2H | t3: AS 3S | stock: 2S 2C | foundations: 3D"
    )
    assert_shortens_proof(Reduction.only_parents, game, position, Reduction.dead_ends)


@pytest.mark.parametrize("rules", [{"draw": 1}, {"draw": 3}, {"draw": 1, "passes": 2}])
def test_building_on_only_parents_keeps_the_verdicts_of_whole_deals(rules):
    game, verdicts = find_game("klondike", rules | {"build": "same-suit"}), Counter()
    for deal in range(1, 61):
        position = dealt(game, deal)
        without = verdict(game, position, Reduction.only_parents, 20_000)
        if without != "unknown":
            assert verdict(game, position, 0, 20_000) == without, deal
        verdicts[without] += 1
    assert verdicts["solvable"] >= 2
    assert verdicts["unsolvable"] >= 20


def test_a_build_that_serves_no_foundation_is_not_tried():
    game = variant("la-belle-lucie", tableau__columns=4, tableau__cards=13)
    position = winnable.read_board(
        "t1: JH KH QH | t2: TS QS | t3: KS | t4: 9S JS KC | foundations: QC KD TH 8S | pass: 3"
    )
    assert_shortens_proof(Reduction.useful_builds, game, position, Reduction.dead_ends)


@pytest.mark.parametrize(
    ("name", "game_id", "rules", "deal"),
    [
        ("dead_ends", "canfield", {}, 1),
        ("talon_classes", "canfield", {}, 1),
        ("fewer_redeals", "klondike", {"passes": 3}, 31),
        ("useful_builds", "shamrock", {}, 23),
        ("safe_by_rank", "shamrock", {}, 23),
        ("only_parents", "trigon", {}, 2),
    ],
)
def test_a_reduction_saves_nodes_on_a_whole_deal(name, game_id, rules, deal):
    game = find_game(game_id, rules)
    assert_shortens_proof(Reduction[name], game, dealt(game, deal))


def test_a_card_goes_first_to_the_foundation_that_locks_its_copy():
    game = variant(
        "ladies-head-over-heels",
        pack__ranks=2,
        foundations__base="A",
        tableau__columns=2,
        tableau__cards=1,
        reserve__cards=1,
    )
    position = winnable.read_board(
        "t1: 2H | t2: | locked: 2H | foundations: AH AH 2C 2C 2D 2D 2S 2S"
    )
    stranding = next(move for move in game.legal_moves(position) if str(move) == "2H t1-f2")
    assert verdict(game, position) == "solvable"
    assert verdict(game, game.play(position, [stranding]), ALL_OFF) == "unsolvable"


def test_the_locked_cards_lead_the_beam_away_from_a_hopeless_start():
    game = find_game("ladies-head-over-heels")
    position = dealt(game, 2)
    assert verdict(game, position, 0, 20_000) == "solvable"
    assert verdict(game, position, Reduction.locked_cards, 20_000) == "unknown"


def test_annealing_wins_sir_tommy_with_two_aces_at_the_end():
    game = find_game("sir-tommy")
    position = dealt(game, 5_000_019)
    assert [card[0] for card in position.stock[-3:]] == ["A", "K", "A"]
    assert verdict(game, position, 0, 100_000) == "solvable"
    assert verdict(game, position, Reduction.annealing, 100_000) == "unknown"


def test_annealing_goes_on_from_any_point_of_a_game():
    game, rng, methods = find_game("sir-tommy"), random.Random(1), Counter()
    for deal in range(1, 21):
        position = random_play(game, dealt(game, deal), rng, deal)[-1]
        methods[winnable.solve("sir-tommy", position=position, max_nodes=20_000).stats.method] += 1
    assert methods["annealing"] >= 12


@pytest.mark.parametrize("game_id", ["canfield", "shamrock", "la-belle-lucie", "trigon"])
def test_the_prover_and_the_best_first_search_agree_on_whole_deals(game_id):
    game, agreed = find_game(game_id), 0
    for deal in range(1, 31):
        position = dealt(game, deal)
        by_prover = verdict_of_prover(game, position, max_nodes=5000)
        others = verdict(game, position, Reduction.prover | Reduction.safe_by_rank, 5000)
        if "unknown" not in (by_prover, others):
            assert by_prover == others, deal
            agreed += 1
    assert agreed >= 8


def test_explain_names_the_cards_of_a_dead_end():
    result = winnable.explain("canfield", deal=31, max_nodes=1)  # too few for a sweep
    assert (result.proof, len(result.cards)) == ("constraints", 1)
