"""A hint is not undone by the next."""

from itertools import pairwise

import pytest

import winnable
from winnable.layouts.games.registry import find_game
from winnable.layouts.moves import FOUNDATION, Move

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
