import pickle
from functools import cache

import pytest

import winnable
from winnable.layouts.moves import DRAW
from winnable.layouts.structs.models import as_model
from winnable.solvers.answer import Answer
from winnable.solvers.engines import kernel
from winnable.solvers.verbs import VERBS


@cache
def rules_by_game():
    return {game.id: game.rules for game in [*winnable.games(), *winnable.table_games()]}


@pytest.mark.parametrize("verb", VERBS.values(), ids=VERBS)
def test_each_verbs_example_runs_and_its_result_reads_back(verb):
    result = verb.answer({**verb.example, "id": "mine", "meta": {"any": "thing"}})
    data = result.to_json()
    assert (data["id"], data["game"]) == ("mine", verb.example["game"])
    assert data["rules"].keys() == rules_by_game()[data["game"]].keys()
    assert verb.result.model_validate(data) == as_model(result)


def test_a_solution_verifies_and_continues_from_moves_already_played():
    line = winnable.solve("klondike", deal=1).moves
    assert winnable.verify("klondike", deal=1, moves=line).won
    rest = winnable.solve("klondike", deal=1, moves=line[:30])
    assert rest.position == winnable.deal("klondike", deal=1).position
    assert winnable.deal("klondike", deal=1, moves=line[:30] + rest.moves).won


def test_a_deal_number_comes_back_as_text():
    assert winnable.deal("klondike", deal=10**20).to_json()["deal"] == f"pysol:{10**20}"


def test_verify_names_the_first_illegal_move():
    result = winnable.verify("klondike", deal=1, moves=["draw", "QH t1-t2", "draw"])
    assert (result.legal, result.won, result.index) == (False, False, 2)
    assert result.why == "QH does not go on TS, as columns build down in alternating colours"


def test_a_won_position_needs_no_moves():
    won = {"tableau": [[]] * 10, "foundations": ["KC", "KD", "KH", "KS"]}
    assert winnable.solve("fortress", position=won).to_json()["moves"] == []


def test_results_and_errors_cross_processes():
    result = winnable.solve("klondike", deal=1)
    assert pickle.loads(pickle.dumps(result)) == result
    assert pickle.loads(pickle.dumps(winnable.IllegalMoveError(3, "draw", "no"))).index == 3


@pytest.mark.parametrize("line", [[], [DRAW] * 100], ids=["unfinished", "illegal"])
def test_a_line_that_fails_its_replay_is_never_a_verdict(monkeypatch, line):
    monkeypatch.setattr(kernel, "solve", lambda *_: Answer("search", line))
    with pytest.raises(winnable.InternalError):
        winnable.solve("klondike", deal=1)


def test_solve_refuses_unknown_cards():
    board = str(winnable.deal("klondike", deal=1).position).replace("7H", "??").replace("5D", "??")
    with pytest.raises(winnable.InputError, match="2 unknown cards"):
        winnable.solve("klondike", board=board)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"game": "klondyke"}, "Unknown game 'klondyke': did you mean 'klondike'?"),
        ({"game": None}, "The request needs 'game'."),
        ({"game": 7}, "'game' must be a game's id or an object of rules, not 7."),
        ({"timout": 1}, "Unknown key 'timout': did you mean 'timeout'?"),
        ({"peek": False}, "Unknown key 'peek' for solve: it is only for hint and tricks."),
        ({"difficulty": "easy"}, "it is only for generate and daily."),
        ({"deals": [1]}, "it is only for survey. Did you mean 'deal'?"),
        ({"timeout": -1}, "'timeout' must be greater than 0, not -1."),
        ({"timeout": float("nan")}, "'timeout' must be a finite number, not nan."),
        ({"max_nodes": True}, "'max_nodes' must be a valid integer, not true."),
        ({"rules": []}, "'rules' must be a valid object, not a list."),
        ({"rules": {"draws": 1}}, "Unknown rule 'draws': did you mean 'draw'?"),
        ({"rules": {"draw": 8}}, "The rule 'draw' takes 1 to 7, not 8."),
        ({"rules": {"draw": True}}, "The rule 'draw' takes 1 to 7, not true."),
        ({"rules": {"foundation_return": 1}}, "takes true or false, not 1."),
        ({"deal": None}, "Give one of 'deal', 'position' and 'board': the request has none."),
        ({"board": "t1:"}, "the request has 'deal' and 'board'."),
        ({"deal": None, "board": " "}, "The board is empty."),
        ({"draw": 1}, "'draw' is one of the rules: give it in 'rules'"),
        ({"moves": 7}, "'moves' must be a list or a text, not 7."),
        ({"moves": [{"from": "t1"}]}, "'to' in move 1 is null, which is not a pile"),
        (
            {"moves": ["draw", "redeal"]},
            "Move 2 (redeal) is illegal: a redeal needs an empty stock",
        ),
        ({"game": "\x1b[2J\n"}, r"Unknown game '\x1b[2J\n'"),
    ],
)
def test_a_bad_request_gets_one_sentence(keys, message):
    with pytest.raises(winnable.InputError) as error:
        VERBS["solve"].answer({"game": "klondike", "deal": 1} | keys)
    assert message in str(error.value)
