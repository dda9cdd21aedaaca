"""A fair hint says `lost` only if the game is lost wherever the unseen cards lie."""

import pytest

import winnable
from winnable.layouts.games.registry import find_game
from winnable.solvers.advice.fair import losses
from winnable.solvers.advice.fair.views import cards_to_come
from winnable.solvers.answer import Knowledge

DRAW_ONE = {"draw": 1}
#: The A♦, the 5♥ and the K♠ lie face down, in some order.
LOST = (
    "t1: KD QC JH | t2: KH QS JD TC 9D 8C 7H 6C 5D 4C 3D"
    "| t3: KC QH JS TH 9S 8H 7C 6H 5C 4D 3C 2D | t4: | t5:"
    "| t6: <??> <??> <??> QD JC TD 9C 8D 7S 6D | t7: 7D"
    "| stock: 9H 8S TS | foundations: 6S 4H 2C | pass: 9"
)


def test_a_loss_in_every_arrangement_is_said_first_and_the_move_stays(monkeypatch):
    hint = winnable.hint("klondike", board=LOST, rules=DRAW_ONE)
    assert (hint.lost, hint.stuck, hint.win_chance, hint.verdict) == (True, False, 0, None)
    monkeypatch.setattr(losses, "MOST_UNSEEN_CARDS", 2)
    unproved = winnable.hint("klondike", board=LOST, rules=DRAW_ONE)
    assert (unproved.lost, unproved.plan) == (None, hint.plan)
    opening = "The game can no longer be won, wherever the unseen cards lie."
    assert hint.text == f"{opening} {unproved.text}"


def test_a_loss_with_every_card_seen_is_the_solvers():
    hint = winnable.hint("freecell", deal="ms:11982", peek=False, max_nodes=200_000)
    assert hint.lost
    assert hint.text.startswith("The game can no longer be won. Move ")


def test_the_true_arrangement_does_not_count_while_another_wins():
    tableau = {"columns": 1, "cards": 8, "hidden": True}
    game = {"format": 1, "name": "x", "pack": {"ranks": 2}, "tableau": tableau}
    board = "t1: <2H> <AS> <2S> AH | foundations: 2C 2D"
    assert winnable.solve(game, board=board).verdict == "unsolvable"
    assert winnable.hint(game, board=board, peek=False).lost is None


def test_a_budget_that_ends_in_the_proof_gives_a_reason_and_no_loss():
    whole = winnable.hint("klondike", board=LOST, rules=DRAW_ONE)
    cut = winnable.hint("klondike", board=LOST, rules=DRAW_ONE, max_nodes=whole.stats.nodes - 1)
    assert (cut.lost, cut.reason, cut.plan) == (None, "nodes", whole.plan)


def test_a_loss_for_one_shuffle_is_no_loss():
    columns = [["TH", "JH", "QH", "KH"], *[[]] * 17]
    position = {"tableau": columns, "foundations": ["KC", "KD", "KS", "9H"], "pass": 2}
    assert winnable.solve("la-belle-lucie", position=position).verdict == "unsolvable"
    assert winnable.solve("la-belle-lucie", position=position | {"seed": 2}).verdict == "solvable"
    assert winnable.hint("la-belle-lucie", position=position, peek=False).lost is None


def test_the_cards_to_come_must_be_known():
    """A board of Golf does not tell which cards have left play."""
    board = winnable.Board("golf", deal=1, moves=["draw"] * 14)
    assert winnable.hint("golf", deal=1, moves=board.moves, peek=False).lost
    assert winnable.hint("golf", position=board.seen()).lost is None


def test_foundations_that_ignore_suits_do_not_tell_the_unseen_cards():
    board = winnable.Board("sir-tommy", deal=1)
    while len(board.position.stock) > 2:
        home = [move for move in board.legal_moves if move.to == "f"]
        board.push((home or board.legal_moves)[-1])
    form, now, seen = find_game("sir-tommy").form, board.position, board.seen()
    assert sorted(cards_to_come(form, Knowledge(now, now, seen))) == sorted(now.stock)
    assert cards_to_come(form, Knowledge(seen, seen, seen)) is None


def test_a_stuck_game_is_not_lost_if_an_unseen_card_may_pair_with_its_cover():
    game = {"format": 1, "name": "x", "extends": "pyramid", "grid": {"hidden": True}}
    game |= {"foundations": {"overlap": True}}
    grid = [["7C"], ["6D", "--"], *(["--"] * places for places in range(3, 8))]
    hint = winnable.hint(game, position={"grid": grid}, peek=False)
    assert (hint.stuck, hint.lost) == (True, None)
    assert winnable.solve(game, position={"grid": grid}).verdict == "solvable"


@pytest.mark.parametrize("game", ["tripeaks", "pyramid", "golf"])
def test_a_game_is_won_although_the_rest_of_its_stock_is_unseen(game):
    for won in winnable.generate(game, count=5, seed=1, par=False).deals:
        hint = winnable.hint(game, deal=won.deal, moves=won.moves, peek=False)
        assert (hint.move, hint.win_chance, hint.stuck) == (None, 1, False)


@pytest.mark.parametrize("peek", [False, True])
def test_other_hints_have_null(peek):
    assert winnable.hint("klondike", deal=1, peek=peek).to_json()["lost"] is None
