"""Does what a task asks: one request, or a batch of them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from winnable.layouts.errors import InputError
from winnable.solvers.budget import Watcher
from winnable.solvers.verbs import VERBS
from winnable.solvers.verbs.models import Standing
from winnable.solvers.verbs.verb import Verb
from winnable.worker.batch import error_line
from winnable.worker.cache import Question
from winnable.worker.desks.plain import Desk, StoppedError, run_to_end
from winnable.worker.records import Task
from winnable.worker.store import StoreError
from winnable.worker.stored_result import StoredResult

BATCH = "batch"


def perform(task: Task, desks: Mapping[str, Desk], watcher: Watcher) -> StoredResult:
    if task.verb == BATCH:
        verb = VERBS[task.request["verb"]]
        return _batch(verb, task.request["requests"], desks[verb.name], watcher)
    verb = VERBS[task.verb]
    return _answer(verb, verb.read(task.request), desks[verb.name], watcher)


def _answer(verb: Verb[Any, Any], request: Any, desk: Desk, watcher: Watcher) -> StoredResult:
    if not verb.searches:
        return run_to_end(verb, request, watcher)
    question = Question.of(verb, request)
    with suppress(StoreError):  # the work goes on through an outage
        if found := desk.ready(question):
            return found
    return desk.work(question, watcher)


def _batch(verb: Verb[Any, Any], requests: list[Any], desk: Desk, watcher: Watcher) -> StoredResult:
    """Each answer is cached by itself, so a batch that is run again soon gets back to its place."""
    results: list[bytes] = []

    def watch(_progress: dict[str, int]) -> bool:
        return watcher({"done": len(results), "total": len(requests)})

    for data in requests:
        if watch({}):
            raise StoppedError
        try:
            request = verb.read(data)
            results.append(_answer(verb, request, desk, watch).render(request.echo()))
        except InputError as error:
            results.append(error_line(data, "Bad input", str(error)))
    watch({})
    return StoredResult(b'{"results":[%s]}' % b",".join(results), Standing.VOID)
