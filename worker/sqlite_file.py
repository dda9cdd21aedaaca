"""One SQLite database, shared by threads and processes."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from winnable.worker.store import StoreError

FORMAT = 1
BUSY_SECONDS = 5


class SqliteFile:
    def __init__(self, path: Path, schema: str) -> None:
        self.path = path
        self._local = threading.local()
        with self.connection() as database:
            (found,) = database.execute("PRAGMA user_version").fetchone()
            if found > FORMAT:
                raise StoreError(f"{path} has format {found}, from a newer version of winnable.")
            if found == 0:
                database.execute("PRAGMA journal_mode = WAL")
                database.executescript(
                    f"BEGIN IMMEDIATE; {schema}; PRAGMA user_version = {FORMAT}; COMMIT"
                )

    @contextmanager
    def connection(self) -> Iterator[sqlite3.Connection]:
        """This thread's connection."""
        try:
            if not hasattr(self._local, "database"):
                database = sqlite3.connect(self.path, BUSY_SECONDS, isolation_level=None)
                # Safe against the death of any process. Only a power cut can lose the last writes.
                database.execute("PRAGMA synchronous = NORMAL")
                database.execute("PRAGMA journal_size_limit = 16777216")
                self._local.database = database
            yield self._local.database
        except sqlite3.Error as error:
            raise StoreError(f"{self.path.name}: {error}") from error

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self.connection() as database, database:
            database.execute("BEGIN IMMEDIATE")
            yield database

    def write_unless_busy(self, statement: str, *parameters: object) -> None:
        """For a write that is not worth a wait for the lock."""
        with self.connection() as database:
            database.execute("PRAGMA busy_timeout = 0")
            try:
                database.execute(statement, parameters)
            finally:
                database.execute(f"PRAGMA busy_timeout = {1000 * BUSY_SECONDS}")

    def is_sound(self) -> bool:
        """It closes the thread's connection, so that a damaged file can be moved."""
        try:
            return bool(self.value("PRAGMA quick_check(1)") == "ok")
        finally:
            vars(self._local).pop("database").close()

    def value(self, query: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        with self.connection() as database:
            rows = database.execute(query, parameters).fetchall()
        return rows[0][0] if rows else None
