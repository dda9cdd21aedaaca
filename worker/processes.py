"""The worker processes."""

import logging
import os
import threading
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from winnable.solvers.process_pool import usable_cores
from winnable.worker.settings import BULK, Settings
from winnable.worker.start_up import StartUp
from winnable.worker.storage.backends import open_store
from winnable.worker.storage.base import StoreError
from winnable.worker.supervisor import (
    SECONDS_BETWEEN_CHECKS,
    Child,
    on_stop_signal,
    starting_up,
    stop_all,
)

if TYPE_CHECKING:
    from winnable.worker.jobs.runner import Runner

log = logging.getLogger(__name__)

BULK_NICENESS = 10


def workers(settings: Settings, data: str | None, queues: Iterable[str]) -> list[Child]:
    """Each queue has processes of its own, so a quick job never waits behind a long one."""
    count = usable_cores() if settings.workers is None else settings.workers
    start_up = StartUp()
    return [
        Child(
            f"{queue} worker",
            partial(_run_worker, settings, data, queue, start_up),
            settings.drain_seconds + 2,
            start_up,
        )
        for queue in queues
        for _ in range(count)
    ]


def _run_worker(settings: Settings, data: str | None, queue: str, start_up: StartUp) -> None:
    stopping = threading.Event()

    def run_isolated(execution_id: str) -> None:
        main = partial(_run_one_execution, settings, data, queue, execution_id)
        child = Child("process for one job", main, settings.drain_seconds + 1)
        process = child.start()
        while process.is_alive() and not stopping.is_set():
            process.join(SECONDS_BETWEEN_CHECKS)
        stop_all([child])

    with start_up.reporting_fault():
        runner = _make_runner(settings, data, queue, run_isolated)
    start_up.succeed()
    if queue == BULK:  # Only now, since at a low priority a busy machine would delay the start.
        os.nice(BULK_NICENESS)

    def stop() -> None:
        runner.drain()
        fields = {"drain_seconds": settings.drain_seconds}
        log.info("stopping %s worker", queue, extra={"fields": fields})
        stopping.set()

    on_stop_signal(stop)
    runner.serve(stopping)
    log.info("stopped %s worker", queue)


def _run_one_execution(settings: Settings, data: str | None, queue: str, execution_id: str) -> None:
    try:
        runner = _make_runner(settings, data, queue, run_isolated=None)
        on_stop_signal(runner.drain)
        runner.run(execution_id)
    except StoreError as error:  # The execution is still due, so it will be tried again.
        log.warning("The store failed: %s", error)


def _make_runner(
    settings: Settings, data: str | None, queue: str, run_isolated: Callable[[str], None] | None
) -> "Runner":
    with starting_up():
        # This imports every verb, and the supervisor's own process needs none of them.
        from winnable.worker.jobs.runner import Runner

        store = open_store(settings.redis, data, settings.redis_password)
        return Runner(store, settings, queue, run_isolated)
