"""The handlers of `solve` and `hint`, which share the winning lines that were costly to find."""

import time
from dataclasses import replace

from pydantic_core import from_json

from winnable.solvers.advice.known_lines import REMEMBERED, is_costly, using_memory
from winnable.solvers.decide import wins
from winnable.solvers.verbs.base.fields import read_line
from winnable.solvers.verbs.base.results import Standing
from winnable.worker.cache.cache import Cache, KeyedRequest
from winnable.worker.cache.entry import StoredResult
from winnable.worker.cache.lines import StoredLines
from winnable.worker.handlers.cached import Handler
from winnable.worker.jobs.time_slices import TimeSlice


class _LineHandler(Handler):
    """Makes its verb keep known lines in the store, so that all workers share them."""

    def __init__(self, cache: Cache, lines: StoredLines) -> None:
        super().__init__(cache)
        self._lines = lines

    def _run(self, keyed: KeyedRequest, time_slice: TimeSlice) -> StoredResult:
        with using_memory(self._lines):
            return super()._run(keyed, time_slice)


class SolveHandler(_LineHandler):
    def lookup(self, keyed: KeyedRequest) -> StoredResult | None:
        """Also stores a costly win's line again, if the cache has evicted the line's entries."""
        started = time.perf_counter()
        found = self._cache.as_stored(keyed)
        if found is None:
            return None
        if found.stats and is_costly(found.stats["nodes"], found.stats["seconds"]):
            self._restore_line(keyed, found)
        return found.from_cache(time.perf_counter() - started)

    def _restore_line(self, keyed: KeyedRequest, found: StoredResult) -> None:
        situation = keyed.request.situation()
        game, position = situation.game, situation.now
        line = read_line(from_json(found.body).get("moves", []))
        if line and not self._lines.find(game, position) and wins(game, position, line):
            self._lines.remember(game, position, line)


class HintHandler(_LineHandler):
    def lookup(self, keyed: KeyedRequest) -> StoredResult | None:
        """A cached hint is served only while it agrees with the known lines.

        A hint from before a line was found may be `unknown`, or may undo the move that the line
        has just made. A hint that follows a line which has since been evicted may be undone by
        the next hint, which comes from a new search.
        """
        found = super().lookup(keyed)
        if found is None or keyed.request.max_nodes or keyed.request.limit:
            return found
        hint = from_json(found.body)
        if hint["fair"] or hint["verdict"] == "unsolvable":
            return found
        situation = keyed.request.situation()
        if line := self._lines.recall(situation.game, situation.now):
            agrees = hint["move"] == line[0].to_json() and hint["verdict"] == "solvable"
        else:
            agrees = (found.stats or {}).get("method") != REMEMBERED
        # A line may be found at any time, so the hint must stay out of the response cache.
        return replace(found, standing=Standing.PROVISIONAL) if agrees else None
