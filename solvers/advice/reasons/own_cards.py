"""Gives each card of a position an object of its own, which knows whether it has been seen.

With two packs, a name does not tell which card is meant, and one 7♣ may have been seen while the
other has not. The referee moves these objects like any other card, and `is` tells them apart.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import count

from winnable.layouts.cards import NO_CARD, UNKNOWN, Card, Pile
from winnable.layouts.position import Position


class UnseenCard(Card):
    """A card that the player had not seen when the hint was asked for."""


def is_seen(card: Card | None) -> bool:
    return card is not None and not isinstance(card, UnseenCard)


def if_seen(card: Card | None) -> Card | None:
    """The card, if a hint may name it."""
    return card if is_seen(card) else None


def is_among(card: Card | None, cards: Iterable[Card]) -> bool:
    """Unlike `in`, this tells two cards of one name apart."""
    return id(card) in map(id, cards)


@cache
def _own_card(name: str, number: int, is_unseen: bool) -> Card:
    """It is cached, since making a card is slow. `number` only keeps like cards apart."""
    return UnseenCard(name) if is_unseen else Card(name)


def with_own_cards(position: Position, seen: Position) -> Position:
    numbers = count()

    def own(cards: Pile, as_seen: Pile) -> Pile:
        return tuple(
            [
                card if card is NO_CARD else _own_card(card, next(numbers), shown == UNKNOWN)
                for card, shown in zip(cards, as_seen, strict=True)
            ]
        )

    return replace(
        position,
        tableau=tuple(map(own, position.tableau, seen.tableau)),
        grid=tuple(map(own, position.grid, seen.grid)),
        stock=own(position.stock, seen.stock),
        waste=own(position.waste, seen.waste),
        reserve=own(position.reserve, seen.reserve),
        locked=own(position.locked, seen.locked),
        cells=own(position.cells, seen.cells),
    )
