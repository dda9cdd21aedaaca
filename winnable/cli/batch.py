"""`--batch` reads JSON Lines of requests, and writes JSON Lines of results in the same order."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from winnable.cli.files import STANDARD_INPUT, open_input
from winnable.cli.progress import progress_bar
from winnable.cli.status import Status
from winnable.layouts.errors import InputError
from winnable.solvers.process_pool import map_in_order
from winnable.solvers.verbs.base.verb import Verb
from winnable.worker.batch.answer import LineAnswerer, Outcome
from winnable.worker.batch.line_reader import LineReader

#: The worst outcome comes first. The batch's exit status is that of the worst among its lines.
STATUSES = {
    Outcome.FAILED: Status.FAILED,
    Outcome.BAD_INPUT: Status.BAD_INPUT,
    Outcome.UNKNOWN: Status.UNKNOWN,
    Outcome.ANSWERED: Status.ANSWERED,
}


def run_batch(verb: Verb[Any, Any], name: str, defaults: dict[str, Any], jobs: int) -> Status:
    # Checking the flags first makes a bad one a single error, and not one for each line.
    verb.read({"game": "", **defaults})
    answerer = LineAnswerer(verb.name, defaults)
    outcomes = set()
    with (
        open_input(name) as file,
        progress_bar("Working", lambda: _lines_in(name), is_streaming=True) as advance,
        closing(
            map_in_order(
                answerer.answer, LineReader(file), jobs, on_crash=answerer.answer_after_crash
            )
        ) as answers,
    ):
        for outcome, line in answers:
            outcomes.add(outcome)
            sys.stdout.buffer.write(line + b"\n")
            sys.stdout.buffer.flush()
            advance()
    if not outcomes:
        raise InputError("The batch is empty: it needs one JSON request on each line.")
    return next(status for outcome, status in STATUSES.items() if outcome in outcomes)


def _lines_in(name: str) -> int | None:
    """None for a pipe, whose lines would be gone once they had been counted."""
    if name == STANDARD_INPUT or not Path(name).is_file():
        return None
    with open_input(name) as file:
        return sum(1 for _ in LineReader(file))
