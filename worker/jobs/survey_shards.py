"""Splits a large survey into shards, so that all workers share it and a crash loses only one.

Each shard is an execution of its own, and the survey's own execution takes up no worker meanwhile.
When the last waiting shard begins to run, it queues the next. So there is always a shard for an
idle worker to take, but never many for other jobs to wait behind.

A shard that ends adds its counts to the survey's result, and the last one finishes the survey. With
rows, that result would grow, and so would the cost of adding to it. So each shard's result is then
stored by itself, and the last shard queues the survey's own execution again, to join them.
"""

import time
from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from pydantic_core import from_json, to_json

from winnable.layouts.deals.numbers import DealNumber, read_deal_number
from winnable.solvers.answer import Verdict
from winnable.solvers.verbs.survey import SURVEY, SurveyResult
from winnable.worker.cache.entry import StoredResult, merge_json_objects
from winnable.worker.jobs.client import RESULT_LOST
from winnable.worker.jobs.records import Execution, Payload, Problem, Reader
from winnable.worker.jobs.time_slices import StoppedError, TimeSlice
from winnable.worker.settings import BULK, Settings
from winnable.worker.storage.base import Store, StoreError, Transaction

DEALS_PER_SHARD = 100
NO_ROOM_FOR_ROWS = Problem(
    title="Over a limit",
    status=422,
    detail="The survey's 'rows' do not fit into what is free of this service's job-megabytes: "
    "ask for fewer deals at a time, or leave out 'rows'.",
)


def needs_sharding(payload: Payload) -> bool:
    """A survey of a list of deals is not split, since each shard would read the whole list."""
    is_of_range = payload.verb == SURVEY.name and payload.request.get("deals") is None
    return is_of_range and SURVEY.read(payload.request).count > DEALS_PER_SHARD


def unfinished_survey(source: Reader, shard: Execution) -> Execution | None:
    """The shard's survey, or None if that has finished or the execution is not a shard."""
    if not shard.survey_id:
        return None
    survey = Execution.load(source, shard.survey_id)
    if not survey or survey.is_finished:
        return None
    return survey


def root_id(execution_id: str) -> str:
    """For a shard, its survey's id. For any other execution, its own."""
    return execution_id.partition("-")[0]


def queue_next(transaction: Transaction, survey: Execution, ttl: float) -> str | None:
    """Adds a shard and returns its id, unless no deals are left.

    The caller must save the survey, and send the shard's message after the commit.
    """
    if not (payload := Payload.load(transaction, survey.id)):
        return None
    request = SURVEY.read(payload.request)
    if not survey.progress:
        survey.progress = {"done": 0, "total": request.count}
    first = survey.shards * DEALS_PER_SHARD
    deals = request.numbers[first : first + DEALS_PER_SHARD]
    if not deals:
        return None
    survey.shards += 1
    survey.waiting_shards += 1
    shard_id = survey.shard_id(survey.shards)
    start = str(request.part(deals).start)
    shard_request = payload.request | {"start": start, "count": len(deals)}
    Payload(id=shard_id, verb=payload.verb, request=shard_request).save(transaction, ttl)
    shard = Execution(
        id=shard_id, dedup_key=shard_id, queue=BULK, expires=survey.expires, survey_id=survey.id
    )
    shard.save(transaction, ttl)
    transaction.set_due_time(BULK, shard_id, time.time())
    return shard_id


def fail_survey(
    transaction: Transaction, shard: Execution, problem: Problem, settings: Settings
) -> None:
    """If the execution is a shard, its failure is its survey's too."""
    if survey := unfinished_survey(transaction, shard):
        survey.fail(transaction, problem, settings)
        survey.save(transaction, settings.finished_quota.ttl)


