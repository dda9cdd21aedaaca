"""The back end for one machine: two SQLite files, and named pipes for wake-ups."""

import logging
import sqlite3
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, closing
from pathlib import Path
from threading import Event

from winnable.worker.storage import base
from winnable.worker.storage.base import (
    Quota,
    Store,
    StoreError,
    Subscription,
    T,
    Transaction,
    count_key,
)
from winnable.worker.storage.named_pipes import (
    PipeFolder,
    PipeSubscription,
    readable_once_set,
    sleep_on,
)
from winnable.worker.storage.sqlite_connection import SqliteFile

log = logging.getLogger(__name__)

#: The table `schedule` holds the due times, and its column `work` is an execution's id.
JOBS = """
CREATE TABLE IF NOT EXISTS records (key TEXT PRIMARY KEY, expires REAL NOT NULL, value BLOB);
CREATE INDEX IF NOT EXISTS records_by_expiry ON records (expires);
CREATE TABLE IF NOT EXISTS schedule (
    queue TEXT, work TEXT, due REAL NOT NULL, PRIMARY KEY (queue, work)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS schedule_by_due ON schedule (queue, due);
CREATE TABLE IF NOT EXISTS groups (
    quota TEXT, name TEXT, expires REAL NOT NULL, bytes INTEGER NOT NULL, keys TEXT NOT NULL,
    PRIMARY KEY (quota, name));
CREATE INDEX IF NOT EXISTS groups_by_expiry ON groups (quota, expires);
CREATE TABLE IF NOT EXISTS quotas (name TEXT PRIMARY KEY, bytes INTEGER NOT NULL);
CREATE TRIGGER IF NOT EXISTS charged AFTER INSERT ON groups BEGIN
    INSERT INTO quotas VALUES (new.quota, new.bytes)
    ON CONFLICT (name) DO UPDATE SET bytes = bytes + new.bytes; END;
CREATE TRIGGER IF NOT EXISTS refunded AFTER DELETE ON groups
    BEGIN UPDATE quotas SET bytes = bytes - old.bytes WHERE name = old.quota; END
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
# The value is cast, since a file that was edited or damaged may hold a value of any type.
READ = "SELECT CAST(value AS BLOB) FROM records WHERE key = ? AND expires > ?"
READ_MANY = "SELECT key, CAST(value AS BLOB) FROM records WHERE key IN ({}) AND expires > ?"
DEPTH = "SELECT count(*) FROM schedule WHERE queue = ?"
OVERDUE = "SELECT work FROM schedule WHERE queue = ? AND due <= ? ORDER BY due LIMIT ?"
OLDEST_GROUP = """
SELECT groups.name, keys, expires, quotas.bytes FROM groups JOIN quotas ON quotas.name = quota
WHERE quota = ? ORDER BY expires LIMIT 1
"""

#: How often a worker deletes expired records, and how many in one statement.
SWEEP_SECONDS = 10
SWEPT_AT_ONCE = 2000


class SqliteStore(Store):
    def __init__(self, folder: Path, check_cache: bool = False) -> None:
        self._jobs = SqliteFile(folder / "jobs.sqlite3", JOBS)
        self._cache = _open_cache(folder / "cache.sqlite3", check_cache)
        self._pipes = PipeFolder(folder / "pipes")
        self._pipes.tidy()

    def read(self, key: str) -> bytes | None:
        value: bytes | None = self._jobs.value(READ, key, time.time())
        return value

    def read_many(self, keys: Sequence[str]) -> list[bytes | None]:
        query = READ_MANY.format(", ".join("?" for _ in keys))
        found = dict(self._jobs.rows(query, *keys, time.time()))
        return [found.get(key) for key in keys]

    def change(self, edit: Callable[[Transaction], T]) -> T:
        with self._jobs.transaction() as database:
            transaction = _Transaction(database)
            result = edit(transaction)
        for topic in transaction.topics:
            self._pipes.wake_subscribers(topic)
        return result

    def subscribe(self, topic: str) -> AbstractContextManager[Subscription]:
        return closing(PipeSubscription(self._pipes, topic))

    def depth(self, queue: str) -> int:
        return int(self._jobs.value(DEPTH, queue))

    def overdue(self, queue: str, seconds: float, most: int) -> list[str]:
        rows = self._jobs.rows(OVERDUE, queue, time.time() - seconds, most)
        return [execution_id for (execution_id,) in rows]

    def send_message(self, queue: str, execution_id: str) -> None:
        self._pipes.wake_one_worker(queue)

    def serve(
        self, queue: str, run: Callable[[str], None], idle: Callable[[], bool], stopping: Event
    ) -> None:
        next_sweep = 0.0
        with readable_once_set(stopping) as interrupt:
            while not stopping.is_set():
                try:
                    execution_id = self._next_due(queue, idle, interrupt)
                    if execution_id and not stopping.is_set():
                        run(execution_id)
                    now = time.time()
                    if now > next_sweep and self._sweep(now) < SWEPT_AT_ONCE:
                        self._pipes.tidy()
                        next_sweep = now + SWEEP_SECONDS
                except StoreError as error:
                    log.warning("The store failed: %s", error)
                    stopping.wait(1)
        self._pipes.leave_queue(queue)

    def _next_due(self, queue: str, idle: Callable[[], bool], interrupt: int) -> str | None:
        # The pipe is opened before the queue is read, so that no wake-up falls between the two.
        with self._pipes.worker_pipe(queue) as pipe:
            due = self.overdue(queue, seconds=0, most=1)
            if not due and not idle():
                sleep_on(pipe, base.FALLBACK_SECONDS, interrupt)
                due = self.overdue(queue, seconds=0, most=1)
        return due[0] if due else None

    def _sweep(self, now: float) -> int:
        """Deletes some expired records, and returns how many."""
        expired = "SELECT key FROM records WHERE expires < ? LIMIT ?"
        with self._jobs.connection() as database:
            query = f"DELETE FROM records WHERE key IN ({expired})"
            return database.execute(query, (now, SWEPT_AT_ONCE)).rowcount

    def add_to_count(self, name: str, ttl: float) -> int:
        with self._jobs.transaction() as database:
            _Transaction(database).add_to_count(name, ttl)
            return self.count(name)

    def cache_get(self, key: str) -> bytes | None:
        value: bytes | None = self._cache.value(
            "SELECT CAST(value AS BLOB) FROM entries WHERE key = ?", key
        )
        if value is not None:
            try:
                self._cache.write_unless_busy(
                    "UPDATE entries SET used = ? WHERE key = ?", time.time(), key
                )
            except StoreError as error:  # A full disk can still be read.
                log.debug("Could not mark a cache entry as used: %s", error)
        return value

    def cache_put_many(self, entries: Mapping[str, bytes], most_bytes: int) -> None:
        oldest = "SELECT key FROM entries ORDER BY used LIMIT 1"
        with self._cache.transaction() as database:
            for key, value in entries.items():
                database.execute("DELETE FROM entries WHERE key = ?", (key,))
                row = (key, time.time(), len(value), value)
                database.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", row)
            while self._cache.value("SELECT bytes FROM total") > most_bytes:
                if not database.execute(f"DELETE FROM entries WHERE key = ({oldest})").rowcount:
                    # The cache is empty, so the total was wrong.
                    database.execute("UPDATE total SET bytes = 0")


def _open_cache(path: Path, check: bool) -> SqliteFile:
    """Sets a damaged cache aside, since every result in it can be found again.

    Without `check`, only damage that keeps the file from being opened is noticed.
    """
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
    def __init__(self, database: sqlite3.Connection) -> None:
        self._execute = database.execute
        self.topics: set[str] = set()

    def read(self, key: str) -> bytes | None:
        row = self._execute(READ, (key, time.time())).fetchone()
        return row[0] if row else None

    def write(self, key: str, value: bytes, ttl: float) -> None:
        self._execute("REPLACE INTO records VALUES (?, ?, ?)", (key, time.time() + ttl, value))

    def delete(self, *keys: str) -> None:
        for key in keys:
            self._execute("DELETE FROM records WHERE key = ?", (key,))

    def depth(self, queue: str) -> int:
        return int(self._execute(DEPTH, (queue,)).fetchone()[0])

    def prefetch(
        self, keys: Sequence[str], quotas: Sequence[Quota] = (), queues: Sequence[str] = ()
    ) -> None:
        """SQLite has no round trips to save."""

    def add_to_count(self, name: str, ttl: float) -> None:
        key = count_key(name)
        self.write(key, b"%d" % (int(self.read(key) or 0) + 1), ttl)

    def set_due_time(self, queue: str, execution_id: str, due: float) -> None:
        self._execute("REPLACE INTO schedule VALUES (?, ?, ?)", (queue, execution_id, due))

    def clear_due_time(self, queue: str, execution_id: str) -> None:
        self._execute("DELETE FROM schedule WHERE queue = ? AND work = ?", (queue, execution_id))

    def notify(self, topic: str) -> None:
        self.topics.add(topic)

    def charge(self, quota: Quota, group: str, keys: list[str], size: int) -> None:
        self.refund(quota, group)
        now = time.time()
        while oldest := self._execute(OLDEST_GROUP, (quota.name,)).fetchone():
            name, its_keys, expires, total = oldest
            needs_room = quota.evicts and total + size > quota.most_bytes
            if expires > now and not needs_room:
                break
            self.refund(quota, name)
            self.delete(*its_keys.split())
        row = (quota.name, group, now + quota.ttl, size, " ".join(keys))
        self._execute("INSERT INTO groups VALUES (?, ?, ?, ?, ?)", row)

    def refund(self, quota: Quota, group: str) -> None:
        self._execute("DELETE FROM groups WHERE quota = ? AND name = ?", (quota.name, group))

    def room_left(self, quota: Quota) -> int:
        used = self._execute("SELECT total(bytes) FROM quotas WHERE name = ?", (quota.name,))
        return quota.most_bytes - int(used.fetchone()[0])
