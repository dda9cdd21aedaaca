"""Times what surrounds an easy search: the command's start, and each request outside the kernel."""

import json
import time
from collections.abc import Iterable, Iterator
from statistics import median
from typing import Any
from unittest.mock import patch

import winnable
from bench.cells import duration
from bench.solver_process import WINNABLE, time_command
from bench.table import Row, Run, Table
from bench.workloads import FIRST_DEAL
from winnable.solvers import _kernel
from winnable.worker.batch.answer import LineAnswerer

COMMAND_LINES = ("solve klondike 1", "solve --batch -", "hint klondike 1", "deal spider 1 --json")
ONE_REQUEST = {"game": "klondike", "deal": 1}
STARTS, DEALS = 21, 10_000


def start_up(run: Run) -> Iterator[Row]:
    for command_line in COMMAND_LINES:
        command = [*WINNABLE, *command_line.split()]
        times = [time_command(command, [ONE_REQUEST]).seconds for _ in range(run.count(STARTS))]
        yield [f"`winnable {command_line}`", duration(median(times))]


def spelt_out(game: str, deal: int) -> dict[str, Any]:
    dealt = winnable.deal(game, deal=deal).to_json()
    return {key: dealt[key] for key in ("game", "rules", "position")}


def medians(requests: Iterable[dict[str, Any]]) -> list[float]:
    """Of `stats.seconds`, of the time in the kernel, and of the rest of a batch's line."""
    answerer, search = LineAnswerer("solve", {}), _kernel.solve
    rows, in_kernel = [], 0.0

    def timed_search(*arguments: Any) -> _kernel.LineReport:
        nonlocal in_kernel
        started = time.perf_counter()
        report = search(*arguments)
        in_kernel = time.perf_counter() - started
        return report

    with patch.object(_kernel, "solve", timed_search):
        for line in [json.dumps(request).encode() for request in requests]:
            started = time.perf_counter()
            _, result = answerer.answer(line, None)
            whole = time.perf_counter() - started
            rows.append((json.loads(result)["stats"]["seconds"], in_kernel, whole - in_kernel))
    return [median(column) for column in zip(*rows, strict=True)]


def easy_requests(run: Run) -> Iterator[Row]:
    numbers = range(1, run.count(DEALS) + 1)
    workloads = {
        "Klondike, by number": ({"game": "klondike", "deal": FIRST_DEAL + n} for n in numbers),
        "Klondike, as a position": (spelt_out("klondike", FIRST_DEAL + n) for n in numbers),
        "FreeCell, by `ms:` number": ({"game": "freecell", "deal": f"ms:{n}"} for n in numbers),
        "Golf, as a position": (spelt_out("golf", FIRST_DEAL + n) for n in numbers),
    }
    for title, requests in workloads.items():
        yield [title, *map(duration, medians(requests))]


REQUEST_COLUMNS = ("Deal", "`stats.seconds`", "In the kernel", "The rest of the request")
TABLES = [
    Table("start-up", ("Command", "The whole process"), start_up),
    Table("easy-requests", REQUEST_COLUMNS, easy_requests),
]
