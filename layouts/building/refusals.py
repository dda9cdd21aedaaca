"""Puts the referee's refusal of a move into words. Only an illegal move comes here."""

from itertools import pairwise

from winnable.layouts.building.piles import Column, GridPlace
from winnable.layouts.building.referee import Fault, Referee, Refusal
from winnable.layouts.building.room import room_on_the_way
from winnable.layouts.cards import SUIT_NAMES, SUITS, UNKNOWN, Card, pretty_rank
from winnable.layouts.moves import CELL, FOUNDATION, REDEAL, RESERVE, STOCK, WASTE, Move
from winnable.layouts.rules.form import Acceptance, Condition, Extent, Form, Group
from winnable.layouts.text.describe import pile_in_words
from winnable.layouts.text.english import ORDINALS, join_words

FIXED_WORDS: dict[Refusal, str] = {
    Fault.NO_PAIRS: "no pair of cards can make that move",
    Fault.EMPTY_STOCK: "the stock is empty",
    Fault.NO_DRAW: "the stock cannot be drawn, and only refills other piles",
    Fault.STOCK_NOT_EMPTY: "a redeal needs an empty stock",
    Fault.NO_CARDS_TO_REDEAL: "there are no cards to redeal",
    Fault.UNKNOWN_CARDS_TO_SHUFFLE: "a redeal cannot shuffle unknown cards (??)",
    Condition.TARGET_IS_NOT_EMPTY: "a space is filled only from the waste",
    Condition.NO_COLUMN_IS_EMPTY: "every space must be filled first",
}


def refusal_in_words(referee: Referee, move: Move, refusal: Refusal) -> str:
    """Why the move is illegal. The referee must still be at the position where it refused it."""
    form, table, card = referee.form, referee.table, move.card
    match refusal:
        case Fault.NOT_A_CARD if card and card != UNKNOWN and form.pack.suits < len(SUITS):
            suits = sorted({SUIT_NAMES[each.suit] for each in form.pack.cards})
            return f"{card} is not a card of this game, which is played in {join_words(suits)}"
        case Fault.NOT_A_CARD:
            return f"{card} is not a known card of this game" if card else _no_card(referee, move)
        case Fault.EMPTY_STOCK if not form.stock:
            return f"{form.name} has no stock"
        case Fault.STOCK_NOT_EMPTY | Fault.NO_CARDS_TO_REDEAL | Fault.LAST_PASS if not form.redeal:
            return f"{form.name} has no redeal"
        case Fault.NO_TRANSFER:
            return _no_transfer(referee, move)
        case Fault.NOT_MOVABLE:
            return _not_movable(referee, move)
        case Fault.WRONG_EXTENT:
            return _wrong_extent(form, move)
        case Fault.NOT_TAKEN:
            return _not_taken(referee, move)
        case Fault.NOT_PARTNERS:
            return _not_partners(referee, move)
        case Fault.PARTNER_NOT_MOVABLE:
            assert move.with_
            return _not_free(referee, move.with_)
        case Fault.LAST_PASS | Condition.A_REDEAL_IS_LEFT:
            return f"pass {table.pass_} is the last"
        case Condition.STOCK_IS_EMPTY:
            return f"{card} may not leave the reserve until the stock is empty"
        case Condition.A_COLUMN_IS_EMPTY:
            return f"{card} may not leave its cell until a closed column is empty"
        case Condition.WASTE_IS_EMPTY:
            return f"{table.waste.cards[-1]} must be placed first"
        case Condition.NO_FOUNDATION_MOVE:
            first = referee.move_to_foundation()
            assert first
            return f"{first.card} must go first"
        case Condition.NO_MOVE:
            first = referee.move_that_counts()
            assert first
            action = "redeal" if move == REDEAL else "draw"
            return f"a {action} waits until no card can move, and {first.card} still can"
        case Condition.FIRST_PASS_IS_OVER:
            return f"{card} does not fit {move.to} from there before the first redeal"
    return FIXED_WORDS[refusal]


def _no_card(referee: Referee, move: Move) -> str:
    """Explains a move without a card. A typed move has none if it names an empty pile."""
    table, source = referee.table, move.from_
    if table.grid and source.startswith("g") and source not in table.piles:
        return f"{referee.form.name} has no {pile_in_words(source)}"
    pile = table.piles.get(source)
    is_empty = not table.stock if source == STOCK else pile is not None and not pile.cards
    if is_empty and not source.startswith((FOUNDATION, CELL)):
        return f"{pile_in_words(source)} is empty"
    return "no card can make that move"


