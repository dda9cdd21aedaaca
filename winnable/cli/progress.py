"""One line on the terminal that says how a long search is getting on."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from winnable.solvers.budget import Progress, Watcher

QUIET_SECONDS = 0.2
CLEAR_LINE = "\r\x1b[K"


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
                f"{CLEAR_LINE}{doing}: {progress['nodes']:,} positions",
                end="",
                file=sys.stderr,
                flush=True,
            )
        return False

    try:
        yield show
    finally:
        print(CLEAR_LINE, end="", file=sys.stderr, flush=True)
