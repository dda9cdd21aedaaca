"""Runs one work from its id, on either back end."""

import logging
import math
import threading
import time
from contextlib import suppress

from winnable.layouts.errors import InputError
from winnable.solvers.budget import Progress
from winnable.worker.desks import open_desks
from winnable.worker.desks.plain import StoppedError
from winnable.worker.lease import Lease
from winnable.worker.records import Problem, Task
from winnable.worker.restocking import Restocker
from winnable.worker.settings import BULK, QUICK, Settings
from winnable.worker.store import Store, StoreError
from winnable.worker.stored_result import StoredResult
from winnable.worker.tasks import perform

log = logging.getLogger(__name__)

SECONDS_BETWEEN_CHECKS = 0.04
CHECKS_BETWEEN_RENEWALS = 5
BUG = Problem(title="Internal error", status=500, detail="The solver failed; its log says how.")


class Runner:
    def __init__(self, store: Store, settings: Settings, queue: str) -> None:
        self._store, self._settings, self._queue = store, settings, queue
        self._desks = open_desks(store, settings)
        self._drained_at = math.inf

    def serve(self, stopping: threading.Event) -> None:
        restocker = Restocker(self._store, self._settings.stock_size if self._queue == BULK else 0)
        self._store.serve(self._queue, self.run_job, restocker.step, stopping)

    def drain(self) -> None:
        """Lets the running work go on for a while, and then hands it back."""
        self._drained_at = min(self._drained_at, time.monotonic() + self._settings.drain_seconds)

    def run_job(self, work_id: str) -> None:
        lease = Lease(self._store, self._settings, self._queue, work_id)
        if not (task := lease.claim()):
            return
        started = time.monotonic()
        with Heartbeat(lease) as heartbeat:
            outcome = self._attempt(task, heartbeat)
            self._report(lease, outcome, heartbeat.progress)
        if self._settings.log_requests:
            ending = {StoredResult: "done", Problem: "failed"}.get(type(outcome), "stopped")
            seconds = round(time.monotonic() - started, 4)
            fields = {"work": work_id, "verb": task.verb, "queue": self._queue, "seconds": seconds}
            log.info("job %s", ending, extra={"fields": fields})

    def _attempt(self, task: Task, heartbeat: "Heartbeat") -> StoredResult | Problem | None:
        # Nobody knows beforehand which deals are hard, so each gets a slice of the quick queue.
        is_quick = self._queue == QUICK
        slice_ends = time.monotonic() + self._settings.quick_seconds if is_quick else math.inf

        def watch(progress: Progress) -> bool:
            heartbeat.progress = progress
            return not heartbeat.is_wanted or time.monotonic() > min(slice_ends, self._drained_at)

        try:
            return perform(task, self._desks, watch)
        except StoppedError:
            return None
        except InputError as error:
            return Problem(title="Bad input", status=422, detail=str(error))
        except Exception:
            log.exception("A job failed", extra={"fields": {"work": task.id}})
            return BUG

    def _report(
        self, lease: Lease, outcome: StoredResult | Problem | None, progress: Progress
    ) -> None:
        """Waits for a store that is down or full, so that the outage costs no attempt."""
        while True:
            try:
                return lease.hand_back(BULK) if outcome is None else lease.finish(outcome, progress)
            except StoreError:
                if time.monotonic() > self._drained_at:
                    raise
                time.sleep(0.5)


class Heartbeat:
    """A thread that renews the lease, stores the progress, and notices a cancel."""

    def __init__(self, lease: Lease) -> None:
        self.progress: Progress = {}
        self.is_wanted = True
        self._lease = lease
        self._ended = threading.Event()

    def __enter__(self) -> "Heartbeat":
        threading.Thread(target=self._beat, daemon=True).start()
        return self

    def __exit__(self, *_error: object) -> None:
        self._ended.set()

    def _beat(self) -> None:
        checks = 0
        while self.is_wanted and not self._ended.wait(SECONDS_BETWEEN_CHECKS):
            checks += 1
            with suppress(StoreError):  # the work goes on through an outage
                self.is_wanted = self._lease.is_wanted()
                if checks % CHECKS_BETWEEN_RENEWALS == 0:
                    self._lease.renew(self.progress)
