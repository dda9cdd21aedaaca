"""Worker processes, and the supervisor that keeps processes running."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from multiprocessing.process import BaseProcess

from winnable.solvers.parallel import usable_cores
from winnable.worker.backends import open_store
from winnable.worker.logs import start_logging
from winnable.worker.runner import Runner
from winnable.worker.settings import BULK, Settings

log = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)
SECONDS_BETWEEN_RESTARTS = 0.5
BULK_NICENESS = 10


@dataclass
class Child:
    name: str
    main: Callable[[], None]
    #: How long it may take to stop, before it is killed.
    stop_seconds: float
    process: BaseProcess | None = None

    def start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.process = context.Process(target=_run_child, args=(self.main,), name=self.name)
        self.process.start()
        log.info("started %s", self.name, extra={"fields": {"child": self.process.pid}})


def workers(settings: Settings, data: str | None, queues: Iterable[str]) -> list[Child]:
    """Each queue has processes of its own, so quick work never waits behind long work."""
    count = usable_cores() if settings.workers is None else settings.workers
    return [
        Child(f"{queue} worker", partial(_work, settings, data, queue), settings.drain_seconds + 2)
        for queue in queues
        for _ in range(count)
    ]


def supervise(*groups: list[Child]) -> None:
    """Restarts each child that dies. At SIGTERM or Ctrl-C it stops them, a group at a time."""
    stopping = threading.Event()
    _on_stop_signal(stopping.set)
    try:
        while not stopping.is_set():
            for child in (child for group in groups for child in group):
                if child.process and not child.process.is_alive():
                    log.warning("A %s ended with status %s", child.name, child.process.exitcode)
                    child.process = None
                if not child.process:
                    child.start()
            stopping.wait(SECONDS_BETWEEN_RESTARTS)
    finally:
        for group in groups:
            _stop(group)


def _stop(children: list[Child]) -> None:
    running = [(c.process, time.monotonic() + c.stop_seconds) for c in children if c.process]
    for process, _ in running:
        process.terminate()
    for process, deadline in running:
        process.join(max(deadline - time.monotonic(), 0))
        process.kill()
        process.join()


def _on_stop_signal(action: Callable[[], None]) -> None:
    # On a thread, since a handler may interrupt the very code that holds the lock it needs.
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: threading.Thread(target=action).start())


def _run_child(main: Callable[[], None]) -> None:
    start_logging()
    end_with_parent()
    main()


def end_with_parent() -> None:
    """Even a parent that is killed outright must leave no process to hold a port or a core."""

    def watch(parent: BaseProcess) -> None:
        parent.join()
        os._exit(1)

    if parent := multiprocessing.parent_process():
        threading.Thread(target=watch, args=(parent,), daemon=True).start()


def _work(settings: Settings, data: str | None, queue: str) -> None:
    if queue == BULK and hasattr(os, "nice"):
        os.nice(BULK_NICENESS)
    store = open_store(settings.redis, data)
    runner, stopping = Runner(store, settings, queue), threading.Event()

    def stop() -> None:
        runner.drain()
        stopping.set()

    _on_stop_signal(stop)
    runner.serve(stopping)
