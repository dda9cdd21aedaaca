import json
import shlex
import subprocess
import sys

import pytest

import winnable
from tests.support.command import COMMAND
from tests.support.hard_deals import HARD_KLONDIKE, HUNGRY


@pytest.mark.thorough
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces ulimit -v")
@pytest.mark.parametrize(
    "request_", [HUNGRY | {"timeout": 2}, HARD_KLONDIKE | {"timeout": 2, "threads": 2}], ids=str
)
def test_a_system_that_refuses_memory_stops_no_search(request_):
    shell = f"ulimit -v 130000 && exec {shlex.join(COMMAND)} solve --batch -"
    done = subprocess.run(
        shell, shell=True, input=json.dumps(request_).encode(), capture_output=True
    )
    assert (done.returncode, done.stderr) == (3, b"")
    assert json.loads(done.stdout)["reason"] == "time"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces ulimit -v")
def test_puzzle_does_without_or_tools_under_a_limit():
    shell = f"ulimit -v 130000 && exec {shlex.join(COMMAND)} solve puzzle 1 --json"
    done = subprocess.run(shell, shell=True, capture_output=True, check=True)
    assert json.loads(done.stdout)["moves"] == winnable.solve("puzzle", deal=1).to_json()["moves"]
