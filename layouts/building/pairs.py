"""The referee's part for games in which cards leave in pairs, such as Pyramid."""

from collections.abc import Iterator

from winnable.layouts.building.table import COLUMN_NAMES, Table
from winnable.layouts.cards import Card
from winnable.layouts.moves import FOUNDATION, PLACE_NAMES, STOCK, WASTE, Move, Pair
from winnable.layouts.rules.form import Group, RemovePair

#: If two partners have the same rank, a move names first the one whose suit is later in this order.
SUIT_ORDER = "CSDH"


class Pairs:
    def __init__(self, table: Table, action: RemovePair) -> None:
        self.table, self.action = table, action
        self._places = {
            place.cards[0]: (name, place)
            for name, place in zip(PLACE_NAMES, table.grid, strict=False)
            if place.cards
        }

    def moves(self) -> Iterator[Move]:
        """Each pair comes once, with its higher card first."""
        for card, partners in self.action.partners.items():
            if not partners and (source := self.pile_showing(card)):
                yield Move(source, FOUNDATION, card)
            for partner in sorted(partners):
                source = self.pile_showing(card, partner)
                if source and self.pile_showing(partner, card) and self._is_higher(card, partner):
                    yield Pair(source, FOUNDATION, card, partner)

    def are_partners(self, card: Card, partner: Card | None) -> bool:
        """Whether the two may leave together or, if `partner` is None, the card may leave alone."""
        partners = self.action.partners[card]
        return partner in partners if partner else not partners

    def pile_showing(self, card: Card, partner: Card | None = None) -> str | None:
        """The name of the pile from which the card could leave with that partner, if any."""
        table, sources = self.table, self.action.sources
        if card in self._places:
            name, place = self._places[card]
            covering = place.covering_cards()
            is_free = not covering or (self.action.overlap and covering == [partner])
            return name if place.cards and is_free and Group.GRID in sources else None
        if table.stock[:1] == [card] and Group.STOCK in sources:
            return STOCK
        if table.waste.cards[-1:] == [card] and Group.WASTE in sources:
            return WASTE
        for name, column in zip(COLUMN_NAMES, table.columns, strict=False):
            if column.cards[-1:] == [card] and Group.TABLEAU in sources:
                return name
        return None

    def remove(self, card: Card, source: str) -> None:
        if source == STOCK:
            self.table.take_from_stock(1)
        else:
            self.table.piles[source].remove([card])

    def _is_higher(self, card: Card, other: Card) -> bool:
        if card.rank == other.rank:
            return SUIT_ORDER.index(card.suit) > SUIT_ORDER.index(other.suit)
        return card.rank > other.rank
