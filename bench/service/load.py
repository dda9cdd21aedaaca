"""Loads a real service on loopback: cached answers, new deals, a cancel and a recovery."""

import json
import os
import signal
import time
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection
from itertools import count, cycle
from statistics import median

from bench.cells import duration, percentile
from bench.service.clients import flood, time_request
from bench.table import Run
from tests.support.hard_deals import HARD_KLONDIKE
from tests.support.servers import LiveService, eventually

CONNECTIONS, FLOOD_SECONDS, CACHED_DEALS = 16, 8, 100
#: So many requests are timed one by one for each figure.
REQUESTS = 300
#: The pool is given so long to fill before deals are taken from it.
POOL_SECONDS = 8


def cached_answers(live: LiveService, run: Run, with_ids: bool) -> str:
    """Without ids the requests repeat exactly, and the web process sends the same bytes again."""
    deals = range(1, run.count(CACHED_DEALS) + 1)
    for deal in deals:
        live.post("/v1/solve", {"game": "klondike", "deal": deal})
    ids = count() if with_ids else cycle(["null"])
    bodies = (
        f'{{"game": "klondike", "deal": {deal}, "id": {request_id}}}'.encode()
        for deal, request_id in zip(cycle(deals), ids)
    )
    seconds = FLOOD_SECONDS * run.scale
    times = flood(live.port, "/v1/solve", bodies, CONNECTIONS, seconds)
    return f"{len(times) / seconds:,.0f} a second, p99 {duration(percentile(times, 99))}"


def one_by_one(live: LiveService, path: str, bodies: list[object], pause: float) -> list[float]:
    times = []
    with closing(HTTPConnection("127.0.0.1", live.port)) as connection:
        for body in bodies:
            times.append(time_request(connection, path, body)[0])
            time.sleep(pause)
    return times


def new_deals(live: LiveService, run: Run, first: int, pause: float = 0.04) -> str:
    deals = range(first, first + run.count(REQUESTS))
    bodies: list[object] = [{"game": "klondike", "deal": deal, "timeout": 0.04} for deal in deals]
    return duration(median(one_by_one(live, "/v1/solve", bodies, pause)))


def health_checks(live: LiveService, run: Run) -> str:
    """This shows what the client and the web server cost by themselves."""
    return duration(median(one_by_one(live, "/healthz", [None] * run.count(REQUESTS), 0.04)))


def pooled_deals(live: LiveService, run: Run) -> str:
    """Ten requests a second, while the workers refill the deal pool."""
    body, times, pooled = {"game": "klondike", "difficulty": "medium"}, [], 0
    live.post("/v1/generate", body)
    time.sleep(POOL_SECONDS * run.scale)
    with closing(HTTPConnection("127.0.0.1", live.port)) as connection:
        for _ in range(run.count(REQUESTS)):
            seconds, answer = time_request(connection, "/v1/generate", body)
            times.append(seconds)
            pooled += json.loads(answer)["stats"]["method"] == "stock"
            time.sleep(0.1)
    p99 = duration(percentile(times, 99))
    return f"{duration(median(times))}, p99 {p99}; {pooled / len(times):.0%} were ready"


def cancel(live: LiveService, job: str) -> float:
    """The seconds until the worker logs that its search has returned."""
    seen, started = len(live.workers.log), time.perf_counter()
    live.delete(job)
    while not any(b"job stopped" in line for line in live.workers.log[seen:]):
        time.sleep(0.002)
    return time.perf_counter() - started


def recovery(live: LiveService) -> str:
    job = live.submit("/v1/solve", HARD_KLONDIKE | {"timeout": 1})
    eventually(lambda: live.runs_in_bulk(job))
    started = time.perf_counter()
    for worker in live.workers.children("bulk"):
        os.kill(worker, signal.SIGKILL)
    assert live.finished(job)["status"] == "done"
    return f"{time.perf_counter() - started:.0f} s"


def figures(live: LiveService, run: Run) -> Iterator[tuple[str, str]]:
    """Each with its title."""
    yield f"Cached answers, {CONNECTIONS} connections", cached_answers(live, run, with_ids=False)
    yield "The same, when each request has an `id`", cached_answers(live, run, with_ids=True)
    yield "`/healthz` at an idle service", health_checks(live, run)
    yield "A new easy deal at an idle service", new_deals(live, run, 1000)
    yield "New easy deals, one straight after another", new_deals(live, run, 2000, pause=0)
    yield "A deal from the pool, 10 requests a second", pooled_deals(live, run)

    # Different timeouts keep these from sharing one search.
    jobs = [live.submit("/v1/solve", HARD_KLONDIKE | {"timeout": 300 - n}) for n in range(8)]
    time.sleep(1)
    yield "A new easy deal while long jobs fill the bulk queue", new_deals(live, run, 3000, 0.02)
    running = [job for job in jobs if live.get(job).json()["status"] == "running"]
    for job in set(jobs) - set(running):
        live.delete(job)
    yield "From a cancel until the core is free", duration(max(cancel(live, j) for j in running))
    yield "A job of 1 s is done after its worker was killed", recovery(live)
