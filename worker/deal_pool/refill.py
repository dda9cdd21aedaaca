"""A bulk worker that has no job fills the deal pool, one short time slice at a time."""

import logging
import secrets
import time
from collections import deque
from contextlib import closing, suppress
from threading import Event

from winnable.layouts.errors import InputError
from winnable.solvers.budget import Budget, OutOfBudgetError, Progress
from winnable.solvers.generate.candidates import Find, Par
from winnable.solvers.generate.search import Cursor, Generation
from winnable.solvers.generate.seed_sequence import SEEDS
from winnable.solvers.verbs.base.results import Standing
from winnable.solvers.verbs.generate import GeneratedDeal
from winnable.worker.cache.entry import StoredResult
from winnable.worker.deal_pool.records import (
    MOST_BUCKETS,
    TTL,
    Bucket,
    Demand,
    Filled,
    Taken,
    change_token,
    deal_key,
)
from winnable.worker.settings import BULK
from winnable.worker.storage.base import POOLED_DEALS, Quota, Store, StoreError, Transaction

log = logging.getLogger(__name__)

# The next three are in processor time, so that a busy machine does not give up on buckets.
#: After this time, a time slice ends as soon as its current shuffle has been decided.
SLICE_SECONDS = 0.03
#: After this time, it ends even in the middle of a shuffle.
LONGEST_SLICE_SECONDS = 2
#: A bucket that is searched for this long without a find is left for the rest of the day.
GIVE_UP_SECONDS = 60

SECONDS_BETWEEN_POLLS = 0.1
#: Every bucket is checked this often even if nothing has changed, since a new day empties them all.
SECONDS_BETWEEN_FULL_CHECKS = 30
#: How long other workers leave a bucket to the one that has begun to fill it.
LEASE_SECONDS = 30
#: A shuffle that needs more memory than this is also far too slow for the pool.
MEGABYTES = 64
#: The pool's quota allows this much for each deal, which is twice the usual size.
BYTES_PER_DEAL = 16_384


class Refiller:
    def __init__(self, store: Store, bucket_size: int, stopping: Event) -> None:
        self._store, self._bucket_size, self._stopping = store, bucket_size, stopping
        self._quota = Quota(POOLED_DEALS, MOST_BUCKETS * bucket_size * BYTES_PER_DEAL, TTL)
        #: The buckets that may be short of deals. They get time slices in rotation.
        self._to_fill: deque[Bucket] = deque()
        self._change_token: bytes | None = None
        self._next_poll = self._next_full_check = self._next_queue_check = 0.0

    def run_slice(self) -> bool:
        """Fills the next bucket for one time slice. Returns False if there was nothing to do."""
        if self._bucket_size and time.monotonic() > self._next_poll:
            self._poll_demand()
        if not self._to_fill:
            return False
        bucket = self._to_fill.popleft()
        try:
            if self._fill(bucket):
                self._to_fill.append(bucket)
        except StoreError:
            raise
        except InputError:  # This worker does not know the bucket's game.
            pass
        except Exception:
            log.exception("A bucket of the deal pool could not be filled")
        return True

    def _poll_demand(self) -> None:
        now, token = time.monotonic(), change_token(self._store)
        self._next_poll = now + SECONDS_BETWEEN_POLLS
        if token == self._change_token and now <= self._next_full_check:
            return
        self._change_token = token
        self._next_full_check = now + SECONDS_BETWEEN_FULL_CHECKS
        wanted = Demand.current(self._store).buckets.values()
        # Those in the rotation keep their places, so that frequent changes starve none of them.
        kept = [bucket for bucket in self._to_fill if bucket in wanted]
        added = [bucket for bucket in wanted if bucket not in kept]
        self._to_fill = deque(kept + added)

    def _fill(self, bucket: Bucket) -> bool:
        """Returns False if the bucket is full, has been given up, or another worker has it."""
        bucket_id = bucket.todays_id()
        stored = Filled.load(self._store, bucket_id)
        filled = stored or Filled(id=bucket_id, cursor=Cursor(secrets.randbelow(SEEDS)))
        taken = Taken.current(self._store, bucket_id)
        room = self._bucket_size - (filled.count - taken.count)
        is_given_up = filled.seconds_since_find >= GIVE_UP_SECONDS
        if room <= 0 or is_given_up or time.time() < filled.lease_ends:
            return False

        leased = filled.model_copy()
        leased.lease_ends = time.time() + LEASE_SECONDS
        # This penalty is overwritten below, unless the search kills the worker. So a bucket is
        # given up after two such crashes.
        leased.seconds_since_find += GIVE_UP_SECONDS / 2
        if not self._compare_and_swap(stored, leased, []):
            return False

        after, started = filled.model_copy(deep=True), time.thread_time()
        finds = self._search(bucket, after.cursor, room)
        after.count += len(finds)
        if finds:
            after.seconds_since_find = 0
        else:
            after.seconds_since_find += time.thread_time() - started
        game = bucket.find_game()
        deals = [
            GeneratedDeal(**GeneratedDeal.fields_of(game, find, bucket.difficulty, True))
            for find in finds
        ]
        return self._compare_and_swap(leased, after, deals)

    def _compare_and_swap(
        self, old: Filled | None, new: Filled, deals: list[GeneratedDeal]
    ) -> bool:
        """Stores `new` and the deals that it adds, unless another worker has changed `old`."""

        def edit(transaction: Transaction) -> bool:
            found = Filled.load(transaction, new.id)
            if found != old:
                # `new` is found if this edit took effect before, and the store's reply was lost.
                return found == new
            keys = [deal_key(new.id, index) for index in range(new.count - len(deals), new.count)]
            size = 0
            for key, deal in zip(keys, deals, strict=True):
                packed = StoredResult(deal.model_dump_json().encode(), Standing.WIN).pack(key)
                transaction.write(key, packed, TTL)
                size += len(packed)
            if keys:
                transaction.charge(self._quota, keys[0], keys, size)
            new.save(transaction, TTL)
            return True

        return self._store.change(edit)

    def _search(self, bucket: Bucket, cursor: Cursor, most: int) -> list[Find]:
        """The deals that one time slice finds. It moves the cursor on."""
        started = time.thread_time()
        self._next_queue_check = time.monotonic() + SLICE_SECONDS

        def watch(_progress: Progress) -> bool:
            return time.thread_time() > started + LONGEST_SLICE_SECONDS or self._should_yield()

        budget = Budget(megabytes=MEGABYTES, watcher=watch)
        search = Generation(bucket.find_game(), bucket.difficulty, Par(), cursor, budget)
        finds: list[Find] = []
        with closing(search.steps(1, gives_up=False)) as steps, suppress(OutOfBudgetError):
            for find in steps:
                if find:
                    finds.append(find)
                if len(finds) == most or time.thread_time() > started + SLICE_SECONDS:
                    break
        return finds

    def _should_yield(self) -> bool:
        """Whether a job is waiting, the worker is stopping, or the store is down."""
        if time.monotonic() < self._next_queue_check:
            return False
        try:
            if self._stopping.is_set() or self._store.overdue(BULK, seconds=0, most=1):
                return True
        except StoreError:
            return True
        self._next_queue_check = time.monotonic() + SLICE_SECONDS
        return False
