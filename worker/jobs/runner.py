"""A worker's main loop. It takes the lease on each execution, runs it, and stores the outcome."""

import logging
import math
import threading
import time
from collections.abc import Callable

from winnable.layouts.errors import InputError
from winnable.solvers.budget import OutOfBudgetError
from winnable.worker.cache.entry import StoredResult
from winnable.worker.deal_pool.refill import Refiller
from winnable.worker.handlers import make_handlers
from winnable.worker.jobs.execute import execute, refusal_for
from winnable.worker.jobs.heartbeat import send_heartbeats
from winnable.worker.jobs.lease import CrashedBeforeError, Lease
from winnable.worker.jobs.lease_keeper import LeaseKeeper
from winnable.worker.jobs.records import Payload, Problem
from winnable.worker.jobs.survey_shards import join_shards
from winnable.worker.jobs.time_slices import StoppedError, TimeSlice
from winnable.worker.settings import BULK, QUICK, Settings
from winnable.worker.storage.base import Store, StoreError

log = logging.getLogger(__name__)

SECONDS_BETWEEN_RETRIES = 0.5
#: A time slice lasts at least this many times as long as reading its checkpoint took. However large
#: a checkpoint grows, reading and writing it then take only a small share of the time.
SLICE_PER_RESUME = 20
BUG = Problem(title="Internal error", status=500, detail="The solver failed. The log says why.")

#: How a time slice ends. None means that the execution was stopped before it had an answer.
SliceOutcome = StoredResult | Problem | None


class Runner:
    """Runs the executions of one queue, one at a time.

    An execution whose last worker died may have killed that worker. Its id is given to
    `run_isolated`, if there is one, which must run it in another process.
    """

    def __init__(
        self,
        store: Store,
        settings: Settings,
        queue: str,
        run_isolated: Callable[[str], None] | None = None,
    ) -> None:
        self._store, self._settings, self._queue = store, settings, queue
        self._run_isolated = run_isolated
        self._handlers = make_handlers(store, settings)
        self._drain_ends = math.inf

    def serve(self, stopping: threading.Event) -> None:
        arguments = (self._store, self._queue, stopping)
        threading.Thread(target=send_heartbeats, args=arguments, daemon=True).start()
        # Quick workers leave the deal pool alone, so that they are always free for a new job.
        bucket_size = self._settings.stock_size if self._queue == BULK else 0
        refiller = Refiller(self._store, bucket_size, stopping)
        self._store.serve(self._queue, self.run, refiller.run_slice, stopping)

    def drain(self) -> None:
        """Lets the running execution go on for `drain_seconds`, after which it is queued again."""
        self._drain_ends = min(self._drain_ends, time.monotonic() + self._settings.drain_seconds)

    def run(self, execution_id: str) -> None:
        """Raises only `StoreError`. Any other fault fails the execution, and not the worker."""
        lease = Lease(self._store, self._settings, self._queue, execution_id)
        try:
            self._acquire_and_run(lease)
        except StoreError:
            raise
        except Exception as error:
            lease.fail(_problem_for(error, execution_id))

    def _acquire_and_run(self, lease: Lease) -> None:
        try:
            payload = lease.acquire(after_crash=self._run_isolated is None)
        except CrashedBeforeError:
            assert self._run_isolated
            self._run_isolated(lease.execution_id)
            return
        if payload:
            self._run_slice(lease, payload)

    def _run_slice(self, lease: Lease, payload: Payload) -> None:
        started = time.monotonic()
        # Nobody knows beforehand which deals are hard, so each gets a short try in the quick queue.
        deadline = started + self._settings.quick_seconds if self._queue == QUICK else math.inf

        def must_stop() -> bool:
            return not keeper.is_wanted or time.monotonic() > min(deadline, self._drain_ends)

        time_slice = TimeSlice(
            lease.checkpoint,
            payload.max_seconds,
            max(self._settings.turn_seconds, SLICE_PER_RESUME * lease.resume_seconds),
            must_stop,
            lambda: keeper.should_yield,
        )
        with LeaseKeeper(lease, time_slice) as keeper:
            outcome = self._attempt(lease, payload, time_slice)
            self._store_outcome(lease, outcome, time_slice)
        if self._settings.log_requests:
            fields = {
                "work": payload.id,
                "verb": payload.verb,
                "queue": self._queue,
                "seconds": round(time.monotonic() - started, 4),
            }
            log.info("job %s", _name_of(outcome), extra={"fields": fields})

    def _attempt(self, lease: Lease, payload: Payload, time_slice: TimeSlice) -> SliceOutcome:
        try:
            if lease.survey_to_join:
                return join_shards(self._store, lease.survey_to_join, time_slice)
            most_bytes = self._store.capacity(self._settings.finished_quota)
            return execute(payload, self._handlers, time_slice, most_bytes)
        except StoppedError:
            return None
        except Exception as error:
            return _problem_for(error, payload.id)

    def _store_outcome(self, lease: Lease, outcome: SliceOutcome, time_slice: TimeSlice) -> None:
        """Retries while the store is down or full, so that the work is not lost."""
        while True:
            try:
                if outcome is None:
                    # It was stopped. It goes on in the bulk queue, where a search starts afresh.
                    lease.release(BULK, time_slice.progress)
                else:
                    lease.finish(outcome, time_slice.progress)
                return
            except StoreError:
                if time.monotonic() > self._drain_ends:
                    raise
                time.sleep(SECONDS_BETWEEN_RETRIES)


def _name_of(outcome: SliceOutcome) -> str:
    if outcome is None:
        return "stopped"
    return "failed" if isinstance(outcome, Problem) else "done"


def _problem_for(error: Exception, execution_id: str) -> Problem:
    if isinstance(error, InputError | OutOfBudgetError):
        return refusal_for(error)
    log.error("A job failed", exc_info=error, extra={"fields": {"work": execution_id}})
    return BUG
