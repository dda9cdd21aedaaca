"""Finds wasted moves exactly, in the games whose search proves its line a shortest one anyway."""

from collections.abc import Iterator

from winnable.layouts.moves import Move
from winnable.solvers.advice.review.played_game import PlayedGame
from winnable.solvers.advice.review.waste import Finding, Waste
from winnable.solvers.budget import Budget
from winnable.solvers.decide import decide

#: A late position is tried with this many nodes, to see whether the search proves lines shortest.
TRIAL_NODES = 20_000


class _NotProvedError(Exception):
    pass


def find_longer_wins(played: PlayedGame, last_won: int, budget: Budget) -> list[Finding] | None:
    """The moves up to `last_won` that made the shortest win longer, or None if that is unproved."""
    lines: dict[int, list[Move]] = {}
    if played.game.is_won(played.position(last_won)):
        lines[last_won] = []

    def total(made: int, own: Budget = budget) -> int:
        """The length of the shortest win that starts with these played moves. It never falls."""
        if made not in lines:
            answer = decide(played.game, played.position(made), own)
            if answer.moves is None or not answer.shortest:
                raise _NotProvedError
            lines[made] = answer.moves
        return made + len(lines[made])

    def between(first: int, last: int) -> Iterator[Finding]:
        lost = total(last) - total(first)
        if lost and last == first + 1:
            waste = Waste(cause="longer_win", moves_lost=lost, first=last, last=last)
            yield Finding(first, next(iter(lines[first]), None), waste)
        elif lost:
            middle = (first + last) // 2
            yield from between(first, middle)
            yield from between(middle, last)

    try:
        with budget.part(TRIAL_NODES) as trial:
            total(last_won - 1, trial)
        return list(between(0, last_won))
    except _NotProvedError:
        return None
