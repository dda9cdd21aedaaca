import csv
import json
import os
import signal
import subprocess

import psutil
import pytest

import winnable
from tests.support.command import COMMAND
from tests.support.servers import eventually
from winnable.cli import run
from winnable.layouts.games.registry import find_game

GENERATE = ["generate", "klondike", "--count", "3", "--seed", "4", "--difficulty", "Easy"]


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "winnable"


def printed(capsys, *arguments, status=0):
    assert run(list(arguments)) == status
    return capsys.readouterr()


def test_every_format_holds_the_same_deals(capsys):
    expected = winnable.generate("klondike", count=3, seed=4, difficulty="easy").to_json()
    whole = json.loads(printed(capsys, *GENERATE, "--json").out)
    assert whole | {"stats": None} == expected | {"stats": None}
    lines = printed(capsys, *GENERATE, "--format", "jsonl").out.splitlines()
    assert list(map(json.loads, lines)) == expected["deals"]
    rows = list(csv.DictReader(printed(capsys, *GENERATE, "--format", "csv").out.splitlines()))
    assert [row["deal"] for row in rows] == [deal["deal"] for deal in expected["deals"]]
    assert winnable.verify(
        "klondike", board=rows[0]["board"], moves=rows[0]["moves"].split(", ")
    ).won
    assert f"Deal {rows[0]['deal']}: easy" in printed(capsys, *GENERATE).out


def test_too_few_deals_are_status_3_with_the_cause(capsys):
    done = printed(capsys, "generate", "fortress", "--count", "99", "--max-nodes", "999", status=3)
    assert "of 99 solvable deals" in done.err


def test_a_survey_streams_rows_and_draws_a_plot(capsys, tmp_path, cache_folder):
    pytest.importorskip("matplotlib")
    image = tmp_path / "rate.svg"
    done = printed(
        capsys, "survey", "fortress", "--count", "40", "--format", "csv", "--plot", str(image)
    )
    rows = list(csv.DictReader(done.out.splitlines()))
    assert [row["deal"] for row in rows] == [f"pysol:{n}" for n in range(1, 41)]
    assert "95% interval" in done.err
    assert "<svg" in image.read_text()
    assert list(cache_folder.glob("*")) == []


def test_a_survey_names_its_first_undecided_deals(capsys):
    undecided = [
        str(number)
        for number in range(1, 51)
        if winnable.solve("klondike", deal=number, max_nodes=50).verdict == "unknown"
    ]

    def words_after_the_sum(count):
        text = printed(capsys, "survey", "klondike", "--count", count, "--max-nodes", "50").out
        return " ".join(text.partition("Undecided: ")[2].partition("\n\n")[0].split())

    assert words_after_the_sum(undecided[1]) == f"{undecided[0]} and {undecided[1]}."
    more = len(undecided) - 20
    assert words_after_the_sum("50") == f"{', '.join(undecided[:20])} and {more} more."
    assert "Undecided" not in printed(capsys, "survey", "fortress", "--count", "3").out


def test_the_text_of_a_comparison_cites_its_rule_file_after_the_surveys_own_deals(cli, tmp_path):
    rules = {"format": 1, "name": "Mine", "id": "mine", "extends": "fortress"}
    path = tmp_path / "mine.json"
    path.write_text(json.dumps(rules))
    for games in (("fortress", "--versus", path), (path, "--versus", "fortress")):
        _, out, _ = cli("survey", *games, "--count", 3, "--max-nodes", 1)
        assert out.index("Undecided: ") < out.index("The same deals in")
        assert f"of mine has the signature {find_game(rules).signature}." in " ".join(out.split())


def test_versus_may_be_repeated_but_names_one_game(cli):
    def survey(*versus):
        flags = [f"--versus={each}" for each in versus]
        return cli("survey", "klondike", "--count", 1, "--max-nodes", 1, "--json", *flags)

    for second in ("passes=2", '{"rules": {"passes": 2}}'):
        rules = json.loads(survey("draw=1", "klondike", second)[1])["versus"]["rules"]
        assert (rules["draw"], rules["passes"]) == (1, 2)
    status, _, error = survey("yukon", "fortress")
    assert (status, "'game' twice, as 'yukon' and 'fortress'" in error) == (2, True)


def test_a_survey_says_how_to_reach_other_machines(cli):
    assert "/v1/survey" in cli("survey", "--help")[1]
    assert "'winnable survey --help' says how" in cli("survey", "golf", "--redis", "x")[2]


@pytest.mark.thorough
def test_an_interrupted_survey_goes_on():
    command = [*COMMAND, "survey", "fortress", "--count", "6000", "--format", "csv", "--jobs", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    first = subprocess.Popen(command, **pipes, start_new_session=True)
    begun = [first.stdout.readline() for _ in range(200)]
    os.killpg(first.pid, signal.SIGINT)
    assert b"goes on from here" in first.communicate()[1]
    second = subprocess.run(command, capture_output=True, check=True).stdout.splitlines(True)
    assert (second[:200], len(second)) == (begun, 6001)  # the same times, so not solved again


def test_a_process_of_the_pool_leaves_ctrl_c_to_its_parent_even_while_it_starts():
    command = [*COMMAND, "survey", "fortress", "--count=200", "--jobs=2", "--journal=/dev/null"]
    survey = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)

    def solver():
        children = psutil.Process(survey.pid).children()
        return next((each for each in children if "popen_loky" in str(each.cmdline())), None)

    eventually(solver).send_signal(signal.SIGINT)
    error = survey.communicate()[1]
    assert (survey.returncode, error) == (0, b"")


def test_the_summary_names_the_undecided_deals_of_both_rule_sets(cli):
    keys = {"count": 30, "max_nodes": 100, "versus": {"rules": {"draw": 1}}, "jobs": 1}
    survey = winnable.survey("klondike", **keys)
    flags = ["--count=30", "--max-nodes=100", "--versus=draw=1", "--jobs=1"]
    text = cli("survey", "klondike", *flags)[1]
    for title, side in (("Undecided", survey), ("Undecided under these rules", survey.versus)):
        assert f"{title}: {side.unknown_deals[0].removeprefix('pysol:')}" in text


def test_daily_says_which_verbs_take_a_flag_that_it_lacks(cli):
    status, _, error = cli("daily", "klondike", "--goal=20")
    assert (status, "generate" in error) == (2, True)


def test_daily_names_the_date_for_which_its_time_ran_out(cli):
    status, _, error = cli("daily", "spider", "--timeout=0.000001", "--date=2026-03-01")
    assert (status, "2026-03-01" in error) == (3, True)
