import random

import pytest

import winnable
from winnable.solvers import attempt
from winnable.solvers.answer import Answer


def game_past_its_loss(game, deal, rules):
    """Random moves that go on for a while after the one that loses, and that move's number."""
    rng, moves, losing = random.Random(deal), [], None
    keys = {"deal": deal, "rules": rules}
    while len(moves) < (losing or 140) + 10:
        if not (legal := winnable.deal(game, moves=moves, **keys).legal_moves):
            break
        moves.append(rng.choice(legal))
        if not losing and winnable.solve(game, moves=moves, **keys).verdict == "unsolvable":
            losing = len(moves)
    return moves, losing


@pytest.mark.parametrize(
    ("game", "deal", "rules"),
    [
        ("klondike", 1, {"draw": 1, "passes": 1}),
        ("king-albert", 2, {}),
        ("puzzle", 1, {"max_swaps": 8}),
        ("pyramid", 1, {}),
        ("tripeaks", 1, {}),
    ],
)
def test_it_finds_the_losing_move_and_a_better_one(game, deal, rules):
    moves, losing = game_past_its_loss(game, deal, rules)
    result = winnable.review(game, deal=deal, rules=rules, moves=moves)
    assert (result.verdict, result.losing_move) == ("unsolvable", losing)
    better = [*moves[: losing - 1], result.instead]
    assert winnable.solve(game, deal=deal, rules=rules, moves=better).verdict == "solvable"


@pytest.mark.parametrize(
    ("deal", "verdict", "words"),
    [(1, "solvable", "can still be won"), ("solvitaire:1", "unsolvable", "from the start")],
)
def test_no_move_is_to_blame(deal, verdict, words):
    result = winnable.review("klondike", deal=deal, moves=["draw"] * 3).to_json()
    assert (result["verdict"], result["losing_move"], result["instead"]) == (verdict, None, None)
    assert words in result["text"]


def test_where_a_solve_is_unknown_it_gives_the_range(monkeypatch):
    def blind_after_draws_3_and_4(game, position, budget, _reductions, decide=attempt.decide):
        is_blind = len(position.waste) in (3, 4)
        return Answer("search", reason="time") if is_blind else decide(game, position, budget)

    monkeypatch.setattr(attempt, "decide", blind_after_draws_3_and_4)
    rules = {"draw": 1, "passes": 1}
    result = winnable.review("klondike", deal=1, rules=rules, moves=["draw"] * 9)
    assert (result.losing_move, result.instead, result.losing_range) == (None, None, (3, 5))
