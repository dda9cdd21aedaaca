"""What a back end must offer. Jobs and the cache are written once, on top of this.

An execution in a queue has a due time, after which it needs a worker. That is the time at which it
was queued, or the end of its lease while it runs. Due times change in the same transaction as
the execution's record, so the two always agree.

Nobody polls. A message wakes an idle worker, and a notification wakes the subscribers to a topic.
Either is sent only after the records have changed, and may be lost. So every sleep has a timeout,
after which the sleeper reads the records anyway.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from threading import Event
from typing import NamedTuple, Protocol, TypeVar

T = TypeVar("T")

# The names of the quotas, as they are stored.
FINISHED_JOBS = "finished"
UNFINISHED_JOBS = "unfinished"
DAILY_DEALS = "dailies"
POOLED_DEALS = "stock"

#: The timeout of a sleep. It bounds the delay from a lost wake-up, or from a worker that has died.
FALLBACK_SECONDS = 0.5


def count_key(name: str) -> str:
    """A count is a record whose value is a number."""
    return f"count:{name}"


class StoreError(Exception):
    """The store cannot be reached or written to just now."""


class Quota(NamedTuple):
    """A bound on the total size of one kind of records, which are counted in named groups."""

    name: str
    most_bytes: int
    #: How many seconds such a record is kept, unless it is evicted first.
    ttl: float
    #: Whether old groups make room for new ones. If not, whoever adds one must check `room_left`.
    evicts: bool = True


class Transaction(Protocol):
    """Changes that take effect together or not at all. Reads need not see its own writes."""

    def read(self, key: str) -> bytes | None: ...
    def write(self, key: str, value: bytes, ttl: float) -> None: ...
    def delete(self, *keys: str) -> None: ...
    def depth(self, queue: str) -> int: ...

    def prefetch(
        self, keys: Sequence[str], quotas: Sequence[Quota] = (), queues: Sequence[str] = ()
    ) -> None:
        """Announces what `read`, `room_left` and `depth` will be asked, to save round trips."""

    def add_to_count(self, name: str, ttl: float) -> None:
        """Like `Store.add_to_count`, but it returns nothing."""

    def set_due_time(self, queue: str, execution_id: str, due: float) -> None:
        """If the execution is new to the queue, call `Store.send_message` after the commit."""

    def clear_due_time(self, queue: str, execution_id: str) -> None:
        """Takes the execution out of the queue."""

    def notify(self, topic: str) -> None:
        """Wakes the topic's subscribers, in all processes, once the transaction is committed."""

    def charge(self, quota: Quota, group: str, keys: list[str], size: int) -> None:
        """Counts the records with these keys as one group, in place of any group of that name.

        While a quota that evicts is exceeded, its oldest other group is deleted with its records.
        """

    def refund(self, quota: Quota, group: str) -> None:
        """Stops counting a group, whose records the caller deletes."""

    def room_left(self, quota: Quota) -> int:
        """The free bytes. The figure need not be exact while other transactions are running."""


class Subscription(Protocol):
    def wait(self, seconds: float) -> None:
        """Sleeps until the topic is notified, for at most so many seconds. It raises no error.

        Read the records before and after each call, since it may also return for no reason. A
        notification that comes between such a read and the next call is not missed.
        """


class Store(ABC):
    """Every method may raise `StoreError`."""

    @abstractmethod
    def read(self, key: str) -> bytes | None: ...

    @abstractmethod
    def read_many(self, keys: Sequence[str]) -> list[bytes | None]:
        """The values in the order of their keys, all as they were at one moment."""

    @abstractmethod
    def change(self, edit: Callable[[Transaction], T]) -> T:
        """Runs `edit` atomically. `edit` may be run again, even after it has taken effect."""

    @abstractmethod
    def subscribe(self, topic: str) -> AbstractContextManager[Subscription]:
        """Subscribes to a topic, which is the id of an execution."""

    @abstractmethod
    def depth(self, queue: str) -> int:
        """How many executions of the queue are waiting or running."""

    @abstractmethod
    def overdue(self, queue: str, seconds: float, most: int) -> list[str]:
        """The ids of the executions that have been due for at least `seconds`, oldest first."""

    def capacity(self, quota: Quota) -> int:
        """The quota's size in bytes, which a back end with little space may lower."""
        return quota.most_bytes

    @abstractmethod
    def send_message(self, queue: str, execution_id: str) -> None:
        """Tells the workers of an execution that is new to the queue.

        If this fails, the execution is only delayed, since workers notice that it is overdue.
        """

    @abstractmethod
    def serve(
        self, queue: str, run: Callable[[str], None], idle: Callable[[], bool], stopping: Event
    ) -> None:
        """Calls `run` with the id of each execution that is due, one at a time, until `stopping`.

        An id may come more than once. When none is due it calls `idle`, and then sleeps only if
        that returns False to say that it had nothing to do either.
        """

    @abstractmethod
    def add_to_count(self, name: str, ttl: float) -> int:
        """Adds one to a count, and returns it. It expires after `ttl` seconds without a change."""

    def count(self, name: str) -> int:
        return int(self.read(count_key(name)) or 0)

    @abstractmethod
    def cache_get(self, key: str) -> bytes | None: ...

    def cache_put(self, key: str, value: bytes, most_bytes: int) -> None:
        self.cache_put_many({key: value}, most_bytes)

    @abstractmethod
    def cache_put_many(self, entries: Mapping[str, bytes], most_bytes: int) -> None:
        """Writes the entries atomically. Over `most_bytes`, the least recently used are evicted."""
