"""A worker's sole right to run an execution, for a limited time.

The worker renews its lease while it runs. If it dies, the lease ends and the execution is due
again. Only the holder may store a result, so a message that arrives twice does no harm.
"""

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
        self._new_shard_id: str | None = None
        self.queue, self.execution_id = queue, execution_id
        #: What the execution has done so far. `release` stores it.
        self.checkpoint = Checkpoint(id=execution_id)

    def acquire(self, after_crash: bool = True) -> Payload | None:
        """Takes the lease and returns the payload, or returns None if there is nothing to run.

        If the execution is due because its worker died, and `after_crash` is false, this raises
        `CrashedBeforeError` instead.
        """
        payload = self._store.change(partial(self._try_to_acquire, after_crash))
        if self._new_shard_id:
            with suppress(StoreError):  # A worker resends lost messages.
                self._store.send_message(BULK, self._new_shard_id)
        return payload

    def _try_to_acquire(self, after_crash: bool, transaction: Transaction) -> Payload | None:
        self._new_shard_id = None
        transaction.prefetch([kind.key_of(self.execution_id) for kind in (Execution, Payload)])
        execution = Execution.load(transaction, self.execution_id)
        if not execution:  # Its record has expired.
            transaction.refund(self._settings.unfinished_quota, self.execution_id)
            transaction.clear_due_time(self.queue, self.execution_id)
            return None
        if execution.is_finished or execution.queue != self.queue or execution.shards:
            transaction.clear_due_time(self.queue, self.execution_id)
            return None
        payload = Payload.load(transaction, self.execution_id)
        if self.queue == BULK:  # An execution in the quick queue has no checkpoint yet.
            stored = Checkpoint.load(transaction, self.execution_id)
            if stored and stored.solver == solver_version():
                self.checkpoint = stored
        now = time.time()
        if execution.lease_ends > now:
            # The lease is our own if this edit took effect before, and the store's reply was lost.
            return payload if execution.lease_holder == self._holder else None
        if 0 < execution.attempts < MOST_ATTEMPTS and not after_crash:
            raise CrashedBeforeError
        if execution.attempts >= MOST_ATTEMPTS:
            self._end(transaction, execution, CRASHED)
        elif not payload or now > execution.expires:
            self._end(transaction, execution, EXPIRED)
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
        if survey_shards.needs_sharding(payload):
            # The survey leaves the queue, and its shards run in its place.
            transaction.clear_due_time(execution.queue, execution.id)
            self._new_shard_id = survey_shards.queue_next(transaction, execution, self._ttl)
            return None
        if execution.survey_id:
            survey = survey_shards.unfinished_survey(transaction, execution)
            if not survey:
                execution.finish(transaction, "cancelled", self._settings)
                return None
            if was_waiting:
                survey.waiting_shards = max(survey.waiting_shards - 1, 0)
                if not survey.waiting_shards:
                    self._new_shard_id = survey_shards.queue_next(transaction, survey, self._ttl)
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

        def edit(transaction: Transaction, execution: Execution) -> None:
            transaction.clear_due_time(execution.queue, execution.id)
            execution.status, execution.queue = "queued", queue
            execution.lease_holder, execution.lease_ends = None, 0
            execution.attempts -= 1
            execution.progress = progress
            transaction.set_due_time(queue, execution.id, time.time())
            self._save_checkpoint(transaction, execution)
            if survey := survey_shards.unfinished_survey(transaction, execution):
                survey.waiting_shards += 1
                survey.save(transaction, self._ttl)

        # An execution that stays in its queue keeps its message, which the store requeues.
        if self._change_if_held(edit) and queue != self.queue:
            self._store.send_message(queue, self.execution_id)

    def _save_checkpoint(self, transaction: Transaction, execution: Execution) -> None:
        """Checkpoints may fill only half of the quota, so that new jobs still find room."""
        quota = self._settings.unfinished_quota
        stored = self.checkpoint.model_dump_json().encode()
        growth = len(stored) - execution.checkpoint_bytes
        room = transaction.room_left(quota) - self._store.capacity(quota) // 2
        if growth > max(room, RECORD_BYTES):
            execution.never_yields = True
            return
        transaction.write(Checkpoint.key_of(execution.id), stored, self._ttl)
        execution.checkpoint_bytes = len(stored)
        execution.charge_as_unfinished(transaction, self._settings)

    def finish(self, outcome: StoredResult | Problem, progress: Progress) -> None:
        def edit(transaction: Transaction, execution: Execution) -> None:
            execution.progress = progress
            self._end(transaction, execution, outcome)

        self._change_if_held(edit)

    def fail(self, problem: Problem) -> None:
        """Fails the execution, with or without the lease, after a fault that would only recur."""

        def edit(transaction: Transaction) -> None:
            transaction.clear_due_time(self.queue, self.execution_id)
            execution = Execution.load(transaction, self.execution_id)
            if execution and not execution.is_finished:
                self._end(transaction, execution, problem)
                execution.save(transaction, self._ttl)

        self._store.change(edit)

    def _end(
        self, transaction: Transaction, execution: Execution, outcome: StoredResult | Problem
    ) -> None:
        if isinstance(outcome, Problem):
            execution.error = outcome
            execution.finish(transaction, "failed", self._settings)
        elif execution.survey_id:  # A shard's result is stored only as a part of its survey's.
            execution.finish(transaction, "done", self._settings)
        else:
            packed = outcome.pack(execution.result_key)
            transaction.write(execution.result_key, packed, self._ttl)
            execution.finish(transaction, "done", self._settings, len(packed))
        transaction.add_to_count(f"jobs:{execution.status}", COUNT_TTL)
        survey_shards.add_to_survey(transaction, execution, outcome, self._settings)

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

        return self._store.change(edit_if_held)
