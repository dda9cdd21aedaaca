"""Translates the normal form, positions and moves to the kernel's types, and back."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from functools import lru_cache, partial
from typing import TypeVar

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.building.routes import name_of_foundations
from winnable.layouts.cards import NO_CARD, UNKNOWN, Card, Pile
from winnable.layouts.deals.shuffles import reshuffled
from winnable.layouts.memo import memoised
from winnable.layouts.moves import (
    CELL,
    DRAW,
    FOUNDATION,
    PLACE_NAMES,
    REDEAL,
    RESERVE,
    STOCK,
    WASTE,
    LowerCopy,
    Move,
    Pair,
    column_name,
)
from winnable.layouts.position import Position
from winnable.layouts.rules.form import DESCRIPTIVE, Form, Foundation
from winnable.layouts.rules.schema import MOST_FOUNDATIONS
from winnable.solvers import _kernel

#: The suits and the piles, in the order in which the kernel numbers them.
SUITS = "CSDH"
PILES = [
    *map(column_name, range(_kernel.MOST_COLUMNS)),
    *(RESERVE, STOCK, WASTE, CELL, FOUNDATION),
    *(f"{FOUNDATION}{number + 1}" for number in range(MOST_FOUNDATIONS)),
]

Made = TypeVar("Made")


class Encoding:
    """The translation for one normal form.

    The kernel counts ranks from the base, so that its ace is always the lowest card. It counts only
    the suits that the pack has, and it holds a grid's cards as its reserve.
    """

    def __init__(self, form: Form) -> None:
        self.form = _with_foundations_in_order(form)
        suits = _suits_of(form)
        self.code_of = {
            card: _kernel.make_card(form.pack.height_of(card), suits.index(card.suit))
            for card in form.pack.cards
        }
        self.card_of = {code: card for card, code in self.code_of.items()}
        self._code_or_unseen = (self.code_of | {UNKNOWN: _kernel.UNSEEN}).__getitem__
        self._decoder = _kernel.Decoder(partial(_move_of, self.form, self.card_of))
        self.move_code = memoised(self._move_code)
        self._kernel_form = self.translate(self.form)
        self._rules = lru_cache(maxsize=4)(self._rules_with)
        #: For each card, the foundations that it can be on top of.
        self._holders: dict[Card, list[int]] = {}
        for number, foundation in enumerate(self.form.foundations.piles):
            for card in foundation.cards_below:
                self._holders.setdefault(card, []).append(number)

    @property
    def traits(self) -> _kernel.Trait:
        """The traits that hold throughout the game."""
        return self._rules((), 0, ()).traits

    def translate(self, value: object) -> object:
        """Any part of the normal form, as the kernel's class of the same name."""
        match value:
            case Card():
                return self.code_of[value]
            case frozenset():
                return self.mask(value)
            case Enum():
                return getattr(_kernel.form, type(value).__name__)[value.name]
            case tuple():
                return list(map(self.translate, value))
            case Mapping():
                return {self.translate(key): self.translate(item) for key, item in value.items()}
            case _ if is_dataclass(value):
                names = [field.name for field in fields(value) if field.metadata != DESCRIPTIVE]
                arguments = {name: self.translate(getattr(value, name)) for name in names}
                return getattr(_kernel.form, type(value).__name__)(**arguments)
        return value

    def mask(self, members: Iterable[Card | int]) -> int:
        """A set with a bit for each of these cards or pile numbers, which must all differ."""
        return sum(
            1 << (self.code_of[each] if isinstance(each, Card) else each) for each in members
        )

    def cards_of(self, mask: int) -> list[Card]:
        """The cards in the set, from the highest code to the lowest."""
        return [card for code, card in sorted(self.card_of.items())[::-1] if mask & 1 << code]

    def position(self, position: Position) -> _kernel.Position:
        return self._build(_kernel.Position, position, position.seed)

    def view(self, seen: Position, pool: Pile, stand_ins: Pile) -> _kernel.View:
        """The position as its player knows it. See kernel/fair/view.hpp."""
        with_pool = partial(_kernel.View, pool=self._codes(pool), stand_ins=self.mask(stand_ins))
        return self._build(with_pool, seen, seed=None)

    def _build(self, make: Callable[..., Made], position: Position, seed: int | None) -> Made:
        """Calls `make`, which builds the kernel's position or view, with the encoded piles."""
        code_of, codes, passes = self._code_or_unseen, self._codes, self.form.passes
        grid, waste, tops = sum(position.grid, ()), position.waste, position.foundations
        reserve = [card for card in grid if card != NO_CARD] if grid else position.reserve
        if self.form.foundations.are_called_waste:
            waste, tops = (), waste[-1:]
        return make(
            self._rules(position.locked, seed, grid),
            [list(map(code_of, column)) for column in position.tableau],
            position.face_down or [0] * len(position.tableau),
            codes(reserve),
            codes(position.cells),
            codes(position.stock),
            codes(waste),
            self._tops(tops),
            None if passes is None else passes - position.pass_,
        )

    def decoder(self, position: Position) -> _kernel.Decoder:
        """The decoder of move codes for this position, and for all that follow from it."""
        if not position.grid:
            return self._decoder
        places = dict(zip(sum(position.grid, ()), PLACE_NAMES, strict=False))

        def move_of(code: int) -> Move:
            move = self._decoder.move(code)
            if move.from_ != RESERVE or move.card not in places:
                return move
            return _from_place((move, places[move.card]))

        return _kernel.Decoder(move_of)

    def _codes(self, pile: Sequence[Card]) -> list[int]:
        return list(map(self._code_or_unseen, pile)) if pile else []

    def _tops(self, tops: Pile) -> list[int | None]:
        if self.form.foundations.are_numbered:
            return [self.code_of.get(top) for top in tops]
        codes: list[int | None] = [None] * len(self.form.foundations.piles)
        for top in tops:
            empty = [number for number in self._holders[top] if codes[number] is None]
            # While the direction is open, a base card starts its suit's foundations of both kinds.
            for number in empty if self.form.direction_is_open else empty[:1]:
                codes[number] = self.code_of[top]
        return codes

    def _rules_with(self, locked: Pile, seed: int | None, grid: Pile) -> _kernel.Rules:
        """The kernel's rules, which include what the deal fixes. The shuffles need a seed."""
        form, shuffles = self.form, []
        if form.shuffles and form.passes and seed is not None:
            for pass_ in range(form.passes, 1, -1):
                shuffles.append(self._codes(reshuffled(form.pack.cards, seed, pass_)))

        def places(pile: Pile) -> list[int | None]:
            return [None if card == NO_CARD else self._code_or_unseen(card) for card in pile]

        return _kernel.Rules(self._kernel_form, places(locked), shuffles, places(grid))

    def _move_code(self, move: Move) -> int:
        source = RESERVE if move.from_.startswith("g") else move.from_
        target = move.to
        if self.form.foundations.are_called_waste and move.to == WASTE and move.card:
            target = FOUNDATION
        card = self.code_of[move.card] if move.card else 0
        detail = self.code_of[move.with_] + 1 if move.with_ else move.copy - 1
        return int.from_bytes([detail, PILES.index(source), PILES.index(target), card])


