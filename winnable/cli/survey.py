"""`winnable survey`, which keeps a journal so that it can go on after an interruption."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path

import click

from winnable.cli.progress import progress_bar
from winnable.cli.rows import csv_writer, format_flag, write_json_line
from winnable.cli.show import show
from winnable.cli.status import Status
from winnable.solvers.process_pool import usable_cores
from winnable.solvers.survey.journal import is_kept
from winnable.solvers.survey.run import Row
from winnable.solvers.verbs.survey import SurveyRequest, summed_up, survey_rows
from winnable.solvers.verbs.survey_result import names_of_deals, public_row

EPILOG = (
    "This command uses only the cores of this machine. To spread a survey over several machines, "
    "run 'winnable serve --redis URL' on one and 'winnable worker --redis URL' on each, and POST "
    "the request to /v1/survey. The guide 'Study a variant' has a script that does so."
)
FILE_PATH = click.Path(dir_okay=False, path_type=Path)
FLAGS = [
    format_flag("With jsonl or csv, print a row for each deal, and the totals on standard error."),
    click.Option(
        ["--plot"], type=FILE_PATH, help="Draw the rate and the solve times to this image."
    ),
    click.Option(
        ["--journal"],
        type=FILE_PATH,
        help="Keep each deal's result in this file, and do not solve those in it again.  "
        "[default: a file in your cache folder, which is deleted at the end]",
    ),
]


def run(
    request: SurveyRequest,
    as_json: bool,
    jobs: int | None,
    format_: str,
    plot: Path | None,
    journal: Path | None,
) -> Status:
    name_of, count = names_of_deals(request), len(request.numbers)
    if request.rows and format_ == "text" and not as_json:
        format_ = "csv"
    prints_rows = format_ != "text"
    listeners: list[Callable[[Row], None]] = []
    if prints_rows:
        listeners.append(_printer(format_, name_of))
    if plot:
        from winnable.cli.survey_plot import SurveyPlot  # slow to import

        drawing = SurveyPlot(plot)
        listeners.append(drawing.add)
    temporary = None if journal else _temporary_journal(request)
    rows = survey_rows(request, None, jobs or usable_cores(), journal or temporary)

    def reported_rows() -> Iterator[Row]:
        with progress_bar("Surveying", lambda: count, prints_rows) as advance:
            for row in rows:
                for listener in listeners:
                    listener(row)
                advance()
                yield row

    try:
        with closing(rows):
            result = summed_up(request, reported_rows())
    except KeyboardInterrupt:
        if is_kept(journal or temporary):
            click.echo("\nwinnable: interrupted. The same command goes on from here.", err=True)
        return Status.INTERRUPTED
    click.echo(
        result.model_dump_json() if as_json else show("survey", result, request), err=prints_rows
    )
    if plot:
        drawing.save(request.find_game(), result)
    if temporary:
        temporary.unlink(missing_ok=True)
    return Status.ANSWERED


def _printer(format_: str, name_of: Callable[[int], str]) -> Callable[[Row], None]:
    write_row = None

    def print_row(row: Row) -> None:
        nonlocal write_row
        columns = public_row(row, name_of(row.deal))
        if format_ == "csv":
            write_row = write_row or csv_writer(columns.keys())
            write_row(columns.values())
        else:
            write_json_line(columns)

    return print_row


def _temporary_journal(request: SurveyRequest) -> Path | None:
    """A file in the user's cache folder, named so that the same survey finds it again."""
    import platformdirs

    name = sha256(f"{request.signature()} {len(request.numbers)}".encode()).hexdigest()[:16]
    with suppress(OSError):  # If there is no folder to write to, the survey runs without a journal.
        path = platformdirs.user_cache_path("winnable", ensure_exists=True) / f"survey-{name}.csv"
        path.touch()
        return path
    return None
