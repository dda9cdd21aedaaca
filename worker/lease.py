"""Work as a worker holds it. A lease that is not renewed ends, and the work is due again."""

import time
from collections.abc import Callable
from contextlib import suppress

from winnable.solvers.budget import Progress
from winnable.worker.jobs import new_id
from winnable.worker.records import Problem, Status, Task, Work
from winnable.worker.settings import Settings
from winnable.worker.store import Store, StoreError, Transaction
from winnable.worker.stored_result import StoredResult

MOST_ATTEMPTS = 3
COUNT_SECONDS = 10**9

EXPIRED = Problem(title="Job expired", status=503, detail="The job was not done in job-seconds.")
CRASHED = Problem(
    title="Job failed", status=500, detail=f"The job's worker died, {MOST_ATTEMPTS} times over."
)


class Lease:
    def __init__(self, store: Store, settings: Settings, queue: str, work_id: str) -> None:
        self._store, self._settings = store, settings
        self._kept = 2 * settings.job_seconds
        self._holder = new_id()
        self.queue, self.work_id = queue, work_id

    def claim(self) -> Task | None:
        """The task, unless the work needs no worker of this queue now."""

        def edit(transaction: Transaction) -> Task | Problem | None:
            work, now = Work.load(transaction, self.work_id), time.time()
            if not work or work.is_finished or work.queue != self.queue:
                transaction.unschedule(self.queue, self.work_id)
                return None
            if work.lease_ends > now:
                return None
            task = Task.load(transaction, self.work_id)
            if not task or now > work.expires or work.attempts >= MOST_ATTEMPTS:
                work.error = CRASHED if work.attempts >= MOST_ATTEMPTS else EXPIRED
                work.finish(transaction, "failed")
            else:
                work.status, work.lease_holder = "running", self._holder
                work.attempts += 1
                self._extend(transaction, work)
            work.save(transaction, self._kept)
            return work.error or task

        claimed = self._store.change(edit)
        if isinstance(claimed, Problem):
            self._count("failed")
            return None
        return claimed

    def is_wanted(self) -> bool:
        """False once the work is cancelled, has expired, or has gone to another worker."""
        work = Work.load(self._store, self.work_id)
        return work is not None and self._holds(work) and time.time() < work.expires

    def renew(self, progress: Progress) -> None:
        def edit(transaction: Transaction, work: Work) -> None:
            work.progress = progress
            self._extend(transaction, work)

        self._change(edit)

    def hand_back(self, queue: str) -> None:
        """Queues the work again. That does not count as an attempt."""

        def edit(transaction: Transaction, work: Work) -> None:
            transaction.unschedule(work.queue, work.id)
            work.status, work.queue, work.lease_holder, work.lease_ends = "queued", queue, None, 0
            work.attempts -= 1
            transaction.schedule(queue, work.id, time.time())

        if self._change(edit):
            self._store.announce(queue, self.work_id)

    def finish(self, outcome: StoredResult | Problem, progress: Progress) -> None:
        status: Status = "failed" if isinstance(outcome, Problem) else "done"

        def edit(transaction: Transaction, work: Work) -> None:
            work.progress = progress
            work.finish(transaction, status)
            if isinstance(outcome, Problem):
                work.error = outcome
            else:
                transaction.write(work.result_key, outcome.pack(work.result_key), self._kept)

        if self._change(edit):
            self._count(status)

    def _holds(self, work: Work) -> bool:
        return work.status == "running" and work.lease_holder == self._holder

    def _extend(self, transaction: Transaction, work: Work) -> None:
        work.lease_ends = time.time() + self._settings.lease_seconds
        transaction.schedule(work.queue, work.id, work.lease_ends)

    def _change(self, edit: Callable[[Transaction, Work], None]) -> bool:
        """Edits the work if it is still ours, and says whether it was."""

        def if_held(transaction: Transaction) -> bool:
            work = Work.load(transaction, self.work_id)
            if not work or not self._holds(work):
                return False
            edit(transaction, work)
            work.save(transaction, self._kept)
            return True

        return self._store.change(if_held)

    def _count(self, status: Status) -> None:
        with suppress(StoreError):
            self._store.add_to_count(f"jobs:{status}", COUNT_SECONDS)
