import sys
from pathlib import Path

import pytest

from bench import signature, speed
from bench.solver_process import OURS
from bench.workloads import WORKLOADS


@pytest.mark.thorough
def test_the_node_counts_are_unchanged(pinned):
    pinned(Path(signature.__file__).with_suffix(".txt"), signature.signature())


def test_a_peer_is_asked_the_same_deals_and_its_wrong_verdicts_show():
    pessimist = 'import sys\nfor _ in sys.stdin: print(\'{"verdict": "unsolvable"}\', flush=True)'
    commands = {"winnable": OURS, "pessimist": [sys.executable, "-c", pessimist]}
    ours, peer = speed.measure(WORKLOADS["fortress"].requests(10), commands).values()
    won = [n for n, verdict in enumerate(ours.verdicts, 1) if verdict == "solvable"]
    assert won
    assert speed.comparison(ours, peer).endswith(f"differ on lines {won}")
