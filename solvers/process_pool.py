"""The process pool. It shares items among child processes, and yields the results in order.

The executors of the standard library and of loky do not fit. They return a chunk's results only
when the whole chunk is done, which stalls a program that converses with `--batch` over a pipe, and
one process that dies fails every pending item. So loky only starts the processes here. Unlike
multiprocessing, it does not run the caller's script again in each of them.
"""

import os
import signal
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from winnable.layouts.errors import InputError, quote
from winnable.solvers.budget import OutOfBudgetError, Watcher

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")

MOST_JOBS = 1024
#: A child gets several items in one message, but sends back each result as soon as it has it.
MOST_ITEMS_PER_CHUNK = 32
#: Results wait in memory behind a slow item. When this many wait, no more items are handed out.
#: The larger of the two limits applies.
MOST_RESULTS_HELD, MOST_RESULTS_HELD_PER_CHILD = 8192, 1024
SECONDS_BETWEEN_WATCHER_CALLS = 0.02
SECONDS_BETWEEN_PARENT_CHECKS = 0.2


class Stream(ABC, Generic[ItemT]):
    """Items that arrive on a file descriptor. The pool yields results while it waits for more."""

    def __init__(self) -> None:
        #: The items that have arrived, and that nobody has taken yet.
        self.items: deque[ItemT] = deque()
        self.at_end = False

    @abstractmethod
    def fileno(self) -> int: ...

    @abstractmethod
    def read_some(self) -> None:
        """Reads the descriptor once, and updates `items` and `at_end`."""

    def __iter__(self) -> Iterator[ItemT]:
        while self.items or not self.at_end:
            if self.items:
                yield self.items.popleft()
            else:
                self.read_some()


def usable_cores() -> int:
    """The number of cores, within the process's affinity and a container's CPU limit."""
    from loky import cpu_count  # slow to import

    return int(cpu_count())


def end_with_parent(parent: int) -> None:
    """Ends this process when its parent is gone, even if the parent was killed outright."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(SECONDS_BETWEEN_PARENT_CHECKS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def starting_a_child() -> Iterator[None]:
    """A process that is started inside does not see Ctrl-C until it calls `ignore_ctrl_c`.

    Otherwise a Ctrl-C during its imports would make it print a traceback.
    """
    from multiprocessing import resource_tracker  # slow to import

    resource_tracker.ensure_running()  # Its first start would unblock the signal again.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def ignore_ctrl_c() -> None:
    """Ctrl-C reaches the whole process group, but only the parent decides what it does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])


def map_in_order(
    function: Callable[[ItemT, Watcher | None], ResultT],
    items: Iterable[ItemT],
    jobs: int,
    watcher: Watcher | None = None,
    on_crash: Callable[[ItemT], ResultT] | None = None,
) -> Generator[ResultT, None, None]:
    """Yields `function` of each item, as soon as it and all earlier results are known.

    `items` may be endless, or a `Stream`. With one job, the function runs in this process and is
    given the watcher. If a child dies, `on_crash` gives the result of the item that it was on, and
    a new child goes on with the rest.

    Raises `OutOfBudgetError` once the watcher cancels, and `RuntimeError` if a child dies and there
    is no `on_crash`. An error of the function is raised in the place of its result.
    """

    def check_watcher() -> None:
        if watcher and watcher({}):
            raise OutOfBudgetError("cancelled")

    if not isinstance(jobs, int) or not 1 <= jobs <= MOST_JOBS:
        raise InputError(f"'jobs' takes 1 to {MOST_JOBS}, not {quote(jobs)}.")
    if jobs == 1:
        for item in items:
            result = function(item, watcher)
            check_watcher()  # A cancel may have cut the result short, so it must not be yielded.
            yield result
        return

    pool = _Pool(items, on_crash)
    try:
        for _ in range(jobs):
            pool.children.append(_Child(function))
        while pool.hand_out_items():
            pool.receive(SECONDS_BETWEEN_WATCHER_CALLS if watcher else None)
            check_watcher()
            for result in pool.results_in_order():
                yield result
                check_watcher()
    finally:
        for child in pool.children:
            child.stop()


class _Reply(NamedTuple):
    """What became of one item: its result, or the error to raise in its place."""

    result: Any = None
    error: BaseException | None = None


