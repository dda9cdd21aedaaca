"""Plays Drunkard to its end, or proves that it has none by finding its cycle."""

from typing import Literal, NamedTuple

from winnable.layouts.multiplayer.drunkard import TRICK, Drunkard, Piles
from winnable.solvers.budget import Budget

Outcome = Literal["won", "draw", "endless"]


class Ending(NamedTuple):
    outcome: Outcome
    winner: int | None
    #: How many tricks are played. In an endless game, those before the first position that repeats.
    tricks: int
    cycle: int | None = None


def play_out(game: Drunkard, start: Piles, budget: Budget) -> Ending:
    """Finds any cycle by Brent's method, which keeps no positions. Raises `OutOfBudgetError`.

    Suits never matter, so once the ranks of both piles repeat, the same tricks follow for ever.
    """

    def after_trick(piles: Piles) -> Piles:
        budget.spend_node()
        return game.apply(piles, TRICK)

    piles, tricks = start, 0
    mark, tricks_at_mark = start, 0
    while game.to_move(piles):
        if tricks > 2 * tricks_at_mark:
            mark, tricks_at_mark = piles, tricks
        piles, tricks = after_trick(piles), tricks + 1
        if _have_same_ranks(piles, mark):
            break
    else:
        returns = game.returns(piles)
        winner = returns.index(1) + 1 if 1 in returns else None
        return Ending("won" if winner else "draw", winner, tricks)

    # Two games that are one cycle apart first agree where the cycle begins.
    cycle = tricks - tricks_at_mark
    behind, ahead, tricks = start, start, 0
    for _ in range(cycle):
        ahead = after_trick(ahead)
    while not _have_same_ranks(behind, ahead):
        behind, ahead, tricks = after_trick(behind), after_trick(ahead), tricks + 1
    return Ending("endless", None, tricks, cycle)


def _have_same_ranks(piles: Piles, others: Piles) -> bool:
    if len(piles.first) != len(others.first) or len(piles.second) != len(others.second):
        return False
    pairs = zip(piles.first + piles.second, others.first + others.second, strict=True)
    return all(card.rank == other.rank for card, other in pairs)
