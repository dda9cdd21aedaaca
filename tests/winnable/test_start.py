"""The command starts without what is slow to import, and the library's names come on first use."""

import pickle
import subprocess
import sys

import pytest
from pydantic import BaseModel

import winnable

SLOW_TO_IMPORT = {
    *("pydantic", "pydantic_core", "bs4", "flask", "logging", "loky", "networkx", "ortools"),
    *("rich", "winnable.api", "winnable.layouts.formats", "winnable.solvers.explain"),
}
RUN_AND_LIST_MODULES = """
import sys
from winnable.cli import run
for command_line in sys.argv[1:]:
    assert run(command_line.split()) == 0, command_line
print(*sys.modules, file=sys.stderr)
"""


def test_the_usual_commands_import_nothing_slow():
    position = winnable.deal("golf", deal=1).position.to_json()
    line = f'{{"game": "golf", "id": "a", "timeout": 5, "position": {position}}}'.replace("'", '"')
    command_lines = [
        "solve klondike 1",
        "solve klondike 1000001 --rule draw=1 --timeout 5 --json",
        "solve --batch -",
        "deal freecell ms:1",
        "verify klondike 1 --moves draw",
        "hint klondike 1",
        "generate klondike --format jsonl",
    ]
    done = subprocess.run(
        [sys.executable, "-c", RUN_AND_LIST_MODULES, *command_lines],
        input=line,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    imported = set(done.stderr.split())
    assert "winnable.solvers.verbs.solve" in imported
    assert imported & SLOW_TO_IMPORT == set()


def test_the_processes_that_only_supervise_import_no_verb():
    code = "import sys, winnable.cli.service, winnable.api.server; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert not {"flask", "winnable.solvers.verbs.solve"} & set(done.stdout.split())


def test_the_package_has_its_names_and_no_others():
    assert set(winnable.__all__) <= set(dir(winnable))
    with pytest.raises(AttributeError, match="no attribute 'solved'"):
        _ = winnable.solved


class MyResult(winnable.SolveResult):
    pass


def test_results_are_pydantic_models_all_the_way_down():
    hint = winnable.hint("klondike", deal=1, all=True)
    generated = winnable.generate("klondike", seed=1)
    game = next(game for game in winnable.games() if game.id == "klondike")
    parts = [hint, hint.stats, hint.options[0], generated, generated.deals[0]]
    parts += [game, game.places[0], game.options["draw"], game.presets["vegas"]]
    for part in parts:
        assert isinstance(part, BaseModel)
        assert pickle.loads(pickle.dumps(part)) == part
    assert isinstance(generated.deals[0], winnable.GeneratedDeal)
    assert issubclass(winnable.DailyResult, winnable.GeneratedDeal)


def test_a_result_can_be_subclassed():
    mine = MyResult.model_validate(winnable.solve("klondike", deal=1).to_json())
    assert type(pickle.loads(pickle.dumps(mine))) is MyResult
