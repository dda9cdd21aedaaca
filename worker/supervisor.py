"""Starts the processes of the service, restarts any that dies, and stops them at a signal."""

import gc
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from multiprocessing.process import BaseProcess

from winnable.solvers.process_pool import end_with_parent
from winnable.worker.logs import start_logging

log = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)
#: How often a parent looks whether its children are still alive.
SECONDS_BETWEEN_CHECKS = 0.5


@dataclass
class Child:
    """A process to keep running. It is a new interpreter, which imports only what `main` needs."""

    name: str
    main: Callable[[], None]
    #: How long it may take to stop, before it is killed.
    stop_seconds: float
    process: BaseProcess | None = None

    def start(self) -> BaseProcess:
        context = multiprocessing.get_context("spawn")
        self.process = context.Process(
            target=_run_child, args=(self.main, os.getpid()), name=self.name
        )
        self.process.start()
        log.info("started %s", self.name, extra={"fields": {"child": self.process.pid}})
        return self.process


def supervise(*groups: list[Child], before_stop: Callable[[], None] = lambda: None) -> None:
    """Restarts each child that dies. At SIGTERM or Ctrl-C it stops them, a group at a time."""
    stopping = threading.Event()
    on_stop_signal(stopping.set)
    try:
        while not stopping.is_set():
            for child in chain(*groups):
                if child.process and not child.process.is_alive():
                    log.warning("A %s ended with status %s", child.name, child.process.exitcode)
                    child.process = None
                if not child.process:
                    child.start()
            stopping.wait(SECONDS_BETWEEN_CHECKS)
    finally:
        before_stop()
        for group in groups:
            stop_all(group)


def stop_all(children: list[Child]) -> None:
    now = time.monotonic()
    running = [(child.process, now + child.stop_seconds) for child in children if child.process]
    for process, _ in running:
        process.terminate()
    for process, deadline in running:
        process.join(max(deadline - time.monotonic(), 0))
        process.kill()
        process.join()


def on_stop_signal(action: Callable[[], None]) -> None:
    # The action runs on a thread, since a signal may interrupt code that holds a lock it needs.
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: threading.Thread(target=action).start())


@contextmanager
def starting_up() -> Iterator[None]:
    """Keeps the garbage collector away from what is imported or built inside, now and later.

    All of that lasts as long as the process, so searching it for garbage would only cost time.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _run_child(main: Callable[[], None], parent: int) -> None:
    start_logging()
    end_with_parent(parent)
    main()
