"""Surveys games, and prints rows for docs/win-rates.md."""

import argparse
from math import sqrt

import winnable
from bench.workloads import FIRST_DEAL

#: In percent. docs/win-rates.md has the sources.
PUBLISHED = {
    "freecell": 99.998881, "bakers-game": 75.053, "eight-off": 99.8805, "seahaven-towers": 89.332,
    "fore-cell": 85.617, "beleaguered-castle": 68.170, "streets-and-alleys": 51.187,
    "stronghold": 97.379, "spanish-patience": 99.863, "fan": 48.776, "somerset": 53.725,
    "raglan": 81.226, "northwest-territory": 68.369, "trigon": 15.996, "canfield": 71.245,
    "east-haven": 82.844, "spiderette": 99.620, "simple-simon": 97.450, "golf": 45.109,
    "black-hole": 86.944, "daemon": 71.245, "small-piano": 90.480, "watch": 7.692,
    "from-apartment-to-apartment": 7.692, "four-aces": 25.32,
}  # fmt: skip


def errors_off(result: winnable.SurveyResult, percent: float) -> float:
    """The standard errors between a rate and the nearest that the undecided deals allow."""
    rate, count = percent / 100, result.count
    gap = max(result.solvable / count - rate, rate - (result.solvable + result.unknown) / count, 0)
    return gap / sqrt(rate * (1 - rate) / count)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+")
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--max-nodes", type=int, help="in place of 10 s a deal")
    args = parser.parse_args()
    budget = {"max_nodes": args.max_nodes, "timeout": 600} if args.max_nodes else {"timeout": 10}
    names = {game.id: game.name for game in winnable.games()}
    for game in args.games:
        result = winnable.survey(game, start=FIRST_DEAL, count=args.count, jobs=args.jobs, **budget)
        known = PUBLISHED.get(game)
        cells = [
            names[game],
            f"{result.count:,}",
            f"{args.max_nodes:,} nodes" if args.max_nodes else "10 s",
            result.unknown,
            f"{100 * result.solvable / result.count:.2f}",
            f"{100 * result.low:.2f} to {100 * result.high:.2f}",
            *([known, f"{errors_off(result, known):.1f}"] if known else ["", ""]),
        ]
        print(f"| {' | '.join(map(str, cells))} |", flush=True)


if __name__ == "__main__":
    main()
