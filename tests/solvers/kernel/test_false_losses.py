"""A win is replayed, but nothing checks a loss. So these tests hunt for wrong ones."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, combinations, pairwise

import pytest

import winnable
from tests.support.differential import compare, random_easing
from tests.support.endgames import BUILDING_GAMES, endgame, random_small_game, small_game
from tests.support.oracle import TooLargeError, fewest_moves
from tests.support.verdicts import ALL_OFF, Reduction, assert_agree, verdict
from winnable.layouts.cards import card_of
from winnable.layouts.deals.numbers import DealNumber
from winnable.layouts.games.registry import find_game
from winnable.solvers import _kernel
from winnable.solvers.budget import Budget
from winnable.solvers.engines import kernel
from winnable.solvers.engines.kernel_encoding import kernel_position

KLONDIKES = [
    {},
    {"draw": 1},
    {"draw": 2},
    {"draw": 5},
    {"passes": 1},
    {"passes": 3},
    {"draw": 1, "passes": 1},
    {"draw": 1, "passes": 2},
    {"foundation_return": False},
    {"draw": 1, "foundation_return": False},
]


def assert_both_verdicts(tally, at_least):
    assert min(tally["solvable"], tally["unsolvable"]) >= at_least, tally


@pytest.mark.parametrize("game_id", BUILDING_GAMES)
@pytest.mark.thorough
def test_kernel_agrees_with_a_plain_search_of_the_python_rules(game_id):
    rng, tally = random.Random(1), Counter()
    for _ in range(300):
        game = random_small_game(game_id, rng, columns=(2, 3))
        position = endgame(game, rng, most_cards=rng.randint(10, 20))
        with suppress(TooLargeError):
            truth = "unsolvable" if fewest_moves(game, position, 300) is None else "solvable"
            assert verdict(game, position) == verdict(game, position, ALL_OFF) == truth, position
            tally[truth] += 1
    assert_both_verdicts(tally, 8)


@pytest.mark.parametrize("first_seed", [0, pytest.param(3000, marks=pytest.mark.thorough)])
def test_reductions_change_no_verdict(first_seed):
    tally = Counter(compare(seed)[1] for seed in range(first_seed, first_seed + 3000))
    assert_both_verdicts(tally, 200)


@pytest.mark.parametrize("game_id", ["klondike", "king-albert"])
def test_each_reduction_can_be_off_alone_and_in_pairs(game_id):
    rng, tally = random.Random(2), Counter()
    for _ in range(30):
        game = random_small_game(game_id, rng)
        position = endgame(game, rng, most_cards=20)
        # The other reductions are off in any case.
        traits = kernel_position(game, position).traits
        sound = [each for each in Reduction if _kernel.NEEDS[each.name] in traits]
        switches = [0, *sound, *map(sum, combinations(sound, 2))]
        verdicts = {off: verdict(game, position, off, 2000) for off in switches}
        tally[assert_agree(game, position, verdicts)] += 1
    assert_both_verdicts(tally, 3)


@pytest.mark.parametrize("game_id", ["klondike", "king-albert"])
def test_endgames_that_are_won_only_by_taking_a_card_back(game_id):
    rng, found = random.Random(3), 0
    for _ in range(2500):
        shape = (game_id, rng.randint(7, 9), rng.randint(3, 5), rng.choice([1, 3]), None)
        strict, loose = small_game(*shape, False), small_game(*shape, True)
        position = endgame(strict, rng, most_cards=16)
        if verdict(strict, position) == "unsolvable":
            verdicts = {off: verdict(loose, position, off, 3000) for off in (0, ALL_OFF)}
            found += assert_agree(loose, position, verdicts) == "solvable"
    assert found >= 10


@pytest.mark.parametrize(
    ("ranks", "board"),
    [
        (
            7,
            "t1: <4C> <7H> <2H> 5C | t2: <7D> 6C | t3: <AH> <7C> <6H> 3H"
            "| stock: 6D 5H 7S 5S 6S 4H | foundations: 3C 5D 4S",
        ),
        (
            7,
            "t1: <7H> 4D | t2: <5S> <7C> <3D> <7S> <5C> 6S | t3: AD"
            "| stock: 5D 4S 6D 7D 4C 3C 6C 2D | foundations: 2C 3S 6H",
        ),
        (
            10,
            "t1: <9C> 8H | t2: <4D> <TD> AD | t3: | t4: <3D> <6C> <9H> <5D> <9D> <TH> TC"
            "| stock: 2D 8D 7C 7D 9S TS 6D 8C | foundations: 5C 8S 7H",
        ),
    ],
)
def test_a_stock_card_that_must_come_before_the_move_that_does_not_need_it(ranks, board):
    position = winnable.read_board(board)
    game = small_game("klondike", ranks, len(position.tableau), 1, None, True)
    assert verdict(game, position) == "solvable"


@pytest.mark.parametrize(
    ("board", "draw", "passes"),
    [
        pytest.param(
            "t1: <QD> <KD> <TC> JC | t2: <KH> QC | t3: KS | stock: 9C KC "
            "| foundations: 8C QS JD QH",
            2,
            None,
            id="a played parent",
        ),
        pytest.param(
            "t1: <KC> <TS> KH | t2: <QS> KS | t3: <JH> <KD> JS"
            "| stock: QH | foundations: QC 9S QD TH",
            2,
            None,
            id="a played rival",
        ),
        pytest.param(
            "t1: <QS> <JC> <9C> KC | t2: <KS> <KH> JD | t3: <KD> TC"
            "| stock: QC QD TD | foundations: 8C JS 9D QH",
            1,
            1,
            id="a parent that is not really played",
        ),
        pytest.param(
            "t1: KC | t2: <KH> <QS> KS | stock: QD JS KD | foundations: QC TS JD QH",
            3,
            None,
            id="waking a king",
        ),
    ],
)
def test_the_relaxation_keeps_wins_that_depend_on_when_a_card_is_built(board, draw, passes):
    position = winnable.read_board(board)
    game = small_game("klondike", 13, len(position.tableau), draw, passes, True)
    assert verdict(game, position, Reduction.relaxation) == "solvable"
    assert not _kernel.relaxation_refutes(kernel_position(game, position), 500)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("game_id", "rules"),
    [*(("klondike", rules) for rules in KLONDIKES), ("king-albert", {}), ("fortress", {})],
    ids=str,
)
def test_no_position_on_a_winning_line_is_called_lost(game_id, rules):
    game, checked = find_game(game_id, rules), 0
    for number in range(1, 101):
        start = DealNumber("pysol", number).position(game)
        line = kernel.solve(game, start, Budget(max_nodes=5000)).moves or []
        positions = accumulate(line, lambda at, move: game.play(at, [move]), initial=start)
        for position in list(positions)[: len(line) * 2 // 3 : 3]:
            table = kernel_position(game, position)
            assert not _kernel.relaxation_refutes(table, 200), position
            assert verdict(game, position, max_nodes=500) != "unsolvable", position
            checked += 1
    assert checked >= 20


def large_klondike_endgames(rng):
    for _ in range(6000):
        game = random_small_game("klondike", rng, ranks=(9, 13), columns=(4, 7))
        yield game, endgame(game, rng, most_cards=44)


@pytest.mark.thorough
def test_the_relaxation_accepts_every_win_and_refutes_most_losses():
    rng, tally = random.Random(4), Counter()
    for game, position in large_klondike_endgames(rng):
        refuted = _kernel.relaxation_refutes(kernel_position(game, position), 500)
        tally[verdict(game, position, Reduction.relaxation, 2000), refuted] += 1
    assert tally["solvable", True] == 0
    assert tally["solvable", False] > 300
    assert tally["unsolvable", True] > 3 * tally["unsolvable", False]


@pytest.mark.thorough
def test_an_easier_game_accepts_every_win_and_refutes_many_losses():
    rng, tally = random.Random(5), Counter()
    for game, position in large_klondike_endgames(rng):
        start = kernel_position(game, position)
        refuted = _kernel.easier_game_refutes(start, *random_easing(rng), nodes=1000)
        real = verdict(game, position, Reduction.loose_stock | Reduction.free_pairs, 2000)
        tally[real, refuted] += 1
    assert tally["solvable", True] == 0
    assert min(tally["solvable", False], tally["unsolvable", True]) > 300
    assert tally["unsolvable", False] > 300


@pytest.mark.parametrize("game_id", BUILDING_GAMES)
def test_every_move_from_a_lost_position_loses(game_id):
    rng, lost = random.Random(5), 0
    for _ in range(200):
        game = random_small_game(game_id, rng)
        position = endgame(game, rng)
        if verdict(game, position, max_nodes=3000) == "unsolvable":
            lost += 1
            for move in game.legal_moves(position):
                assert verdict(game, game.play(position, [move]), 0, 3000) != "solvable", position
    assert lost >= 20


def with_suits(position, suits):
    renamed = dict(zip("CDHS", suits, strict=True))

    def pile(cards):
        return tuple(card_of(card.rank, renamed[card.suit]) for card in cards)

    piles = {key: pile(getattr(position, key)) for key in ("stock", "waste", "reserve", "cells")}
    tableau = tuple(map(pile, position.tableau))
    return replace(position, tableau=tableau, foundations=pile(position.foundations), **piles)


@pytest.mark.parametrize("game_id", BUILDING_GAMES)
def test_verdicts_survive_reordering_columns_and_swapping_suits(game_id):
    rng, tally = random.Random(6), Counter()
    for _ in range(200):
        game = random_small_game(game_id, rng, ranks=(6, 10), columns=(4, 6))
        position = endgame(game, rng, most_cards=32)
        images = [
            replace(position, tableau=position.tableau[::-1], face_down=position.face_down[::-1]),
            *(with_suits(position, suits) for suits in ("CDHS", "SDHC", "CHDS", "DCSH")),
        ]
        verdicts = {n: verdict(game, image, 0, 2000) for n, image in enumerate(images)}
        tally[assert_agree(game, position, verdicts)] += 1
    assert_both_verdicts(tally, 10)


@pytest.mark.parametrize("draw", [2, 3, 4])
def test_a_win_under_stricter_rules_is_a_win_under_looser_ones(draw):
    ladder = [
        {"draw": draw, "passes": 1, "foundation_return": False},
        {"draw": draw, "passes": 2, "foundation_return": False},
        {"draw": draw, "passes": 2},
        {"draw": draw, "passes": 3},
        {"draw": draw},
        {"draw": 1},
    ]
    steps = Counter()
    for number in range(100, 200):
        results = [winnable.solve("klondike", deal=number, rules=r, max_nodes=5000) for r in ladder]
        steps.update(pairwise(r.verdict for r in results if r.verdict != "unknown"))
    assert steps["solvable", "unsolvable"] == 0
    assert steps["unsolvable", "solvable"] > 40


@pytest.mark.parametrize(
    ("board", "rules", "without_returns"),
    [
        # From lonelybot's issue 15, where a win needs high parents while a low card is idle.
        (
            "t1: 9C | t2: <9D> 8C | t3: <9H> <8H> QC | t4: <KC> <TC> <JC> TH"
            "| t5: <KS> <KD> <JH> <TD> QH | t6: <JS> <TS> <8S> <9S> <QS> QD"
            "| t7: <7H> <7D> <7C> <7S> <6S> <6C> 6D"
            "| stock: KH JD 5C 8D 6H 5S 5H 5D AH AD AC AS 2H 2D 2C 2S 3H 3D 3C 3S 4H 4D 4C 4S",
            {},
            "solvable",
        ),
        # Three clubs must come back, the highest onto a card that is still in the stock.
        (
            "t1: 9S 8H 7S 6H | t2: 4S 3H | t3: <QD> <5H> 9D 8S 7D | t4: <5S> <KC> QC"
            "| t5: <6D> 4D 3S | t6: JS TD 9C | t7: KD QS JD TS 9H 8C 7H | stock: 8D QH 5D"
            "| waste: 2S 3D TH TC 4H JH 6S KS JC KH 2H | foundations: AH 2D AS 7C",
            {"draw": 1, "passes": 1},
            "unsolvable",
        ),
        # JS must come back to hold TH.
        (
            "t1: KS QD | t2: KH | t3: KC | t4: KD | t5: | t6:"
            "| t7: <QS> <QC> <QH> <JH> <JC> <9H> TH | foundations: TC JD 8H JS",
            {},
            "unsolvable",
        ),
    ],
)
def test_positions_that_tempt_a_solver_to_give_up(board, rules, without_returns):
    result = winnable.solve("klondike", board=board, rules=rules)
    assert result.verdict == "solvable"
    table = kernel_position(find_game("klondike", rules), result.position)
    assert not _kernel.relaxation_refutes(table, 1000)
    strict = winnable.solve("klondike", board=board, rules=rules | {"foundation_return": False})
    assert strict.verdict == without_returns
