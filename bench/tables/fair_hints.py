"""Whole games played by fair hints, beside a greedy player."""

from collections.abc import Iterator
from statistics import fmean

from bench import calibration
from bench.cells import duration, share_with_interval
from bench.fair_play import greedy_wins, on_all_cores, play_uncalibrated
from bench.table import Row, Run, Table
from bench.workloads import title_of
from winnable.layouts.games.registry import find_game
from winnable.solvers.advice.fair.networks import all_fitted

DEALS = 2000
#: Few games under these rules reach some fifths of `win_chance`, so the gap needs more of them.
MORE_DEALS = {"vegas": 10_000, "spider-1-suit": 4000}
#: With fewer games, half of them may all be won or all be lost, and then no line fits.
FEWEST_TO_CALIBRATE = 200


def rows(run: Run) -> Iterator[Row]:
    for fitted in all_fitted():
        defaults = find_game(fitted.game).rules
        changed = {key: value for key, value in fitted.rules.items() if value != defaults[key]}
        title = title_of(fitted.game, changed)
        if not run.wants(title):
            continue
        count = run.count(MORE_DEALS.get(fitted.name, DEALS))
        played = on_all_cores(play_uncalibrated, fitted.game, fitted.rules, count)
        greedy = on_all_cores(greedy_wins, fitted.game, fitted.rules, count)
        seconds, gap = [sum(game.seconds) for game in played], ""
        if count >= FEWEST_TO_CALIBRATE:
            gap = f"{100 * calibration.widest_gap(calibration.cross_validated(played)):.1f}"
        yield [
            title,
            f"{count:,}",
            share_with_interval(sum(game.won for game in played), count),
            share_with_interval(sum(greedy), count),
            duration(fmean(seconds)),
            duration(max(seconds)),
            gap,
            str(sum(game.is_undecided for game in played)),
        ]


COLUMNS = (
    *("Game", "Deals", "Won by fair hints", "Won by the greedy player", "Mean time for a game"),
    *("Longest", "Gap, in points", "Ended with `stuck` null"),
)
TABLES = [Table("fair-hints", COLUMNS, rows)]
