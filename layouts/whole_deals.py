"""Works out the stock and the finished suits of a game like Spider from how many cards it lacks.

A stock that is dealt in rows can have only a few sizes, and suits leave whole. A valid position
need not keep to that, so this is only for the positions that a player copies from a table.
"""

from collections import Counter
from dataclasses import replace

from winnable.layouts.cards import CARDS, NO_CARD, SUIT_NAMES, UNKNOWN, Card
from winnable.layouts.errors import WrongCardsError
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Acceptance, Form, SetAside
from winnable.layouts.text.english import counted, join_words


def stock_sizes(form: Form) -> list[int]:
    """How many cards the stock has with 0, 1, 2 … deals left. Empty if it may have any number."""
    sets_aside = any(isinstance(trigger, SetAside) for trigger in form.triggers)
    if not (form.stock and form.draw and form.deals_to_columns) or form.redeal or sets_aside:
        return []
    cards_in_deal = form.tableau.columns * form.draw.cards
    return [0, *reversed(range(form.stock.dealt, 0, -cards_in_deal))]


def with_whole_deals(form: Form, position: Position) -> Position:
    """The position, if its stock is a whole number of deals.

    Otherwise, unseen cards at the end of the stock may stand for finished suits. They are taken
    out, and the foundations get a `??` for each such suit. If that does not help, this raises.
    """
    sizes, size = stock_sizes(form), len(position.stock)
    # With a column too few, the stock is not where the fault lies.
    if not sizes or size in sizes or len(position.tableau) != form.tableau.columns:
        return position
    if form.foundations.acceptance is Acceptance.WHOLE_SUIT and cards_lacking(form, position) == 0:
        for smaller in reversed(sizes):
            finished, left_over = divmod(size - smaller, form.pack.ranks)
            if finished > 0 and not left_over and set(position.stock[smaller:]) == {UNKNOWN}:
                foundations = position.foundations + (UNKNOWN,) * finished
                return replace(position, stock=position.stock[:smaller], foundations=foundations)
    raise WrongCardsError(
        f"The stock comes to {counted(size, 'card')}, which no whole number of deals leaves. "
        f"It holds at most {sizes[-1]}, and later {join_words(reversed(sizes[:-1]), 'or')}. "
        "Check its count, and the cards of each column, the face-down ones too."
    )


def may_be_completed(form: Form, position: Position) -> bool:
    """Whether the position is free of the faults that the game's check explains better."""
    named = Counter(card for card in position.cards_in_play() if card != UNKNOWN)
    if not named <= Counter(form.pack.cards):
        return False
    if form.foundations.acceptance is not Acceptance.WHOLE_SUIT:
        return UNKNOWN not in position.foundations
    tops = set(position.foundations) - {UNKNOWN, NO_CARD}
    return all(top[0] == form.pack.order[-1] for top in tops)


def cards_lacking(form: Form, position: Position) -> int:
    """How many cards are neither in play nor in a finished suit."""
    finished = sum(top != NO_CARD for top in position.foundations)
    return len(form.pack.cards) - len(list(position.cards_in_play())) - form.pack.ranks * finished


def with_suits_named(form: Form, position: Position) -> Position:
    """Puts a king for each `??` on the foundations, or raises if the cards do not tell which."""
    unnamed = position.foundations.count(UNKNOWN)
    if not unnamed:
        return position
    named = tuple(top for top in position.foundations if top not in (UNKNOWN, NO_CARD))
    if lacking := cards_lacking(form, position):  # To name the suits would not mend this.
        raise WrongCardsError(
            f"With {counted(len(named) + unnamed, 'suit')} finished, the position has "
            f"{counted(abs(lacking), 'card')} too {'few' if lacking > 0 else 'many'}. "
            "Check the stock, and the cards of each column, the face-down ones too."
        )
    kings = kings_that_can_have_left(form, position)
    cause = "By the count of the cards"
    if position.stock:
        cause = f"With {counted(len(position.stock), 'card')} in the stock"
    finished = f"{cause}, {counted(len(named) + unnamed, 'suit')} must have been finished"
    if len(kings) < unnamed:
        raise WrongCardsError(
            f"{finished}, but too many cards of each suit are still in play for that. "
            "Check the cards of each column, the face-down ones too."
        )
    if len(kings) > unnamed and len(set(kings)) > 1:
        suits = join_words(dict.fromkeys(SUIT_NAMES[king.suit] for king in kings), "or")
        example = " ".join([*named, *kings[:unnamed]])
        raise WrongCardsError(
            f"{finished}, but the cards in view do not show which: {suits}. "
            f"Put a king on the foundations for each finished suit, as in 'foundations: {example}'."
        )
    return replace(position, foundations=(*named, *kings[:unnamed]))


def kings_that_can_have_left(form: Form, position: Position) -> list[Card]:
    """A king for each whole suit that is not on the foundations, and has no card in view."""
    cards, ranks = Counter(position.cards_in_play()), form.pack.order
    kings: list[Card] = []
    for suit in sorted({card.suit for card in form.pack.cards}):
        king = CARDS[ranks[-1] + suit]
        still_in_play = max(cards[CARDS[rank + suit]] for rank in ranks)
        kings += [king] * (form.pack.copies - still_in_play - position.foundations.count(king))
    return kings
