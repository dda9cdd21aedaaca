"""Does what a task asks: one request, or a batch of them."""

from typing import Any

from winnable.layouts.errors import InputError
from winnable.solvers.budget import Watcher
from winnable.solvers.verbs import VERBS
from winnable.solvers.verbs.models import Standing
from winnable.solvers.verbs.verb import Verb
from winnable.worker.batch import error_line
from winnable.worker.cache import Cache, Question
from winnable.worker.records import Task
from winnable.worker.stored_result import StoredResult

BATCH = "batch"


class StoppedError(Exception):
    """The watcher ended the task, so whatever it had found is not its answer."""


def perform(task: Task, cache: Cache, watcher: Watcher) -> StoredResult:
    if task.verb == BATCH:
        return _batch(VERBS[task.request["verb"]], task.request["requests"], cache, watcher)
    verb = VERBS[task.verb]
    return _answer(verb, verb.read(task.request), cache, watcher)


def _answer(verb: Verb[Any, Any], request: Any, cache: Cache, watcher: Watcher) -> StoredResult:
    question = Question.of(verb, request) if verb.searches else None
    if question and (found := cache.get(question)):
        return found
    stopped = False

    def watch(progress: dict[str, int]) -> bool:
        nonlocal stopped
        stopped = stopped or watcher(progress)
        return stopped

    result = verb.run(request, watch)
    if stopped:
        raise StoppedError
    stored = StoredResult.of(result, request)
    if question:
        cache.put(question, stored)
    return stored


def _batch(
    verb: Verb[Any, Any], requests: list[Any], cache: Cache, watcher: Watcher
) -> StoredResult:
    """Each answer is cached by itself, so a batch that is run again soon gets back to its place."""
    results: list[bytes] = []

    def watch(_progress: dict[str, int]) -> bool:
        return watcher({"done": len(results), "total": len(requests)})

    for data in requests:
        if watch({}):
            raise StoppedError
        try:
            request = verb.read(data)
            results.append(_answer(verb, request, cache, watch).render(request.echo()))
        except InputError as error:
            results.append(error_line(data, "Bad input", str(error)))
    watch({})
    return StoredResult(b'{"results":[%s]}' % b",".join(results), Standing.VOID)
