"""Says on the terminal how long work is getting on."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from winnable.solvers.budget import Progress, Watcher

QUIET_SECONDS = 0.2
CLEAR_LINE = "\r\x1b[K"


@contextmanager
def progress_bar(
    title: str, total: Callable[[], int | None], is_streaming: bool
) -> Iterator[Callable[[], None]]:
    """Gives a function to call for each step. There is no bar among results that scroll by."""
    if not sys.stderr.isatty() or (is_streaming and sys.stdout.isatty()):
        yield lambda: None
        return
    from rich import progress  # slow to import
    from rich.console import Console

    columns = (*progress.Progress.get_default_columns(), progress.MofNCompleteColumn())
    console = Console(stderr=True)
    with progress.Progress(*columns, console=console, redirect_stdout=False, transient=True) as bar:
        task = bar.add_task(title, total=total())
        yield lambda: bar.advance(task)


@contextmanager
def progress_line() -> Iterator[Watcher | None]:
    if not sys.stderr.isatty():
        yield None
        return
    started = time.monotonic()

    def show(progress: Progress) -> bool:
        if time.monotonic() - started > QUIET_SECONDS:
            doing = "Searching"
            if "length" in progress:
                doing = f"Solvable in {progress['length']} moves; looking for fewer"
            print(
                f"{CLEAR_LINE}{doing}: {progress.get('nodes', 0):,} positions",
                end="",
                file=sys.stderr,
                flush=True,
            )
        return False

    try:
        yield show
    finally:
        print(CLEAR_LINE, end="", file=sys.stderr, flush=True)
