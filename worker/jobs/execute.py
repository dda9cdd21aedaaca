"""Answers a payload, which is one request or a batch of them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from winnable.layouts.errors import InputError
from winnable.solvers.budget import MEGABYTE, OutOfBudgetError
from winnable.solvers.verbs import VERBS
from winnable.solvers.verbs.base.results import Standing
from winnable.solvers.verbs.base.verb import Verb
from winnable.worker.batch.answer import error_json
from winnable.worker.cache.cache import KeyedRequest
from winnable.worker.cache.entry import StoredResult
from winnable.worker.handlers.cached import Handler, run_verb
from winnable.worker.jobs.records import Payload, Problem
from winnable.worker.jobs.time_slices import TimeSlice
from winnable.worker.storage.base import StoreError

BATCH = "batch"


def execute(
    payload: Payload, handlers: Mapping[str, Handler], time_slice: TimeSlice, most_bytes: int
) -> StoredResult:
    """Raises `StoppedError` if the time slice ends first. `most_bytes` limits a batch's results."""
    if payload.verb == BATCH:
        verb = VERBS[payload.request["verb"]]
        return _answer_batch(verb, payload.request, handlers[verb.name], time_slice, most_bytes)
    verb = VERBS[payload.verb]
    return _answer(verb, verb.read(payload.request), handlers[verb.name], time_slice)


def refusal_for(error: InputError | OutOfBudgetError) -> Problem:
    if isinstance(error, InputError):
        return Problem(title="Bad input", status=422, detail=str(error))
    detail = f"No answer: {error}. This service's max-timeout and max-memory limit every search."
    return Problem(title="Over a limit", status=422, detail=detail)


def _answer(
    verb: Verb[Any, Any], request: Any, handler: Handler, time_slice: TimeSlice
) -> StoredResult:
    if not verb.searches:
        return run_verb(verb, request, time_slice)
    keyed = KeyedRequest.of(verb, request)
    # A request is looked up only in its first time slice. For many days, a later lookup would read
    # all that have been found since.
    if not time_slice.checkpoint.is_within_request:
        with suppress(StoreError):  # If the store is down, the result can still be computed.
            if found := handler.lookup(keyed):
                return found
    return handler.compute(keyed, time_slice)


def _answer_batch(
    verb: Verb[Any, Any],
    batch: dict[str, Any],
    handler: Handler,
    time_slice: TimeSlice,
    most_bytes: int,
) -> StoredResult:
    # The refusals are those of the requests that are over a limit, by their places in the batch.
    requests, refusals = batch["requests"], batch.get("refusals", {})
    results = time_slice.checkpoint.results
    size = sum(map(len, results))
    time_slice.batch_progress = {"done": len(results), "total": len(requests)}
    for data in requests[len(results) :]:
        time_slice.begin_step()
        if refusal := refusals.get(str(len(results))):
            results.append(error_json(data, refusal["title"], refusal["detail"]))
        else:
            results.append(_result_or_error(verb, data, handler, time_slice))
        time_slice.checkpoint.end_request()
        time_slice.batch_progress = {"done": len(results), "total": len(requests)}
        size += len(results[-1])
        if size > most_bytes:
            raise InputError(
                "The batch's results are over this service's job-megabytes of "
                f"{most_bytes / MEGABYTE:,.4g}: send fewer requests at a time."
            )
    return StoredResult(b'{"results":[%s]}' % b",".join(results), Standing.VOID)


def _result_or_error(
    verb: Verb[Any, Any], data: Any, handler: Handler, time_slice: TimeSlice
) -> bytes:
    """The JSON for one request of a batch. A bad request does not fail the others."""
    try:
        request = verb.read(data)
        return _answer(verb, request, handler, time_slice).render(request.echo())
    except (InputError, OutOfBudgetError) as error:
        problem = refusal_for(error)
        return error_json(data, problem.title, problem.detail)
