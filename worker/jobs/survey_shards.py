"""Splits a large survey into shards, so that all workers share it and a crash loses only one.

Each shard is an execution of its own, and the survey's own execution takes up no worker meanwhile.
When the last waiting shard begins to run, it queues the next. So there is always a shard for an
idle worker to take, but never many for other jobs to wait behind. A shard that ends adds its counts
to the survey's result, and the last one finishes the survey.
"""

import time

from pydantic_core import from_json

from winnable.solvers.verbs.survey import SURVEY, SurveyResult
from winnable.worker.cache.entry import StoredResult
from winnable.worker.jobs.client import RESULT_LOST
from winnable.worker.jobs.records import Execution, Payload, Problem, Reader
from winnable.worker.settings import BULK, Settings
from winnable.worker.storage.base import Transaction

DEALS_PER_SHARD = 100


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
    shard_id = f"{survey.id}-{survey.shards}"
    start = str(request.part(deals).start)
    shard_request = payload.request | {"start": start, "count": len(deals)}
    Payload(id=shard_id, verb=payload.verb, request=shard_request).save(transaction, ttl)
    shard = Execution(
        id=shard_id, dedup_key=shard_id, queue=BULK, expires=survey.expires, survey_id=survey.id
    )
    shard.save(transaction, ttl)
    transaction.set_due_time(BULK, shard_id, time.time())
    return shard_id


def add_to_survey(
    transaction: Transaction, shard: Execution, outcome: StoredResult | Problem, settings: Settings
) -> None:
    """If the execution is a shard, adds its outcome to its survey. A failure fails the survey."""
    if not (survey := unfinished_survey(transaction, shard)):
        return
    if isinstance(outcome, Problem):
        survey.error = outcome
        survey.finish(transaction, "failed", settings)
    else:
        _add_counts(transaction, survey, _as_survey_result(outcome), settings)
    survey.save(transaction, settings.finished_quota.ttl)


def _add_counts(
    transaction: Transaction, survey: Execution, of_shard: SurveyResult, settings: Settings
) -> None:
    key, total = survey.result_key, of_shard
    if so_far := StoredResult.unpack(key, transaction.read(key)):
        total = _as_survey_result(so_far).joined(of_shard)
    body = total.model_dump_json(exclude={"id", "assumed", "stats"}).encode()
    packed = StoredResult(body, total.standing, total.stats.to_json()).pack(key)
    transaction.write(key, packed, settings.finished_quota.ttl)

    done = survey.progress["done"] + of_shard.count
    survey.progress["done"] = done
    survey.progress |= total.model_dump(include={"solvable", "unsolvable", "unknown"})
    if done != survey.progress["total"]:
        return
    if total.count == done:
        survey.finish(transaction, "done", settings, len(packed))
    else:  # The stored sum of the earlier shards was damaged, so their counts are missing.
        survey.error = RESULT_LOST
        survey.finish(transaction, "failed", settings, len(packed))


def _as_survey_result(stored: StoredResult) -> SurveyResult:
    return SurveyResult.model_validate(from_json(stored.render({"id": None})))
