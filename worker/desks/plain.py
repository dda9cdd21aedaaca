"""The usual way to a result: the cache, or else the verb itself."""

from typing import Any

from winnable.solvers.budget import OutOfBudgetError, Progress, Watcher
from winnable.solvers.verbs.verb import Verb
from winnable.worker.cache import Cache, Question
from winnable.worker.stored_result import StoredResult


class StoppedError(Exception):
    """The watcher ended the task, so whatever it had found is not its answer."""


class Desk:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def ready(self, question: Question) -> StoredResult | None:
        """A result that needs no search. A web process may ask for it."""
        return self._cache.get(question)

    def work(self, question: Question, watcher: Watcher) -> StoredResult:
        stored = run_to_end(question.verb, question.request, watcher)
        self._cache.put(question, stored)
        return stored


def run_to_end(verb: Verb[Any, Any], request: Any, watcher: Watcher) -> StoredResult:
    stopped = False

    def watch(progress: Progress) -> bool:
        nonlocal stopped
        stopped = stopped or watcher(progress)
        return stopped

    try:
        result = verb.run(request, watch)
    except OutOfBudgetError:
        if not stopped:
            raise
    if stopped:
        raise StoppedError
    return StoredResult.of(result, request)
