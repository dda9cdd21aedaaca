"""What the player of a building game knows, as the kernel takes it. See kernel/fair/view.hpp."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import NO_CARD, SUITS, UNKNOWN, Card, Pile
from winnable.layouts.errors import InputError
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Exposure, Form, Group, Visibility
from winnable.layouts.unknown_cards import unseen_under
from winnable.solvers import _kernel
from winnable.solvers.answer import Knowledge
from winnable.solvers.engines.kernel_encoding import encoding_for


class View(NamedTuple):
    in_kernel: _kernel.View
    decoder: _kernel.Decoder
    #: Whether the player can tell which cards are still to come, though not their order.
    has_counted_cards: bool


def view_of(game: BuildingGame, knowledge: Knowledge) -> View:
    seen = knowledge.seen
    form = game.form_at(seen)
    _require_open_cards_named(form, seen)
    pool = _pool(form, knowledge)
    stand_ins = pool[: sum(row.count(UNKNOWN) for row in seen.grid)]
    supply = iter(stand_ins)
    grid = [[next(supply) if card == UNKNOWN else card for card in row] for row in seen.grid]
    position = replace(seen, grid=tuple(map(tuple, grid)))
    encoding = encoding_for(game, seen)
    is_counted = len(pool) == list(seen.cards_in_play()).count(UNKNOWN)
    in_kernel = encoding.view(position, pool, stand_ins)
    return View(in_kernel, encoding.decoder(position), is_counted)


def cards_to_come(form: Form, knowledge: Knowledge) -> Pile | None:
    """The unseen cards in the order of the pack, or None if the player cannot tell which they are.

    The pool holds every unseen card, so it is exact if it holds no more. But in two cases it is
    only a guess: while a pack of fewer suits has not shown them all, and where it is worked out
    from foundations whose top cards do not tell the suits of the cards under them.
    """
    seen = knowledge.seen
    has_fewer_suits = form.pack.suits < len(SUITS)
    shown = _named([*seen.cards_in_play(), *seen.foundations])
    if has_fewer_suits and len({card.suit for card in shown}) < form.pack.suits:
        return None
    is_remembered = not has_fewer_suits and UNKNOWN not in knowledge.now.cards_in_play()
    hides_suits = any(pile.ignores_suit and pile.first_cards for pile in form.foundations.piles)
    if hides_suits and not is_remembered:
        return None
    pool = _pool(form, knowledge)
    return pool if len(pool) == list(seen.cards_in_play()).count(UNKNOWN) else None


def shows_new_card(form: Form, seen: Position) -> bool:
    """Whether the last move has laid an unseen card open."""
    return any(UNKNOWN in cards for cards in _open_cards(form, seen).values())


def _pool(form: Form, knowledge: Knowledge) -> Pile:
    """The cards that the unseen ones may be, in the order of the pack.

    Not every position tells which cards have left play, so the player remembers them.
    """
    start, now, seen = knowledge
    # With fewer than four suits, the unseen cards must not give away which suits the pack has.
    if form.pack.suits < len(SUITS):
        start = now = seen
    pool = _named(now.cards_in_play()) - _named(seen.cards_in_play())
    if UNKNOWN in now.cards_in_play():
        pool += unseen_under(form, start)
    return tuple(sorted(pool.elements(), key=form.pack.cards.index))


def _named(cards: Iterable[Card]) -> Counter[Card]:
    return Counter(card for card in cards if card not in (UNKNOWN, NO_CARD))


def _require_open_cards_named(form: Form, seen: Position) -> None:
    for where, cards in _open_cards(form, seen).items():
        if UNKNOWN in cards:
            raise InputError(f"{where} is face up, so name it in place of ??.")


def _open_cards(form: Form, seen: Position) -> dict[str, Iterable[Card]]:
    """The cards that lie face up, by where they are in words."""
    open_cards: dict[str, Iterable[Card]] = {}
    for number, (column, face_down) in enumerate(seen.columns_with_face_down(), 1):
        open_cards[f"The top card of column {number}"] = column[-1:]
        open_cards[f"A card of column {number}"] = column[face_down:]
    open_cards["The top card of the waste"] = seen.waste[-1:]
    open_cards["The top card of a foundation"] = seen.foundations
    open_cards["A card in a cell"] = seen.cells
    if form.shows_top_of_stock:
        open_cards["The top card of the stock"] = seen.stock[:1]
    is_secret = form.visibility.get(Group.RESERVE) not in (None, Visibility.HIDDEN_BELOW_THE_TOP)
    if form.reserve and form.reserve.exposure is Exposure.TOP:
        open_cards["The top card of the reserve"] = seen.reserve[-1:]
    elif not (is_secret and seen.stock):
        open_cards["A card of the reserve"] = seen.reserve
    places = form.grid.with_covering_cards(seen.grid) if form.grid else []
    for number, (card, covering) in enumerate(places, 1):
        open_cards[f"The card in place {number}"] = () if covering else (card,)
    return open_cards
