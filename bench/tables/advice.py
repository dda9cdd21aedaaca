"""Whole games played by hints that see every card."""

import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain
from statistics import median

import winnable
from bench.cells import duration, percentile
from bench.table import Row, Run, Table
from bench.workloads import solvable_deals, title_of
from tests.support.players import follow_hints
from winnable.layouts.games.registry import find_game
from winnable.solvers.advice.known_lines import ProcessMemory, using_memory

MOST_PLAYED = (
    *("klondike", "spider", "freecell", "pyramid", "tripeaks", "golf", "yukon"),
    *("forty-thieves", "canfield", "scorpion"),
)
DEALS = 200


def hint_times(game: str, deal: int) -> list[float] | None:
    """None if the hints do not win. They know of no line that an earlier search has found."""
    try:
        with using_memory(ProcessMemory()):
            return follow_hints(find_game(game), winnable.deal(game, deal=deal).position)
    except AssertionError as failure:
        print(f"{game} {deal} failed: {failure}", file=sys.stderr)
        return None


def rows(run: Run) -> Iterator[Row]:
    for game in MOST_PLAYED:
        if not run.wants(title := title_of(game)):
            continue
        deals = list(solvable_deals(game, run.count(DEALS)))
        with ProcessPoolExecutor() as pool:
            won = [times for times in pool.map(partial(hint_times, game), deals) if times]
        times = list(chain(*won))
        yield [
            title,
            f"{len(won)} of {len(deals)}",
            f"{median(map(len, won)):.0f}",
            *map(duration, (median(times), percentile(times, 99), max(times))),
        ]


COLUMNS = ("Game", "Won", "Median moves", "Median time for a hint", "p99", "Longest")
TABLES = [Table("hints", COLUMNS, rows)]
