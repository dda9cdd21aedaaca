"""The back end for many machines: records and the cache in Redis, and dramatiq for the queues."""

import logging
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from winnable.worker.redis_queue import RedisQueue
from winnable.worker.store import Store, StoreError, T, Transaction

log = logging.getLogger(__name__)

#: The number is the format of all that lies under it.
PREFIX = "winnable:1:"
CACHE_KEYS = [f"{PREFIX}cache:{name}" for name in ("entries", "used", "bytes")]
SOCKET_SECONDS = 3
#: Threads bound them. The library's own limit is fewer than a web process may have.
MOST_CONNECTIONS = 2**16
IDLE_SECONDS = 0.5

CACHE_PUT = """
local entries, used, total = unpack(KEYS)
local key, value, now, most = unpack(ARGV)
local bytes = redis.call('INCRBY', total, #value - redis.call('HSTRLEN', entries, key))
redis.call('HSET', entries, key, value)
redis.call('ZADD', used, now, key)
while bytes > tonumber(most) do
  local oldest = redis.call('ZPOPMIN', used)[1]
  if not oldest then return redis.call('DEL', entries, total) end
  bytes = redis.call('DECRBY', total, redis.call('HSTRLEN', entries, oldest))
  redis.call('HDEL', entries, oldest)
end
"""


@contextmanager
def _reaching_redis() -> Iterator[None]:
    try:
        yield
    except redis.RedisError as error:
        raise StoreError(f"Redis: {error}") from error


def _schedule_key(queue: str) -> str:
    return f"{PREFIX}schedule:{queue}"


class RedisStore(Store):
    def __init__(self, url: str) -> None:
        try:
            # One retry mends a connection that a restart broke. More would only delay the 503.
            self._redis: Any = redis.Redis.from_url(
                url,
                socket_timeout=SOCKET_SECONDS,
                socket_connect_timeout=SOCKET_SECONDS,
                retry=Retry(NoBackoff(), 1),
                max_connections=MOST_CONNECTIONS,
            )
            pool = self._redis.connection_pool
            # This opens no socket, but refuses an unknown option now and not at the first request.
            if pool.connection_class(**pool.connection_kwargs).encoder.decode_responses:
                raise ValueError
        except (ValueError, TypeError):  # its message may quote a password
            raise StoreError(
                "The Redis URL must look like redis://host:6379/0, "
                "with only redis-py's options and not decode_responses."
            ) from None
        self._cache_put = self._redis.register_script(CACHE_PUT)
        self._queue = RedisQueue(self._redis, f"{PREFIX}queue")

    def read(self, key: str) -> bytes | None:
        with _reaching_redis():
            value: bytes | None = self._redis.get(PREFIX + key)
        return value

    def change(self, edit: Callable[[Transaction], T]) -> T:
        def attempt(pipeline: Any) -> T:
            transaction = _Transaction(pipeline)
            result = edit(transaction)
            pipeline.multi()
            for command in transaction.commands:
                pipeline.execute_command(*command)
            return result

        with _reaching_redis():
            result: T = self._redis.transaction(attempt, value_from_callable=True)
        return result

    def depth(self, queue: str) -> int:
        with _reaching_redis():
            return int(self._redis.zcard(_schedule_key(queue)))

    def announce(self, queue: str, work_id: str) -> None:
        with _reaching_redis():
            self._queue.send(queue, work_id)

    def serve(
        self, queue: str, run: Callable[[str], None], idle: Callable[[], bool], stopping: Event
    ) -> None:
        receive = self._queue.receiver(queue)
        next_look = 0.0
        while not stopping.is_set():
            try:
                with _reaching_redis():
                    if work_id := receive():
                        run(work_id)
                    if work_id and time.time() < next_look:
                        continue
                    next_look = time.time() + IDLE_SECONDS
                    if overdue := self._overdue(queue):
                        run(overdue)
                    elif not work_id and not idle():
                        self._queue.wait(queue, IDLE_SECONDS)
            except StoreError as error:  # any work is still on the schedule
                log.warning("The store failed: %s", error)
                stopping.wait(1)

    def _overdue(self, queue: str) -> str | None:
        """The schedule is the truth, so neither a dead worker nor a lost message loses work."""
        latest = time.time() - IDLE_SECONDS
        due = self._redis.zrangebyscore(_schedule_key(queue), 0, latest, start=0, num=1)
        return str(due[0].decode()) if due else None

    def add_to_count(self, name: str, seconds: float) -> int:
        key = f"{PREFIX}count:{name}"
        with _reaching_redis():
            return int(
                self._redis.pipeline().incr(key).expire(key, math.ceil(seconds)).execute()[0]
            )

    def count(self, name: str) -> int:
        return int(self.read(f"count:{name}") or 0)

    def cache_get(self, key: str) -> bytes | None:
        entries, used, _ = CACHE_KEYS
        pipeline = self._redis.pipeline(transaction=False)
        pipeline.hget(entries, key).zadd(used, {key: time.time()}, xx=True)
        with _reaching_redis():
            value = pipeline.execute(raise_on_error=False)[0]  # a full Redis can still be read
        return value if isinstance(value, bytes) else None

    def cache_put(self, key: str, value: bytes, most_bytes: int) -> None:
        with _reaching_redis():
            self._cache_put(CACHE_KEYS, [key, value, time.time(), most_bytes])


class _Transaction:
    """Watches what it reads, and holds its writes back for one MULTI."""

    def __init__(self, pipeline: Any) -> None:
        self._pipeline = pipeline
        self.commands: list[tuple[object, ...]] = []

    def read(self, key: str) -> bytes | None:
        self._pipeline.watch(PREFIX + key)
        value: bytes | None = self._pipeline.get(PREFIX + key)
        return value

    def write(self, key: str, value: bytes, seconds: float) -> None:
        self.commands.append(("SET", PREFIX + key, value, "PX", math.ceil(1000 * seconds)))

    def delete(self, key: str) -> None:
        self.commands.append(("DEL", PREFIX + key))

    def depth(self, queue: str) -> int:
        # Not watched: that would make all submissions collide, to keep a limit exact to the unit.
        return int(self._pipeline.immediate_execute_command("ZCARD", _schedule_key(queue)))

    def schedule(self, queue: str, work_id: str, due: float) -> None:
        self.commands.append(("ZADD", _schedule_key(queue), due, work_id))

    def unschedule(self, queue: str, work_id: str) -> None:
        self.commands.append(("ZREM", _schedule_key(queue), work_id))
