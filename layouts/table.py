"""The piles of a building game in play, and the rules of moving cards between them."""

from collections.abc import Iterator
from itertools import pairwise

from winnable.layouts.cards import UNKNOWN, Card
from winnable.layouts.law import Law
from winnable.layouts.moves import CELL, DRAW, FOUNDATION, REDEAL, RESERVE, STOCK, WASTE, Move
from winnable.layouts.position import Position


class BrokenRuleError(Exception):
    """A move was refused. The table may be half changed, and is not to be used again."""


class Table:
    """A position that changes in place, so that replaying a long line is cheap."""

    def __init__(self, law: Law, position: Position) -> None:
        self.law = law
        self.columns = [list(column) for column in position.tableau]
        self.face_down = list(position.face_down) or [0] * len(self.columns)
        self.stock = list(position.stock)
        self.waste = list(position.waste)
        self.reserve = list(position.reserve)
        self.cells = list(position.cells)
        self.foundations = list(position.foundations)
        self.pass_ = position.pass_

    def position(self) -> Position:
        return Position(
            tableau=tuple(map(tuple, self.columns)),
            face_down=tuple(self.face_down) if self.law.dealt_face_down else (),
            stock=tuple(self.stock),
            waste=tuple(self.waste),
            reserve=tuple(self.reserve),
            cells=tuple(self.cells),
            foundations=tuple(self.foundations),
            pass_=self.pass_,
            listed=self.law.listed,
        )

    def legal_moves(self) -> Iterator[Move]:
        law = self.law
        for source, card, alone in self._movable_cards():
            if card == UNKNOWN:
                continue
            if alone and source != FOUNDATION and self._fits_foundation(card):
                yield Move(source, FOUNDATION, card)
            if law.between_columns or source not in law.columns:
                for target, index in law.columns.items():
                    if target != source and self._fits_column(card, self.columns[index]):
                        yield Move(source, target, card)
            if alone and source not in (FOUNDATION, CELL) and len(self.cells) < law.cells:
                yield Move(source, CELL, card)
        if self.stock:
            yield DRAW
        elif self.waste and self.pass_ != law.passes:
            yield REDEAL

    def play(self, move: Move) -> None:
        source, target, card = move
        if source == STOCK and target == WASTE:
            self._draw()
        elif source == WASTE and target == STOCK:
            self._redeal()
        elif card is None:
            raise BrokenRuleError("it does not say which card moves")
        elif card not in self.law.seats:
            raise BrokenRuleError(f"{card} is not a known card of this game")
        elif source == target:
            raise BrokenRuleError("a card must go to another pile")
        elif target == FOUNDATION:
            self._put_on_foundation(self._take(source, card))
        elif target == CELL:
            self._put_in_cell(self._take(source, card), source)
        else:
            self._put_on_column(self._take(source, card), source, target)

    def _movable_cards(self) -> Iterator[tuple[str, Card, bool]]:
        """Each card that can be picked up: its pile, itself, and whether it comes alone."""
        for name, index in self.law.columns.items():
            column = self.columns[index]
            for depth in range(len(column) - 1, self.face_down[index] - 1, -1):
                alone = depth == len(column) - 1
                if not alone and not (self.law.groups and self._is_run(column[depth : depth + 2])):
                    break
                yield name, column[depth], alone
        yield from ((WASTE, card, True) for card in self.waste[-1:])
        yield from ((RESERVE, card, True) for card in dict.fromkeys(self.reserve))
        yield from ((CELL, card, True) for card in dict.fromkeys(self.cells))
        if self.law.returns:
            yield from ((FOUNDATION, card, True) for card in dict.fromkeys(self.foundations))

    def _is_run(self, cards: list[Card]) -> bool:
        return all(seat in self.law.seats.get(card, ()) for seat, card in pairwise(cards))

    def _fits_column(self, card: Card, column: list[Card]) -> bool:
        return column[-1] in self.law.seats[card] if column else card in self.law.space_fillers

    def _fits_foundation(self, card: Card) -> bool:
        below = self.law.follows[card]
        return below is None or below in self.foundations

    def _draw(self) -> None:
        if not self.stock:
            raise BrokenRuleError("the stock is empty")
        self.waste += self.stock[: self.law.draw]
        del self.stock[: self.law.draw]

    def _redeal(self) -> None:
        if self.stock:
            raise BrokenRuleError("the waste is turned over only when the stock is empty")
        if not self.waste:
            raise BrokenRuleError("the waste is empty")
        if self.pass_ == self.law.passes:
            raise BrokenRuleError(f"pass {self.pass_} through the stock is the last")
        self.stock, self.waste = self.waste, []
        self.pass_ += 1

    def _take(self, source: str, card: Card) -> list[Card]:
        if source in self.law.columns:
            return self._take_from_column(self.law.columns[source], card)
        if source == WASTE:
            if not self.waste or self.waste[-1] != card:
                raise BrokenRuleError(f"{card} is not on top of the waste")
            self.waste.pop()
        elif source == RESERVE:
            if card not in self.reserve:
                raise BrokenRuleError(f"{card} is not in the reserve")
            self.reserve.remove(card)
        elif source == CELL:
            if card not in self.cells:
                raise BrokenRuleError(f"{card} is not in a cell")
            self.cells.remove(card)
        elif source == FOUNDATION:
            self._take_from_foundation(card)
        else:
            raise BrokenRuleError(f"no card can be played from {source} in {self.law.name}")
        return [card]

    def _take_from_column(self, index: int, card: Card) -> list[Card]:
        column, hidden = self.columns[index], self.face_down[index]
        depth = len(column) - 1
        while depth >= hidden and column[depth] != card:
            depth -= 1
        if depth < hidden:
            raise BrokenRuleError(f"{card} is not face up in column {index + 1}")
        cards = column[depth:]
        if len(cards) > 1:
            if not self.law.groups:
                raise BrokenRuleError(f"{card} is covered, and cards move one at a time")
            if not self._is_run(cards):
                raise BrokenRuleError(f"the cards on {card} are not a run")
        del column[depth:]
        if hidden and depth == hidden:
            self.face_down[index] -= 1
        return cards

    def _take_from_foundation(self, card: Card) -> None:
        if not self.law.returns:
            raise BrokenRuleError("under these rules no card leaves a foundation")
        if card not in self.foundations:
            raise BrokenRuleError(f"{card} is not on top of a foundation")
        below = self.law.follows[card]
        place = self.foundations.index(card)
        self.foundations[place : place + 1] = [below] if below else []

    def _put_on_foundation(self, cards: list[Card]) -> None:
        card = cards[0]
        below = self.law.follows[card]
        if len(cards) > 1:
            raise BrokenRuleError(f"{card} is covered, and a foundation takes one card at a time")
        if not self._fits_foundation(card):
            raise BrokenRuleError(f"{card} needs {below} on top of a foundation")
        if below:
            self.foundations[self.foundations.index(below)] = card
        else:
            self.foundations.append(card)

    def _put_in_cell(self, cards: list[Card], source: str) -> None:
        if len(self.cells) == self.law.cells:
            raise BrokenRuleError("no cell is free" if self.cells else "there are no cells")
        if len(cards) > 1:
            raise BrokenRuleError(f"{cards[0]} is covered, and a cell takes one card")
        if source == FOUNDATION:
            raise BrokenRuleError("a card leaves a foundation only for a column")
        self.cells += cards

    def _put_on_column(self, cards: list[Card], source: str, target: str) -> None:
        law = self.law
        if target not in law.columns:
            raise BrokenRuleError(f"no card can be played to {target} in {law.name}")
        if not law.between_columns and source in law.columns:
            raise BrokenRuleError("a card leaves a column only for a foundation")
        column = self.columns[law.columns[target]]
        if not self._fits_column(cards[0], column):
            raise BrokenRuleError(
                f"{cards[0]} does not go on {column[-1]}, as columns build {law.build_in_words}"
                if column
                else "only a king fills a space"
            )
        column += cards
