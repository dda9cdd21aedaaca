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

from winnable.solvers.process_pool import end_with_parent, ignore_ctrl_c, starting_a_child
from winnable.worker.logs import start_logging
from winnable.worker.start_up import CannotStartError, StartUp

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
    #: `main` must report its start here. Without it, the child is restarted however it ends.
    start_up: StartUp | None = None
    process: BaseProcess | None = None

    def start(self) -> BaseProcess:
        context = multiprocessing.get_context("spawn")
        self.process = context.Process(
            target=_run_child, args=(self.main, os.getpid()), name=self.name
        )
        with starting_a_child():
            self.process.start()
        log.info("started %s", self.name, extra={"fields": {"child": self.process.pid}})
        return self.process

    def raise_if_unable_to_start(self) -> None:
        if not self.start_up or self.start_up.has_succeeded or not self.process:
            return
        # The status is read first, since a process reports its fault before it ends.
        status, fault = self.process.exitcode, self.start_up.fault
        if fault:
            raise CannotStartError(f"The {self.name} cannot start. {fault}")
        if status is not None and status >= 0:  # A negative status is that of a signal.
            raise CannotStartError(f"The {self.name} cannot start. It ended with status {status}.")


def supervise(*groups: list[Child], before_stop: Callable[[], None] = lambda: None) -> None:
    """Restarts each child that dies. At SIGTERM or Ctrl-C it stops them, a group at a time.

    If a child cannot start at all, this stops the others and raises `CannotStartError`.
    """
    stopping = threading.Event()
    on_stop_signal(stopping.set)
    try:
        while not stopping.is_set():
            for child in chain(*groups):
                has_ended = child.process and not child.process.is_alive()
                child.raise_if_unable_to_start()
                if child.process and has_ended:
                    log.warning("A %s ended with status %s", child.name, child.process.exitcode)
                    child.process = None
                if not child.process:
                    child.start()
            stopping.wait(SECONDS_BETWEEN_CHECKS)
        log.info("stopping at a signal")
    finally:
        before_stop()
        for group in groups:
            stop_all(group)
    log.info("stopped")


def stop_all(children: list[Child]) -> None:
    now = time.monotonic()
    running = [(child.process, now + child.stop_seconds) for child in children if child.process]
    for process, _ in running:
        process.terminate()
    for process, deadline in running:
        process.join(max(deadline - time.monotonic(), 0))
        if process.is_alive():
            log.warning("A %s did not stop in time, and is killed", process.name)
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
    ignore_ctrl_c()
    start_logging()
    end_with_parent(parent)
    main()
