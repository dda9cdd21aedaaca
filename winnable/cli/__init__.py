"""The `winnable` command."""

import gc
import io
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import click

from winnable.cli.status import Status
from winnable.cli.verbs import verb_command
from winnable.layouts.errors import InputError
from winnable.solvers.budget import OutOfBudgetError
from winnable.solvers.lazy_table import LazyTable
from winnable.solvers.verbs import VERBS
from winnable.solvers.verbs.base.parse import key_of_other_verbs, rule_in_wrong_place

#: The subcommands that are not verbs, each with the name of its module in this package.
OTHER_SUBCOMMANDS = {"check": "check", "games": "games", "serve": "service", "worker": "service"}
REDIS_IN_WRONG_PLACE = (
    "Only 'serve' and 'worker' take --redis. To use their workers, send the request to the "
    "service over HTTP. 'winnable survey --help' says how."
)


def _load_subcommand(name: str) -> click.Command:
    if name in VERBS:
        return verb_command(VERBS[name])
    module = import_module(f"{__name__}.{OTHER_SUBCOMMANDS[name]}")
    subcommand: click.Command = getattr(module, name)
    return subcommand


@click.group(
    commands=LazyTable([*VERBS, *OTHER_SUBCOMMANDS], _load_subcommand),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="winnable")
def command() -> None:
    """A solitaire solver that is never wrong. Try: winnable solve klondike 42

    The exit status is 0 for an answer, 2 for bad input, and 3 if the answer is unknown.
    """


def main() -> None:
    # Python sets a closed stream to None. Output for it is thrown away, so that nothing fails.
    sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115
    sys.stderr = sys.stderr or Path(os.devnull).open("w")  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # The encoding may lack the suit symbols.
    # SIGTERM becomes an exception, so that processes are stopped and files closed on the way out.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(Status.TERMINATED))
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except OSError as error:
        with suppress(OSError):
            click.echo(f"winnable: Cannot read or write: {error.strerror or error}.", err=True)
        # Python flushes both streams as it exits, which would fail again and print a traceback.
        for stream in (sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        status = Status.FAILED
    # Python would search everything for garbage as it exits, which is slow beside a short run.
    gc.freeze()
    sys.exit(status)


def _about_unknown_flag(error: click.NoSuchOption) -> str:
    """Where the flag does belong, if it is known elsewhere."""
    key = error.option_name.lstrip("-").replace("-", "_")
    if key == "redis":
        return REDIS_IN_WRONG_PLACE
    advice = rule_in_wrong_place(key)
    if not advice and error.ctx and (verb := error.ctx.info_name) in VERBS:
        advice = key_of_other_verbs(key, str(verb))
    return str(advice or error.format_message())


def run(arguments: list[str]) -> int:
    """Runs a command line, and returns its exit status."""
    try:
        return int(command.main(arguments, "winnable", standalone_mode=False) or Status.ANSWERED)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except click.NoSuchOption as error:
        click.echo(f"winnable: {_about_unknown_flag(error)}", err=True)
    except click.ClickException as error:
        click.echo(f"winnable: {error.format_message()}", err=True)
    except InputError as error:
        click.echo(f"winnable: {error}", err=True)
    except OutOfBudgetError as error:
        from winnable.cli.show import REASONS  # slow to import

        why = error if error.detail else REASONS[error.reason]
        click.echo(f"winnable: No answer: {why}.", err=True)
        return Status.UNKNOWN
    except click.Abort:
        return Status.INTERRUPTED
    except RuntimeError as error:
        click.echo(f"winnable: internal error, please report it: {error}", err=True)
        return Status.FAILED
    return Status.BAD_INPUT
