"""Microsoft's FreeCell deals, beside fc-solve's range solver if that is installed.

Each is timed as a whole process, on one core. Like fc-solve, a survey deals for itself and prints
no lines, but it does replay every win. A batch also reads a request for each deal, and writes every
line as JSON.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import IO

from bench.solver_process import OURS

PEER = "freecell-solver-range-parallel-solve"


def seconds_of(command: list[str], requests: IO[bytes] | None, results: IO[bytes]) -> float:
    started = time.perf_counter()
    subprocess.run(command, stdin=requests, stdout=results, check=True)
    return time.perf_counter() - started


def time_survey(count: int) -> tuple[float, str]:
    """The time, and how many deals were not won."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as results:
        # With the usual journal, it would go on from a run that was interrupted.
        journal = Path(folder) / "journal"
        flags = ["--start=ms:1", f"--count={count}", "--jobs=1", f"--journal={journal}", "--json"]
        command = [sys.executable, "-m", "winnable", "survey", "freecell", *flags]
        seconds = seconds_of(command, None, results)
        results.seek(0)
        survey = json.load(results)
    assert survey["count"] == count
    return seconds, f"{survey['unsolvable']} unsolvable, {survey['unknown']} unknown"


def time_batch(count: int) -> tuple[float, str]:
    """The time, the mean length of the lines, and the verdict of each deal that was not won."""
    with tempfile.TemporaryFile() as requests, tempfile.TemporaryFile() as results:
        for number in range(1, count + 1):
            requests.write(b'{"game": "freecell", "deal": "ms:%d", "timeout": 60}\n' % number)
        requests.seek(0)
        seconds = seconds_of(OURS, requests, results)
        results.seek(0)
        lengths, not_won = [], {}
        for result in map(json.loads, results):
            if result["verdict"] == "solvable":
                lengths.append(len(result["moves"]))
            else:
                not_won[result["deal"]] = result["verdict"]
    assert len(lengths) + len(not_won) == count
    return seconds, f"{sum(lengths) / len(lengths):.1f} moves a line; not won: {not_won}"


def time_peer(count: int) -> float:
    with tempfile.TemporaryFile() as results:
        return seconds_of([PEER, "1", str(count), str(count), "-l", "lg"], None, results)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=32_000)
    count = parser.parse_args().count
    peer = time_peer(count) if shutil.which(PEER) else None
    if peer:
        print(f"fc-solve: {1000 * peer / count:.3f} ms a deal", flush=True)
    for name, measure in (("survey", time_survey), ("solve --batch", time_batch)):
        seconds, summary = measure(count)
        ratio = f", {seconds / peer:.2f}x fc-solve's time" if peer else ""
        print(f"{name}: {1000 * seconds / count:.3f} ms a deal{ratio}; {summary}", flush=True)


if __name__ == "__main__":
    main()
