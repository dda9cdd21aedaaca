"""The worked positions in the comments of the Yukon search are true."""

import winnable
from tests.support.examples import Example, comments_of
from tests.support.verdicts import Reduction
from winnable.layouts.games.registry import find_game


def example(source, board, ranks=13, foundations="", **tableau):
    assert board in comments_of(source)
    position = winnable.read_board(f"{board} | foundations: {foundations}")
    columns = len(position.tableau)
    heights = [len(range(column, 4 * ranks, columns)) for column in range(columns)]
    usual = {"columns": columns, "cards": heights, "groups": "any-pile", "spaces": "kings"}
    rules = {"format": 1, "name": "Small", "pack": {"ranks": ranks}, "tableau": usual | tableau}
    return Example(find_game(rules), position)


def test_a_card_that_never_has_room_ends_the_search():
    board = "t1: <9H> <QC> <TH> JH | t2: <TD> <KS> JD | t3: <KH> <KD> <QH> <QD> <KC> QS"
    start = example("yukon/relaxation.hpp", board, foundations="JC JS 8H 9D", hidden=True)
    assert start.verdict() == "unsolvable"
    assert start.nodes() < start.nodes(Reduction.loose_columns)


def test_a_two_is_not_safe_while_an_ace_may_need_it():
    start = example("general/safe_tops.hpp", "t1: 3C AD AH 2H 2S AC | t2: 2D 3S 3D 3H 2C AS", 3)
    assert start.verdict() == "solvable"
