"""Measures hints, explanations and shortest lines on fixed deals."""

import argparse
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, islice
from statistics import mean, median

import winnable
from bench.workloads import FIRST_DEAL
from tests.support.players import follow_hints
from winnable.layouts.games.registry import find_game

GAMES = (
    *("klondike", "king-albert", "fortress", "eight-sages", "puzzle", "spider", "pyramid"),
    *("tripeaks", "yukon", "russian-solitaire", "scorpion", "forty-thieves"),
)


def deals(game: str, verdict: str, how_many: int) -> Iterator[int]:
    """The first deals that a search of a second or so gives this verdict."""
    verdicts = (
        (n, winnable.solve(game, deal=n, max_nodes=10**6).verdict) for n in count(FIRST_DEAL)
    )
    return islice((number for number, found in verdicts if found == verdict), how_many)


def hint_times(game: str, deal: int) -> list[float]:
    return follow_hints(find_game(game), winnable.deal(game, deal=deal).position)


def hints(pool: ProcessPoolExecutor, how_many: int) -> None:
    for game in GAMES:
        played = list(pool.map(partial(hint_times, game), deals(game, "solvable", how_many)))
        lengths, times = list(map(len, played)), [seconds for each in played for seconds in each]
        print(
            f"{game}: {len(played)} won, in {median(lengths):.0f} moves, {max(lengths)} at most; "
            f"a hint takes {1000 * median(times):.1f} ms, {max(times):.1f} s at most",
            flush=True,
        )


def explained(deal: int) -> winnable.ExplainResult:
    return winnable.explain("klondike", deal=deal)


def explanations(pool: ProcessPoolExecutor, how_many: int) -> None:
    results = list(pool.map(explained, deals("klondike", "unsolvable", how_many)))
    for proof, found in Counter(result.proof for result in results).most_common():
        chosen = [result for result in results if result.proof == proof]
        print(
            f"{proof}: {found} of {len(results)}; medians of "
            f"{median(len(r.cards or []) for r in chosen):.0f} cards and "
            f"{median(r.stats.seconds for r in chosen):.3f} s; "
            f"{sum(0 < len(r.cards or []) <= 8 for r in chosen)} name at most 8 cards"
        )


def gap(game: str, deal: int) -> int:
    result = winnable.solve(game, deal=deal, shortest=True)
    return len(result.moves or []) - (result.lower_bound or 0)


def shortest(pool: ProcessPoolExecutor, how_many: int) -> None:
    for game in ("klondike", "fortress"):
        gaps = list(pool.map(partial(gap, game), deals(game, "solvable", how_many)))
        rest = [moves for moves in gaps if moves] or [0]
        print(
            f"{game}: {gaps.count(0)} of {len(gaps)} proved; mean gap {mean(rest):.1f}", flush=True
        )


def main() -> None:
    parts = {part.__name__: part for part in (hints, explanations, shortest)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("count", type=int, help="deals of each game")
    args = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        parts[args.part](pool, args.count)


if __name__ == "__main__":
    main()
