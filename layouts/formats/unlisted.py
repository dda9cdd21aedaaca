"""Cards that a board leaves out because its player can no longer see them.

They are put where they must be, and a note names them, since any of them may have been forgotten.
"""

from collections import Counter
from dataclasses import replace

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import NO_CARD, UNKNOWN, Card, Pile
from winnable.layouts.errors import InputError, WrongCardsError
from winnable.layouts.formats.context import Context
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Acceptance, Form
from winnable.layouts.text.english import counted, join_words
from winnable.layouts.validity import cards_are
from winnable.layouts.whole_deals import (
    cards_lacking,
    kings_that_can_have_left,
    may_be_completed,
    with_suits_named,
    with_whole_deals,
)


def with_unlisted_cards(position: Position, context: Context) -> Position:
    form = context.form
    if not form:
        return position
    if form.foundations.are_called_waste and len(position.waste) == 1:
        return _with_whole_waste(position, form, context)
    has_unseen_cards = context.has_unseen_stock or UNKNOWN in position.cards_in_play()
    is_copied = context.may_be_copied and has_unseen_cards
    if form.foundations.acceptance is Acceptance.WHOLE_SUIT:
        return _with_stock_and_finished_suits(position, context, is_copied)
    if form.remove_pair:
        _note_cards_that_left(position, form, context)
        return position
    if not position.foundations and (started := _started_foundations(position, context)):
        context.assumed.append(f"{cards_are(started)} taken to be on the foundations, as dealt.")
        position = replace(position, foundations=context.fresh_deal.foundations)
    elif not any(pile.first_cards for pile in form.foundations.piles):
        _note_cards_that_were_played(position, form, context)
    if is_copied and form.stock:
        return with_whole_deals(form, _with_unseen_talon(position, form, context))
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


def _with_unseen_talon(position: Position, form: Form, context: Context) -> Position:
    """Puts the cards that the board lacks into its stock or, if that is counted, under its waste.

    A player who copies a screen sees only the top of the waste, and may not count the stock.
    """
    assert form.stock
    # The cards may just as well lie in a reserve, or on the foundations that the deal starts.
    omits_foundations = not position.foundations and set(context.fresh_deal.foundations) - {NO_CARD}
    fills_stock = _leaves_stock_open(position) and not form.reserve and not omits_foundations
    is_counted = "stock" in position.listed and (context.has_unseen_stock or not position.stock)
    if not fills_stock and not (is_counted and form.has_waste and position.waste):
        return position
    count = _count_lacking(position, context)
    if count <= 0:
        return position
    short, unseen = counted(count, "card"), (UNKNOWN,) * count
    if fills_stock:
        note = f"The stock is not counted, so it is taken to hold the {short} that the board lacks."
        if position.waste:
            note += " If some of those lie under the waste, count it, as in 'stock: 12 cards'."
        position = replace(position, stock=position.stock + unseen)
    else:
        note = f"The board is {short} short, taken to lie under {position.waste[0]} as ??."
        position = replace(position, waste=unseen + position.waste)
    if "foundations" not in position.listed:
        note += " No foundations are listed, so none of the cards is taken to be on them."
    if len(position.stock) + len(position.waste) > form.stock.dealt:
        context.warn(note)  # The game's check may refuse so many.
    else:
        context.assumed.append(note)
    return position


def _leaves_stock_open(position: Position) -> bool:
    """Whether the board has no stock, or says only `stock: ?` and has no waste."""
    return "stock" not in position.listed or (position.stock == (UNKNOWN,) and not position.waste)


def _count_lacking(position: Position, context: Context) -> int:
    assert context.game
    try:
        context.game.check(position)
    except InputError as error:  # Any other fault is found again once the board has been read.
        return error.lacking if isinstance(error, WrongCardsError) else 0
    return 0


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


def _with_stock_and_finished_suits(
    position: Position, context: Context, is_copied: bool
) -> Position:
    """Completes a game in which whole suits leave. A `??` on the foundations is some such suit."""
    assert isinstance(context.game, BuildingGame)
    tops = tuple(top for top in position.foundations if top != NO_CARD)
    position = replace(position, foundations=tops)
    form = context.game.form_at(position)
    if not may_be_completed(form, position):
        return replace(position, foundations=tuple(top for top in tops if top != UNKNOWN))
    if is_copied and form.stock:
        position = _with_stock_of_whole_deals(position, form, context)
    finished, left_over = divmod(cards_lacking(form, position), form.pack.ranks)
    can_have_left = 0 < finished <= len(kings_that_can_have_left(form, position))
    if can_have_left and not left_over and (is_copied or not tops):
        position = replace(position, foundations=position.foundations + (UNKNOWN,) * finished)
    position = with_suits_named(form, position)
    if kings := list((Counter(position.foundations) - Counter(tops)).elements()):
        context.assumed.append(
            f"The board is {counted(len(kings), 'whole suit')} short, "
            f"taken to be on the foundations as {join_words(kings)}."
        )
    return position


def _with_stock_of_whole_deals(position: Position, form: Form, context: Context) -> Position:
    is_open = _leaves_stock_open(position)
    rest = (UNKNOWN,) * cards_lacking(form, position) if is_open else ()
    settled = with_whole_deals(form, replace(position, stock=position.stock + rest))
    size = counted(len(settled.stock), "card")
    if settled.stock != position.stock and is_open:
        context.assumed.append(f"The stock is not counted, and is taken to hold {size}.")
    elif settled.stock != position.stock:
        context.warn(
            f"A stock of {len(position.stock)} cards is no whole number of deals, "
            f"so it was taken to hold {size}."
        )
    return settled
