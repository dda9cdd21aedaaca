"""Finds the most cards that can be brought home in a game that cannot be won.

It keeps asking for a goal of one card more than the best line so far, until one is refuted.
"""

from typing import NamedTuple

from winnable.layouts.goal import Goal
from winnable.layouts.moves import Move
from winnable.solvers.answer import Answer, Reductions
from winnable.solvers.attempt import Attempt
from winnable.solvers.budget import Budget, Reason
from winnable.solvers.decide import wins

#: The share of the budget that goes to the verdict of the whole game.
SHARE_OF_VERDICT = 0.5
#: The share of the rest that goes to better lines. What is then left lowers `upper_bound`.
SHARE_OF_LINES = 0.9
#: A line that was hard to find can often be extended, so that is tried first, with these nodes.
NODES_FOR_EXTENDING = 500


class Best(NamedTuple):
    #: The answer for the whole game.
    answer: Answer
    #: The best line, which ends with `home` cards home. No line ends with more than `upper_bound`.
    line: list[Move]
    home: int
    upper_bound: int
    #: Which budget ran out, if `home` is below `upper_bound`.
    reason: Reason | None


def for_cards_home(attempt: Attempt, home: int) -> Attempt:
    """The same attempt, with the goal of bringing this many cards home."""
    return attempt._replace(game=attempt.game.with_goal(Goal(home=home)))


def find_best(attempt: Attempt, budget: Budget, reductions: Reductions = "all") -> Best:
    game, most = attempt.game, attempt.game.most_home
    with budget.share(SHARE_OF_VERDICT):
        answer = attempt.decide(budget, reductions)
    if answer.moves is not None:
        return Best(answer, answer.moves, most, most, None)

    search = _Search(attempt, budget, reductions)
    # A loss rules out all cards home only if there is no limit. Within one, Golf's table may be
    # cleared with no moves left to draw the rest of the stock.
    if answer.verdict == "unsolvable" and attempt.limit is None:
        search.upper_bound = most - 1
    with budget.share(SHARE_OF_LINES):
        search.climb()
    search.lower_upper_bound()
    if search.upper_bound < most:
        answer = Answer(answer.method)
    elif answer.reason and wins(game, attempt.now, search.line):
        answer = Answer(answer.method, search.line)
    reason = search.reason if search.home < search.upper_bound else None
    return Best(answer, search.line, search.home, search.upper_bound, reason)


class _Search:
    def __init__(self, attempt: Attempt, budget: Budget, reductions: Reductions) -> None:
        self._attempt, self._budget, self._reductions = attempt, budget, reductions
        self.line: list[Move] = []
        self.home = attempt.game.cards_home(attempt.now)
        self.upper_bound = attempt.game.most_home
        self.reason: Reason | None = None

    def climb(self) -> None:
        while self.home < self.upper_bound:
            if not self._extends_line() and not self._settles(self.home + 1):
                return

    def lower_upper_bound(self) -> None:
        """Bisects between the best line and the bound, since a higher goal is easier to refute."""
        too_hard = self.home + 1
        while too_hard < self.upper_bound and not self._budget.interruption():
            wanted = (too_hard + self.upper_bound) // 2 + 1
            with self._budget.share(0.5):
                if not self._settles(wanted):
                    too_hard = wanted
            too_hard = max(too_hard, self.home)

    def _extends_line(self) -> bool:
        """Whether a brief search brings one more card home from the end of the best line."""
        if not self.line:
            return False
        at_end = for_cards_home(self._attempt.after(self.line), self.home + 1)
        with self._budget.part(NODES_FOR_EXTENDING) as own:
            rest = at_end.decide(own).moves
        if rest is not None:
            self._keep(self.line + rest)
        return rest is not None

    def _settles(self, wanted: int) -> bool:
        """Whether the goal of `wanted` cards home is decided, by reaching or by refuting it."""
        answer = for_cards_home(self._attempt, wanted).decide(self._budget, self._reductions)
        if answer.moves is not None:
            self._keep(answer.moves)
        elif answer.reason:
            self.reason = answer.reason
        else:
            self.upper_bound = wanted - 1
        return not answer.reason

    def _keep(self, line: list[Move]) -> None:
        self.line, self.home = line, self._attempt.game.cards_home(self._attempt.after(line).now)