def _move_of(form: Form, card_of: Mapping[int, Card], code: int) -> Move:
    """Decodes a move. kernel/python/bindings.hpp says how one is packed."""
    detail, source, target, card = code.to_bytes(4)
    if (without_card := Move(PILES[source], PILES[target])) in (DRAW, REDEAL):
        return without_card
    to = name_of_foundations(form) if PILES[target] == FOUNDATION else PILES[target]
    move = Move(PILES[source], to, card_of[card])
    if not detail:
        return move
    if PILES[target] == FOUNDATION:
        return Pair(*move, card_of[detail - 1])
    return LowerCopy(*move, detail + 1)


@memoised
def _from_place(move_and_place: tuple[Move, str]) -> Move:
    """The move, with a place of the grid as its source."""
    move, place = move_and_place
    return move._replace(from_=place)


def _suits_of(form: Form) -> list[str]:
    return sorted({card.suit for card in form.pack.cards}, key=SUITS.index)


def _with_foundations_in_order(form: Form) -> Form:
    """Sorts foundations that have no numbers as the kernel needs: by suit, and alike together."""
    if form.foundations.are_numbered:
        return form

    def place(foundation: Foundation) -> tuple[int, bool, list[Card]]:
        cards = list(foundation.cards_below)
        suit = -1 if foundation.ignores_suit else SUITS.index(cards[0].suit)
        return suit, foundation.descends, sorted(cards)

    piles = tuple(sorted(form.foundations.piles, key=place))
    return replace(form, foundations=replace(form.foundations, piles=piles))


_encoding = lru_cache(maxsize=256)(Encoding)


def encoding_for(game: BuildingGame, position: Position) -> Encoding:
    return _encoding(game.form_at(position))


def kernel_position(game: BuildingGame, position: Position) -> _kernel.Position:
    return encoding_for(game, position).position(position)
