"""Positions that a player copies from a table, with `??` for each card not yet seen."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from winnable.layouts.building.check_position import cards_on_foundations
from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import UNKNOWN, Card, Pile
from winnable.layouts.errors import InputError, WrongCardsError
from winnable.layouts.game import Game
from winnable.layouts.position import PILE_KEYS, Position
from winnable.layouts.rules.form import Form
from winnable.layouts.whole_deals import (
    may_be_completed,
    stock_sizes,
    with_suits_named,
    with_whole_deals,
)

#: Where a position's JSON has a card, such as `("tableau", 2, 0)` or `("stock", 5)`.
Path = tuple[str | int, ...]
#: The piles whose cards a player cannot count by looking at them.
HidingPile = Literal["stock", "waste"]


class TracedCard(Card):
    """A `??` that knows where it lay at the start. The rules move it like any other."""

    origin: Path


def traced(position: Position) -> Position:
    """An equal position, in which each `??` is a `TracedCard`."""

    def trace(pile: Pile, *path: str | int) -> Pile:
        cards = list(pile)
        for index, card in enumerate(pile):
            if card == UNKNOWN:
                cards[index] = marked = TracedCard(UNKNOWN)
                marked.origin = (*path, index)
        return tuple(cards)

    return replace(
        position,
        tableau=tuple(trace(each, "tableau", n) for n, each in enumerate(position.tableau)),
        grid=tuple(trace(each, "grid", n) for n, each in enumerate(position.grid)),
        stock=trace(position.stock, "stock"),
        waste=trace(position.waste, "waste"),
        reserve=trace(position.reserve, "reserve"),
        locked=trace(position.locked, "locked"),
        cells=trace(position.cells, "cells"),
    )


def cards_to_name(game: Game, position: Position) -> dict[Path, Path]:
    """Maps where each traced card that a player could look at lies now to where it started."""
    # The top card of a pile of Watch lies face down, but is looked at before it can move.
    columns = position.columns_with_face_down()
    face_down = [min(count, len(column[:-1])) for column, count in columns]
    seen = game.seen(replace(position, face_down=tuple(face_down)), after_redeal=False)
    return {path: card.origin for path, card in _cards(seen) if isinstance(card, TracedCard)}


def _cards(position: Position) -> Iterator[tuple[Path, Card]]:
    piles: dict[Path, Pile] = {(key,): getattr(position, key) for key in PILE_KEYS}
    piles |= {("tableau", number): column for number, column in enumerate(position.tableau)}
    piles |= {("grid", number): row for number, row in enumerate(position.grid)}
    for path, pile in piles.items():
        for index, card in enumerate(pile):
            yield (*path, index), card


def unseen_cards(game: Game, position: Position) -> list[str]:
    """The cards that a `??` of the position may stand for."""
    if isinstance(game, BuildingGame):
        return list(unseen_under(game.form_at(position), position).elements())
    named = Counter((*position.cards_in_play(), *position.foundations))
    return list((Counter(game.pack) - named).elements())


def unseen_under(form: Form, position: Position) -> Counter[Card]:
    """The cards that the position neither names nor shows to have left play."""
    in_play, gone = list(position.cards_in_play()), list(position.foundations)
    if any(pile.first_cards for pile in form.foundations.piles) and not form.grid:
        gone = cards_on_foundations(form, position.foundations, in_play)
    return Counter(form.pack.cards) - Counter(in_play + gone)


def with_rest_unknown(game: Game, position: Position, pile: HidingPile) -> Position:
    """As `Game.check`, but first puts a `??` under the pile for each card that is missing.

    In a game that throws cards out, a card that is not listed has left play, and is not missing.
    In a game like Spider, cards that cannot be in the stock are taken to be finished suits.
    """
    fresh = game.deal(game.pack)
    if fresh.base and fresh.stock and not position.base:
        raise InputError("The cards that are left cannot be counted without the 'base'.")
    filled = _with_rest_under(pile, position, game) if fresh.stock else position
    if isinstance(game, BuildingGame) and UNKNOWN in filled.cards_in_play():
        form = game.form_at(filled)
        if stock_sizes(form) and may_be_completed(form, filled):
            filled = with_suits_named(form, with_whole_deals(form, filled))
    return game.check(filled)


def _with_rest_under(pile: HidingPile, position: Position, game: Game) -> Position:
    try:
        return game.check(position)
    except WrongCardsError as error:
        if error.lacking <= 0:
            raise
        rest = (UNKNOWN,) * error.lacking
    if pile == "stock":
        return replace(position, stock=position.stock + rest)
    return replace(position, waste=rest + position.waste)
