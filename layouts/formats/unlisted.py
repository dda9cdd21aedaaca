"""Cards that a board leaves out because its player can no longer see them.

They are put where they must be, and a note names them, since any of them may have been forgotten.
"""

from collections import Counter
from dataclasses import replace

from winnable.layouts.cards import CARDS, NO_CARD, SUITS, UNKNOWN, Card, Pile
from winnable.layouts.errors import InputError, WrongCardsError
from winnable.layouts.formats.context import Context
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Acceptance, Form
from winnable.layouts.text.english import counted, join_words
from winnable.layouts.validity import cards_are


def with_unlisted_cards(position: Position, context: Context) -> Position:
    form = context.form
    if not form:
        return position
    if form.foundations.are_called_waste and len(position.waste) == 1:
        return _with_whole_waste(position, form, context)
    if form.foundations.acceptance is Acceptance.WHOLE_SUIT and not position.foundations:
        return _with_finished_suits(position, form, context)
    if context.has_counted_stock and form.has_waste and position.waste and not form.remove_pair:
        return _with_cards_under_waste(position, context)
    if form.remove_pair:
        _note_cards_that_left(position, form, context)
    elif not position.foundations and (started := _started_foundations(position, context)):
        context.assumed.append(f"{cards_are(started)} taken to be on the foundations, as dealt.")
        return replace(position, foundations=context.fresh_deal.foundations)
    elif not any(pile.first_cards for pile in form.foundations.piles):
        _note_cards_that_were_played(position, form, context)
    return position


def _fixed_start(context: Context) -> Pile:
    """The foundations with which every deal starts. Empty if they depend on the shuffle."""
    assert context.game
    tops = context.fresh_deal.foundations
    of_other_deal = context.game.deal(context.game.pack[::-1]).foundations
    return tops if sorted(tops) == sorted(of_other_deal) else ()


def _started_foundations(position: Position, context: Context) -> list[Card]:
    """The cards that every deal has on its foundations, if the board lacks just those."""
    in_play, as_dealt = list(position.cards_in_play()), Counter(context.fresh_deal.cards_in_play())
    named = Counter(card for card in in_play if card != UNKNOWN)
    if len(in_play) != as_dealt.total() or not named <= as_dealt:
        return []
    return [top for top in _fixed_start(context) if top != NO_CARD]


def _note_cards_that_were_played(position: Position, form: Form, context: Context) -> None:
    """Names the cards taken to have been played, where the game's check could not miss them."""
    absent, count = _absent(position, form)
    tops = position.foundations
    absent, count = [card for card in absent if card not in tops], count - len(tops)
    unknown = list(position.cards_in_play()).count(UNKNOWN)
    has_all_columns = len(position.tableau) == form.tableau.columns
    has_all_piles = has_all_columns and len(tops) == len(form.foundations.piles)
    if count <= 0 or len(absent) != count + unknown or not has_all_piles:
        return  # The game's check finds any fault.
    which = cards_are(absent) if len(absent) == count else f"{counted(count, 'card')} are"
    if tops and tops == _fixed_start(context) and form.pack.copies == 1:
        raise WrongCardsError(
            f"{which} missing: {tops[0]} is still on top of the foundation, "
            "so no card has been played."
        )
    context.assumed.append(f"{which} not on the board, and taken to have been played.")


def _absent(position: Position, form: Form) -> tuple[list[Card], int]:
    """The cards that are not named, and how many of them no `??` stands for."""
    cards = list(position.cards_in_play())
    unnamed = [card for card in form.pack.cards if card not in cards]
    return unnamed, len(form.pack.cards) - len(cards)


def _with_whole_waste(position: Position, form: Form, context: Context) -> Position:
    absent, count = _absent(position, form)
    unknown = list(position.cards_in_play()).count(UNKNOWN)
    if count <= 0 or len(absent) != count + unknown:  # In the second case, a card is there twice.
        return position
    top = position.waste[0]
    if unknown:
        absent = [UNKNOWN] * count
        note = f"The board is {counted(count, 'card')} short, taken to lie under {top} as ??."
    else:
        note = f"{cards_are(absent)} not on the board, and taken to lie under {top}."
    context.assumed.append(note)
    return replace(position, waste=(*absent, top))


def _with_cards_under_waste(position: Position, context: Context) -> Position:
    """Fills the waste with `??`, since a player who copies a screen sees only its top."""
    assert context.game
    count = 0
    try:
        context.game.check(position)
    except InputError as error:  # Any other fault is found again once the board has been read.
        count = error.lacking if isinstance(error, WrongCardsError) else 0
    if count <= 0:
        return position
    short, lowest = counted(count, "card"), position.waste[0]
    context.assumed.append(f"The board is {short} short, taken to lie under {lowest} as ??.")
    return replace(position, waste=(*[UNKNOWN] * count, *position.waste))


def _note_cards_that_left(position: Position, form: Form, context: Context) -> None:
    """Names the cards taken to have left play. The game's check notices only half of a pair."""
    assert form.remove_pair
    absent, count = _absent(position, form)
    is_full = not any(NO_CARD in row for row in position.grid)
    if len(absent) > count:
        if is_full and count > 0:
            short = counted(count, "card")
            context.assumed.append(f"The board is {short} short, taken to have left play.")
        return
    if not is_full:
        absent = [card for card in absent if not form.remove_pair.partners[card]]
    if absent:
        context.assumed.append(
            f"{cards_are(absent)} not on the board, and taken to have left play."
        )


def _with_finished_suits(position: Position, form: Form, context: Context) -> Position:
    cards = Counter(position.cards_in_play())
    finished, left_over = divmod(len(form.pack.cards) - cards.total(), form.pack.ranks)
    if finished <= 0 or left_over:
        return position
    suits = [suit for suit in SUITS if any(card.suit == suit for card in cards)]
    if form.pack.suits == len(SUITS) or len(suits) != form.pack.suits:
        suits = sorted({card.suit for card in form.pack.cards})
    kings: list[Card] = []  # one for each whole suit that can have left
    for suit in suits:
        still_in_play = max(cards[CARDS[rank + suit]] for rank in form.pack.order)
        kings += [CARDS[form.pack.order[-1] + suit]] * (form.pack.copies - still_in_play)
    if len(kings) < finished:
        return position
    if len(kings) > finished and len(set(kings)) > 1:
        raise WrongCardsError(
            f"The board is {finished * form.pack.ranks} cards short. If whole suits have left, "
            f"list their kings, as in 'foundations: {kings[0]}'. Write ?? for each unseen card."
        )
    kings = kings[:finished]
    context.assumed.append(
        f"The board is {counted(finished, 'whole suit')} short, "
        f"taken to be on the foundations as {join_words(kings)}."
    )
    return replace(position, foundations=tuple(kings))
