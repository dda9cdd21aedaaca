"""`winnable serve` and `winnable worker`."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import click

from winnable.api.settings import ServeSettings
from winnable.cli.flags import click_type
from winnable.cli.status import Status
from winnable.layouts.errors import InputError
from winnable.layouts.games.user_files import read_folder
from winnable.solvers.verbs.base.parse import read_model
from winnable.worker.settings import QUEUES, Settings
from winnable.worker.start_up import CannotStartError
from winnable.worker.storage.base import StoreError

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])


class SettingOption(click.Option):
    def resolve_envvar_value(self, ctx: click.Context) -> str | None:
        """Ignores the address that Kubernetes puts in WINNABLE_PORT for a service of that name."""
        value = super().resolve_envvar_value(ctx)
        is_service_link = self.name == "port" and value and value.startswith("tcp://")
        return None if is_service_link else value


def setting_flags(model: type[Settings]) -> Callable[[FunctionT], FunctionT]:
    """A decorator that gives a command a flag and an environment variable for each setting."""

    def decorate(function: FunctionT) -> FunctionT:
        for key, field in reversed(model.model_fields.items()):
            name, kind = key.replace("_", "-"), click_type(field.annotation)
            function = click.option(
                f"--{name}/--no-{name}" if kind is bool else f"--{name}",
                cls=SettingOption,
                type=kind,
                default=field.default,
                show_default=field.default not in (None, ""),
                envvar=f"WINNABLE_{key.upper()}",
                help=field.description,
            )(function)
        return function

    return decorate


@contextmanager
def _opening_store() -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        raise InputError(f"Cannot open the store: {error}") from None


@contextmanager
def _supervising() -> Iterator[None]:
    try:
        yield
    except CannotStartError as error:
        click.echo(f"winnable: {error}", err=True)
        raise click.exceptions.Exit(Status.FAILED) from None


@click.command()
@setting_flags(ServeSettings)
def serve(**flags: Any) -> None:
    """Run the HTTP service and its workers.

    Each flag can also be set by an environment variable, such as WINNABLE_PORT for --port.
    """
    from winnable.api.server import run_server  # slow to import

    settings = read_model(ServeSettings, flags)
    if settings.games:
        read_folder(settings.games)  # A bad file fails here once, and not in each web process.
    gc.freeze()  # What has been imported lasts to the end, and need not be searched for garbage.
    with _opening_store(), _supervising():
        run_server(settings)


@click.command()
@click.option(
    "--queue",
    "queues",
    type=click.Choice(QUEUES),
    multiple=True,
    envvar="WINNABLE_QUEUE",
    help="Serve only this queue.  [default: all]",
)
@setting_flags(Settings)
def worker(queues: tuple[str, ...], **flags: Any) -> None:
    """Run workers for a service that uses Redis.

    Each flag can also be set by an environment variable, such as WINNABLE_REDIS for --redis.
    """
    # These are slow to import.
    from winnable.worker import logs, processes, supervisor
    from winnable.worker.storage import backends

    settings = read_model(Settings, flags)
    if not settings.redis:
        raise InputError("A worker needs --redis URL. Without Redis, 'serve' runs its own workers.")
    with _opening_store():
        backends.open_store(settings.redis, None, settings.redis_password)
    logs.start_logging()
    gc.freeze()
    with _supervising():
        supervisor.supervise(processes.workers(settings, None, queues or QUEUES))
