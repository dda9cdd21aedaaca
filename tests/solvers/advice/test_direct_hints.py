"""A hint is not undone by the next."""

from itertools import pairwise

import pytest

import winnable
from winnable.layouts.games.registry import find_game
from winnable.layouts.moves import FOUNDATION, Move, read_move
from winnable.layouts.position import read_position
from winnable.solvers.advice.fair.detours import without_detours
from winnable.solvers.answer import Advice, Knowledge

#: With a limit on nodes, every hint is worked out afresh.
AFRESH = {"max_nodes": 10**7}
#: The 5H could go to its foundation, but the 4S needs it in column 3.
FIVE_IS_NEEDED = """
t1: 3D
t2: KD
t3: 8S 7H 6C
t4: <6H> TD 9S
t5: <JH> QD JC TH 9C 8D 7C 6D 5S 4D
t6: QH
t7: KH QS JD TC 9D 8C 7D 6S
stock: 4S 8H AD JS 5D QC 2S 4C KS
waste: 2D 5C KC 7S 9H 3S TS 5H
foundations: 3C 4H AS
"""


def hinted_game(game, position):
    """Each hint, with the position in which it was given."""
    while not game.is_won(position):
        move = winnable.hint(game.about.id, position=position, rules=game.rules, **AFRESH).move
        yield position, move
        position = game.play(position, [move])


def test_a_card_is_not_sent_home_only_to_come_back():
    game = find_game("klondike", {"draw": 1})
    start = winnable.deal("klondike", board=FIVE_IS_NEEDED, rules=game.rules).position
    assert [move for _, move in hinted_game(game, start) if move.from_ == FOUNDATION] == []


@pytest.mark.parametrize(
    ("game_id", "rules", "deals"),
    [
        ("klondike", {"draw": 1}, (3, 16, 21, 22)),
        ("klondike", {}, (3, 13, 17, 24)),
        ("freecell", {}, (23,)),
        ("king-albert", {}, (6, 17)),
        ("fortress", {}, (3,)),
    ],
    ids=str,
)
def test_no_card_goes_in_two_hints_running_where_it_could_go_in_one(game_id, rules, deals):
    game = find_game(game_id, rules)
    for deal in deals:
        start = winnable.deal(game_id, deal=deal, rules=rules).position
        for (position, first), (_, second) in pairwise(hinted_game(game, start)):
            direct = Move(first.from_, second.to, first.card)
            if first.card and second.card == first.card and direct in game.legal_moves(position):
                in_one, in_two = game.play(position, [direct]), game.play(position, [first, second])
                assert game.essence(in_one) != game.essence(in_two), (deal, first, second)


def fair_plan(game, board, **rules):
    return [str(move) for move in winnable.hint(game, board=board, rules=rules).plan]


def test_a_fair_hint_moves_a_run_once_where_the_next_hint_would_move_it_on():
    board = (
        "t1: <??> <??> <??> <??> <??> TH | t2: <??> <??> <??> <??> JS TS KH QH JH TH 9H 8H 7H"
        "| t3: <??> <??> 2S AS AS KH QH | t4: <??> <??> QS | t5: <??> <??> <??> KS | t6: | t7: 2S"
        "| t8: <??> <??> 4S 5H 4H 3H 2H AH | t9: 8S 7S | t10: <??> <??> 8H 7H"
        f"| stock: {'?? ' * 30} | foundations: KH KS"
    )
    assert fair_plan("spider", board, suits=2) == ["9H t2-t1", "QS t4-t5"]


def test_a_fair_hint_does_not_send_a_card_home_for_the_next_to_take_back():
    board = (
        "t1: 7S | t2: KS QH JS TH | t3: KH QS JH TS | t4: | t5: <??> <??> QC | t6: | t7:"
        "| stock: 8S 6S 9S KC | waste: KD | foundations: 9H QD 4S TC | pass: 10"
    )
    assert fair_plan("klondike", board) == ["KD waste-t4", "QC t5-t4"]


@pytest.mark.parametrize(
    ("plan", "next_hint", "direct"),
    [
        (["9H t1-t3", "9H t3-t2"], "9H t3-t2", ["9H t1-t2"]),
        (["9H t1-t3", "9H t3-t2"], "5C t4-t5", ["9H t1-t3", "9H t3-t2"]),
        (
            ["5C t4-t5", "9H t1-t3", "5C t5-t6", "9H t3-t2"],
            None,
            ["5C t4-t5", "9H t1-t2", "5C t5-t6"],
        ),
    ],
)
def test_a_first_move_is_joined_only_with_the_next_hint(plan, next_hint, direct):
    """Any other change of it could lead the hints in a circle."""
    game = find_game("freecell")
    position = read_position({"tableau": [["KS", "9H"], ["TS"], [], ["KD", "5C"], [], [], [], []]})

    def advice(moves):
        return Advice([read_move(move) for move in moves], None, 0, None)

    knowledge = Knowledge(position, position, position)
    joined = without_detours(game, knowledge, advice(plan), lambda _: advice([next_hint]))
    assert [str(move) for move in joined.plan] == direct
