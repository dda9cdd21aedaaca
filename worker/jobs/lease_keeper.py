"""Keeps a lease, and listens for a cancel, while the worker's own thread runs the execution."""

import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Self

from winnable.worker.jobs.lease import Lease
from winnable.worker.jobs.time_slices import TimeSlice
from winnable.worker.storage.base import StoreError

#: Most executions are over within this time, and so cost the store no subscription.
SECONDS_BEFORE_SUBSCRIBING = 0.01
SECONDS_BETWEEN_RENEWALS = 0.2
#: A keeper's thread stays busy until its next renewal is due, though its execution may be over.
MOST_THREADS = 32
#: Starting a thread for each execution would take about as long as searching an easy deal.
_threads = ThreadPoolExecutor(MOST_THREADS, "lease keeper")


class LeaseKeeper:
    """A thread that renews the lease and stores the progress while the execution runs.

    It also keeps two flags up to date, so that the search can read them without asking the store.
    """

    def __init__(self, lease: Lease, time_slice: TimeSlice) -> None:
        self.is_wanted = True
        self.should_yield = False
        self._lease, self._time_slice = lease, time_slice
        self._ended = threading.Event()

    def __enter__(self) -> Self:
        # `Future.result` raises any error of the thread, and an error in a callback is logged.
        _threads.submit(self._keep).add_done_callback(Future.result)
        return self

    def __exit__(self, *_error: object) -> None:
        self._ended.set()

    def _keep(self) -> None:
        next_renewal = time.monotonic() + SECONDS_BETWEEN_RENEWALS
        if self._ended.wait(SECONDS_BEFORE_SUBSCRIBING):
            return
        with self._lease.subscribe() as subscription:
            while self.is_wanted:
                subscription.wait(max(next_renewal - time.monotonic(), 0))
                if self._ended.is_set():
                    return
                with suppress(StoreError):  # The execution goes on through an outage.
                    self.is_wanted = self._lease.is_wanted()
                if time.monotonic() >= next_renewal:
                    self._renew()
                    next_renewal = time.monotonic() + SECONDS_BETWEEN_RENEWALS

    def _renew(self) -> None:
        with suppress(StoreError):
            self._lease.renew(self._time_slice.progress)
            self.should_yield = self._lease.should_yield()
