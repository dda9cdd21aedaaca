"""Makes the subcommand of each verb."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple, TextIO

import click

from winnable.cli.arguments import (
    DEAL_OR_BOARD,
    DEAL_OR_HANDS,
    ROUNDS,
    Argument,
    read_game,
    request_from_flags,
)
from winnable.cli.flags import HelpWriter, plain_help, request_flags, solitaire_help
from winnable.cli.progress import search_status
from winnable.cli.status import Status
from winnable.layouts.errors import InputError
from winnable.solvers.process_pool import MOST_JOBS
from winnable.solvers.verbs import TABLE_VERBS
from winnable.solvers.verbs.base.verb import Verb

GAME = click.Argument(["game_id"], metavar="GAME", required=False)
DOT = click.Option(
    ["--dot"],
    type=click.File("w", "utf-8"),
    help="Write the graph of which cards block which to this file, for Graphviz.",
)
COMMON_FLAGS = [
    click.Option(["--json", "as_json"], is_flag=True, help="Print the result as JSON."),
    click.Option(
        ["--batch"],
        metavar="FILE|-",
        help="Answer the JSON request on each line of a file. The other flags give the defaults.",
    ),
    click.Option(
        ["--jobs", "-j"],
        type=click.IntRange(1, MOST_JOBS),
        help="How many processes share a batch, or the deals of generate or survey.  "
        "[default: 1; for survey, one for each core]",
    ),
]


class Usage(NamedTuple):
    """All the ways in which one verb's subcommand differs from another's."""

    #: It is called with the request, `--json`, `--jobs` and the values of `own_flags`. It answers
    #: the request and prints the result.
    run: Callable[..., Status]
    argument: Argument | None = None
    #: The flags that are not keys of the request.
    own_flags: Sequence[click.Option] = ()
    help_of: HelpWriter = solitaire_help
    #: Whether a word such as -27 belongs to the argument, and is not an unknown flag.
    takes_negative_numbers: bool = False
    #: What the help says below the flags.
    epilog: str | None = None


def _usage_of(verb: Verb[Any, Any]) -> Usage:
    if verb.name in TABLE_VERBS:
        usage = Usage(partial(_answer, verb, _show_table), DEAL_OR_HANDS, help_of=plain_help)
    else:
        takes_deal = "deal" in verb.request_struct.model_fields
        usage = Usage(
            partial(_answer, verb, _show_solitaire), DEAL_OR_BOARD if takes_deal else None
        )
    match verb.name:
        case "generate" | "survey":  # These print their results as they come.
            module = import_module(f"winnable.cli.{verb.name}")
            epilog = getattr(module, "EPILOG", None)
            return usage._replace(run=module.run, own_flags=module.FLAGS, epilog=epilog)
        case "explain":
            return usage._replace(own_flags=[DOT])
        case "score":
            return usage._replace(argument=ROUNDS, takes_negative_numbers=True)
    return usage


def verb_command(verb: Verb[Any, Any]) -> click.Command:
    usage = _usage_of(verb)
    parameters = [
        GAME,
        *([usage.argument.parameter] if usage.argument else []),
        *request_flags(verb.request_struct, usage.help_of),
        *usage.own_flags,
        *COMMON_FLAGS,
    ]
    settings = {"ignore_unknown_options": usage.takes_negative_numbers}
    run = partial(_run, verb, usage)
    return click.Command(
        verb.name, settings, run, parameters, help=verb.summary, epilog=usage.epilog
    )


def _run(
    verb: Verb[Any, Any],
    usage: Usage,
    /,
    game_id: str | None,
    as_json: bool,
    batch: str | None,
    jobs: int | None,
    **flags: Any,
) -> Status:
    own_values = {str(flag.name): flags.pop(str(flag.name)) for flag in usage.own_flags}
    after_game = flags.pop(str(usage.argument.parameter.name)) if usage.argument else None
    flags["game"] = read_game(game_id, flags["game"])
    data = request_from_flags(flags)
    if usage.argument and after_game not in (None, ()):
        usage.argument.add_to(data, after_game)
    if batch is not None:
        from winnable.cli.batch import run_batch  # slow to import

        return run_batch(verb, batch, data, jobs or 1)
    if "game" not in data:
        raise InputError(f"Name a game, as in: winnable {verb.name} {verb.example['game']}")
    return usage.run(verb.read(data), as_json, jobs, **own_values)


def _answer(
    verb: Verb[Any, Any],
    show: Callable[[str, Any, Any], str],
    request: Any,
    as_json: bool,
    _jobs: int | None,
    dot: TextIO | None = None,
) -> Status:
    with search_status() as watcher:
        result = verb.run(request, watcher)
    if dot:
        dot.write(result.to_dot())
        dot.flush()  # When click closes the file, it hides errors such as a full disk.
    if as_json:
        click.echo(result.model_dump_json())
    elif board := getattr(result, "board", None):  # It is printed alone, for another program.
        click.echo(board, nl=not board.endswith("\n"))
        for note in result.assumed or []:
            click.echo(f"Note: {note}", err=True)
    else:
        click.echo(show(verb.name, result, request))
    return Status.UNKNOWN if result.is_unknown else Status.ANSWERED


def _show_solitaire(verb: str, result: Any, request: Any) -> str:
    from winnable.cli.show import show  # slow to import

    return show(verb, result, request)


def _show_table(verb: str, result: Any, request: Any) -> str:
    from winnable.cli.show_table import show_table  # slow to import

    return show_table(verb, result, request)
