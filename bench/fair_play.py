"""Plays games by fair hints: the rate of wins beside a greedy player's, the time, and how true
`win_chance` is. With `--calibrate`, that is fitted to these games, and checked by cross-validation.

The greedy player makes any move that the kernel's rule of thumb likes, and then the best move that
shows a card. It looks further ahead only when there is none.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean
from typing import Any
from unittest.mock import patch

from bench import calibration
from bench.fit_values import update_index
from bench.workloads import FIRST_DEAL
from tests.support.players import FairGame, play_fairly
from winnable.layouts.building.game import BuildingGame
from winnable.layouts.deals.numbers import DealNumber
from winnable.layouts.games.registry import find_game
from winnable.layouts.moves import Move
from winnable.solvers.advice.fair.networks import Effort, Fitted, all_fitted, calibrated
from winnable.solvers.advice.fair.views import view_of
from winnable.solvers.answer import Knowledge
from winnable.solvers.budget import Budget
from winnable.solvers.engines import kernel
from winnable.solvers.survey.run import wilson_interval

#: With this slope and offset, a line leaves each estimate as it is.
UNCALIBRATED = (1, 0)
#: A line whose `win_chance` is further than this from the share won is not saved.
WIDEST_GAP = 0.05
GREEDY = Effort(views=1, plans=1, samples=0, views_in_roll_out=0, plans_in_roll_out=0)
GREEDY_NODES = 20_000


def play_by_hints(game_id: str, rules: dict[str, Any], number: int) -> FairGame:
    game = find_game(game_id, rules)
    return play_fairly(game, DealNumber("pysol", number).position(game))


def play_uncalibrated(game_id: str, rules: dict[str, Any], number: int) -> FairGame:
    """The hints give their own estimates as `win_chance`. That changes no move."""
    with patch.object(Fitted, "win_chance", lambda _, estimate: calibrated(estimate, UNCALIBRATED)):
        return play_by_hints(game_id, rules, number)


def greedy_wins(game_id: str, rules: dict[str, Any], number: int) -> bool:
    game = find_game(game_id, rules)
    assert isinstance(game, BuildingGame)
    start = now = DealNumber("pysol", number).position(game)
    moves: list[Move] = []
    while not game.is_won(now):
        view = view_of(game, Knowledge(start, now, game.seen_after(now, moves)))
        report, _ = kernel.fair_advice(view.in_kernel, None, GREEDY, Budget(max_nodes=GREEDY_NODES))
        if not (plan := view.decoder.line(report)):
            return False
        now = game.play(now, plan)
        moves += plan
    return True


def rate(wins: int, games: int) -> str:
    low, high = wilson_interval(wins, games)
    return f"{wins / games:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def main() -> None:
    rows = {fitted.name: (fitted.game, fitted.rules) for fitted in all_fitted()}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"games, or of these: {', '.join(rows)}")
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--first", type=int, default=FIRST_DEAL)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--calibrate", action="store_true", help="fit win_chance anew, and save it")
    args = parser.parse_args()
    if args.calibrate and (others := set(args.names) - rows.keys()):
        parser.error(f"{others.pop()} has no value function to calibrate")
    deals = range(args.first, args.first + args.count)
    for name in args.names or rows:
        game_id, rules = rows.get(name, (name, {}))
        play = play_uncalibrated if args.calibrate else play_by_hints
        with ProcessPoolExecutor(args.jobs) as pool:
            played = list(pool.map(partial(play, game_id, rules), deals, chunksize=5))
            greedy = sum(pool.map(partial(greedy_wins, game_id, rules), deals, chunksize=20))
        forecasts = calibration.forecasts_in(played)
        if args.calibrate:
            line, forecasts = calibration.fit(forecasts), calibration.cross_validated(played)
            is_true_enough = calibration.widest_gap(forecasts) <= WIDEST_GAP
            update_index(name, calibration=line if is_true_enough else None)
        seconds = [sum(each.seconds) for each in played]
        print(
            f"{name}: {rate(sum(each.won for each in played), args.count)}; "
            f"greedy {rate(greedy, args.count)}; "
            f"{fmean(seconds):.2f} s a game, {max(seconds):.1f} s at most; "
            f"the slowest hint {max(max(each.seconds) for each in played):.1f} s; "
            f"{sum(each.is_undecided for each in played)} ended with stuck null\n"
            f"  {calibration.error_in_words(forecasts)}",
            flush=True,
        )


if __name__ == "__main__":
    main()
