"""The handler of `survey`. It can yield between two deals, and resumes from its totals so far."""

from collections.abc import Iterator
from contextlib import closing, suppress

from winnable.solvers.budget import Progress
from winnable.solvers.survey.run import Row
from winnable.solvers.verbs.survey import SurveyRequest, summed_up, survey_rows
from winnable.worker.cache.cache import KeyedRequest
from winnable.worker.cache.entry import StoredResult
from winnable.worker.handlers.cached import Handler
from winnable.worker.jobs.time_slices import StoppedError, TimeSlice


class SurveyHandler(Handler):
    def _run(self, keyed: KeyedRequest, time_slice: TimeSlice) -> StoredResult:
        request: SurveyRequest = keyed.request
        before = time_slice.checkpoint.survey
        done = before.count if before else 0
        numbers = request.numbers
        rest = request.part(numbers[done:])

        def watch(progress: Progress) -> bool:
            return time_slice.watch({"done": done + progress["done"], "total": len(numbers)})

        def rows_of_this_slice() -> Iterator[Row]:
            with closing(survey_rows(rest, watch, 1, None)) as rows, suppress(StoppedError):
                for row in rows:
                    yield row
                    if row.deal != numbers[-1]:
                        time_slice.begin_step()

        # The end of a time slice looks like a cancel. That `reason` is dropped, since the survey
        # goes on in its next time slice.
        result = summed_up(rest, rows_of_this_slice()).model_copy(update={"reason": None})
        if before:
            result = before.joined(result)
        if result.count < len(numbers):
            time_slice.checkpoint.survey = result
            raise StoppedError
        return StoredResult.of(result, request)
