"""Solves a range of deal numbers, and says how sure the rate of wins is."""

import math
from collections.abc import Generator, Iterator
from functools import partial
from typing import NamedTuple

from winnable.layouts.deals.numbers import DealNumber
from winnable.layouts.game import Game
from winnable.solvers.answer import Reductions, Verdict
from winnable.solvers.budget import Budget, Watcher
from winnable.solvers.decide import decide
from winnable.solvers.process_pool import map_in_order

#: 95% of a normal distribution lies within so many standard deviations of its mean.
Z_95 = 1.959964
#: So few deals are solved sooner than other processes could start.
MOST_DEALS_FOR_ONE_PROCESS = 50


class Row(NamedTuple):
    deal: int
    verdict: Verdict
    nodes: int
    seconds: float


def solve_deals(
    game: Game,
    deals: range,
    known: Iterator[Row],
    budget: Budget,
    reductions: Reductions,
    jobs: int,
    watcher: Watcher | None,
) -> Generator[Row, None, None]:
    """A row for each deal, in order. Each deal has the whole of `budget` to itself.

    A deal whose row is among the `known` is not solved again.
    """
    if len(deals) <= MOST_DEALS_FOR_ONE_PROCESS:
        jobs = 1
    row_for = partial(_row, game, budget, reductions)
    return map_in_order(row_for, _rows_or_numbers(deals, known), jobs, watcher)


def _rows_or_numbers(deals: range, known: Iterator[Row]) -> Iterator[Row | int]:
    """For each deal, its known row or else its number. `known` must be in the order of `deals`."""
    row = next(known, None)
    for number in deals:
        while row and row.deal < number:
            row = next(known, None)
        yield row if row and row.deal == number else number


def _row(
    game: Game, template: Budget, reductions: Reductions, deal: Row | int, watcher: Watcher | None
) -> Row:
    if isinstance(deal, Row):
        return deal
    budget = template.afresh(watcher)
    verdict = decide(game, DealNumber("pysol", deal).position(game), budget, reductions).verdict
    return Row(deal, verdict, budget.nodes, round(budget.elapsed, 6))


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% confidence interval for the rate of wins."""
    if games == 0:
        return 0, 1
    spread = Z_95 * math.sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    middle = wins + Z_95**2 / 2
    total = games + Z_95**2
    # The formula gives 0 and 1 at the extremes, but for rounding errors.
    low = 0 if wins == 0 else (middle - spread) / total
    high = 1 if wins == games else (middle + spread) / total
    return low, high
