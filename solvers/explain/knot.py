"""Finds a knot: a few cards of which none can move before one of the others has.

A proof lists each card's ways to move, and what may stand in each way. A set of cards is a knot if
every way of each of them has an obstacle that the set itself holds in place. Then none of them ever
moves, since the first to do so would have found all its ways shut.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from winnable.layouts.cards import Card
from winnable.layouts.rules.form import CardSet
from winnable.solvers.answer import Edge
from winnable.solvers.explain.first_cards import MOST_CARDS

#: The search gives up after this many sets. It then names no cards, which is never wrong.
MOST_SETS = 20_000


class Obstacle(NamedTuple):
    """What shuts a way until one of the `holders` has moved. With none, it is shut for good."""

    #: The card that is out of reach, or None for a space.
    wanted: Card | None
    #: Why, as the rest of a sentence about that card: "lies under the 9♦".
    fact: str
    holders: CardSet


#: A way to move, given by its obstacles. Any one of them shuts it, so a way with none is open.
Way = Sequence[Obstacle]
#: For each card, an obstacle in each of its ways.
Knot = dict[Card, list[Obstacle]]


def smallest_knot(ways: Mapping[Card, Sequence[Way]], must_move: Collection[Card]) -> Knot | None:
    """A smallest knot. It starts with a card that must move, and each other blocks an earlier."""
    suspects = _largest_knot(ways)
    queue = [(1, [card]) for card in sorted(suspects) if card in must_move]
    seen: set[CardSet] = set()
    while queue and len(seen) < MOST_SETS:
        _, cards = heappop(queue)
        members = frozenset(cards)
        open_ways = [way for card in cards for way in ways[card] if not _held(way, members)]
        if not open_ways:
            return {card: [_plainest(way, card, members) for way in ways[card]] for card in cards}
        # Every open way must be shut in the end, so it is enough to branch on the one that has the
        # fewest choices.
        for obstacle in min((_held(way, suspects) for way in open_ways), key=len):
            grown = members | obstacle.holders
            if len(grown) <= MOST_CARDS and grown not in seen:
                seen.add(grown)
                heappush(queue, (len(grown), [*cards, *sorted(grown - members)]))
    return None


def edges_of(knot: Knot) -> list[Edge]:
    edges = (
        (card, holder, obstacle.wanted.pretty if obstacle.wanted else "a space")
        for card, obstacles in knot.items()
        for obstacle in obstacles
        for holder in sorted(obstacle.holders)
    )
    return list(dict.fromkeys(edges))


def facts_of(obstacles: Iterable[Obstacle]) -> list[tuple[Card, str]]:
    return [(wanted, fact) for wanted, fact, _ in obstacles if wanted]


def _largest_knot(ways: Mapping[Card, Sequence[Way]]) -> CardSet:
    """The knot that contains every other. It is empty if there is none."""
    cards = frozenset(ways)
    while free := {card for card in cards if not all(_held(way, cards) for way in ways[card])}:
        cards -= free
    return cards


def _held(way: Iterable[Obstacle], cards: CardSet) -> list[Obstacle]:
    return [obstacle for obstacle in way if obstacle.holders <= cards]


def _plainest(way: Way, card: Card, members: CardSet) -> Obstacle:
    """The obstacle that makes a reader look at the fewest other cards."""
    return min(_held(way, members), key=lambda obstacle: len(obstacle.holders - {card}))
