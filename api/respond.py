"""Answers a request from the cache or through a job, waiting as long as the caller prefers."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from flask import Response, after_this_request, g, request
from pydantic_core import to_json

from winnable.api.context import service
from winnable.api.errors import RefusalError, problem_response
from winnable.api.limits import within_limits
from winnable.api.response_cache import REPEATABLE_ROUTE
from winnable.solvers.verbs.base.common import AnyRequest
from winnable.solvers.verbs.base.results import Standing
from winnable.solvers.verbs.base.verb import Verb
from winnable.worker.cache.cache import KeyedRequest
from winnable.worker.cache.entry import StoredResult, digest, merge_json_objects
from winnable.worker.jobs.client import JobState, QueueFullError
from winnable.worker.jobs.records import Problem
from winnable.worker.storage import base
from winnable.worker.storage.base import StoreError

#: How many seconds a request waits for its result by default, and at most.
DEFAULT_WAIT, LONGEST_WAIT = 2, 30
#: The wait when too many other requests are waiting. It is still enough for an easy deal.
CROWDED_WAIT = 0.1
PREFERRED_WAIT = re.compile(r'\bwait\s*=\s*"?([0-9]{1,9}(?:\.[0-9]+)?)', re.IGNORECASE)
GONE = Problem(title="Job lost", status=503, detail="The job is no longer in the store.")


class Answered(NamedTuple):
    """A request whose result came in time, so that the caller need not hear of a job."""

    result: StoredResult
    echo: dict[str, Any]

    def response(self) -> Response:
        return json_response(self.result.render(self.echo))


def json_response(body: bytes, status: int = 200) -> Response:
    return Response(body, status, content_type="application/json")


def as_response(outcome: Answered | Response) -> Response:
    return outcome.response() if isinstance(outcome, Answered) else outcome


def answer(verb: Verb[Any, Any], data: object) -> Answered | Response:
    """The result, or else a response with a problem or with a job that is still running."""
    data = within_limits(verb, data)
    asked = verb.read(data)
    if not verb.searches:
        return Answered(StoredResult.of(verb.run(asked, None), asked), asked.echo())
    assert isinstance(data, dict)
    g.heeds_prefer = True
    keyed = KeyedRequest.of(verb, asked)
    found = service().handlers[verb.name].lookup(keyed)
    service().metrics.lookups.labels("hit" if found else "miss").inc()
    if found:
        if _is_repeatable(asked, found):
            request.environ[REPEATABLE_ROUTE] = str(request.url_rule)
        return Answered(found, asked.echo())
    # Requests share an execution only if their budgets are equal too.
    dedup_key = digest(to_json([keyed.key, asked.effort()]))
    # The worker gets the seed or date that was chosen here, and not this caller's own fields.
    for_worker = data | asked.chosen_defaults() | {"id": None, "meta": None}
    return through_job(verb.name, for_worker, dedup_key, asked.echo())


def _is_repeatable(asked: AnyRequest, found: StoredResult) -> bool:
    """Whether the same request may well come again, and must then get the same response."""
    is_final = found.standing in (Standing.WIN, Standing.SETTLED)
    # A caller's id is seldom used twice, and a default from chance or the clock may change.
    return is_final and asked.id is None and not asked.chosen_defaults()


def through_job(
    verb: str, data: dict[str, Any], dedup_key: str, echo: dict[str, Any]
) -> Answered | Response:
    """Submits a job, and waits for it as long as the caller prefers."""
    jobs, settings = service().jobs, service().settings
    try:
        state = jobs.submit(verb, data, dedup_key, echo, settings.max_queue, settings.max_timeout)
    except QueueFullError as full:
        detail = f"This service's {full} is reached."
        raise RefusalError(503, "Queue full", detail, Retry_After=5) from None
    g.execution_id = state.job.execution_id
    state = wait_for(state, preferred_wait(DEFAULT_WAIT))
    if state.is_finished:
        _after_response(partial(jobs.forget, state.job))
    if state.result:
        return Answered(state.result, echo)
    if state.error:
        return problem_response(state.error)
    response = job_response(state, 202)
    response.location = f"{request.script_root}/v1/jobs/{state.job.id}"
    return response


def _after_response(action: Callable[[], None]) -> None:
    """Puts the action off until the response has been sent."""

    @after_this_request
    def register(response: Response) -> Response:
        response.call_on_close(action)
        return response


def preferred_wait(default: float) -> float:
    """The seconds that the header `Prefer` asks to wait, as RFC 7240 defines it."""
    g.heeds_prefer = True
    prefer = request.headers.get("Prefer", "")
    if match := PREFERRED_WAIT.search(prefer):
        return min(float(match[1]), LONGEST_WAIT)
    return 0 if "respond-async" in prefer.lower() else default


def wait_for(state: JobState, seconds: float) -> JobState:
    """The job's state once it is finished, or after so many seconds."""
    job, jobs, long_polls = state.job, service().jobs, service().long_polls
    has_slot = long_polls.acquire(blocking=False)
    started = time.monotonic()
    deadline = started + (seconds if has_slot else min(seconds, CROWDED_WAIT))
    try:
        with service().store.subscribe(job.execution_id) as subscription:
            while not state.is_finished and (now := time.monotonic()) < deadline:
                if service().is_stopping():  # The web server will not wait for a long poll.
                    deadline = min(deadline, max(started + DEFAULT_WAIT, now))
                subscription.wait(min(deadline - now, base.FALLBACK_SECONDS))
                with suppress(StoreError):  # The job has been accepted, so this is no refusal.
                    state = jobs.refresh(job) or JobState(job, "failed", {}, error=GONE)
    finally:
        if has_slot:
            long_polls.release()
    return state


def job_response(state: JobState, status: int = 200) -> Response:
    fields: dict[str, Any] = {
        "id": state.job.id,
        "status": state.status,
        "progress": state.progress,
    }
    if state.error:
        fields["error"] = state.error
    result = state.result.render(state.job.echo) if state.result else b"null"
    response = json_response(merge_json_objects(to_json(fields), b'{"result":%s}' % result), status)
    response.cache_control.no_store = True
    if not state.is_finished:
        response.headers["Retry-After"] = "1"
    return response
