"""The back end for one machine: two SQLite files, and workers that poll."""

import logging
import sqlite3
import time
from collections.abc import Callable
from pathlib import Path
from threading import Event

from winnable.worker.sqlite_file import SqliteFile
from winnable.worker.store import Store, StoreError, T, Transaction

log = logging.getLogger(__name__)

JOBS = """
CREATE TABLE IF NOT EXISTS records (key TEXT PRIMARY KEY, expires REAL NOT NULL, value BLOB);
CREATE INDEX IF NOT EXISTS records_by_expiry ON records (expires);
CREATE TABLE IF NOT EXISTS schedule (
    queue TEXT, work TEXT, due REAL NOT NULL, PRIMARY KEY (queue, work)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS schedule_by_due ON schedule (queue, due)
"""
CACHE = """
CREATE TABLE IF NOT EXISTS entries (
    key TEXT PRIMARY KEY, used REAL NOT NULL, bytes INTEGER NOT NULL, value BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS entries_by_use ON entries (used);
CREATE TABLE IF NOT EXISTS total AS SELECT 0 AS bytes;
CREATE TRIGGER IF NOT EXISTS added AFTER INSERT ON entries
    BEGIN UPDATE total SET bytes = bytes + new.bytes; END;
CREATE TRIGGER IF NOT EXISTS evicted AFTER DELETE ON entries
    BEGIN UPDATE total SET bytes = bytes - old.bytes; END
"""
# Cast, since a file that was edited or damaged may hold a value of any type.
READ = "SELECT CAST(value AS BLOB) FROM records WHERE key = ? AND expires > ?"
DEPTH = "SELECT count(*) FROM schedule WHERE queue = ?"

BUSY_POLL_SECONDS, IDLE_POLL_SECONDS = 0.001, 0.008
SWEEP_SECONDS = 10
SWEPT_AT_ONCE = 2000


class SqliteStore(Store):
    def __init__(self, folder: Path, check_cache: bool = False) -> None:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(f"{folder}: {error.strerror}") from None
        self._jobs = SqliteFile(folder / "jobs.sqlite3", JOBS)
        self._cache = _open_cache(folder / "cache.sqlite3", check_cache)

    def read(self, key: str) -> bytes | None:
        value: bytes | None = self._jobs.value(READ, key, time.time())
        return value

    def change(self, edit: Callable[[Transaction], T]) -> T:
        with self._jobs.transaction() as database:
            return edit(_Transaction(self, database))

    def depth(self, queue: str) -> int:
        return int(self._jobs.value(DEPTH, queue))

    def announce(self, queue: str, work_id: str) -> None:
        """There is nobody to tell: the workers read the schedule itself."""

    def serve(
        self, queue: str, run: Callable[[str], None], idle: Callable[[], bool], stopping: Event
    ) -> None:
        next_due = "SELECT work FROM schedule WHERE queue = ? AND due <= ? ORDER BY due LIMIT 1"
        last_work = next_sweep = 0.0
        while not stopping.is_set():
            now = time.time()
            try:
                if work_id := self._jobs.value(next_due, queue, now):
                    run(work_id)
                    last_work = time.time()
                elif not idle():
                    time.sleep(BUSY_POLL_SECONDS if now < last_work + 1 else IDLE_POLL_SECONDS)
                if now > next_sweep and self._sweep(now) < SWEPT_AT_ONCE:
                    next_sweep = now + SWEEP_SECONDS
            except StoreError as error:
                log.warning("The store failed: %s", error)
                stopping.wait(1)

    def _sweep(self, now: float) -> int:
        expired = "SELECT key FROM records WHERE expires < ? LIMIT ?"
        with self._jobs.connection() as database:
            query = f"DELETE FROM records WHERE key IN ({expired})"
            return database.execute(query, (now, SWEPT_AT_ONCE)).rowcount

    def add_to_count(self, name: str, seconds: float) -> int:
        with self._jobs.transaction() as database:
            count = self.count(name) + 1
            _Transaction(self, database).write(f"count:{name}", b"%d" % count, seconds)
        return count

    def count(self, name: str) -> int:
        return int(self.read(f"count:{name}") or 0)

    def cache_get(self, key: str) -> bytes | None:
        value: bytes | None = self._cache.value(
            "SELECT CAST(value AS BLOB) FROM entries WHERE key = ?", key
        )
        if value is not None:
            try:
                self._cache.write_unless_busy(
                    "UPDATE entries SET used = ? WHERE key = ?", time.time(), key
                )
            except StoreError as error:  # a full disk can still be read
                log.debug("Could not mark a cache entry as used: %s", error)
        return value

    def cache_put(self, key: str, value: bytes, most_bytes: int) -> None:
        oldest = "SELECT key FROM entries ORDER BY used LIMIT 1"
        with self._cache.transaction() as database:
            database.execute("DELETE FROM entries WHERE key = ?", (key,))
            row = (key, time.time(), len(value), value)
            database.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", row)
            while self._cache.value("SELECT bytes FROM total") > most_bytes:
                if not database.execute(f"DELETE FROM entries WHERE key = ({oldest})").rowcount:
                    database.execute("UPDATE total SET bytes = 0")


def _open_cache(path: Path, check: bool) -> SqliteFile:
    """A damaged cache is set aside, since all of it can be found again. A `check` reads it all."""
    try:
        cache = SqliteFile(path, CACHE)
        if not check or cache.is_sound():
            return cache
    except StoreError as error:
        damage = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)
        if getattr(error.__cause__, "sqlite_errorcode", None) not in damage:
            raise
    log.warning("The cache file is damaged. It is set aside, and a new one is begun.")
    for file in path.parent.glob(f"{path.name}*"):
        file.replace(file.with_name(f"damaged-{file.name}"))
    return SqliteFile(path, CACHE)


class _Transaction:
    def __init__(self, store: SqliteStore, database: sqlite3.Connection) -> None:
        self._store, self._execute = store, database.execute

    def read(self, key: str) -> bytes | None:
        return self._store.read(key)

    def write(self, key: str, value: bytes, seconds: float) -> None:
        self._execute("REPLACE INTO records VALUES (?, ?, ?)", (key, time.time() + seconds, value))

    def delete(self, key: str) -> None:
        self._execute("DELETE FROM records WHERE key = ?", (key,))

    def depth(self, queue: str) -> int:
        return self._store.depth(queue)

    def schedule(self, queue: str, work_id: str, due: float) -> None:
        self._execute("REPLACE INTO schedule VALUES (?, ?, ?)", (queue, work_id, due))

    def unschedule(self, queue: str, work_id: str) -> None:
        self._execute("DELETE FROM schedule WHERE queue = ? AND work = ?", (queue, work_id))
