"""The first part of a hint's text, which tells the player what to do."""

from collections.abc import Sequence
from itertools import groupby

from winnable.layouts.cards import NO_CARD, SUIT_NAMES, Card, Pile
from winnable.layouts.game import Game
from winnable.layouts.moves import DRAW, FOUNDATION, REDEAL, WASTE, Move, cards_moved, pile_index
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Acceptance, Form
from winnable.layouts.text.describe import (
    cards_in_words,
    draws_in_words,
    move_in_words,
    pile_in_words,
)
from winnable.layouts.text.english import capitalised, counted


def instruction_in_any_game(game: Game, seen: Position, moves: Sequence[Move]) -> str:
    move = moves[0]
    if move in (DRAW, REDEAL):
        return _draws_and_redeals(moves)
    if not game.has_choices:  # as in Watch, where the card still lies face down
        return f"Play the top card of pile {pile_index(move.from_) + 1}"
    if move.card and move.with_:
        return _removal(seen, [move.card, move.with_])
    words = move_in_words(move)
    return f"Move the {words}" if move.card else capitalised(words)


def instruction_in_building_game(form: Form, seen: Position, moves: Sequence[Move]) -> str:
    move = moves[0]
    if move.card:
        return _card_move(form, seen, move, move.card)
    if move == DRAW and form.deals_to_columns:
        return _deal(seen)
    return _draws_and_redeals(moves)


def instruction_in_rows(seen: Position, moves: Sequence[Move]) -> str:
    """For the games whose cards move within rows, as in Gaps and Accordion."""
    card, target = moves[0].card, moves[0].to
    if card is None:
        return _draws_and_redeals(moves)
    row, column = divmod(pile_index(target), len(seen.grid[0]))
    if (covered := seen.grid[row][column]) != NO_CARD:
        return f"Move the {card.pretty} onto the {covered.pretty}"
    if column == 0:
        return f"Move the {card.pretty} to the start of row {row + 1}"
    return f"Move the {card.pretty} to the gap after the {seen.grid[row][column - 1].pretty}"


def _deal(seen: Position) -> str:
    cards, columns = len(seen.stock), len(seen.tableau)
    if cards >= columns:
        return f"Deal {'a new' if cards > columns else 'the last'} row from the stock"
    return f"Deal the last {_cards(cards)} from the stock"


def _draws_and_redeals(moves: Sequence[Move]) -> str:
    parts = [
        draws_in_words(len(list(repeats))) if move == DRAW else move_in_words(move)
        for move, repeats in groupby(moves)
    ]
    return capitalised(", then ".join(parts))


def _card_move(form: Form, seen: Position, move: Move, card: Card) -> str:
    cards = _moving_cards(seen, move, card)
    if move.to.startswith(FOUNDATION) or move.to == WASTE:
        foundations, source = form.foundations, pile_in_words(move.from_)
        if foundations.acceptance is Acceptance.PAIR:
            return _removal(seen, [each for each in (card, move.with_) if each])
        if foundations.acceptance is Acceptance.WHOLE_SUIT:
            return f"Remove the finished {SUIT_NAMES[card.suit]} from {source}"
        if foundations.acceptance is Acceptance.BEATEN_CARD:
            return f"Discard the {card.pretty} from {source}"
        tops = seen.waste[-1:] if foundations.are_called_waste else seen.foundations
        if foundations.count == 1 and len(tops) == 1 and tops[0].rank:
            return f"Play the {card.pretty} on {cards_in_words(tops)}"
    words = f"Move the {move_in_words(move)}"
    if len(cards) > 1 and _piles_move(form):
        return f"{words}, with the {_cards(len(cards) - 1)} on it"
    return words


def _removal(seen: Position, cards: list[Card]) -> str:
    names = [f"the {card.pretty}" for card in cards if card in seen.cards_in_play()]
    if len(names) < len(cards):  # where partners may overlap, one can still hide the other
        names.append("the hidden card under it")
    return f"Remove {' with '.join(names)}"


def _cards(count: int) -> str:
    """The words that follow "the" for this many cards, such as `card` or `2 cards`."""
    return "card" if count == 1 else counted(count, "card")


def _moving_cards(seen: Position, move: Move, card: Card) -> Pile:
    if not move.from_.startswith("t"):
        return (card,)
    return cards_moved(move, seen.tableau[pile_index(move.from_)])


def _piles_move(form: Form) -> bool:
    """Whether a card takes along cards that are not built on it."""
    tableau = form.tableau
    return any(carriers - tableau.parents[card] for card, carriers in tableau.carriers.items())
