"""A command for each verb of the table."""

from typing import Any, TextIO

import click

from winnable.cli.flags import request_flags, request_from_flags
from winnable.cli.progress import progress_line
from winnable.cli.show import show
from winnable.cli.status import Status
from winnable.layouts.errors import InputError
from winnable.solvers.verbs.verb import Verb

MOST_JOBS = 256


def verb_command(verb: Verb[Any, Any]) -> click.Command:
    def run(
        game_id: str | None,
        as_json: bool,
        batch: str | None,
        jobs: int,
        source: str | None = None,
        dot: TextIO | None = None,
        **flags: Any,
    ) -> Status:
        data = request_from_flags(flags | {"game": game_id or flags["game"]}, source)
        if batch is not None:
            from winnable.cli.batch import run_batch  # its progress bar is slow to import

            return run_batch(verb, batch, data, jobs)
        if "game" not in data:
            raise InputError(f"Name a game, as in: winnable {verb.name} klondike 42")
        request = verb.read(data)
        with progress_line() as watcher:
            result = verb.run(request, watcher)
        if dot:
            dot.write(result.to_dot())
        click.echo(result.model_dump_json() if as_json else show(result, request))
        return Status.UNKNOWN if result.is_unknown else Status.ANSWERED

    parameters: list[click.Parameter] = [
        click.Argument(["game_id"], metavar="GAME", required=False),
        click.Argument(["source"], metavar="[NUMBER | FILE | -]", required=False),
        *request_flags(verb.request),
        click.Option(["--json", "as_json"], is_flag=True, help="Print the result as JSON."),
        click.Option(
            ["--batch"],
            metavar="FILE|-",
            help="Answer one JSON request a line. The other flags are their defaults.",
        ),
        click.Option(
            ["--jobs", "-j"],
            type=click.IntRange(1, MOST_JOBS),
            default=1,
            help="Processes that share a batch.",
        ),
    ]
    if hasattr(verb.result, "to_dot"):
        text = "Write the graph of what blocks what, for Graphviz."
        parameters.append(click.Option(["--dot"], type=click.File("w", "utf-8"), help=text))
    return click.Command(verb.name, callback=run, params=parameters, help=verb.summary)
