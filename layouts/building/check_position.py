"""Whether a position of a building game is valid: it has every card, in piles of a legal shape."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from winnable.layouts.building.check_grid import check_gone_in_pairs, check_grid
from winnable.layouts.cards import CARDS, NO_CARD, SUITS, UNKNOWN, Card, Pile
from winnable.layouts.errors import InputError, WrongCardsError
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Acceptance, Form, Group
from winnable.layouts.text.english import counted, join_words
from winnable.layouts.validity import card_faults, check_cards, check_keys, check_pass, thrown_out


def check_position(position: Position, form: Form) -> Position:
    """The position with its defaults filled in."""
    keys = ["tableau", *form.position_keys]
    if form.redeal:
        keys.append("pass")
    if form.tableau.face_down or not any(position.face_down):
        keys.append("face_down")
    check_keys(position, form.name, keys)
    if form.grid:
        check_grid(position, form, form.grid)
    if not form.foundations.are_called_waste:
        if (tops := _checked_tops(position, form)) != position.foundations:
            position = replace(position, foundations=tops)
    elif not position.waste:
        raise InputError("The waste needs a card: the one on which the next is played.")
    _check_columns_and_cards(position, form)
    _check_sizes(position, form)
    face_down = _checked_face_down(position, form) if form.tableau.face_down else ()
    return replace(position, face_down=face_down, listed=form.position_keys)


def cards_on_foundations(form: Form, tops: Pile, in_play: Iterable[Card]) -> list[Card]:
    """Every card on the foundations. If the top cards do not tell, every card not in play."""
    foundations = form.foundations
    cards = [top for top in tops if top != NO_CARD]
    for top in cards:
        if top not in foundations.cards_below:
            raise InputError(f"{top} cannot be the top card of a foundation.")

    can_be_started = any(pile.first_cards for pile in foundations.piles)
    if can_be_started and not cards:
        return []
    named = [*in_play, *cards]
    if not can_be_started:
        # The cards are discarded, or go to a foundation that has no first card and no last one. In
        # both cases no top card tells how many have left play.
        stay_in_play = form.goal.may_remain.get(Group.TABLEAU, ())
        needed = (card for card in form.pack.cards if card in stay_in_play)
        return cards + thrown_out(named, form.pack.cards, needed)

    absent: Counter[Card] = Counter()
    if all(pile.ignores_suit for pile in foundations.piles):
        absent = Counter(form.pack.cards) - Counter(named)
    for number, top in enumerate(tops):
        foundation = foundations.piles[number] if foundations.are_numbered else foundations
        below = foundation.cards_below
        if top != NO_CARD and top not in below:
            raise InputError(f"{top} cannot be the top card of foundation {number + 1}.")
        while top != NO_CARD:
            # Where suits do not count, any card of the rank will do that lies nowhere else.
            top = max(below[top], key=lambda card: absent[card])
            if top != NO_CARD:
                absent[top] -= 1
                cards.append(top)
    return cards


def dealt_shapes(
    heights: tuple[int, ...], face_down: tuple[int, ...]
) -> dict[tuple[int, ...], tuple[int, ...]]:
    """The heights that a fresh deal's columns may have, each with how many cards lie face down.

    Where a last row does not reach every column, apps differ in where they deal it. Spider's long
    columns are 1, 4, 7 and 10 in PySolFC, and 1 to 4 in Microsoft's.
    """
    shapes = {heights: face_down}
    if face_down and max(heights) - min(heights) == 1:
        long_first = sorted(zip(heights, face_down, strict=True), key=lambda column: -column[0])
        moved_heights, moved_face_down = zip(*long_first, strict=True)
        shapes[moved_heights] = moved_face_down
    return shapes


def _check_number_of_suits(cards: list[Card], form: Form) -> None:
    """Names a wrong number of suits, which would otherwise show as dozens of wrong cards."""
    known = Counter(card for card in cards if card != UNKNOWN)
    shown = len({card.suit for card in known})
    suits = len(SUITS) if shown > len(SUITS) // 2 else shown
    if len(form.pack.cards) <= len(CARDS) or suits in (0, form.pack.suits):
        return
    fits_those_suits = max(known.values()) * suits <= form.pack.copies * form.pack.suits
    if fits_those_suits and (surplus := known - Counter(form.pack.cards)):
        example = next(iter(surplus))
        fault = "there too often" if example in form.pack.cards else "not in the pack"
        raise WrongCardsError(
            f"The position shows {counted(shown, 'suit')}, but the rules have {form.pack.suits}, "
            f"so {example} is {fault}. For a game in {counted(suits, 'suit')}, "
            f"give the rule suits={suits}."
        )


def _check_columns_and_cards(position: Position, form: Form) -> None:
    in_play = list(position.cards_in_play())
    cards = in_play.copy()
    if form.foundations.acceptance is Acceptance.WHOLE_SUIT:
        _check_number_of_suits(in_play, form)
    if not form.foundations.are_called_waste:
        cards += cards_on_foundations(form, position.foundations, in_play)
    if len(position.tableau) == form.tableau.columns:
        check_cards(cards, form.pack.cards, position)
        if form.remove_pair:
            check_gone_in_pairs(in_play, form)
        return
    fault = (
        f"{form.name} has {counted(form.tableau.columns, 'column')}, "
        f"but the position has {len(position.tableau)}"
    )
    if faults := card_faults(cards, form.pack.cards):
        raise WrongCardsError(f"{fault}; {faults}.")
    raise InputError(f"{fault}: list the empty ones too (in a board, as a lone colon).")


def _checked_tops(position: Position, form: Form) -> Pile:
    foundations, tops = form.foundations, position.foundations
    if foundations.are_numbered:
        if tops and len(tops) != foundations.count:
            raise InputError(
                f"'foundations' needs an entry for each of the {foundations.count}, in order: "
                f"its top card, or {NO_CARD} if it has not started."
            )
        return tops or (NO_CARD,) * foundations.count

    tops = tuple(top for top in tops if top != NO_CARD)
    if foundations.are_never_empty and len(tops) != foundations.count:
        needed = counted(foundations.count, "top card")
        raise InputError(f"'foundations' needs {needed}, not {len(tops)}.")
    if foundations.acceptance is Acceptance.WHOLE_SUIT:
        if wrong := [top for top in tops if top[0] != form.pack.order[-1]]:
            example = form.pack.order[-1] + (wrong[0].suit if wrong[0] != UNKNOWN else "S")
            raise InputError(
                f"{wrong[0]} cannot be on top of a foundation, since only whole suits go there. "
                f"Give each finished suit as its highest card, such as {example}."
            )
    elif len(tops) > 1 and not foundations.are_never_empty:
        _check_only_tops_are_listed(tops, form)
    if form.direction_is_open and any(top[0] != form.pack.order[0] for top in tops):
        raise InputError("A foundation has gone past its base, so the position needs 'direction'.")
    return tops


def _check_only_tops_are_listed(tops: Pile, form: Form) -> None:
    """People often list every card of a foundation, which would otherwise show as wrong cards."""
    room = Counter(card.suit for pile in form.foundations.piles for card in pile.first_cards)
    listed = Counter(top.suit for top in tops)
    if any(listed[suit] > most for suit, most in room.items()):
        raise InputError(
            f"'foundations' lists {join_words(top for top in tops if listed[top.suit] > 1)}: "
            "give only the top card of each."
        )


def _check_sizes(position: Position, form: Form) -> None:
    most_in_reserve = form.reserve.most_cards if form.reserve else None
    if most_in_reserve is not None and len(position.reserve) > most_in_reserve:
        raise InputError(
            f"The reserve holds at most {most_in_reserve} cards, not {len(position.reserve)}."
        )
    locking_tops = position.foundations[: form.locked_cards]
    are_full = [top[0] == form.pack.order[-1] for top in locking_tops]
    if [card == NO_CARD for card in position.locked] != are_full:
        raise InputError(
            f"'locked' needs {len(are_full)} entries: a card, "
            f"or {NO_CARD} if its foundation is full."
        )
    if form.cells and len(position.cells) > form.cells.count:
        raise InputError(
            f"There are {form.cells.count} cells, too few for {len(position.cells)} cards."
        )
    check_pass(position, form.passes)
    talon = len(position.stock) + (len(position.waste) if form.has_waste else 0)
    if form.stock and (form.tableau.face_down or form.grid) and talon > form.stock.dealt:
        piles = "Stock and waste hold" if form.has_waste else "The stock holds"
        together = " together" if form.has_waste else ""
        raise InputError(f"{piles} at most {form.stock.dealt} cards{together}, not {talon}.")


def _checked_face_down(position: Position, form: Form) -> tuple[int, ...]:
    dealt, counts = form.tableau.face_down, position.face_down
    if not counts:
        heights = tuple(map(len, position.tableau))
        counts = dealt_shapes(form.tableau.heights, dealt).get(heights, ())
    if len(counts) != len(dealt):
        raise InputError(
            f"The position needs 'face_down': for each of the {len(dealt)} columns, "
            "how many of its cards lie face down."
        )
    most = max(dealt)
    for number, (column, hidden) in enumerate(zip(position.tableau, counts, strict=True), 1):
        if hidden > most:
            raise InputError(f"Column {number} has {hidden} face-down cards, over {most}.")
        if hidden and hidden >= len(column):
            raise InputError(f"Column {number} needs a face-up card on its face-down cards.")
        if len(column) > hidden + 1:
            _check_face_up_cards(column[hidden:], number, form)
    if sum(counts) > sum(dealt):
        raise InputError(f"At most {sum(dealt)} cards lie face down, not {sum(counts)}.")
    return counts


def _check_face_up_cards(cards: Pile, column_number: int, form: Form) -> None:
    """Where only top cards are dealt face up, any other face-up card was built or carried."""
    tableau = form.tableau
    dealt = zip(tableau.heights, tableau.face_down, strict=True)
    starts_with_more = any(height > hidden + 1 for height, hidden in dealt)
    if starts_with_more or form.deals_to_columns:
        return
    for lower, card in pairwise(cards):
        is_carried = lower in tableau.carriers.get(card, ())
        if not is_carried and lower not in tableau.parents.get(card, ()):
            raise InputError(
                f"In column {column_number}, {card} cannot lie on {lower}: "
                f"face-up cards build {tableau.building_in_words}."
            )
