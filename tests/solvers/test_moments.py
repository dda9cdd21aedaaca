"""The keys of `deal` for apps that draw a game: `history`, `ahead`, and unknown cards."""

from functools import reduce
from operator import getitem

import pytest

import winnable
from tests.support.copied_game import COPIED_KLONDIKE

GAMES = {game.id: game for game in winnable.games()}


def summary(moment):
    return moment.position, moment.legal_moves, moment.won, moment.score


def card_at(position, path):
    return reduce(getitem, path, position)


def some_moves(game, count):
    """The last legal move is mostly a draw, so these bring unseen cards into play."""
    board = winnable.Board(game, deal=3)
    for number in range(count):
        if legal := board.legal_moves:
            board.push(legal[number % 2 - 1])
    return board.moves


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_moment_is_what_a_request_of_its_own_gives(game):
    start = {"game": game.id, "deal": 3, "scoring": [None, *game.scorings][-1]}
    moves = some_moves(game.id, 12)
    result = winnable.deal(**start, moves=moves, history=5, ahead=True)
    lines = [moves[:made] for made in range(len(moves) + 1)][-5:]
    lines += [moves + moment.moves for moment in result.ahead]
    expected = [summary(winnable.deal(**start, moves=line)) for line in lines]
    assert list(map(summary, result.history + result.ahead)) == expected
    assert {moment.moves[0] for moment in result.ahead} == set(result.legal_moves)


def test_the_stock_is_looked_through_ahead():
    ahead = winnable.deal("klondike", deal=1, moves="draw x6", ahead=True).ahead
    assert list(map(str, ahead[3].moves)) == ["draw", "draw", "redeal", "draw"]


def test_a_run_that_can_be_carried_is_listed_and_looked_ahead():
    solution = winnable.solve("freecell", deal=1, par=True)
    carried = solution.runs[0]
    before = solution.moves[: carried.first - 1]
    result = winnable.deal("freecell", deal=1, moves=before, history=1, ahead=True)
    [run] = [run for run in result.history[0].runs if run.move == carried.move]
    [after] = [moment for moment in result.ahead if moment.moves == run.moves]
    expected = winnable.deal("freecell", deal=1, moves=solution.moves[: carried.last])
    assert after.position.tableau == expected.position.tableau


def test_a_goal_decides_what_is_won():
    result = winnable.deal("klondike", deal=1, moves="AS t7-f", goal={"home": 1}, history=2)
    assert [(moment.home, moment.won) for moment in result.history] == [(0, False), (1, True)]
    assert result.won


#: A draw of Right and Left throws out cards by their rank, before they could be named.
HIDING_GAMES = [
    name for name, game in GAMES.items() if game.fair_hints and name != "right-and-left"
]


@pytest.mark.parametrize("game", HIDING_GAMES)
def test_a_game_is_followed_by_naming_each_card_as_it_shows(game):
    """A player who copies a real game ends with the cards that they have seen, and no others."""
    real = winnable.Board(game, deal=3)
    truth, start = real.position.to_json(), real.seen().to_json()
    moves = []
    for move in [*some_moves(game, 30), None]:
        [now] = winnable.deal(game, position=start, moves=moves, history=1).history
        for card in now.to_name or []:
            assert card_at(truth, card.start) == card_at(real.position.to_json(), card.at)
            card_at(start, card.start[:-1])[card.start[-1]] = card_at(truth, card.start)
        if move is None or (str(move) == "redeal" and real.position.seed):
            break
        real.push(move)
        moves.append(move)
    named = winnable.deal(game, position=start, moves=moves).position
    assert set(real.seen().cards_in_play()) - {"??"} <= set(named.cards_in_play())


def test_the_rest_lies_unseen_in_the_stock_or_the_waste():
    lacking = COPIED_KLONDIKE | {"stock": []}
    result = winnable.deal("klondike", position=lacking, rest_unknown="stock")
    assert result.position.to_json() == COPIED_KLONDIKE
    counted = COPIED_KLONDIKE | {"waste": ["7S", "3S", "TD"]}
    assert winnable.deal("klondike", position=counted, rest_unknown="waste") == result
    assert len(result.unseen) == 30
    assert not {"AS", "2S", "QH"} & set(result.unseen)


@pytest.mark.parametrize(
    ("game", "change", "words"),
    [
        ("canfield", {"base": None, "stock": []}, "without the 'base'"),
        ("freecell", {"tableau": [["KS"]] + [[]] * 7}, "are missing"),
        (
            "spider",
            {"tableau": [[rank + "S"] for rank in "A23456789T"], "face_down": [0] * 10},
            "holds at most 50",
        ),
    ],
)
def test_the_rest_is_not_put_where_it_cannot_lie(game, change, words):
    position = winnable.Board(game, deal=1).seen().to_json() | change
    with pytest.raises(winnable.InputError, match=words):
        winnable.deal(game, position=position, rest_unknown="stock")


def test_only_a_position_is_completed_and_a_history_has_a_limit():
    with pytest.raises(winnable.InputError, match="completes a 'position'"):
        winnable.deal("klondike", deal=1, rest_unknown="stock")
    with pytest.raises(winnable.InputError, match="250"):
        winnable.deal("klondike", deal=1, history=251)


@pytest.mark.parametrize("game", GAMES)
def test_a_move_goes_only_to_a_place_that_takes_cards(game):
    targets = {place.pile for place in GAMES[game].places if place.takes_cards}
    assert {move.to for move in some_moves(game, 40) if move.card} <= targets


def test_an_empty_place_says_what_starts_it():
    first_ranks = {
        name: {place.pile: place.starts_with for place in GAMES[name].places}
        for name in ("klondike", "canfield", "freecell")
    }
    assert [ranks["f"] for ranks in first_ranks.values()] == ["A", "base", "A"]
    assert [ranks["t1"] for ranks in first_ranks.values()] == ["K", None, None]


@pytest.mark.parametrize(
    ("game", "moves", "why"),
    [
        ("paganini", ["redeal"], "a redeal waits until no card can move"),
        ("royal", ["AC g1-g3"], "a card goes only into a gap"),
        ("royal", ["AC g1-g2"], "the gap behind AC takes only 2C"),
    ],
)
def test_a_refusal_in_a_game_of_gaps_names_the_rule(game, moves, why):
    assert winnable.verify(game, deal=1, moves=moves).why.startswith(why)


def test_a_run_that_cannot_be_carried_is_told_why():
    columns = [["KS", "9H", "8S"], ["TS"], ["TC"], ["JS"], ["QS"], ["9S"], ["KC"], ["KH"]]
    position = {"tableau": columns, "cells": ["TH", "JH", "QH", "JC"]}
    position["tableau"][6].insert(0, "QC")
    position["foundations"] = ["7S", "8H", "9C", "KD"]
    refusals = [
        winnable.verify("freecell", position=position, moves=[f"9H t1-{target}"]).why
        for target in ("t2", "t4")
    ]
    assert "no room to carry a run of 2" in refusals[0]
    assert refusals[1].startswith("9H does not go on JS")
