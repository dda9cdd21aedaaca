"""One SQLite database, shared by threads and processes."""

import fcntl
import logging
import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from winnable.worker.storage.base import StoreError

log = logging.getLogger(__name__)

FORMAT = 1
BUSY_SECONDS = 5
#: A connection holds two file descriptors, so one for every thread would use the descriptors up.
MOST_CONNECTIONS = 8
#: A deleted file is made again only after this time, so that whoever is deleting can finish.
MISSING_SECONDS = 1


class SqliteFile:
    """`schema` must be safe to run on a file that has all or some of it already."""

    def __init__(self, path: Path, schema: str) -> None:
        self.path, self._schema = path, schema
        #: Connections that no thread is using, each with the inode of the file that it opened.
        self._idle: list[tuple[sqlite3.Connection, int]] = []
        #: A semaphore with a token for each connection. `threading`'s is far slower than a query.
        self._tokens: SimpleQueue[None] = SimpleQueue()
        for _ in range(MOST_CONNECTIONS):
            self._tokens.put(None)
        self._writer = threading.Lock()
        self._local = threading.local()
        self._missing_since: float | None = None
        with self._failing_as_store():
            self._set_up()

    @contextmanager
    def connection(self) -> Iterator[sqlite3.Connection]:
        """A thread that holds a connection gets that one again, and so sees its own transaction."""
        try:
            if database := getattr(self._local, "database", None):
                yield database
                return
            database, inode = self._borrow()
            self._local.database = database
            try:
                yield database
            finally:
                self._local.database = None
                self._idle.append((database, inode))
                self._tokens.put(None)
        except (sqlite3.Error, OSError) as error:
            raise self._as_store_error(error) from error

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        # Writers wait here and not in SQLite, where each would hold a connection that readers need.
        if not self._writer.acquire(timeout=BUSY_SECONDS):
            raise StoreError(f"{self.path.name}: database is locked")
        try:
            with self.connection() as database, database:
                database.execute("BEGIN IMMEDIATE")
                yield database
        finally:
            self._writer.release()

    def write_unless_busy(self, statement: str, *parameters: object) -> None:
        """Raises `StoreError` at once if the file is locked, for a write not worth a wait."""
        with self.connection() as database:
            database.execute("PRAGMA busy_timeout = 0")
            try:
                database.execute(statement, parameters)
            finally:
                database.execute(f"PRAGMA busy_timeout = {1000 * BUSY_SECONDS}")

    def is_sound(self) -> bool:
        """Checks the file, and leaves no connection open, so that a damaged one can be moved."""
        with self._failing_as_store(), closing(self._connect()) as database:
            return bool(database.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))

    def value(self, query: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(query, *parameters)
        return rows[0][0] if rows else None

    def rows(self, query: str, *parameters: object) -> list[Any]:
        with self.connection() as database:
            return database.execute(query, parameters).fetchall()

    @contextmanager
    def _failing_as_store(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise self._as_store_error(error) from error

    def _as_store_error(self, error: sqlite3.Error | OSError) -> StoreError:
        if isinstance(error, OSError):
            return StoreError(f"{error.filename or self.path}: {error.strerror}")
        return StoreError(f"{self.path.name}: {error}")

    def _borrow(self) -> tuple[sqlite3.Connection, int]:
        """Takes a token, and returns a connection with the inode of its file."""
        self._tokens.get()
        try:
            inode = self._inode()
            return self._connection_to(inode), inode
        except BaseException:
            self._tokens.put(None)
            raise

    def _inode(self) -> int:
        """Identifies the file that is at the path now.

        A connection goes on working after its file is deleted, but no other process sees its
        writes. So a connection is reused only while the inode is the same.
        """
        if self._missing_since and time.monotonic() > self._missing_since + MISSING_SECONDS:
            self._set_up()
            self._missing_since = None
            log.warning("%s was deleted, and has been begun anew.", self.path.name)
        try:
            return self.path.stat().st_ino
        except FileNotFoundError:
            self._missing_since = self._missing_since or time.monotonic()
            raise

    def _connection_to(self, inode: int) -> sqlite3.Connection:
        with suppress(IndexError):
            while True:
                database, opened = self._idle.pop()
                if opened == inode:
                    return database
                database.close()
        return self._connect()

    def _connect(self, mode: str = "rw") -> sqlite3.Connection:
        address = f"{self.path.absolute().as_uri()}?mode={mode}"
        database = sqlite3.connect(
            address, BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
        )
        # With this, a commit survives the death of any process. It survives a power cut only once
        # the write-ahead log has been checkpointed.
        database.execute("PRAGMA synchronous = NORMAL")
        database.execute("PRAGMA journal_size_limit = 16777216")
        return database

    def _set_up(self) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _locked(self.path.parent):
            if not self.path.exists():
                for suffix in ("-wal", "-shm"):  # A deleted file may have left these behind.
                    Path(f"{self.path}{suffix}").unlink(missing_ok=True)
            with closing(self._connect("rwc")) as database:
                (found,) = database.execute("PRAGMA user_version").fetchone()
                if found > FORMAT:
                    raise StoreError(
                        f"{self.path} has format {found}, from a newer version of winnable."
                    )
                if found == 0:
                    database.execute("PRAGMA journal_mode = WAL")
                    database.execute(f"PRAGMA user_version = {FORMAT}")
                database.executescript(f"BEGIN IMMEDIATE; {self._schema}; COMMIT")


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
