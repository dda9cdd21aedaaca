import random
from collections import Counter

import pytest

import winnable
from tests.support.endgames import endgame, random_small_game
from tests.support.hard_deals import HARD_KLONDIKE
from tests.support.verdicts import verdict
from winnable.layouts.games.registry import find_game
from winnable.solvers.answer import Answer
from winnable.solvers.budget import Budget, OutOfBudgetError
from winnable.solvers.engines import kernel, klondike_cp_sat

KNOTTED = (
    "t1: <QS> <QC> <9H> TH | t2: <JC> <JS> <JH> QH | t3: KS | t4: KH | t5: KC | t6: KD | t7: QD"
    "| foundations: TC JD 8H TS"
)


@pytest.mark.thorough
def test_it_accepts_every_win_and_refutes_most_losses():
    rng, tally = random.Random(1), Counter()
    for _ in range(100):
        game = random_small_game("klondike", rng)
        position = endgame(game, rng, most_cards=20)
        tally[verdict(game, position), klondike_cp_sat.refutes(game, position, Budget(5))] += 1
    assert tally["solvable", True] == 0
    assert tally["solvable", False] > 20
    assert tally["unsolvable", True] > tally["unsolvable", False]


@pytest.mark.parametrize(
    ("rules", "most_in_talon"),
    [
        ({"draw": 1}, 24),
        ({"draw": 1, "passes": 1, "foundation_return": False}, 24),
        # The order of a longer talon takes CP-SAT seconds, and giving up would show nothing.
        ({"draw": 2}, 12),
        ({"draw": 3}, 12),
        ({"draw": 3, "passes": 3, "foundation_return": False}, 12),
    ],
    ids=str,
)
@pytest.mark.thorough
def test_it_refutes_no_position_on_a_winning_line_of_a_full_deal(rules, most_in_talon):
    game, sizes = find_game("klondike", rules), []
    for deal in winnable.generate("klondike", rules=rules, count=3, seed=1).deals:
        line = [game.play(deal.position, deal.moves[:made]) for made in range(len(deal.moves))]
        positions = [at for at in line if len(at.stock + at.waste) <= most_in_talon]
        for position in positions[:: len(positions) // 4 + 1]:
            budget = Budget(600)
            assert not klondike_cp_sat.refutes(game, position, budget), position
            assert not budget.interruption(), "CP-SAT gave up"
            sizes.append(len(list(position.cards_in_play())))
    assert max(sizes) >= 40


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"timeout": 60}, ("unsolvable", "schedule")),
        ({"timeout": 10}, ("unknown", "search")),
        ({"timeout": 60, "max_nodes": 10**9}, ("unknown", "search")),
    ],
)
def test_it_gets_the_end_of_a_long_budget_that_need_not_be_repeatable(monkeypatch, keys, expected):
    monkeypatch.setattr(kernel, "solve", lambda *_: Answer("search", reason="time"))
    result = winnable.solve("klondike", board=KNOTTED, rules={"foundation_return": False}, **keys)
    assert (result.verdict, result.stats.method) == expected


def test_it_is_not_asked_where_face_up_cards_are_no_runs(monkeypatch):
    """A timetable takes each face-up card but the first to lie on a parent."""
    tableau = {"columns": 3, "cards": 4, "hidden": [1] * 3, "groups": True, "spaces": "kings"}
    game = {"format": 1, "name": "x", "pack": {"ranks": 4}, "tableau": tableau, "stock": {}}
    assert winnable.solve(game, deal=1).verdict == "solvable"
    monkeypatch.setattr(kernel, "solve", lambda *_: Answer("search", reason="time"))
    assert winnable.solve(game, deal=1, timeout=60).verdict == "unknown"


def test_it_can_be_cancelled():
    position = winnable.deal(**HARD_KLONDIKE).position
    with pytest.raises(OutOfBudgetError, match="cancelled"):
        klondike_cp_sat.refutes(find_game("klondike"), position, Budget(60, watcher=lambda _: True))
