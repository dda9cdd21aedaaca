"""The games for several players, on one core. Whist is run beside DDS, if that is installed.

Our times are those of the library's function, with the best line and its replay.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import winnable
from bench import dds
from winnable.layouts.cards import CARDS

FIRST_DEAL = 1_000_001
#: The deals take these in turn.
TRUMPS = ("S", "H", "D", "C", "NT")


def timed(call: Callable[[], Any]) -> tuple[Any, float]:
    started = time.perf_counter()
    return call(), time.perf_counter() - started


def summary(seconds: list[float]) -> str:
    ordered = sorted(1000 * each for each in seconds)
    p90, p99 = (ordered[len(ordered) * percent // 100] for percent in (90, 99))
    return (
        f"{len(ordered):,} in {sum(seconds):.2f} s; median {statistics.median(ordered):,.2f} ms, "
        f"p90 {p90:,.2f} ms, p99 {p99:,.2f} ms, worst {ordered[-1]:,.2f} ms"
    )


def whist(count: int) -> str:
    ours, peers, exact, differ = [], [], 0, []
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
                if leads != {option.card: option.points for option in result.options}:
                    differ.append(deal)
    report = f"{summary(ours)}; {exact} exact"
    if peers:
        ratio = f"{sum(ours) / sum(peers):.2f}x its time; values differ on deals {differ}"
        report += f"\n  DDS: {summary(peers)}\n  {ratio}"
    return report


def tricks(count: int, game: str, limit: float, **keys: Any) -> str:
    times, within, widths = [], 0, []
    for deal in range(FIRST_DEAL, FIRST_DEAL + count):
        result, seconds = timed(partial(winnable.tricks, game, deal=deal, **keys))
        times.append(seconds)
        within += result.exact and seconds <= limit
        if not result.exact:
            widths.append(0 if result.points is not None else result.high - result.low)
    bounds = f"; the widths of the others' bounds on the best card: {widths}" if widths else ""
    return f"{summary(times)}; {within} exact within {limit:g} s{bounds}"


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


def gin(count: int) -> str:
    hands, times = knocks(random.Random(FIRST_DEAL)), []
    while len(times) < count:
        result, seconds = timed(partial(winnable.melds, "gin-rummy", **next(hands)))
        if result.layoffs:
            times.append(seconds)
    return summary(times)


def main() -> None:
    workloads: dict[str, Callable[[int], str]] = {
        "whist": whist,
        "thousand": partial(tricks, game="thousand", limit=0.01, trump="S"),
        "tarot-2": partial(tricks, game="tarot", limit=0.1, seats=2),
        "tarot-3": partial(tricks, game="tarot", limit=10, seats=3),
        "tarot-4": partial(tricks, game="tarot", limit=10, seats=4),
        "gin": gin,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="WORKLOAD", help=", ".join(workloads))
    parser.add_argument("--count", type=int, default=200)
    arguments = parser.parse_args()
    winnable.tricks("whist", deal=1)  # The first call of each verb imports it.
    winnable.melds("gin-rummy", deal=1)
    for name in arguments.names or workloads:
        print(f"{name}: {workloads[name](arguments.count)}", flush=True)


if __name__ == "__main__":
    main()
