"""The games for several players, on one core. Whist is run beside DDS, if that is installed.

Our times are those of the library's function, with the best line and its replay.
"""

import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Any

import winnable
from bench import dds
from bench.cells import duration, percentile
from bench.table import Row, Run, Table
from bench.workloads import FIRST_DEAL
from winnable.layouts.cards import CARDS

#: The deals take these in turn.
TRUMPS = ("S", "H", "D", "C", "NT")


def timed(call: Callable[[], Any]) -> tuple[Any, float]:
    started = time.perf_counter()
    return call(), time.perf_counter() - started


def row(title: str, seconds: list[float], exact: str) -> Row:
    times = [sum(seconds), median(seconds), percentile(seconds, 90), percentile(seconds, 99)]
    return [title, f"{len(seconds):,}", *map(duration, [*times, max(seconds)]), exact]


def whist(title: str, count: int) -> Iterator[Row]:
    ours, peers, exact, agreed = [], [], 0, 0
    has_peer = dds.is_installed()
    with dds.dds_process() as peer:
        for deal in range(FIRST_DEAL, FIRST_DEAL + count):
            trump = TRUMPS[deal % len(TRUMPS)]
            result, seconds = timed(partial(winnable.tricks, "whist", deal=deal, trump=trump))
            ours.append(seconds)
            exact += result.exact
            if has_peer:
                leads, seconds = peer.submit(dds.leads, result.position).result()
                peers.append(seconds)
                agreed += leads == {option.card: option.points for option in result.options}
    yield row(title, ours, f"{exact:,}")
    if peers:
        yield row(f"{title}, by DDS", peers, f"{agreed:,} agree with ours")


def tricks(title: str, count: int, game: str, **keys: Any) -> Iterator[Row]:
    times, exact = [], 0
    for deal in range(FIRST_DEAL, FIRST_DEAL + count):
        result, seconds = timed(partial(winnable.tricks, game, deal=deal, **keys))
        times.append(seconds)
        exact += result.exact
    yield row(title, times, f"{exact:,}")


def knocks(rng: random.Random) -> Iterator[dict[str, list[str]]]:
    """Two seats draw from the stock and discard as advised, until the first of them can knock."""
    while True:
        stock = rng.sample(list(CARDS), len(CARDS))
        hand, opponent, stock = stock[:10], stock[10:20], stock[20:]
        for card in stock:
            advice = winnable.melds("gin-rummy", hand=[*hand, card])
            if advice.can_knock:
                yield {"hand": [*hand, card], "opponent": opponent}
                break
            hand, opponent = opponent, [each for each in [*hand, card] if each != advice.discard]


def gin(title: str, count: int) -> Iterator[Row]:
    hands, times = knocks(random.Random(FIRST_DEAL)), []
    while len(times) < count:
        result, seconds = timed(partial(winnable.melds, "gin-rummy", **next(hands)))
        if result.layoffs:
            times.append(seconds)
    yield row(title, times, "")


WORKLOADS = {
    "Whist, 13 cards each": (whist, 1000),
    "Thousand, a whole hand": (partial(tricks, game="thousand", trump="S"), 1000),
    "Tarot, two seats": (partial(tricks, game="tarot", seats=2), 1000),
    "Tarot, three seats": (partial(tricks, game="tarot", seats=3), 200),
    "Tarot, four seats": (partial(tricks, game="tarot", seats=4), 200),
    "Gin rummy, a knock with lay-offs": (gin, 1000),
}


def rows(run: Run) -> Iterator[Row]:
    winnable.tricks("whist", deal=1)  # The first call of each verb imports it.
    winnable.melds("gin-rummy", deal=1)
    for title, (measure, count) in WORKLOADS.items():
        if run.wants(title):
            yield from measure(title, run.count(count))


COLUMNS = ("Work", "Deals", "Total", "Median", "p90", "p99", "Longest", "Exact within 10 s")
TABLES = [Table("table-games", COLUMNS, rows)]
