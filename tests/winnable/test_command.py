import io
import json

import pytest

import winnable
from tests.support.command import run_command
from winnable.cli import command
from winnable.solvers.verbs import VERBS


def test_solve_shows_the_board_the_rules_the_moves_and_the_verdict(cli):
    status, out, _ = cli("solve", "klondike", 1, "--rule", "draw=1")
    assert status == 0
    assert "Rules: draw=1, passes=unlimited, foundation_return=true" in out
    assert "Q♥   [7♥]  [5♦]" in out
    assert "A♠ from column 7 to the foundation" in out
    assert " times\n" in out
    assert "Solvable in " in out.splitlines()[-1]


def test_the_command_and_the_library_give_the_same_json(cli):
    _, out, _ = cli("deal", "king-albert", "pysol:5", "--json", "--id", "x")
    assert json.loads(out) == winnable.deal("king-albert", deal=5, id="x").to_json()


@pytest.mark.parametrize("rules", ["null", '{"draw": 2}'])
def test_a_single_rule_overrides_the_json_of_the_rules(cli, rules):
    _, out, _ = cli("deal", "klondike", 1, "--rules", rules, "--rule", "draw=1", "--json")
    assert json.loads(out)["rules"]["draw"] == 1


def test_a_game_that_is_given_twice_must_be_the_same(cli):
    assert cli("deal", "king-albert", 1, "--game", "King Albert")[0] == 0
    status, _, error = cli("deal", "klondike", 1, "--game", "yukon")
    assert (status, "as 'klondike', and as 'yukon' by --game" in error) == (2, True)


def test_a_fair_hint_lists_its_plan(cli):
    flags = ("hint", "fortress", 1, "--no-peek")
    plan = json.loads(cli(*flags, "--json")[1])["plan"]
    assert len(plan) > 1
    assert cli(*flags)[1].partition("The plan:\n")[2].startswith("   1. ")


def test_unknown_is_status_3(cli):
    status, out, _ = cli("solve", "king-albert", 1, "--max-nodes", 1)
    assert (status, "Unknown: the nodes ran out" in out) == (3, True)


def test_files_carry_positions_and_solutions(cli, tmp_path):
    board, solution = tmp_path / "board.txt", tmp_path / "solution.json"
    board.write_text(str(winnable.deal("klondike", deal=1).position))
    solution.write_text(cli("solve", "klondike", board, "--json")[1])
    assert "and the game is won" in cli("verify", "klondike", 1, "--moves", solution)[1]


def test_a_board_on_standard_input():
    board = json.dumps(winnable.deal("klondike", deal=1).position.to_json()).encode()
    done = run_command("solve", "klondike", "-", "--json", stdin=board)
    assert (done.returncode, json.loads(done.stdout)["verdict"]) == (0, "solvable")


@pytest.mark.parametrize("arguments", ["solve klondike - --moves -", "solve --moves - --batch -"])
def test_standard_input_cannot_be_named_twice(cli, monkeypatch, arguments):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"draw")))
    status, _, err = cli(*arguments.split())
    assert status == 2
    assert "only once" in err


def test_games(cli):
    games = {game["id"]: game for game in json.loads(cli("games", "--json")[1])}
    assert games["klondike"]["rules"] == {
        "draw": 3,
        "passes": None,
        "foundation_return": True,
        "build": "alternate-colours",
        "spaces": "kings",
    }
    assert "reconstruction" in cli("games", "puzzle")[1]


@pytest.mark.parametrize("verb", VERBS.values(), ids=VERBS)
def test_every_request_key_is_a_flag(verb):
    flags = {parameter.name for parameter in command.commands[verb.name].params}
    assert flags >= verb.request.model_fields.keys()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("solve", "Name a game"),
        ("solve klondik 1", "did you mean 'klondike'?"),
        ("solve klondike 1 --rule draw", "--rule takes KEY=VALUE"),
        ("solve klondike 1 --rule draw=x", "takes 1 to 7, not 'x'"),
        ("solve klondike 1 --timeout soon", "'soon' is not a valid float"),
        ("solve klondike 1 --timeot 3", "--timeout"),
        ("solve klondike 1 --moves redeal", "Move 1 (redeal) is illegal"),
        ("solve klondike --position {", "--position is not valid JSON"),
        ("solve klondike missing.txt", "Cannot read the file 'missing.txt'"),
        ("solve klondike empty", "The file 'empty' is empty."),
        ("solve klondike binary", "is not plain text"),
        ("solve klondike .", "Is a directory"),
        ("solve --batch empty", "The batch is empty"),
    ],
)
def test_bad_input_is_one_line_and_status_2(cli, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").touch()
    (tmp_path / "binary").write_bytes(b"\x80\x00")
    status, out, err = cli(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


@pytest.mark.parametrize("goal", ["KH,kd", "K♥ K♦", '{"cards": ["KD", "KH"]}'])
def test_a_goal_is_typed_as_cards_or_as_json(cli, goal):
    _, out, _ = cli("solve", "klondike", 1, "--goal", goal, "--max-moves", 200)
    assert "Goal: KD and KH home within 200 moves" in out


def test_a_best_line_is_shown_with_its_bound_and_its_score(cli):
    _, out, _ = cli("solve", "klondike", 14, "--best", "--scoring", "vegas")
    assert "This line ends with 11 cards home" in out
    assert "No line brings more. The score is 3." in out


def test_a_freecell_line_is_shown_with_its_runs_and_can_be_pasted_back(cli):
    _, out, _ = cli("solve", "freecell", "ms:1", "--par", "--counting", "runs")
    line = out.split("\n\n")[-2]
    assert "# with its run, in " in line
    assert "and the game is won" in cli("verify", "freecell", "ms:1", "--moves", line)[1]
