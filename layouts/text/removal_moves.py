"""Typed moves of the games in which cards only leave play, such as Pyramid and TriPeaks.

Such a move needs no target, so only the position shows where one ends and the next begins:
`KD 7H 6D` is a king and then a pair, and `19 20` in TriPeaks is two moves.
"""

import re
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.building.routes import name_of_foundations
from winnable.layouts.cards import NO_CARD, Card
from winnable.layouts.errors import InputError, quote
from winnable.layouts.moves import (
    ANY_MOVE,
    DRAW,
    FOUNDATION,
    REDEAL,
    STOCK,
    WASTE,
    Move,
    Pair,
    column_name,
    place_name,
)
from winnable.layouts.position import Position
from winnable.layouts.text.move_words import (
    TO,
    WITH,
    ambiguous,
    card_named,
    pile_named,
    pile_numbered,
)

PART = re.compile(r"([-+]?)([^-+]+)")


class Part(NamedTuple):
    #: `TO`, `WITH`, or "" after a space.
    joint: str
    word: str


class Spot(NamedTuple):
    """A card and its pile. The card is None if a pile was named that holds none."""

    pile: str
    card: Card | None


class RemovalReader:
    """Takes moves off the front of a run of words, each in the position that it is played in."""

    def __init__(self, game: BuildingGame, words: Iterable[str]) -> None:
        self._game = game
        self._target = name_of_foundations(game.form)
        self._parts = deque(Part(*found) for word in words for found in PART.findall(word))
        self._position = Position()
        self._index = 0
        #: What has been taken for the present move.
        self._taken: list[Part] = []

    def has_more(self) -> bool:
        return bool(self._parts)

    def take_move(self, position: Position, index: int) -> Move:
        """The next move. If it is illegal, the rules will say why when it is played."""
        self._position, self._index, self._taken = position, index, []
        first = self._take_spot()
        if move := self._take_turn_of_stock(first):
            return move
        move = self._take_pair(first) if self._game.form.remove_pair else self._take_single(first)
        if self._parts and self._parts[0].joint:
            self._take()
            raise InputError(f"Move {index} ({quote(self._text())}) has one part too many.")
        return move

    def _take_turn_of_stock(self, first: Spot) -> Move | None:
        """A draw or a redeal, if it is written by its piles as in `s w`."""
        has_pairs = self._game.form.remove_pair is not None
        if pile_named(self._taken[-1].word) != first.pile:
            return None
        if first.pile == STOCK and not has_pairs:  # nothing else can be done with the stock
            if self._next_pile() == WASTE:
                self._take()
            return DRAW
        move = Move(first.pile, self._next_pile() or "")
        if move not in (DRAW, REDEAL) or self._parts[0].joint == WITH:
            return None
        if has_pairs and self._parts[0].joint != TO:
            if move == REDEAL and self._position.stock:
                return None
            if pair := self._legal_pair(first.card, self._top_of(move.to)):
                self._take()
                raise ambiguous(self._index, self._text(), [move, pair])
        self._take()
        return move

    def _take_single(self, first: Spot) -> Move:
        """A move of one card. Its target may be named as a pile, or as the card on top of that
        pile.
        """
        target = self._target
        if first.pile == STOCK:  # a move from there to the waste would be taken for a draw
            return Move(STOCK, FOUNDATION, first.card)
        if not self._parts:
            return Move(first.pile, target, first.card)
        top = self._top_of(target)
        names_top = top is not None and card_named(self._parts[0].word) == top
        if names_top or self._next_pile() in (FOUNDATION, target):
            self._take()
        elif self._parts[0].joint:
            second = self._take_spot()
            if second.pile in (FOUNDATION, target):
                raise InputError(
                    f"In move {self._index} ({quote(self._text())}), "
                    f"{second.card} is on top of no pile."
                )
            target = second.pile
        return Move(first.pile, target, first.card)

    def _take_pair(self, first: Spot) -> Move:
        assert self._game.form.remove_pair
        partners = self._game.form.remove_pair.partners
        needs_partner = first.card is not None and bool(partners.get(first.card))
        names_partner = self._parts and (needs_partner or self._parts[0].joint)
        if not names_partner or self._next_pile() == FOUNDATION:
            self._take_route(first)
            return self._only_move_of(first)
        second = self._take_spot()
        self._take_route(first, second)
        if first.card is None or second.card is None:
            return Move(second.pile if first.card else first.pile, FOUNDATION)
        listed = self._legal_pair(first.card, second.card)
        return listed or Pair(first.pile, FOUNDATION, first.card, second.card)

    def _take_route(self, *spots: Spot) -> None:
        """Takes an ending that adds nothing, such as `f` or the `g22-f` of `7H+6D g22-f`."""
        if self._next_pile(1) == FOUNDATION and self._next_pile() in [each.pile for each in spots]:
            self._take()
        if self._next_pile() == FOUNDATION:
            self._take()

    def _only_move_of(self, spot: Spot) -> Move:
        moves = self._game.moves_like(self._position, ANY_MOVE)
        fitting = [move for move in moves if spot.card and spot.card in (move.card, move.with_)]
        if len(fitting) > 1:
            raise ambiguous(self._index, self._text(), fitting)
        return fitting[0] if fitting else Move(spot.pile, FOUNDATION, spot.card)

    def _legal_pair(self, card: Card | None, other: Card | None) -> Move | None:
        """The move that takes both cards, as the game lists it."""
        moves = self._game.moves_like(self._position, ANY_MOVE)
        pairs = (move for move in moves if move.with_ and {move.card, move.with_} == {card, other})
        return next(pairs, None)

    def _take_spot(self) -> Spot:
        """Takes a pile, a card, or a card and then its own pile."""
        if pile := self._next_pile():
            self._take()
            return Spot(pile, self._top_of(pile))
        card = card_named(self._take().word)
        holders = (name for name, cards in self._piles().items() if card in cards)
        pile = next(holders, FOUNDATION)  # a card that lies nowhere has left play
        # `7H w` pairs with the waste unless the 7H is there.
        if self._next_pile() == pile and not self._parts[0].joint and self._top_of(pile) == card:
            self._take()
        return Spot(pile, card)

    def _take(self) -> Part:
        self._taken.append(self._parts.popleft())
        return self._taken[-1]

    def _next_pile(self, skipped: int = 0) -> str | None:
        """The pile that the next part names, if there is such a part and it names one."""
        pile = pile_named(self._parts[skipped].word) if skipped < len(self._parts) else None
        if pile and pile.isdigit():
            return pile_numbered(pile, self._position)
        return pile

    def _top_of(self, pile: str) -> Card | None:
        cards = self._piles().get(pile)
        return cards[-1] if cards else None

    def _piles(self) -> dict[str, tuple[Card, ...]]:
        """Each pile, with its top card last."""
        position = self._position
        places = enumerate(card for row in position.grid for card in row)
        return {
            **{place_name(index): (card,) for index, card in places if card != NO_CARD},
            **{column_name(index): column for index, column in enumerate(position.tableau)},
            STOCK: position.stock[::-1],
            WASTE: position.waste,
            FOUNDATION: position.foundations,
        }

    def _text(self) -> str:
        return "".join((part.joint or " ") + part.word for part in self._taken).strip()
