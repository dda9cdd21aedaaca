"""Time and memory at the usual size of a task, and at ten times that size."""

import json
import random
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection
from statistics import median

from bench.cells import duration, megabytes
from bench.service.clients import time_request
from bench.service.footprint import disk_megabytes, process_megabytes, redis_megabytes
from bench.solver_process import OURS, WINNABLE, Usage, time_command
from bench.table import Row, Run, Table
from bench.workloads import FIRST_DEAL, WORKLOADS, solvable_deals
from tests.support.careless import careless_game
from tests.support.servers import HAS_REDIS, LiveService, temporary_service

DEALS, GENERATED, MOVES, CACHED = 10_000, 1000, 150, 10_000
REVIEWS, LOOK_UPS, BATCH = 20, 500, 1000
#: This budget keeps one deal from being most of a run's time, or most of its memory.
NODES = 20_000


def survey(count: int) -> Usage:
    with tempfile.TemporaryDirectory() as folder:
        flags = [f"--start={FIRST_DEAL}", f"--count={count}", f"--journal={folder}/journal"]
        command = [*WINNABLE, "survey", "klondike", f"--max-nodes={NODES}", "--format=csv"]
        return time_command([*command, *flags, "--jobs=2"])


def batch(count: int) -> Usage:
    requests = WORKLOADS["draw-3"].requests(count)
    return time_command([*OURS, f"--max-nodes={NODES}", "--jobs=2"], requests)


def generated(count: int) -> Usage:
    flags = [f"--count={count}", "--seed=1", "--no-par", "--format=jsonl", "--jobs=1"]
    return time_command([*WINNABLE, "generate", "klondike", *flags])


def reviews(length: int) -> Usage:
    requests = []
    for deal in solvable_deals("klondike", REVIEWS):
        moves = [str(move) for move in careless_game("klondike", deal, length=length)]
        requests.append({"game": "klondike", "deal": deal, "moves": moves, "all": True})
    return time_command([*WINNABLE, "review", "--batch", "-"], requests)


def commands(run: Run) -> Iterator[Row]:
    tasks = {
        "`survey --format csv --jobs 2`, deals": (survey, DEALS),
        "`solve --batch --jobs 2`, deals": (batch, DEALS),
        "`generate --no-par`, deals": (generated, GENERATED),
        f"`review --all` of {REVIEWS} random games, moves in each": (reviews, MOVES),
    }
    for title, (task, usual) in tasks.items():
        if run.wants(title):
            row = [title]
            for size in (run.count(usual), 10 * run.count(usual)):
                usage = task(size)
                row += [f"{size:,}", duration(usage.seconds), megabytes(usage.peak_megabytes)]
            yield row


def request_for(deal: int) -> dict[str, object]:
    return {"game": "klondike", "deal": deal, "max_nodes": NODES}


def fill_cache(live: LiveService, deals: range) -> None:
    for first in range(0, len(deals), BATCH):
        requests = list(map(request_for, deals[first : first + BATCH]))
        job = live.submit("/v1/batch", {"verb": "solve", "requests": requests})
        assert live.finished(job)["status"] == "done"


def time_look_ups(live: LiveService, deals: range) -> float:
    """No deal is asked for twice, so each answer is read from the store and its win replayed."""
    times = []
    with closing(HTTPConnection("127.0.0.1", live.port)) as connection:
        for deal in random.Random(len(deals)).sample(deals, min(LOOK_UPS, len(deals))):
            seconds, answer = time_request(connection, "/v1/solve", request_for(deal))
            assert json.loads(answer)["stats"]["cached"]
            times.append(seconds)
    return median(times)


def cache(run: Run) -> Iterator[Row]:
    usual = run.count(CACHED)
    for name in ["SQLite", "Redis"] if HAS_REDIS else ["SQLite"]:
        # Few of the batches' own results are kept, so that the store holds little but the cache.
        with temporary_service(name == "Redis", ["--job-megabytes", 32]) as live:
            filled, seconds = 0, 0.0
            for size in (usual, 10 * usual):
                new_deals = range(FIRST_DEAL + filled, FIRST_DEAL + size)
                started = time.perf_counter()
                fill_cache(live, new_deals)
                filled, seconds = size, seconds + time.perf_counter() - started
                yield [
                    f"{name}, {size:,} results",
                    duration(seconds),
                    duration(time_look_ups(live, new_deals)),
                    megabytes(process_megabytes(live)),
                    megabytes(redis_megabytes(live) if live.redis else disk_megabytes(live)),
                ]


SIZE_COLUMNS = ("Work", "Usual size", "Time", "Memory", "Ten times", "Time", "Memory")
CACHE_COLUMNS = (
    *("Cache", "Time to fill it", "A look-up over HTTP", "Memory of the service"),
    "SQLite's files, or Redis's memory",
)
TABLES = [Table("growth", SIZE_COLUMNS, commands), Table("cache-growth", CACHE_COLUMNS, cache)]