class _Pool(Generic[ItemT]):
    """Numbers the items as it hands them out, and holds each reply until the earlier ones came."""

    def __init__(self, items: Iterable[ItemT], on_crash: Callable[[ItemT], object] | None) -> None:
        self.children: list[_Child[ItemT]] = []
        self._on_crash = on_crash
        self._stream: Stream[ItemT] | None = None
        self._unread: Iterator[ItemT] = iter(())
        self._unsent: deque[ItemT] = deque()
        if isinstance(items, Stream):
            self._stream, self._unsent = items, items.items
        else:
            self._unread = iter(items)
        self._replies: dict[int, _Reply] = {}
        self._next_to_send = self._next_to_yield = 0

    def hand_out_items(self) -> bool:
        """Gives each idle child a chunk. Returns False once there is nothing left to wait for."""
        most_held = max(MOST_RESULTS_HELD, MOST_RESULTS_HELD_PER_CHILD * len(self.children))
        for child in self.children:
            if not child.chunk and len(self._replies) < most_held:
                self._send_chunk(child)
        if self._stream and not self._stream.at_end:
            return True
        return self._next_to_yield < self._next_to_send

    def receive(self, timeout: float | None) -> None:
        """Waits until a child replies or the stream has more, and takes in what has come."""
        from multiprocessing.connection import wait  # slow to import

        sources: list[Any] = [child for child in self.children if child.chunk]
        if self._stream and not self._stream.at_end and self._room_to_read_ahead() > 0:
            sources.append(self._stream)
        ready: list[Any] = wait(sources, timeout)
        for source in ready:
            if isinstance(source, _Child):
                self._receive_from(source)
            else:
                source.read_some()

    def results_in_order(self) -> Iterator[Any]:
        """Yields the results that no longer wait for an earlier one."""
        while self._next_to_yield in self._replies:
            reply = self._replies.pop(self._next_to_yield)
            self._next_to_yield += 1
            if reply.error is not None:
                raise reply.error
            yield reply.result

    def _room_to_read_ahead(self) -> int:
        """The pool reads ahead by two full chunks for each child."""
        return max(2 * len(self.children) * MOST_ITEMS_PER_CHUNK - len(self._unsent), 0)

    def _send_chunk(self, child: "_Child[ItemT]") -> None:
        self._unsent.extend(islice(self._unread, self._room_to_read_ahead()))
        if not self._unsent:
            return
        # Chunks shrink as the items run out, so that all children finish at about the same time.
        size = min(MOST_ITEMS_PER_CHUNK, len(self._unsent) // (2 * len(self.children)) + 1)
        for _ in range(size):
            child.chunk.append((self._next_to_send, self._unsent.popleft()))
            self._next_to_send += 1
        child.send_chunk()

    def _receive_from(self, child: "_Child[ItemT]") -> None:
        number, item = child.chunk.popleft()
        try:
            self._replies[number] = child.receive()
        except (EOFError, OSError):
            if self._on_crash is None:
                raise RuntimeError("A solver's process died.") from None
            self._replies[number] = _Reply(self._on_crash(item))
            child.restart()


class _Child(Generic[ItemT]):
    """A process of the pool, as its parent sees it."""

    def __init__(self, function: Callable[[ItemT, None], object]) -> None:
        #: The numbered items that the process has yet to reply to.
        self.chunk: deque[tuple[int, ItemT]] = deque()
        self._function = function
        self._start()

    def _start(self) -> None:
        from loky.backend import get_context  # slow to import

        context = get_context("loky")
        self._pipe, far_end = context.Pipe()
        arguments = (self._function, far_end, os.getpid())
        self._process = context.Process(target=_serve, args=arguments, daemon=True)
        with starting_a_child():
            self._process.start()
        far_end.close()

    def fileno(self) -> int:
        return int(self._pipe.fileno())

    def send_chunk(self) -> None:
        with suppress(OSError):  # If the process has died, the next `receive` finds that out.
            self._pipe.send([item for _, item in self.chunk])

    def receive(self) -> _Reply:
        """The reply to the next item. Raises `EOFError` or `OSError` if the process has died."""
        return _Reply(*self._pipe.recv())

    def restart(self) -> None:
        self.stop()
        self._start()
        self.send_chunk()

    def stop(self) -> None:
        from loky.backend.utils import kill_process_tree  # slow to import

        if self._process.is_alive():
            kill_process_tree(self._process)
        self._process.join()
        self._pipe.close()


def _serve(function: Callable[[Any, None], object], pipe: "Connection", parent: int) -> None:
    """The main function of a child."""
    ignore_ctrl_c()
    end_with_parent(parent)
    with suppress(EOFError, OSError):  # The parent has closed the pipe.
        while True:
            for item in pipe.recv():
                pipe.send(_result_or_error(function, item))


def _result_or_error(
    function: Callable[[Any, None], object], item: object
) -> tuple[object, Exception | None]:
    try:
        return function(item, None), None
    except Exception as error:
        import traceback  # slow to import

        # A traceback does not survive pickling, but a note does.
        error.add_note(f"In a process of the pool:\n{traceback.format_exc()}")
        return None, error
