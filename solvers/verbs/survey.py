"""`survey`: what share of a game's deals can be won?"""

from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path

from winnable.solvers.budget import OutOfBudgetError, Watcher, reporting
from winnable.solvers.survey.run import Row, solve_deals
from winnable.solvers.verbs.base.verb import Verb
from winnable.solvers.verbs.survey_request import SurveyRequest
from winnable.solvers.verbs.survey_result import SurveyResult, summed_up

__all__ = ["SURVEY", "SurveyRequest", "SurveyResult", "summed_up", "survey_deals", "survey_rows"]


def survey_rows(
    request: SurveyRequest, watcher: Watcher | None, jobs: int, journal_path: Path | None
) -> Generator[Row, None, None]:
    """A row for each deal in order, starting with those that the journal has."""
    from winnable.solvers.survey.journal import open_journal  # slow to import

    numbers, done = request.numbers, 0
    watcher = reporting(watcher, lambda: {"done": done, "total": len(numbers)})
    with open_journal(journal_path, request.signature()) as journal:
        known: Iterator[Row] = iter(())
        if journal:
            for row in journal.rows(numbers):
                done += 1
                yield row
            known = journal.earlier_wins()
        question, budget = request.question(), request.budget(None)
        new_rows = solve_deals(
            question, numbers[done:], request.starts(), known, budget, jobs, watcher
        )
        with closing(new_rows), suppress(OutOfBudgetError):  # a cancelled survey just ends early
            for row in new_rows:
                done += 1
                if journal:
                    journal.add(row)
                yield row
        if watcher:
            watcher({})  # reports the final count


def survey_deals(
    request: SurveyRequest, watcher: Watcher | None, jobs: int = 1, journal: Path | None = None
) -> SurveyResult:
    with closing(survey_rows(request, watcher, jobs, journal)) as rows:
        return summed_up(request, rows)


SURVEY = Verb(
    "survey",
    "Measure the share of deals that can be won, or compare it under two sets of rules.",
    SurveyRequest,
    SurveyResult,
    survey_deals,
    example={"game": "klondike", "rules": {"draw": 1}, "count": 20},
)
