"""Solves many deals, and gives confidence intervals for a win rate and for a mean."""

import math
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from winnable.layouts.deals.numbers import DealNumber
from winnable.layouts.game import Game
from winnable.layouts.lengths import Counting, length_of
from winnable.layouts.moves import Move
from winnable.layouts.position import Position
from winnable.solvers.answer import Reductions, Verdict
from winnable.solvers.attempt import Attempt
from winnable.solvers.best import find_best
from winnable.solvers.budget import Budget, Watcher
from winnable.solvers.process_pool import map_in_order
from winnable.solvers.short_lines import MoveLimit

#: 95% of a normal distribution lies within this many standard deviations of its mean.
Z_95 = 1.959964
#: Up to this many deals are solved in less time than it takes to start other processes.
MOST_DEALS_FOR_ONE_PROCESS = 50

#: A deal of a survey. A board is read into its position.
Start = DealNumber | Position


class Row(NamedTuple):
    #: The deal's number, or its place in a list.
    deal: int
    verdict: Verdict
    nodes: int
    seconds: float
    #: Only where the best line is sought: its cards home, and the most that any line could have.
    home: int | None = None
    upper_bound: int | None = None
    #: The length of the line that was found, which need not be short. A journal of an older release
    #: has neither this nor the method.
    length: int | None = None
    method: str | None = None
    #: The same deal under the rules that are compared.
    versus: "Row | None" = None


class Question(NamedTuple):
    """What is asked of each deal."""

    game: Game
    limit: MoveLimit | None
    counting: Counting
    best: bool
    reductions: Reductions
    versus: Game | None


def solve_deals(
    question: Question,
    numbers: range,
    start_of: Callable[[int], Start],
    known: Iterator[Row],
    budget: Budget,
    jobs: int,
    watcher: Watcher | None,
) -> Generator[Row, None, None]:
    """A row for each deal, in order. Each search has the whole of `budget` to itself.

    A deal whose row is among the `known` is not solved again. Those must be in order too.
    """

    def rows_or_deals() -> Iterator[Row | tuple[int, Start]]:
        row = next(known, None)
        for number in numbers:
            while row and row.deal < number:
                row = next(known, None)
            yield row if row and row.deal == number else (number, start_of(number))

    if len(numbers) <= MOST_DEALS_FOR_ONE_PROCESS:
        jobs = 1
    return map_in_order(partial(_row, question, budget), rows_or_deals(), jobs, watcher)


def position_of(start: Start, game: Game) -> Position:
    return start.position(game) if isinstance(start, DealNumber) else game.check(start)


def _row(
    question: Question, template: Budget, deal: Row | tuple[int, Start], watcher: Watcher | None
) -> Row:
    if isinstance(deal, Row):
        return deal
    row = _solved(question, question.game, *deal, template.afresh(watcher))
    if not question.versus:
        return row
    return row._replace(versus=_solved(question, question.versus, *deal, template.afresh(watcher)))


def _solved(question: Question, game: Game, number: int, start: Start, budget: Budget) -> Row:
    position = position_of(start, game)
    attempt = Attempt.at(game, position, question.limit)
    home = upper_bound = None
    if question.best:
        best = find_best(attempt, budget, question.reductions)
        answer, home, upper_bound = best.answer, best.home, best.upper_bound
        moves: list[Move] | None = best.line
    else:
        answer = attempt.decide(budget, question.reductions)
        moves = answer.moves
    length = None if moves is None else length_of(game, position, moves, question.counting)
    cost = budget.nodes, round(budget.elapsed, 6)
    return Row(number, answer.verdict, *cost, home, upper_bound, length, answer.method)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% confidence interval for the rate of wins."""
    if games == 0:
        return 0, 1
    spread = Z_95 * math.sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    middle = wins + Z_95**2 / 2
    total = games + Z_95**2
    # At the extremes the formula gives exactly 0 and 1, apart from rounding errors.
    low = 0 if wins == 0 else (middle - spread) / total
    high = 1 if wins == games else (middle + spread) / total
    return low, high


def interval_of_mean(values: Sequence[float], times: Sequence[int]) -> tuple[float, float]:
    """The normal 95% confidence interval of a mean. `times` says how often each value was seen.

    Like Wilson's, it adds the weight of a few deals at the extremes. So it stays wide where the
    deals are few, even if they all gave the same value.
    """
    extremes = min(values), max(values)
    seen = [*zip(values, times, strict=True), *((value, Z_95**2 / 2) for value in extremes)]
    total = sum(weight for _, weight in seen)
    mean = sum(value * weight for value, weight in seen) / total
    variance = sum((value - mean) ** 2 * weight for value, weight in seen) / total
    spread = Z_95 * math.sqrt(variance / total)
    return max(mean - spread, extremes[0]), min(mean + spread, extremes[1])
