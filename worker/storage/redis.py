"""The back end for many machines: records and the cache in Redis, and dramatiq for the queues."""

import logging
import math
import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from itertools import chain
from threading import Event, Thread
from typing import Any

import dramatiq
import redis

from winnable.solvers.budget import MEGABYTE
from winnable.worker.storage import base, redis_scripts
from winnable.worker.storage.base import (
    POOLED_DEALS,
    Quota,
    Store,
    StoreError,
    Subscription,
    T,
    Transaction,
    count_key,
)
from winnable.worker.storage.redis_client import connect
from winnable.worker.storage.redis_keys import (
    CACHE_KEYS,
    PREFIX,
    due_times_key,
    quota_keys,
    topic_key,
)
from winnable.worker.storage.redis_queue import RedisQueue
from winnable.worker.storage.redis_transaction import run_transaction

log = logging.getLogger(__name__)

#: How often a worker looks for messages that are lost or held by a dead worker.
RECOVERY_SECONDS = 0.5
#: How many messages of each of those two kinds it looks at in one go.
MOST_RECOVERED = 32
#: This is a circuit breaker. After a call that takes this long to fail, all calls fail at once for
#: as long again. So a request waits only once for a Redis that hangs, and not at each of its calls.
HUNG_SECONDS = 1
#: The bounds on the bytes that are evicted when Redis is full. The lower makes room for many
#: writes, and the upper keeps the eviction from blocking Redis for long.
LEAST_EVICTED, MOST_EVICTED = MEGABYTE // 2, 16 * MEGABYTE
#: The share of Redis's `maxmemory` that each quota may take. Three of the quotas are not evicted
#: when Redis is full, so together they must leave room for the rest.
MOST_SHARE = 0.2
SECONDS_BETWEEN_MEMORY_CHECKS = 5
#: How long the list that interrupts a worker is kept, if the worker stops without popping it.
INTERRUPT_SECONDS = 60


