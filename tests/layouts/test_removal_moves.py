"""Typed moves of the games in which cards only leave play, and why some moves are illegal."""

import random

import pytest

import winnable
from tests.support.endgames import random_play
from winnable.layouts.games.registry import find_game
from winnable.layouts.moves import Pair
from winnable.layouts.text.describe import line_in_words, move_in_words

#: The stock's 6D and the waste's 7H are a pair.
ENDING = "KD\n2D JH\nstock: 6D 8S 5S\nwaste: 7H"


def line(game, moves, **start):
    board = winnable.Board(game, moves=moves, **(start or {"deal": 1}))
    return [str(move) for move in board.moves]


@pytest.mark.parametrize(
    "typed",
    [
        *("TS+3C", "3C + TS", "3c ts", "10♠ with 3♣", "Remove Ts and 3c", "TS & 3C", "3C on TS"),
        *("24 27", "27-24", "g24+g27", "24+27 f", "24+27-f", "TS 24", "1. 24 27."),
        *("3C", "27", "TS f", "3c+ts g24-f", "3C+TS g24-f"),
        [{"from": "g24", "to": "f"}],
        [{"from": "g24", "to": "f", "with": "TS"}],
    ],
)
def test_a_pair_as_people_write_it(typed):
    assert line("pyramid", typed) == ["TS+3C g27-f"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2D JH KD", ["JH+2D g3-f", "KD g1-f"]),
        ("2 3 1 s+w", ["JH+2D g3-f", "KD g1-f", "7H+6D waste-f"]),
        ("2 3 KD 7H 6D", ["JH+2D g3-f", "KD g1-f", "7H+6D waste-f"]),
        ("2 3 KD s+w", ["JH+2D g3-f", "KD g1-f", "7H+6D waste-f"]),
        ("w s", ["7H+6D waste-f"]),
        ("stock with waste", ["7H+6D waste-f"]),
        ("6D w", ["7H+6D waste-f"]),
        ("s-w s w", ["draw", "draw"]),
        ("draw x3 w s", ["draw", "draw", "draw", "redeal"]),
    ],
)
def test_the_position_shows_where_a_move_ends(typed, meant):
    assert line("pyramid", typed, board=ENDING) == meant


@pytest.mark.parametrize(
    "typed",
    ["24 25", "24 w 25 w", "24-w, 25-waste", "3C 4C", "3C on 4H 4C 3C", "3C 24 w 4C f", "24, 25."],
)
def test_tripeaks_moves_need_no_target(typed):
    assert line("tripeaks", typed) == ["3C g24-waste", "4C g25-waste"]


def test_the_stock_of_tripeaks_is_only_drawn():
    assert line("tripeaks", "3C s-w s w s") == ["3C g24-waste", "draw", "draw", "draw"]


def test_a_move_from_the_first_nine_places_gets_its_card():
    moves = [{"from": "g2", "to": "f"}, {"from": "g1", "to": "f"}]
    assert line("pyramid", moves, board=ENDING) == ["JH+2D g3-f", "KD g1-f"]


@pytest.mark.parametrize(
    ("typed", "start", "message"),
    [
        ("s w", {"board": ENDING}, r"\('s w'\) could be 'draw' or '7H\+6D waste-f'"),
        ("QH", {"deal": 1}, r"could be 'QH\+AH g28-f' or 'QH\+AS g28-f'"),
        ("left", {"deal": 1}, "Cannot read move 1 at 'left'"),
        ("QH-AS-AH", {"deal": 1}, "has one part too many"),
    ],
)
def test_what_is_unclear_is_named(typed, start, message):
    with pytest.raises(winnable.InputError, match=message):
        winnable.verify("pyramid", moves=typed, **start)


def test_a_pile_alone_is_no_move_between_columns():
    with pytest.raises(winnable.InputError, match="Cannot read move 2 at '6'"):
        winnable.verify("klondike", deal=1, moves="7 f 6")


def test_a_pair_in_words_names_both_cards():
    [move] = winnable.Board("pyramid", board=ENDING, moves="w s").moves
    assert (move, move_in_words(move)) == (Pair("waste", "f", "7H", "6D"), "7♥ with 6♦")


@pytest.mark.parametrize(
    ("game_id", "rules"),
    [("pyramid", {}), ("pyramid", {"overlap": True}), ("tripeaks", {}), ("spider", {"suits": 1})],
)
def test_moves_in_words_read_back(game_id, rules):
    game, start = find_game(game_id, rules), winnable.deal(game_id, deal=3, rules=rules).position
    for position in random_play(game, start, random.Random(3), 60)[::3]:
        for move in game.legal_moves(position):
            words = move_in_words(move)
            assert line(game_id, words, position=position, rules=rules) == [str(move)]


@pytest.mark.parametrize("game_id", ["pyramid", "tripeaks"])
def test_the_printed_line_can_be_pasted_back(game_id):
    [found] = winnable.generate(game_id, seed=1).deals
    printed = "\n".join(f"{number:>4}. {words}" for number, words in line_in_words(found.moves))
    on_one_line = " ".join(map(str, found.moves))
    for typed in (printed, on_one_line):
        assert line(game_id, typed, deal=found.deal) == list(map(str, found.moves))


@pytest.mark.parametrize(
    ("game", "moves", "why"),
    [
        ("pyramid", "KH", "KH is covered by QD and JS"),
        ("pyramid", "4C", "4C leaves only with a card of rank 9, and none is free"),
        ("pyramid", "QH g28-f", "QH leaves only with a card of rank A, which the move must name"),
        ("pyramid", "4C 5C", "4C leaves only with a card of rank 9, not with 5C"),
        ("pyramid", "4C 9D", "9D is covered by 4C and 5C"),
        ("pyramid", "QH AC", "AC is not on top of the stock"),
        ("pyramid", "draw x3 QH AC", "AC is not on top of the waste"),
        ("pyramid", "QH AS, QH AH", "QH has left play"),
        ("pyramid", "QH AS, AH QH", "QH has left play"),
        ("pyramid", "3C, 24", "place 24 is empty"),
        ("pyramid", "25 w", "the waste is empty"),
        ("pyramid", "35", "Pyramid has no place 35"),
        ("pyramid", "QH+AS g27-f", "QH is not on g27"),
        ("pyramid", "4H stock-t1", "cards only leave play, which is a move to f"),
        ("tripeaks", "19", "9D does not go on 4H, which is on top of the waste"),
        ("tripeaks", "1", "JD is covered by JC and 5D"),
        ("tripeaks", "24-25", "a card of the grid goes only to the waste"),
        ("tripeaks", "3C, 3C", "3C is on the waste already"),
        ("tripeaks", "3S", "3S is in the stock, which it leaves only by a draw"),
        ("tripeaks", "redeal", "TriPeaks has no redeal"),
        ("spider", "2-4, JC 4-7", "JC and the cards on it are not of one suit"),
        ("spider", "1-f", "only a whole suit goes to a foundation, and it does so by itself"),
        ("spider", "8H 3", "8H does not go on AH, as columns build down in any suit"),
        ("yukon", "draw", "Yukon has no stock"),
        ("forty-thieves", "w f", "the waste is empty"),
    ],
)
def test_an_illegal_move_is_told_its_rule(game, moves, why):
    assert winnable.verify(game, deal=1, moves=moves).why == why
