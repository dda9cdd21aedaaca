"""Jobs as a web process sees them. It submits them, reads their state, and cancels them."""

import secrets
import time
from contextlib import suppress
from typing import Any, NamedTuple

from winnable.worker.cache.entry import StoredResult
from winnable.worker.jobs.records import (
    UNFINISHED,
    Execution,
    Job,
    Payload,
    Problem,
    Reader,
    Status,
    dedup_index_key,
    result_key,
)
from winnable.worker.settings import QUEUES, QUICK, Settings
from winnable.worker.storage.base import Store, StoreError, Transaction

RESULT_LOST = Problem(title="Result lost", status=500, detail="The stored result is damaged.")
#: Once an execution has this many jobs, an equal request starts a new one. This bounds its record.
MOST_CALLERS = 100


class QueueFullError(Exception):
    """Its text names the limit that has been reached."""


class JobState(NamedTuple):
    job: Job
    status: Status
    progress: dict[str, int]
    result: StoredResult | None = None
    error: Problem | None = None

    @property
    def is_finished(self) -> bool:
        return self.status not in UNFINISHED


def new_id() -> str:
    return secrets.token_hex(16)


class Jobs:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store, self._settings = store, settings
        self._ttl = settings.finished_quota.ttl

    def submit(
        self,
        verb: str,
        request: dict[str, Any],
        dedup_key: str,
        echo: dict[str, Any],
        most_depth: int,
        max_seconds: float | None = None,
    ) -> JobState:
        """Makes a job, which joins an unfinished execution with the same key or queues a new one.

        Raises `QueueFullError` if there is no room for the job, or if it needs a new execution
        and the queues hold `most_depth` already.
        """
        job_id = new_id()
        payload = Payload(id=new_id(), verb=verb, request=request, max_seconds=max_seconds)

        def edit(transaction: Transaction) -> JobState:
            keys = [Job.key_of(job_id), dedup_index_key(dedup_key)]
            transaction.prefetch(keys, [self._settings.unfinished_quota], QUEUES)
            job = Job.load(transaction, job_id)
            execution = _execution_of(transaction, job)
            if job and execution:  # This edit took effect before, and the store's reply was lost.
                return JobState(job, execution.status, execution.progress)
            if transaction.room_left(self._settings.unfinished_quota) <= 0:
                raise QueueFullError("job-megabytes for unfinished jobs")
            execution = _execution_to_join(transaction, dedup_key)
            if not execution:
                if sum(map(transaction.depth, QUEUES)) >= most_depth:
                    raise QueueFullError(f"max-queue of {most_depth:,} jobs")
                execution = self._new_execution(transaction, payload, dedup_key)
            job = Job(id=job_id, execution_id=execution.id, echo=echo)
            execution.job_bytes += job.save(transaction, self._ttl)
            execution.jobs.append(job.id)
            execution.callers += 1
            execution.charge_as_unfinished(transaction, self._settings)
            execution.save(transaction, self._ttl)
            return JobState(job, execution.status, execution.progress)

        state = self._store.change(edit)
        if state.job.execution_id == payload.id:
            with suppress(StoreError):  # The job is accepted, and a worker resends lost messages.
                self._store.send_message(QUICK, payload.id)
        return state

    def _new_execution(
        self, transaction: Transaction, payload: Payload, dedup_key: str
    ) -> Execution:
        now = time.time()
        expires = now + self._settings.job_seconds
        execution = Execution(id=payload.id, dedup_key=dedup_key, queue=QUICK, expires=expires)
        execution.payload_bytes = payload.save(transaction, self._ttl)
        transaction.write(dedup_index_key(dedup_key), execution.id.encode(), self._ttl)
        transaction.set_due_time(execution.queue, execution.id, now)
        return execution

    def state(self, job_id: str) -> JobState | None:
        job = Job.load(self._store, job_id)
        return self.refresh(job) if job else None

    def refresh(self, known: Job) -> JobState | None:
        """The present state of a job that was read before. It takes one read of the store."""
        execution_id = known.execution_id
        keys = [Job.key_of(known.id), Execution.key_of(execution_id), result_key(execution_id)]
        stored_job, stored_execution, stored_result = self._store.read_many(keys)
        job, execution = Job.parse(stored_job), Execution.parse(stored_execution)
        if job and job.cancelled:
            return JobState(job, "cancelled", {})
        if not job or not execution:
            return None
        if execution.status != "done":
            return JobState(job, execution.status, execution.progress, error=execution.error)
        if result := StoredResult.unpack(execution.result_key, stored_result):
            return JobState(job, "done", execution.progress, result)
        return JobState(job, "failed", execution.progress, error=RESULT_LOST)

    def cancel(self, job_id: str) -> JobState | None:
        """The execution stops when its last caller has cancelled. A finished job stays as it is."""

        def edit(transaction: Transaction) -> None:
            job = Job.load(transaction, job_id)
            execution = _execution_of(transaction, job)
            if not job or not execution or job.cancelled or execution.is_finished:
                return
            job.cancelled = True
            job.save(transaction, self._ttl)
            execution.callers -= 1
            if execution.callers == 0:
                execution.finish(transaction, "cancelled", self._settings)
            else:  # The execution goes on, but a long poll on this job must end.
                transaction.notify(execution.id)
            execution.save(transaction, self._ttl)

        self._store.change(edit)
        return self.state(job_id)

    def forget(self, job: Job) -> None:
        """Deletes a finished job that nobody can ask for, since its id was never sent out."""

        def edit(transaction: Transaction) -> None:
            transaction.prefetch([Job.key_of(job.id), Execution.key_of(job.execution_id)])
            # The job is read again, so that a second run of this edit finds nothing to do.
            execution = _execution_of(transaction, Job.load(transaction, job.id))
            job.delete(transaction)
            if not execution:
                return
            if execution.callers > 1 or len(execution.jobs) > 1:
                execution.callers -= 1
                execution.jobs = [other for other in execution.jobs if other != job.id]
                execution.save(transaction, self._ttl)
            else:
                execution.delete(transaction)
                transaction.delete(execution.result_key)
                transaction.refund(self._settings.finished_quota, execution.id)

        with suppress(StoreError):  # Then the job expires instead.
            self._store.change(edit)


def _execution_of(source: Reader, job: Job | None) -> Execution | None:
    return Execution.load(source, job.execution_id) if job else None


def _execution_to_join(transaction: Transaction, dedup_key: str) -> Execution | None:
    execution_id = transaction.read(dedup_index_key(dedup_key))
    if not execution_id:
        return None
    execution = Execution.load(transaction, execution_id.decode(errors="replace"))
    if not execution or execution.is_finished or len(execution.jobs) >= MOST_CALLERS:
        return None
    return execution
