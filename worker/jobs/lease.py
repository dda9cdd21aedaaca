"""A worker's sole right to run an execution, for a limited time.

The worker renews its lease while it runs. If it dies, the lease ends and the execution is due
again. Only the holder may store a result, so a message that arrives twice does no harm.

On Redis, a transaction starts again if a record that it has read changes. So whatever takes longer
as a result or a checkpoint grows is done before or after the transaction, and never within it.
"""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial

from winnable.solvers.budget import Progress
from winnable.solvers.version import solver_version
from winnable.worker.cache.entry import StoredResult
from winnable.worker.jobs import survey_shards
from winnable.worker.jobs.client import new_id
from winnable.worker.jobs.records import (
    RECORD_BYTES,
    Checkpoint,
    Execution,
    Payload,
    Problem,
    result_key,
)
from winnable.worker.settings import BULK, Settings
from winnable.worker.storage.base import Store, StoreError, Subscription, Transaction

MOST_ATTEMPTS = 3
#: The counts of finished executions are metrics, so they are kept for ever in effect.
COUNT_TTL = 10**9
#: An idle worker takes a new execution within this time. One that waits longer has found none.
PICKUP_SECONDS = 0.1
#: `should_yield` looks at no more than this many of the waiting executions.
MOST_OVERDUE_CHECKED = 32

EXPIRED = Problem(title="Job expired", status=503, detail="The job was not done in job-seconds.")
CRASHED = Problem(
    title="Job failed", status=500, detail=f"The job's worker died, {MOST_ATTEMPTS} times over."
)


class CrashedBeforeError(Exception):
    """The execution's last worker died, and the execution may have been the cause."""


