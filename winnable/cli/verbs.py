"""A command for each verb of the table."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, TextIO

import click

from winnable.cli.flags import add_typed_text, request_flags, request_from_flags
from winnable.cli.progress import search_status
from winnable.cli.status import Status
from winnable.layouts.errors import InputError
from winnable.layouts.games.user_files import with_file_read
from winnable.solvers.process_pool import MOST_JOBS
from winnable.solvers.verbs import TABLE_VERBS
from winnable.solvers.verbs.base.verb import Verb

DOT = click.Option(
    ["--dot"],
    type=click.File("w", "utf-8"),
    help="Write the graph of what blocks what, for Graphviz.",
)
#: These verbs print their results as they come, so each has a module here with `FLAGS` and `run`.
STREAMING_VERBS = ("generate", "survey")


def _own_parts(name: str) -> tuple[list[click.Option], Callable[..., Status] | None]:
    """The verb's flags that are no keys of its request, and any function in place of `_answer`."""
    if name in STREAMING_VERBS:
        module = import_module(f"winnable.cli.{name}")
        return module.FLAGS, module.run
    return [DOT] if name == "explain" else [], None


def verb_command(verb: Verb[Any, Any]) -> click.Command:
    own_flags, own_run = _own_parts(verb.name)

    def run(
        game_id: str | None,
        as_json: bool,
        batch: str | None,
        jobs: int | None,
        source: str | None = None,
        words: tuple[str, ...] = (),
        **flags: Any,
    ) -> Status:
        own = {str(flag.name): flags.pop(str(flag.name)) for flag in own_flags}
        flags["game"] = with_file_read(game_id or flags["game"])
        data = request_from_flags(flags, source)
        if words:
            add_typed_text(data, words, verb.request_struct)
        if batch is not None:
            from winnable.cli.batch import run_batch  # slow to import

            return run_batch(verb, batch, data, jobs or 1)
        if "game" not in data:
            raise InputError(f"Name a game, as in: winnable {verb.name} {verb.example['game']}")
        if own_run:
            return own_run(verb.read(data), as_json, jobs, **own)
        return _answer(verb, verb.read(data), as_json, **own)

    parameters: list[click.Parameter] = [
        click.Argument(["game_id"], metavar="GAME", required=False)
    ]
    if verb.name in TABLE_VERBS:
        metavar = "[ROUNDS | FILE | -]" if verb.name == "score" else "[NUMBER | HANDS | FILE | -]"
        parameters.append(click.Argument(["words"], metavar=metavar, nargs=-1))
    elif "deal" in verb.request_struct.model_fields:
        parameters.append(click.Argument(["source"], metavar="[NUMBER | FILE | -]", required=False))
    parameters += [
        *request_flags(verb.request_struct, verb.name in TABLE_VERBS),
        *own_flags,
        click.Option(["--json", "as_json"], is_flag=True, help="Print the result as JSON."),
        click.Option(
            ["--batch"],
            metavar="FILE|-",
            help="Answer one JSON request a line. The other flags are their defaults.",
        ),
        click.Option(
            ["--jobs", "-j"],
            type=click.IntRange(1, MOST_JOBS),
            help="Processes that share a batch, or the deals of generate or survey.  "
            "[default: 1; for survey, one for each core]",
        ),
    ]
    # A score such as -27 is no flag.
    settings = {"ignore_unknown_options": verb.name == "score"}
    return click.Command(verb.name, settings, run, parameters, help=verb.summary)


def _answer(verb: Verb[Any, Any], request: Any, as_json: bool, dot: TextIO | None = None) -> Status:
    with search_status() as watcher:
        result = verb.run(request, watcher)
    if dot:
        dot.write(result.to_dot())
        dot.flush()  # when click closes the file, it hides errors such as a full disk
    if as_json:
        click.echo(result.model_dump_json())
    elif board := getattr(result, "board", None):  # printed alone, for another program to read
        click.echo(board, nl=not board.endswith("\n"))
        for note in result.assumed or []:
            click.echo(f"Note: {note}", err=True)
    elif verb.name in TABLE_VERBS:
        from winnable.cli.show_table import show_table  # slow to import

        click.echo(show_table(verb.name, result, request))
    else:
        from winnable.cli.show import show  # slow to import

        click.echo(show(verb.name, result, request))
    return Status.UNKNOWN if result.is_unknown else Status.ANSWERED
