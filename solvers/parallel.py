"""Spreads work over processes, and gives the results back in order."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, wait
from itertools import islice
from typing import TypeVar

from winnable.layouts.errors import InputError, quote
from winnable.solvers.budget import OutOfBudgetError, Watcher

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")

MOST_JOBS = 1024
ITEMS_PER_SHARE = 16
#: How far each process may run ahead of a slow item. It bounds the memory.
SHARES_AHEAD = 64
#: An idle process ends by itself, in case its parent was killed.
IDLE_SECONDS = 30
SECONDS_BETWEEN_WATCHES = 0.02


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_in_order(
    function: Callable[[ItemT, Watcher | None], ResultT],
    items: Iterable[ItemT],
    jobs: int,
    watcher: Watcher | None,
) -> Generator[ResultT, None, None]:
    """`items` may be endless. Raises `OutOfBudgetError` once the watcher cancels."""

    def check_watcher() -> None:
        if watcher and watcher({}):
            raise OutOfBudgetError("cancelled")

    if not isinstance(jobs, int) or not 1 <= jobs <= MOST_JOBS:
        raise InputError(f"'jobs' takes 1 to {MOST_JOBS}, not {quote(jobs)}.")
    if jobs == 1:
        for item in items:
            result = function(item, watcher)
            check_watcher()  # first, since a result that was cut short is none
            yield result
        return

    # Unlike multiprocessing, loky does not run the caller's script again in each process.
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, timeout=IDLE_SECONDS, initializer=_leave_ctrl_c_to_parent)
    remaining = iter(items)
    pending: deque[Future[list[ResultT]]] = deque()
    try:
        while True:
            while len(pending) < jobs * SHARES_AHEAD and (
                share := list(islice(remaining, ITEMS_PER_SHARE))
            ):
                pending.append(pool.submit(_each, function, share))
            if not pending:
                return
            while not wait([pending[0]], SECONDS_BETWEEN_WATCHES).done:
                check_watcher()
            for result in pending.popleft().result():
                check_watcher()
                yield result
    finally:
        pool.shutdown(kill_workers=True)


def _each(function: Callable[[ItemT, None], ResultT], items: list[ItemT]) -> list[ResultT]:
    return [function(item, None) for item in items]


def _leave_ctrl_c_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
