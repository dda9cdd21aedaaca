"""How hard a deal of Gaps or Accordion is, as a score from 0 to 100. Daily deals depend on it."""

import math

from winnable.solvers import _kernel
from winnable.solvers.budget import Budget
from winnable.solvers.engines.kernel_budget import charge_or_raise, limits_of

#: A score has 100 points. These go to how seldom the player wins, and to how much it leaves undone.
RARITY_POINTS, LEFT_OVER_POINTS = 50, 50


def play_casually(
    layout: _kernel.GapsLayout | _kernel.AccordionLayout, games: int, work: int, budget: Budget
) -> tuple[list[int] | None, float]:
    """The simulated player's first win in this many games, if it has one, and the score.

    `work` is the most that one game can leave undone. See kernel/difficulty/casual_players.hpp.
    """
    report = _kernel.play_casually(layout, games, limits_of(budget), budget.is_cancelled)
    charge_or_raise(report, budget)
    rarity = 1 - math.log(1 + report.wins) / math.log(1 + games)
    left_over = report.left_over / (games * max(work, 1))
    return report.moves, round(RARITY_POINTS * rarity + LEFT_OVER_POINTS * left_over, 1)
