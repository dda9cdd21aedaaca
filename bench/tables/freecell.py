"""Microsoft's FreeCell deals, beside fc-solve's range solver if that is installed.

Each is timed as a whole process, on one core. Like fc-solve, a survey deals for itself and prints
no lines, but it does replay every win. A batch also reads a request for each deal, and writes every
line as JSON.
"""

import shutil
import tempfile
from collections.abc import Iterator

from bench.cells import duration, ratio
from bench.solver_process import OURS, WINNABLE, time_command
from bench.table import Row, Run, Table

PEER = "freecell-solver-range-parallel-solve"
DEALS = 32_000


def time_survey(count: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        # With the usual journal, it would go on from a run that was interrupted.
        flags = ["--start=ms:1", f"--count={count}", "--jobs=1", f"--journal={folder}/journal"]
        return time_command([*WINNABLE, "survey", "freecell", *flags]).seconds


def time_batch(count: int) -> float:
    requests = ({"game": "freecell", "deal": f"ms:{n}"} for n in range(1, count + 1))
    return time_command(OURS, requests).seconds


def rows(run: Run) -> Iterator[Row]:
    count, peer_seconds = run.count(DEALS), None
    if shutil.which(PEER):
        peer_seconds = time_command([PEER, "1", str(count), str(count), "-l", "lg"]).seconds
        yield [f"`{PEER} -l lg`", duration(peer_seconds / count), ""]
    for title, measure in (("`survey`", time_survey), ("`solve --batch`", time_batch)):
        seconds = measure(count)
        yield [
            title,
            duration(seconds / count),
            ratio(seconds / peer_seconds) if peer_seconds else "",
        ]


TABLES = [Table("freecell", ("Command", "Time for a deal", "Of fc-solve's time"), rows)]
