"""Plays whole games by fair hints. As a command, it fits `win_chance` to such games, and saves it.

The greedy player, with whom the hints are compared, makes any move that the kernel's rule of thumb
likes, and then the best move that shows a card. It looks further ahead only when there is none.
"""

import argparse
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import TypeVar
from unittest.mock import patch

from bench import calibration
from bench.cells import share_with_interval
from bench.fit_values import update_index
from bench.workloads import FIRST_DEAL, Rules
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

#: With this slope and offset, a line leaves each estimate as it is.
UNCALIBRATED = (1, 0)
#: A line whose `win_chance` is further than this from the share won is not saved.
WIDEST_GAP = 0.05
GREEDY = Effort(views=1, plans=1, samples=0, views_in_roll_out=0, plans_in_roll_out=0)
GREEDY_NODES = 20_000

Outcome = TypeVar("Outcome")


def play_uncalibrated(game_id: str, rules: Rules, number: int) -> FairGame:
    """The hints give their own estimates as `win_chance`. That changes no move."""
    game = find_game(game_id, rules)
    with patch.object(Fitted, "win_chance", lambda _, estimate: calibrated(estimate, UNCALIBRATED)):
        return play_fairly(game, DealNumber("pysol", number).position(game))


def greedy_wins(game_id: str, rules: Rules, number: int) -> bool:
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


def on_all_cores(
    play: Callable[[str, Rules, int], Outcome], game_id: str, rules: Rules, count: int
) -> list[Outcome]:
    deals = range(FIRST_DEAL, FIRST_DEAL + count)
    with ProcessPoolExecutor() as pool:
        return list(pool.map(partial(play, game_id, rules), deals, chunksize=5))


def main() -> None:
    by_name = {fitted.name: fitted for fitted in all_fitted()}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=by_name, help="a value function")
    parser.add_argument("--count", type=int, default=2000, help="games to play")
    args = parser.parse_args()
    fitted = by_name[args.name]
    played = on_all_cores(play_uncalibrated, fitted.game, fitted.rules, args.count)
    forecasts = calibration.cross_validated(played)
    line = calibration.fit(calibration.forecasts_in(played))
    is_true_enough = calibration.widest_gap(forecasts) <= WIDEST_GAP
    update_index(fitted.name, calibration=line if is_true_enough else None)
    print(f"Won: {share_with_interval(sum(game.won for game in played), args.count)}")
    print(calibration.error_in_words(forecasts))


if __name__ == "__main__":
    main()
