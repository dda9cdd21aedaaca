"""All the piles of a building game, and the actions and triggers that change several at once.

No rule is checked here: the referee does that first.
"""

from collections.abc import Iterable

from winnable.layouts.building.piles import (
    RESERVES,
    Column,
    Discards,
    FoundationTops,
    FreeCells,
    GridPlace,
    NumberedFoundation,
    Pile,
    SquaredPile,
    WasteFoundation,
    WholeSuits,
)
from winnable.layouts.building.routes import foundation_name, name_of_foundations
from winnable.layouts.cards import NO_CARD, Card
from winnable.layouts.deals.shuffles import reshuffled
from winnable.layouts.moves import CELL, PLACE_NAMES, RESERVE, WASTE, column_name
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Acceptance, Draw, Form, Gather, GatherOrder, Group, Refill
from winnable.layouts.rules.schema import MOST_COLUMNS

COLUMN_NAMES = [column_name(index) for index in range(MOST_COLUMNS)]


class Table:
    def __init__(self, form: Form, position: Position) -> None:
        self.form = form
        self.columns = [
            Column(cards, face_down, form.tableau)
            for cards, face_down in position.columns_with_face_down()
        ]
        self.grid = [GridPlace(card) for row in position.grid for card in row]
        self.stock = list(position.stock)
        self.waste = SquaredPile(position.waste)
        kind_of_reserve = RESERVES[form.reserve.exposure] if form.reserve else Pile
        self.reserve = kind_of_reserve(position.reserve)
        self.locked = list(position.locked)
        self.cells = FreeCells(position.cells, form.cells.count if form.cells else 0)
        self.foundations = self._foundations(position)
        self.pass_ = position.pass_
        self._start = position

        #: The piles by the names that moves give them.
        self.piles: dict[str, Pile] = dict(zip(COLUMN_NAMES, self.columns, strict=False))
        self.piles |= {WASTE: self.waste, RESERVE: self.reserve, CELL: self.cells}
        if form.foundations.are_numbered:
            for number, rules in enumerate(form.foundations.piles):
                pile = NumberedFoundation(self.foundations.cards, number, rules)
                self.piles[foundation_name(number)] = pile
        else:
            self.piles[name_of_foundations(form)] = self.foundations
        if form.grid:
            self.piles.update(zip(PLACE_NAMES, self.grid, strict=False))
            for place, covers in zip(self.grid, form.grid.covers, strict=True):
                place.covers = [self.grid[number] for number in covers]

    def _foundations(self, position: Position) -> Pile:
        if self.form.foundations.are_called_waste:
            return WasteFoundation(position.waste, self.form)
        match self.form.foundations.acceptance:
            case Acceptance.NEXT_CARD:
                return FoundationTops(position.foundations, self.form)
            case Acceptance.WHOLE_SUIT:
                return WholeSuits(position.foundations, self.form)
            case Acceptance.BEATEN_CARD:
                return Discards(self.columns, self.form)
            case Acceptance.PAIR:
                return Pile(())

    def position(self) -> Position:
        has_face_down = bool(self.form.tableau.face_down)
        grid, waste, tops = self.form.grid, self.waste.cards, self.foundations.cards
        if self.form.foundations.are_called_waste:
            waste, tops = tops, []
        places = [place.cards[0] if place.cards else NO_CARD for place in self.grid]
        return Position(
            tableau=tuple([tuple(column.cards) for column in self.columns]),
            face_down=tuple([column.face_down for column in self.columns]) if has_face_down else (),
            grid=grid.in_rows(places) if grid else (),
            stock=tuple(self.stock),
            waste=tuple(waste),
            reserve=tuple(self.reserve.cards),
            locked=tuple(self.locked),
            cells=tuple(self.cells.cards),
            foundations=tuple(tops),
            pass_=self.pass_,
            base=self._start.base,
            direction=self._start.direction,
            seed=self._start.seed,
            listed=self.form.position_keys,
        )

    def take_from_stock(self, count: int) -> list[Card]:
        cards = self.stock[:count]
        del self.stock[:count]
        return cards

    def draw(self, draw: Draw) -> None:
        if self.form.has_waste:
            self.waste.cards += self.take_from_stock(draw.cards)
        elif draw.target is Group.FOUNDATIONS:
            assert isinstance(self.foundations, FoundationTops)
            for card in self.take_from_stock(draw.cards):
                self.foundations.cover(card)
        else:
            for column in self.columns:
                column.add(self.take_from_stock(draw.cards))

    def recycle(self) -> None:
        self.pass_ += 1
        self.stock, self.waste.cards = self.waste.cards, []

    def cards_to_gather(self, gather: Gather) -> list[Card]:
        """The cards of a redeal in the order in which they are picked up, before any shuffle."""
        cards: list[Card] = []
        for column in self.columns if gather.closes_up else reversed(self.columns):
            cards += column.cards[::-1] if gather.order is GatherOrder.TOP_DOWN else column.cards
        return cards + self.reserve.cards

    def gather(self, gather: Gather) -> None:
        """Gathers the cards and deals them again. If there is a stock, they go there instead."""
        self.pass_ += 1
        cards = self.cards_to_gather(gather)
        if gather.order is GatherOrder.SHUFFLED:
            pack = reshuffled(self.form.pack.cards, self._start.seed, self.pass_)
            cards = [card for card in pack if card in cards]
        for pile in (*self.columns, self.reserve):
            pile.cards = []
        if self.form.stock:
            self.stock = cards
            return
        for place, card in enumerate(cards):
            if gather.column_height is None:
                column = place % len(self.columns)
            else:
                column = min(place // gather.column_height, len(self.columns) - 1)
            self.columns[column].add([card])
        if gather.closes_up and gather.order is GatherOrder.TOP_DOWN:
            for pile in self.columns:
                pile.cards.reverse()

    def refill(self, pile: Pile, refill: Refill) -> None:
        if not pile.is_vacant():
            return
        squared_piles = {Group.WASTE: self.waste.cards, Group.RESERVE: self.reserve.cards}
        for source in refill.sources:
            cards = self.stock if source is Group.STOCK else squared_piles[source]
            if cards:
                pile.refill(cards.pop(0 if source is Group.STOCK else -1))
                break

    def remove_suits(self, piles: Iterable[Pile]) -> None:
        """Takes finished suits off these piles, which must include every pile that has changed."""
        assert isinstance(self.foundations, WholeSuits)
        for pile in piles:
            if isinstance(pile, Column):
                self.foundations.take_from(pile)

    def unlock(self, foundation: NumberedFoundation) -> None:
        if foundation.number < len(self.locked) and foundation.is_full():
            self.reserve.add([self.locked[foundation.number]])
            self.locked[foundation.number] = NO_CARD
