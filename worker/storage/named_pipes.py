"""Wakes the processes that share a data folder, through named pipes in that folder.

The pipes carry no data. Whoever is woken reads the database, so a wake-up that is lost costs only
the time until the sleeper's timeout. Unlike a socket, a pipe may have a path of any length.

- Each queue has one pipe, which its idle workers share. A byte in it wakes one of them.
- Each subscriber to a topic has a pipe of its own, whose name starts with the topic.
"""

import errno
import os
import secrets
import select
import socket
import stat
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

#: Some file systems cannot hold a pipe, and a full one has no room for it. A sleeper then polls.
SECONDS_WITHOUT_PIPE = 0.01
#: A new pipe has no reader for a moment, so only an older one can be taken for abandoned.
ABANDONED_SECONDS = 60


class PipeFolder:
    """No method raises an error, since the database is right whether or not anyone is woken."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def wake_one_worker(self, queue: str) -> None:
        with suppress(OSError):  # No worker is idle.
            _write_byte(f"{self._path}/{queue}")

    @contextmanager
    def worker_pipe(self, queue: str) -> Iterator[int | None]:
        """The queue's pipe, to be open only while the worker is idle."""
        descriptor = _open_pipe(f"{self._path}/{queue}")
        try:
            yield descriptor
        finally:
            if descriptor is not None:
                os.close(descriptor)

    def wake_subscribers(self, topic: str) -> None:
        for name in self._names():
            if name.startswith(f"{topic}."):
                with suppress(OSError):  # The subscriber has just left.
                    _write_byte(f"{self._path}/{name}")

    @contextmanager
    def subscriber_pipe(self, topic: str) -> Iterator[int | None]:
        path = f"{self._path}/{topic}.{secrets.token_hex(8)}"
        descriptor = _open_pipe(path)
        try:
            yield descriptor
        finally:
            if descriptor is not None:
                with suppress(OSError):
                    Path(path).unlink()
                os.close(descriptor)

    def leave_queue(self, queue: str) -> None:
        """For a worker that stops. The last one removes the pipe, which could upset a backup."""
        # This worker may have used up a wake-up, or have put an execution back in the queue.
        self.wake_one_worker(queue)
        _remove_if_unread(self._path / queue)

    def tidy(self) -> None:
        """Makes the folder if it is missing, and removes the pipes of killed subscribers."""
        with suppress(OSError):
            self._path.mkdir(exist_ok=True)
        for path in (self._path / name for name in self._names() if "." in name):
            with suppress(OSError):
                if path.stat().st_mtime < time.time() - ABANDONED_SECONDS:
                    _remove_if_unread(path)

    def _names(self) -> list[str]:
        try:
            with os.scandir(self._path) as entries:
                return [entry.name for entry in entries]
        except OSError:
            return []


class PipeSubscription:
    """Its pipe is made at the first wait, so a subscriber that never waits pays nothing."""

    def __init__(self, pipes: PipeFolder, topic: str) -> None:
        self._pipes, self._topic = pipes, topic
        self._has_waited = False
        self._pipe: int | None = None
        self._cleanup = ExitStack()

    def wait(self, seconds: float) -> None:
        if self._has_waited:
            sleep_on(self._pipe, seconds)
            return
        # The first wait returns at once, in case a notification came before the pipe existed.
        self._has_waited = True
        self._pipe = self._cleanup.enter_context(self._pipes.subscriber_pipe(self._topic))

    def close(self) -> None:
        self._cleanup.close()


@contextmanager
def readable_once_set(event: threading.Event) -> Iterator[int]:
    """A file descriptor that becomes readable once the event is set, for `poll` to watch."""
    reader, writer = socket.socketpair()

    def close_writer() -> None:
        event.wait()
        writer.close()

    threading.Thread(target=close_writer, daemon=True).start()
    with reader:
        yield reader.fileno()


def sleep_on(pipe: int | None, seconds: float, interrupt: int | None = None) -> None:
    """Returns when it has taken a byte from `pipe`, `interrupt` can be read, or the time is up."""
    if pipe is None:
        time.sleep(min(seconds, SECONDS_WITHOUT_PIPE))
        return
    poller = select.poll()
    poller.register(pipe, select.POLLIN)
    if interrupt is not None:
        poller.register(interrupt, select.POLLIN)
    deadline = time.monotonic() + seconds
    while ready := dict(poller.poll(1000 * max(deadline - time.monotonic(), 0))):
        if interrupt in ready:
            return
        with suppress(BlockingIOError):  # Another worker has taken the byte.
            os.read(pipe, 1)
            return


def _open_pipe(path: str) -> int | None:
    """Makes the pipe if need be. Returns None if that cannot be done."""
    try:
        with suppress(FileExistsError):
            os.mkfifo(path)
        if not stat.S_ISFIFO(Path(path).stat().st_mode):
            return None  # A plain file can always be read, so nobody would sleep on it.
        # A reader that is a writer too never meets the end of the file.
        return os.open(path, os.O_RDWR | os.O_NONBLOCK)
    except OSError:
        return None


def _write_byte(path: str) -> None:
    # The pipe is opened for reading too, so that a reader who leaves just now causes no SIGPIPE.
    descriptor = os.open(path, os.O_RDWR | os.O_NONBLOCK)
    try:
        os.write(descriptor, b"\0")
    finally:
        os.close(descriptor)


def _remove_if_unread(path: Path) -> None:
    try:
        os.close(os.open(path, os.O_WRONLY | os.O_NONBLOCK))
    except OSError as error:
        if error.errno == errno.ENXIO:
            with suppress(OSError):
                path.unlink()
