"""Finds the first cards that cannot all leave play: those that a player would want to go soonest.

Any lost position has cards that cannot all leave, such as the four kings. What teaches something is
the earliest point at which every line fails.
"""

from collections.abc import Callable, Sequence

from winnable.layouts.cards import Card

#: Nobody would check more than this many cards against the table.
MOST_CARDS = 8


def first_cards_that_fail(
    cards: Sequence[Card], is_possible: Callable[[list[Card]], bool | None]
) -> list[Card]:
    """A minimal set of the first `cards` that cannot all leave play. It is empty if none is found.

    `cards` must be in the order in which they are wanted. `is_possible` says whether some cards can
    all leave play, or None if it cannot tell.

    Cards are added to the goal until it fails. The last one added is needed, so it is kept. Then
    that is repeated with the kept cards in the goal, until they fail by themselves. None of them
    can be dropped, since without it the rest were part of a goal that did not fail.
    """
    needed: list[Card] = []
    while len(needed) < MOST_CARDS:
        goals = ([*needed, *cards[:count]] for count in range(1, len(cards) + 1))
        failed = next((goal for goal in goals if is_possible(goal) is False), None)
        if not failed:
            break
        *cards, last = failed[len(needed) :]
        needed.insert(0, last)
        if not cards or is_possible(needed) is False:
            return needed
    return []