class Lease:
    def __init__(self, store: Store, settings: Settings, queue: str, execution_id: str) -> None:
        self._store, self._settings = store, settings
        self._ttl = settings.finished_quota.ttl
        self._never_yields = False
        self._holder = new_id()
        #: The execution that the last transaction put into the bulk queue, if there is one.
        self._newly_queued: str | None = None
        self._stored_checkpoint: bytes | None = None
        #: A renewal changes the record, which would spoil a transaction of the worker's own thread.
        self._one_change_at_a_time = threading.Lock()
        self.queue, self.execution_id = queue, execution_id
        #: What the execution has done so far. `release` stores it.
        self.checkpoint = Checkpoint(id=execution_id)
        #: The processor time that it took to read the checkpoint.
        self.resume_seconds = 0.0
        #: The execution as it was acquired, if it is a survey whose shards are to be joined.
        self.survey_to_join: Execution | None = None

    def acquire(self, after_crash: bool = True) -> Payload | None:
        """Takes the lease and returns the payload, or returns None if there is nothing to run.

        If the execution is due because its worker died, and `after_crash` is false, this raises
        `CrashedBeforeError` instead.
        """
        payload = self._store.change(partial(self._try_to_acquire, after_crash))
        self._announce_newly_queued()
        if payload:
            self._resume_from_checkpoint()
        return payload

    def _announce_newly_queued(self) -> None:
        if self._newly_queued:
            with suppress(StoreError):  # A worker resends lost messages.
                self._store.send_message(BULK, self._newly_queued)
        self._newly_queued = None

    def _resume_from_checkpoint(self) -> None:
        started = time.thread_time()
        stored, self._stored_checkpoint = Checkpoint.parse(self._stored_checkpoint), None
        if stored and stored.solver == solver_version():
            self.checkpoint = stored
            self.resume_seconds = time.thread_time() - started

    def _try_to_acquire(self, after_crash: bool, transaction: Transaction) -> Payload | None:
        self._newly_queued = None
        transaction.prefetch([kind.key_of(self.execution_id) for kind in (Execution, Payload)])
        execution = Execution.load(transaction, self.execution_id)
        if not execution:  # Its record has expired.
            transaction.refund(self._settings.unfinished_quota, self.execution_id)
            transaction.clear_due_time(self.queue, self.execution_id)
            return None
        if execution.is_finished or execution.queue != self.queue or execution.awaits_shards:
            transaction.clear_due_time(self.queue, self.execution_id)
            return None
        payload = Payload.load(transaction, self.execution_id)
        if self.queue == BULK:  # An execution in the quick queue has no checkpoint yet.
            self._stored_checkpoint = transaction.read(Checkpoint.key_of(self.execution_id))
        self.survey_to_join = execution if execution.is_ready_to_join else None
        now = time.time()
        if execution.lease_ends > now:
            # The lease is our own if this edit took effect before, and the store's reply was lost.
            return payload if execution.lease_holder == self._holder else None
        if 0 < execution.attempts < MOST_ATTEMPTS and not after_crash:
            raise CrashedBeforeError
        if execution.attempts >= MOST_ATTEMPTS:
            self._end_as_failed(transaction, execution, CRASHED)
        elif not payload or now > execution.expires:
            self._end_as_failed(transaction, execution, EXPIRED)
        else:
            payload = self._begin(transaction, execution, payload)
        execution.save(transaction, self._ttl)
        return None if execution.error else payload

    def _begin(
        self, transaction: Transaction, execution: Execution, payload: Payload
    ) -> Payload | None:
        """Marks the execution as running. Returns None if this worker has nothing to run."""
        was_waiting = execution.status == "queued"
        execution.status = "running"
        if not execution.shards and survey_shards.needs_sharding(payload):
            # The survey leaves the queue, and its shards run in its place.
            transaction.clear_due_time(execution.queue, execution.id)
            self._newly_queued = survey_shards.queue_next(transaction, execution, self._ttl)
            return None
        if execution.survey_id:
            survey = survey_shards.unfinished_survey(transaction, execution)
            if not survey:
                execution.finish(transaction, "cancelled", self._settings)
                return None
            if was_waiting:
                survey.waiting_shards = max(survey.waiting_shards - 1, 0)
                if not survey.waiting_shards:
                    self._newly_queued = survey_shards.queue_next(transaction, survey, self._ttl)
                survey.save(transaction, self._ttl)
        self._never_yields = execution.never_yields
        execution.lease_holder = self._holder
        execution.attempts += 1
        self._extend(transaction, execution)
        return payload

    def subscribe(self) -> AbstractContextManager[Subscription]:
        """The subscriber is woken when the execution is cancelled or, for a shard, its survey."""
        return self._store.subscribe(survey_shards.root_id(self.execution_id))

    def is_wanted(self) -> bool:
        """False once the execution is cancelled, has expired, or has gone to another worker."""
        execution = Execution.load(self._store, self.execution_id)
        if not execution:
            return False
        if execution.survey_id and not survey_shards.unfinished_survey(self._store, execution):
            return False
        return self._holds(execution) and time.time() < execution.expires

    def should_yield(self) -> bool:
        """Whether another execution waits for a worker. Shards of one survey do not count."""
        if self._never_yields:
            return False
        own_root = survey_shards.root_id(self.execution_id)
        overdue = self._store.overdue(self.queue, PICKUP_SECONDS, MOST_OVERDUE_CHECKED)
        return any(survey_shards.root_id(other) != own_root for other in overdue)

    def renew(self, progress: Progress) -> None:
        def edit(transaction: Transaction, execution: Execution) -> None:
            execution.progress = progress
            self._extend(transaction, execution)

        self._change_if_held(edit)

    def release(self, queue: str, progress: Progress) -> None:
        """Puts the execution at the back of `queue`. This run does not count as an attempt."""
        checkpoint = self.checkpoint.model_dump_json().encode()

        def edit(transaction: Transaction, execution: Execution) -> None:
            transaction.clear_due_time(execution.queue, execution.id)
            execution.status, execution.queue = "queued", queue
            execution.lease_holder, execution.lease_ends = None, 0
            execution.attempts -= 1
            execution.progress = progress
            transaction.set_due_time(queue, execution.id, time.time())
            self._save_checkpoint(transaction, execution, checkpoint)
            if survey := survey_shards.unfinished_survey(transaction, execution):
                survey.waiting_shards += 1
                survey.save(transaction, self._ttl)

        # An execution that stays in its queue keeps its message, which the store requeues.
        if self._change_if_held(edit) and queue != self.queue:
            self._store.send_message(queue, self.execution_id)

    def _save_checkpoint(
        self, transaction: Transaction, execution: Execution, stored: bytes
    ) -> None:
        """Checkpoints may fill only half of the quota, so that new jobs still find room."""
        quota = self._settings.unfinished_quota
        growth = len(stored) - execution.checkpoint_bytes
        room = transaction.room_left(quota) - self._store.capacity(quota) // 2
        if growth > max(room, RECORD_BYTES):
            execution.never_yields = True
            return
        transaction.write(Checkpoint.key_of(execution.id), stored, self._ttl)
        execution.checkpoint_bytes = len(stored)
        execution.charge_as_unfinished(transaction, self._settings)

    def finish(self, outcome: StoredResult | Problem, progress: Progress) -> None:
        if isinstance(outcome, Problem):
            end = partial(self._end_as_failed, problem=outcome)
        else:
            packed = outcome.pack(result_key(self.execution_id))
            end = partial(self._end_as_done, result=outcome, packed=packed)

        def edit(transaction: Transaction, execution: Execution) -> None:
            execution.progress = progress
            end(transaction, execution)

        self._change_if_held(edit)
        self._announce_newly_queued()

    def fail(self, problem: Problem) -> None:
        """Fails the execution, with or without the lease, after a fault that would only recur."""

        def edit(transaction: Transaction) -> None:
            transaction.clear_due_time(self.queue, self.execution_id)
            execution = Execution.load(transaction, self.execution_id)
            if execution and not execution.is_finished:
                self._end_as_failed(transaction, execution, problem)
                execution.save(transaction, self._ttl)

        self._store.change(edit)

    def _end_as_done(
        self, transaction: Transaction, execution: Execution, result: StoredResult, packed: bytes
    ) -> None:
        if execution.survey_id:  # A shard's result is stored only as a part of its survey's.
            execution.finish(transaction, "done", self._settings)
            self._newly_queued = survey_shards.add_to_survey(
                transaction, execution, result, self._settings
            )
        else:
            transaction.write(execution.result_key, packed, self._ttl)
            execution.finish(transaction, "done", self._settings, len(packed))
        transaction.add_to_count("jobs:done", COUNT_TTL)

    def _end_as_failed(
        self, transaction: Transaction, execution: Execution, problem: Problem
    ) -> None:
        execution.fail(transaction, problem, self._settings)
        survey_shards.fail_survey(transaction, execution, problem, self._settings)
        transaction.add_to_count("jobs:failed", COUNT_TTL)

    def _holds(self, execution: Execution) -> bool:
        return execution.status == "running" and execution.lease_holder == self._holder

    def _extend(self, transaction: Transaction, execution: Execution) -> None:
        execution.lease_ends = time.time() + self._settings.lease_seconds
        transaction.set_due_time(execution.queue, execution.id, execution.lease_ends)

    def _change_if_held(self, edit: Callable[[Transaction, Execution], None]) -> bool:
        """Edits the execution if the lease is still ours, and returns whether it was."""

        def edit_if_held(transaction: Transaction) -> bool:
            execution = Execution.load(transaction, self.execution_id)
            if not execution or not self._holds(execution):
                return False
            edit(transaction, execution)
            execution.save(transaction, self._ttl)
            return True

        with self._one_change_at_a_time:
            return self._store.change(edit_if_held)
