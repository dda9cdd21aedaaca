"""Shows the progress of long work on the terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from winnable.solvers.budget import Progress, Watcher

#: A search that ends within this time shows no progress.
QUIET_SECONDS = 0.2
CLEAR_LINE = "\r\x1b[K"


@contextmanager
def progress_bar(
    title: str, total: Callable[[], int | None], is_streaming: bool
) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each step.

    `is_streaming` says that results are printed as they come. If they go to the terminal too, they
    would break the bar up, so no bar is drawn. `total` is called only if a bar is drawn.
    """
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
def search_status() -> Iterator[Watcher | None]:
    """Gives a watcher that keeps a count of the searched positions on the terminal."""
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
