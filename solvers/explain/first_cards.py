"""Finds the first cards that cannot all leave play: those that a player would want to go soonest.

Any lost position has cards that cannot all leave, such as the four kings. What teaches something is
the earliest point at which every line fails.
"""

from collections.abc import Callable, Sequence

from winnable.layouts.cards import Card

#: Nobody would check more than so many cards against the table.
MOST_CARDS = 8


def first_cards_that_fail(
    cards: Sequence[Card], is_possible: Callable[[list[Card]], bool | None]
) -> list[Card]:
    """Some of the `cards`, which must be in the order in which they are wanted. Empty if none.

    `is_possible` says whether some cards can all leave play, or None if it cannot tell.

    It adds cards to the goal until that fails. The last one added is needed, and is kept. It then
    starts again with the cards that are kept, until those fail by themselves. Without any one of
    them the rest were part of a goal that did not fail, so none can be dropped.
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