def add_to_survey(
    transaction: Transaction, shard: Execution, stored: StoredResult, settings: Settings
) -> str | None:
    """Adds a shard's result to its survey, at a cost that does not grow with the shards done.

    Returns the survey's id if it now needs a worker. The caller must then send its message after
    the commit.
    """
    if not (survey := unfinished_survey(transaction, shard)):
        return None
    of_shard = _as_survey_result(stored)
    survey.progress["done"] += of_shard.count
    for verdict in get_args(Verdict):
        survey.progress[verdict] = survey.progress.get(verdict, 0) + getattr(of_shard, verdict)
    if of_shard.rows is None:
        _add_to_sum(transaction, survey, of_shard, settings)
    else:
        _keep_for_joining(transaction, survey, shard.result_key, stored, settings)
    survey.save(transaction, settings.finished_quota.ttl)
    return survey.id if survey.is_ready_to_join else None


def _add_to_sum(
    transaction: Transaction, survey: Execution, of_shard: SurveyResult, settings: Settings
) -> None:
    key, total = survey.result_key, of_shard
    if so_far := StoredResult.unpack(key, transaction.read(key)):
        total = _as_survey_result(so_far).joined(of_shard)
    packed = _as_stored(total).pack(key)
    transaction.write(key, packed, settings.finished_quota.ttl)
    if survey.progress["done"] != survey.progress["total"]:
        return
    if total.count == survey.progress["total"]:
        survey.finish(transaction, "done", settings, len(packed))
    else:  # The stored sum of the earlier shards was damaged, so their counts are missing.
        survey.fail(transaction, RESULT_LOST, settings)


def _keep_for_joining(
    transaction: Transaction, survey: Execution, key: str, stored: StoredResult, settings: Settings
) -> None:
    packed = stored.pack(key)
    if len(packed) > transaction.room_left(settings.unfinished_quota):
        survey.fail(transaction, NO_ROOM_FOR_ROWS, settings)
        return
    transaction.write(key, packed, settings.finished_quota.ttl)
    survey.shard_bytes += len(packed)
    survey.charge_as_unfinished(transaction, settings)
    if survey.progress["done"] == survey.progress["total"]:
        survey.is_ready_to_join, survey.queue = True, BULK
        transaction.set_due_time(BULK, survey.id, time.time())


def join_shards(store: Store, survey: Execution, time_slice: TimeSlice) -> StoredResult | Problem:
    """The result of a survey with rows. Raises `StoppedError` if the time slice ends first."""
    time_slice.batch_progress = survey.progress
    total: SurveyResult | None = None
    # Each row is kept as JSON, with its deal. To serialise them all in one call would keep the
    # thread that renews the lease from running.
    rows: list[tuple[DealNumber, bytes]] = []
    for part in _stored_parts(store, survey):
        time_slice.watch({})
        time_slice.raise_if_stopped()
        rows.extend((read_deal_number(row["deal"]), to_json(row)) for row in part.rows or [])
        counts = part.model_copy(update={"rows": None})
        total = total.joined(counts) if total else counts
    if not total or total.count != survey.progress["total"]:
        return RESULT_LOST
    rows_json = b'{"rows":[%s]}' % b",".join(row for _, row in sorted(rows))
    without_rows = _as_stored(total)
    return replace(without_rows, body=merge_json_objects(without_rows.body, rows_json))


def _stored_parts(store: Store, survey: Execution) -> Iterator[SurveyResult]:
    # An earlier release kept the shards that it had done as one sum, under the survey's own key.
    for key in (survey.result_key, *survey.shard_result_keys()):
        try:
            packed = store.read(key)
        except StoreError as error:  # The survey is queued again once the store is back.
            raise StoppedError from error
        if stored := StoredResult.unpack(key, packed):
            yield _as_survey_result(stored)


def _as_survey_result(stored: StoredResult) -> SurveyResult:
    return SurveyResult.model_validate(from_json(stored.render({"id": None})))


def _as_stored(total: SurveyResult) -> StoredResult:
    body = total.model_dump_json(exclude={"id", "assumed", "stats"}).encode()
    return StoredResult(body, total.standing, total.stats.to_json())