def _no_transfer(referee: Referee, move: Move) -> str:
    form, piles, (source, target, _) = referee.form, referee.table.piles, move
    if form.grid and move.card and (why := _has_left_play(referee, move.card)):
        return why
    if source == target:
        return "a card must go to another pile"
    if source.startswith(FOUNDATION) and not form.allows_returns:
        return "under these rules no card leaves a foundation"
    if form.remove_pair and not form.tableau.columns:
        return f"cards only leave play, which is a move to {FOUNDATION}"
    if isinstance(piles.get(source), GridPlace):
        only_target = WASTE if form.foundations.are_called_waste else FOUNDATION
        return f"a card of the grid goes only to {pile_in_words(only_target)}"
    if source == STOCK and form.grid and move.card in referee.table.stock:
        return f"{move.card} is in the stock, which it leaves only by a draw"
    if source not in referee.routes:
        return f"no card can be played from {source} in {form.name}"
    if isinstance(piles.get(target), Column):
        return _no_transfer_to_column(form, int(target[1:]))
    if source.startswith(FOUNDATION):
        return f"under these rules a card cannot leave a foundation for {pile_in_words(target)}"
    if target == FOUNDATION and form.foundations.acceptance is Acceptance.WHOLE_SUIT:
        return _only_whole_suits(form)
    if target.startswith(FOUNDATION):
        return f"{form.name} has no foundation {target}"
    return f"no card can be played to {target} in {form.name}"


def _only_whole_suits(form: Form) -> str:
    if form.removes_suits_at_once:
        return "only a whole suit goes to a foundation, and it does so by itself"
    extents = [each.extent for each in form.transfers if each.targets.group is Group.FOUNDATIONS]
    if Extent.ANY_RUN in extents:
        return "only a whole suit goes to a foundation"
    return "only a whole suit, alone in its column, goes to a foundation"


def _not_partners(referee: Referee, move: Move) -> str:
    pairs, card = referee.pairs, move.card
    assert pairs
    assert card
    ranks = {partner[0] for partner in pairs.action.partners[card]}
    if not ranks:
        return f"{card} leaves alone"
    rule = f"{card} leaves only with a card of rank {pretty_rank(ranks.pop())}"
    if move.with_:
        return f"{rule}, not with {move.with_}"
    if any(card in (pair.card, pair.with_) for pair in pairs.moves()):
        return f"{rule}, which the move must name"
    return f"{rule}, and none is free"


def _not_free(referee: Referee, card: Card) -> str:
    """Why a card cannot leave play, wherever it lies."""
    table = referee.table
    if why := _has_left_play(referee, card):
        return why
    for place in table.grid:
        if card in place.cards:
            return f"{card} is covered by {join_words(place.covering_cards())}"
    if card in table.stock:
        if referee.form.shows_top_of_stock:
            return f"{card} is not on top of the stock"
        return f"{card} has not been drawn"
    if card in table.waste.cards:
        return f"{card} is not on top of the waste"
    return f"{card} is covered"


def _has_left_play(referee: Referee, card: Card) -> str | None:
    """The reason, if the card has left play, and else None. It holds only in games of one pack."""
    position = referee.table.position()
    if referee.form.foundations.are_called_waste and card in position.waste:
        return f"{card} is on the waste already"
    in_play = list(position.cards_in_play())
    if card in in_play:
        return None
    return f"{card} is nowhere to be seen" if UNKNOWN in in_play else f"{card} has left play"


def _no_transfer_to_column(form: Form, number: int) -> str:
    targets = [each.targets for each in form.transfers if each.targets.group is Group.TABLEAU]
    if targets and not any(number - 1 in piles.numbers for piles in targets):
        return f"column {number} takes no cards"
    return "no card moves from one column to another"


