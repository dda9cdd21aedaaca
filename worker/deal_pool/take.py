"""Hands out deals from the deal pool, each only once."""

import threading
import time
from typing import Any

from pydantic_core import from_json, to_json

from winnable.worker.cache.entry import StoredResult
from winnable.worker.deal_pool.records import (
    DAY,
    MOST_BUCKETS,
    TTL,
    Bucket,
    Demand,
    Filled,
    Taken,
    deal_key,
    notify_refillers,
)
from winnable.worker.storage.base import Store, Transaction

#: A bucket that nobody has asked for in this time is no longer filled.
DEMAND_TTL = 7 * DAY
SECONDS_BETWEEN_DEMAND_WRITES = 60


class DealPool:
    def __init__(self, store: Store, bucket_size: int) -> None:
        self._store, self._bucket_size = store, bucket_size
        #: When this process last recorded the demand for each bucket, by name.
        self._recorded: dict[str, float] = {}
        # Without this lock, the transactions of this process's threads would keep colliding.
        self._lock = threading.Lock()

    def take(self, bucket: Bucket, count: int) -> list[dict[str, Any]] | None:
        """The JSON of `count` distinct deals, or None if the bucket has too few.

        Either way the workers are asked to fill the bucket, unless it can never hold so many.
        """
        if count > self._bucket_size:
            return None
        bucket_id = bucket.todays_id()

        def edit(transaction: Transaction) -> list[dict[str, Any]] | None:
            taken = Taken.current(transaction, bucket_id)
            self._skip_evicted(transaction, taken)
            # Two deal numbers may give the same position, and one answer must not have it twice.
            deals_by_position: dict[bytes, dict[str, Any]] = {}
            keys: list[str] = []
            while len(deals_by_position) < count:
                key = deal_key(bucket_id, taken.count + len(keys))
                if (packed := self._store.read(key)) is None:
                    return None
                keys.append(key)
                if stored := StoredResult.unpack(key, packed):
                    deal = from_json(stored.body)
                    deals_by_position.setdefault(to_json(deal["position"]), deal)
            for key in keys:
                transaction.delete(key)
            taken.count += len(keys)
            taken.save(transaction, TTL)
            notify_refillers(transaction)
            return list(deals_by_position.values())

        with self._lock:
            self._record_demand(bucket)
            return self._store.change(edit)

    def _skip_evicted(self, transaction: Transaction, taken: Taken) -> None:
        """Counts as taken the deals that the quota has evicted, so that workers replace them."""
        filled, first = Filled.load(self._store, taken.id), taken.count
        while filled and taken.count < filled.count:
            if self._store.read(deal_key(taken.id, taken.count)) is not None:
                break
            taken.count += 1
        if taken.count > first:
            taken.save(transaction, TTL)
            notify_refillers(transaction)

    def _record_demand(self, bucket: Bucket) -> None:
        """Stores that the bucket is wanted, unless this process has done so a moment ago."""
        now, bucket_name = time.time(), bucket.name
        self._recorded = {
            name: recorded_at
            for name, recorded_at in self._recorded.items()
            if now < recorded_at + SECONDS_BETWEEN_DEMAND_WRITES
        }
        if bucket_name in self._recorded:
            return

        def edit(transaction: Transaction) -> None:
            recent = [
                (name, other)
                for name, other in Demand.current(transaction).buckets.items()
                if name != bucket_name and now < other.last_asked + DEMAND_TTL
            ]
            recent.append((bucket_name, bucket.model_copy(update={"last_asked": now})))
            Demand(buckets=dict(recent[-MOST_BUCKETS:])).save(transaction, DEMAND_TTL)
            notify_refillers(transaction)

        self._store.change(edit)
        self._recorded[bucket_name] = now
