"""Prints a seeded sample of hints with their boards, or the share of each purpose."""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from statistics import median

import winnable
from tests.support.hint_lines import HintLine, fair_line, peek_lines
from winnable.layouts.deals.numbers import DealNumber
from winnable.layouts.game import Game
from winnable.layouts.games.registry import find_game
from winnable.solvers.advice.reasons import reason_for

#: So many deals of a game are tried. Some games are hardly ever won.
MOST_DEALS = 300
#: How many positions are taken from one won deal.
PER_DEAL = 3


def sample(game: Game, rng: random.Random, is_fair: bool) -> Iterator[HintLine]:
    for number in islice(count(rng.randrange(10**6)), MOST_DEALS):
        for hint in peek_lines(game, DealNumber("pysol", number).position(game), rng, PER_DEAL):
            if chosen := fair_line(game, hint) if is_fair else hint:
                yield chosen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("read", "shares"))
    parser.add_argument("count", type=int, help="hints of each game")
    parser.add_argument("games", nargs="*", help="default: all")
    parser.add_argument("--fair", action="store_true", help="hide cards, and cut the line short")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    codes: Counter[str] = Counter()
    seconds = []
    for name in args.games or [game.id for game in winnable.games()]:
        game, rng = find_game(name), random.Random(f"{args.seed} {name}")
        for hint in islice(sample(game, rng, args.fair), args.count):
            started = time.process_time()
            purpose, text = reason_for(game, *hint)
            seconds.append(time.process_time() - started)
            codes[purpose.code] += 1
            if args.part == "read":
                moves = ", ".join(map(str, hint.line[:12]))
                print(f"{name}\n{hint.seen}\nline: {moves}\n{purpose.code}: {text}\n")
    for code, found in codes.most_common():
        print(f"{code:<24}{found / codes.total():6.1%}")
    print(
        f"{codes.total()} hints; the words take {1000 * median(seconds):.2f} ms of CPU time "
        f"at the median, and {1000 * sorted(seconds)[len(seconds) * 99 // 100]:.2f} ms at the "
        "99th percentile"
    )


if __name__ == "__main__":
    main()