def _not_movable(referee: Referee, move: Move) -> str:
    card, pile = move.card, referee.table.piles.get(move.from_)
    assert card
    if (referee.pairs or referee.form.grid) and (why := _has_left_play(referee, card)):
        return why
    if isinstance(pile, GridPlace) and card in pile.cards:
        return _not_free(referee, card)
    if move.from_ == STOCK and card in referee.table.stock:
        return _not_free(referee, card)
    if move.copy > 1:
        if not isinstance(pile, Column) or pile.cards[pile.face_down :].count(card) < move.copy:
            return (
                f"{pile_in_words(move.from_)} shows no {ORDINALS[move.copy]} {card} under another"
            )
        return f"the cards on the {ORDINALS[move.copy]} {card} are not a run"
    if not isinstance(pile, Column):
        places = {
            STOCK: "on top of the stock",
            WASTE: "on top of the waste",
            RESERVE: "in play in the reserve",
            CELL: "in a cell that it may leave",
            FOUNDATION: "on top of a foundation",
        }
        return f"{card} is not {places.get(move.from_, f'on {move.from_}')}"
    if card not in pile.cards[pile.face_down :]:
        return f"{card} is not face up in column {move.from_[1:]}"
    if move.to == FOUNDATION and referee.pairs:
        return f"{card} is covered"
    tableau = referee.form.tableau
    run = pile.cards[len(pile.cards) - 1 - pile.cards[::-1].index(card) :]
    is_built = all(lower in tableau.parents.get(upper, ()) for lower, upper in pairwise(run))
    if any(tableau.carriers.values()):
        if is_built:
            return f"{card} and the cards on it {_what_a_run_lacks(referee.form)}"
        return f"the cards on {card} are not a run"
    target = referee.table.piles.get(move.to)
    if is_built and isinstance(target, Column):  # Say why it cannot go card by card either.
        if not target.takes(run):
            return _not_taken_by_column(referee.form, target, run[0])
        room = room_on_the_way(referee.form, referee.table.position(), move.to)
        if len(run) > room.longest_run:
            return f"cards move one at a time, and there is no room to carry a run of {len(run)}"
        if len(run) <= room.free_cells + 1 or all(each in tableau.space_fillers for each in run):
            return (
                f"{card} is covered, and cards move one at a time. To have its run carried "
                f"card by card, write '{card} from {move.from_} to {move.to}'"
            )
    return f"{card} is covered, and cards move one at a time"


def _what_a_run_lacks(form: Form) -> str:
    """Why cards that are built on each other still do not move together."""
    links = [(card, lower) for card, lowers in form.tableau.carriers.items() for lower in lowers]
    if all(card.suit == lower.suit for card, lower in links):
        return "are not of one suit"
    if all(card.red == lower.red for card, lower in links):
        return "are not of one colour"
    return "do not alternate in colour"


def _wrong_extent(form: Form, move: Move) -> str:
    if move.to == CELL:
        return f"{move.card} is covered, and a cell takes one card"
    if not move.to.startswith(FOUNDATION):
        if any(transfer.extent is Extent.LONGEST_RUN for transfer in form.transfers):
            return f"{move.card} is a part of a longer run, and a run is never split"
        return "a run moves only as a whole column"
    if form.foundations.acceptance is Acceptance.WHOLE_SUIT:
        return _only_whole_suits(form)
    return f"{move.card} is covered, and a foundation takes one card at a time"


def _not_taken(referee: Referee, move: Move) -> str:
    assert move.card
    target = referee.table.piles.get(move.to)
    if isinstance(target, Column):
        return _not_taken_by_column(referee.form, target, move.card)
    if move.to == CELL:
        return "no cell is free"
    if move.to == WASTE and target:
        return f"{move.card} does not go on {target.cards[-1]}, which is on top of the waste"
    return _not_taken_by_foundation(referee.form, move.to, move.card)


def _not_taken_by_column(form: Form, column: Column, card: Card) -> str:
    tableau = form.tableau
    if column.cards and column.cards[-1] not in tableau.parents[card]:
        top = column.cards[-1]
        return f"{card} does not go on {top}, as columns build {tableau.building_in_words}"
    if not column.cards and card not in tableau.space_fillers:
        return _what_fills_spaces(form)
    return f"a column holds at most {tableau.capacity} cards"


def _what_fills_spaces(form: Form) -> str:
    ranks = {card[0] for card in form.tableau.space_fillers}
    if not ranks:
        return "a space is never filled"
    rank = ranks.pop()
    filler = "a king" if rank == "K" else f"a card of rank {pretty_rank(rank)}"
    return f"only {filler} fills a space"


def _not_taken_by_foundation(form: Form, target: str, card: Card) -> str:
    foundations = form.foundations
    if foundations.acceptance is Acceptance.WHOLE_SUIT:
        return _only_whole_suits(form)
    if foundations.acceptance is Acceptance.BEATEN_CARD:
        return f"no column shows a higher card of the suit of {card}"
    tops = foundations.cards_below.get(card, ())
    if len(tops) == 1 and not foundations.are_numbered:
        return f"{card} needs {tops[0]} on top of a foundation"
    return f"{card} does not fit {'a foundation' if target == FOUNDATION else target} from there"