class RedisStore(Store):
    def __init__(self, url: str, password: str | None = None) -> None:
        self._redis = connect(url, password)
        # redis-py's own form of this reply depends on its version, and on options in the URL.
        self._redis.set_response_callback("XREAD", lambda reply, **_: dict(reply or {}))
        self._cache_put = self._redis.register_script(redis_scripts.CACHE_PUT)
        self._queue = RedisQueue(self._redis, f"{PREFIX}queue")
        self._hung_until = 0.0
        self._max_memory, self._next_memory_check = math.inf, 0.0

    def _call(self, command: Callable[..., T], *arguments: object) -> T:
        """Every use of Redis goes through here. A fault that can be mended gets one more try."""
        started = time.monotonic()
        if started < self._hung_until:
            raise StoreError("Redis: it did not answer just now")
        try:
            try:
                return command(*arguments)
            except redis.ReadOnlyError:
                # After a failover, only a new connection reaches the new primary.
                self._redis.connection_pool.disconnect(inuse_connections=False)
            except redis.OutOfMemoryError:
                keys = [*CACHE_KEYS, *quota_keys(POOLED_DEALS)]
                bounds = (LEAST_EVICTED, MOST_EVICTED)
                self._redis.eval(redis_scripts.MAKE_ROOM, len(keys), *keys, *bounds)
            return command(*arguments)
        except (redis.RedisError, dramatiq.BrokerError) as error:
            if time.monotonic() > started + HUNG_SECONDS:
                self._hung_until = time.monotonic() + HUNG_SECONDS
            raise StoreError(f"Redis: {error}") from error

    def read(self, key: str) -> bytes | None:
        value: bytes | None = self._call(self._redis.get, PREFIX + key)
        return value

    def read_many(self, keys: Sequence[str]) -> list[bytes | None]:
        values: list[bytes | None] = self._call(self._redis.mget, [PREFIX + key for key in keys])
        return values

    def change(self, edit: Callable[[Transaction], T]) -> T:
        pool = self._redis.connection_pool
        return self._call(lambda: run_transaction(pool, edit, self.capacity))

    def subscribe(self, topic: str) -> AbstractContextManager[Subscription]:
        return nullcontext(_Subscription(partial(self._call, self._redis.xread), topic))

    def depth(self, queue: str) -> int:
        return int(self._call(self._redis.zcard, due_times_key(queue)))

    def overdue(self, queue: str, seconds: float, most: int) -> list[str]:
        latest = time.time() - seconds
        ids = self._call(self._redis.zrangebyscore, due_times_key(queue), 0, latest, 0, most)
        return [execution_id.decode() for execution_id in ids]

    def capacity(self, quota: Quota) -> int:
        if time.monotonic() > self._next_memory_check:
            self._next_memory_check = time.monotonic() + SECONDS_BETWEEN_MEMORY_CHECKS
            with suppress(StoreError):  # An ACL may forbid INFO.
                memory = self._call(self._redis.info, "memory")
                self._max_memory = memory.get("maxmemory") or math.inf
        return int(min(quota.most_bytes, MOST_SHARE * self._max_memory))

    def send_message(self, queue: str, execution_id: str) -> None:
        self._call(self._queue.send, queue, execution_id)

    def serve(
        self, queue: str, run: Callable[[str], None], idle: Callable[[], bool], stopping: Event
    ) -> None:
        next_recovery = 0.0
        interrupt_key = f"{PREFIX}interrupt:{secrets.token_hex(8)}"
        Thread(target=self._push_once_set, args=(interrupt_key, stopping), daemon=True).start()
        while not stopping.is_set():
            try:
                delivery = self._call(self._queue.receive, queue)
                if not delivery and not idle():
                    delivery = self._call(
                        self._queue.wait_for_message, queue, base.FALLBACK_SECONDS, interrupt_key
                    )
                to_settle = set()
                if delivery:
                    to_settle.add(delivery.message_id)
                    if not stopping.is_set():
                        run(delivery.execution_id)
                if time.monotonic() > next_recovery:
                    next_recovery = time.monotonic() + RECOVERY_SECONDS
                    self._resend_lost_messages(queue)
                    # These include the messages of any workers that have died.
                    to_settle.update(self._call(self._queue.unacknowledged, queue, MOST_RECOVERED))
                self._settle(queue, list(to_settle))
            except StoreError as error:  # A message that was received stays unacknowledged.
                log.warning("The store failed: %s", error)
                stopping.wait(1)

    def _push_once_set(self, key: str, event: Event) -> None:
        """Pushes to the list `key` once the event is set, which ends the wait for a message."""
        event.wait()
        with suppress(StoreError):
            pipeline = self._redis.pipeline().rpush(key, "").expire(key, INTERRUPT_SECONDS)
            self._call(pipeline.execute)

    def _settle(self, queue: str, message_ids: list[str]) -> None:
        """Decides what becomes of messages that were received, by their executions' due times.

        If the execution has left the queue, its message is acknowledged. If it is due, it has
        yielded or its lease has ended, and its message is requeued. Otherwise a worker holds the
        lease, and the message stays with that worker.
        """
        if not message_ids:
            return
        due_times = self._call(self._redis.zmscore, due_times_key(queue), message_ids)
        overdue = []
        for message_id, due in zip(message_ids, due_times, strict=True):
            if due is None:
                self._call(self._queue.acknowledge, queue, message_id)
            elif due <= time.time():
                overdue.append((due, message_id))
        for _, message_id in sorted(overdue):
            self._call(self._queue.requeue, queue, message_id)

    def _resend_lost_messages(self, queue: str) -> None:
        """A message is sent after its record is stored, and a crash can come between the two."""
        if overdue := self.overdue(queue, RECOVERY_SECONDS, MOST_RECOVERED):
            for execution_id in self._call(self._queue.without_message, queue, overdue):
                self.send_message(queue, execution_id)

    def add_to_count(self, name: str, ttl: float) -> int:
        key = PREFIX + count_key(name)

        def add() -> int:
            pipeline = self._redis.pipeline().incr(key).expire(key, math.ceil(ttl))
            return int(pipeline.execute()[0])

        return self._call(add)

    def cache_get(self, key: str) -> bytes | None:
        entries, used, _ = CACHE_KEYS

        def get() -> object:
            pipeline = self._redis.pipeline(transaction=False)
            pipeline.hget(entries, key).zadd(used, {key: time.time()}, xx=True)
            # A full Redis refuses to record the time of use, but can still be read.
            return pipeline.execute(raise_on_error=False)[0]

        value = self._call(get)
        return value if isinstance(value, bytes) else None

    def cache_put_many(self, entries: Mapping[str, bytes], most_bytes: int) -> None:
        arguments = [time.time(), most_bytes, *chain.from_iterable(entries.items())]
        self._call(self._cache_put, CACHE_KEYS, arguments)


class _Subscription:
    def __init__(self, read_streams: Callable[..., Any], topic: str) -> None:
        self._read_streams, self._key = read_streams, topic_key(topic)
        self._last_seen = b"0"

    def wait(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        milliseconds = max(math.ceil(1000 * seconds), 1)  # 0 would mean for ever.
        try:
            streams = self._read_streams({self._key: self._last_seen}, None, milliseconds)
        except StoreError:
            time.sleep(max(deadline - time.monotonic(), 0))
            return
        for entries in streams.values():
            self._last_seen, _fields = entries[-1]
