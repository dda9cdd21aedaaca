"""An optimistic transaction. It WATCHes what it reads, and keeps its writes for one MULTI.

A pipeline of redis-py makes a round trip for each WATCH and for each read. Here they are sent
together, so most transactions take two round trips: one to read and one to commit.
"""

import math
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import redis

from winnable.worker.storage import redis_scripts
from winnable.worker.storage.base import Quota, StoreError, T, Transaction, count_key
from winnable.worker.storage.redis_client import SOCKET_SECONDS
from winnable.worker.storage.redis_keys import (
    PREFIX,
    due_times_key,
    quota_keys,
    topic_key,
)

#: How long a notification is kept for a subscriber that has read the records, but not yet waited.
NOTIFICATION_SECONDS = 1

Command = tuple[object, ...]


def run_transaction(
    pool: Any, edit: Callable[[Transaction], T], capacity: Callable[[Quota], int]
) -> T:
    """Raises `redis.RedisError`. As for any command, a broken connection gets one more try."""
    connection = pool.get_connection()
    try:
        result: T = connection.retry.call_with_retry(
            lambda: _run_until_committed(connection, edit, capacity),
            lambda _error: connection.disconnect(),
        )
        return result
    finally:
        pool.release(connection)


def _run_until_committed(
    connection: Any, edit: Callable[[Transaction], T], capacity: Callable[[Quota], int]
) -> T:
    deadline = time.monotonic() + 2 * SOCKET_SECONDS
    while time.monotonic() < deadline:
        transaction = _Transaction(connection, capacity)
        try:
            result = edit(transaction)
        except (redis.ConnectionError, redis.TimeoutError):
            raise  # The connection has been closed, and so watches nothing.
        except Exception:
            # Keys that stayed watched would abort the connection's next transaction.
            with suppress(redis.RedisError):
                _exchange(connection, [("UNWATCH",)])
            raise
        if transaction.commit():
            return result
    raise StoreError("Redis: a transaction could not be committed")


def _exchange(connection: Any, commands: Sequence[Command]) -> list[Any]:
    """One round trip. It reads every reply before it raises the first error among them."""
    connection.send_packed_command(connection.pack_commands(commands))
    replies = []
    for _ in commands:
        try:
            replies.append(connection.read_response())
        except redis.ResponseError as error:
            replies.append(error)
    _raise_first_error(replies)
    return replies


def _raise_first_error(replies: list[Any]) -> None:
    for reply in replies:
        if isinstance(reply, Exception):
            raise reply


def _read_record(key: str) -> Command:
    return ("GET", PREFIX + key)


def _read_used_bytes(quota: Quota) -> Command:
    _, _, bytes_key = quota_keys(quota.name)
    return ("GET", bytes_key)


def _read_depth(queue: str) -> Command:
    return ("ZCARD", due_times_key(queue))


class _Transaction:
    def __init__(self, connection: Any, capacity: Callable[[Quota], int]) -> None:
        self._connection, self._capacity = connection, capacity
        self._replies: dict[Command, Any] = {}
        self._writes: list[Command] = []

    def commit(self) -> bool:
        """Returns False, and writes nothing, if a record that was read has changed since."""
        *_, replies = _exchange(self._connection, [("MULTI",), *self._writes, ("EXEC",)])
        if replies is None:
            return False
        _raise_first_error(replies)
        return True

    def prefetch(
        self, keys: Sequence[str], quotas: Sequence[Quota] = (), queues: Sequence[str] = ()
    ) -> None:
        reads = [_read_record(key) for key in keys]
        reads += [_read_used_bytes(quota) for quota in quotas]
        reads += [_read_depth(queue) for queue in queues]
        missing = [command for command in reads if command not in self._replies]
        if not missing:
            return
        # Watching a quota or a queue would make all submissions collide, and the limits on them
        # need not be exact.
        watch = [("WATCH", *(PREFIX + key for key in keys))] if keys else []
        replies = _exchange(self._connection, [*watch, *missing])
        self._replies.update(zip(missing, replies[len(watch) :], strict=True))

    def read(self, key: str) -> bytes | None:
        self.prefetch([key])
        value: bytes | None = self._replies[_read_record(key)]
        return value

    def depth(self, queue: str) -> int:
        self.prefetch([], queues=[queue])
        return int(self._replies[_read_depth(queue)])

    def room_left(self, quota: Quota) -> int:
        self.prefetch([], quotas=[quota])
        return self._capacity(quota) - int(self._replies[_read_used_bytes(quota)] or 0)

    def write(self, key: str, value: bytes, ttl: float) -> None:
        self._writes.append(("SET", PREFIX + key, value, "PX", math.ceil(1000 * ttl)))

    def delete(self, *keys: str) -> None:
        if keys:
            self._writes.append(("DEL", *(PREFIX + key for key in keys)))

    def add_to_count(self, name: str, ttl: float) -> None:
        key = PREFIX + count_key(name)
        self._writes.append(("INCR", key))
        self._writes.append(("EXPIRE", key, math.ceil(ttl)))

    def set_due_time(self, queue: str, execution_id: str, due: float) -> None:
        self._writes.append(("ZADD", due_times_key(queue), due, execution_id))

    def clear_due_time(self, queue: str, execution_id: str) -> None:
        self._writes.append(("ZREM", due_times_key(queue), execution_id))

    def notify(self, topic: str) -> None:
        self._writes.append(("XADD", topic_key(topic), "MAXLEN", 1, "*", "changed", 1))
        self._writes.append(("EXPIRE", topic_key(topic), NOTIFICATION_SECONDS))

    def charge(self, quota: Quota, group: str, keys: list[str], size: int) -> None:
        names, now = " ".join(PREFIX + key for key in keys), time.time()
        most = self._capacity(quota) if quota.evicts else sys.maxsize
        arguments = (group, names, size, now, now + quota.ttl, most)
        self._run(redis_scripts.CHARGE, quota, *arguments)

    def refund(self, quota: Quota, group: str) -> None:
        self._run(redis_scripts.REFUND, quota, group)

    def _run(self, script: str, quota: Quota, *arguments: object) -> None:
        # The script is sent in full. If Redis had forgotten it, EVALSHA would fail only after the
        # rest of the transaction was committed.
        keys = quota_keys(quota.name)
        self._writes.append(("EVAL", script, len(keys), *keys, *arguments))
