"""Boards that only list the pack in order: the 156-digit deck string, or a bare list of cards."""

import re
from dataclasses import replace
from itertools import islice

from winnable.layouts.cards import RANKS, SUITS, Card, card_of
from winnable.layouts.errors import InputError
from winnable.layouts.formats.context import Context
from winnable.layouts.position import Position
from winnable.layouts.text.board_options import Order
from winnable.layouts.text.english import counted

#: Two digits give the rank, from 01, and one gives the suit, from 1, in the order of `SUITS`.
DIGITS_PER_CARD = 3
DIGITS = re.compile(r"(?:deck(?: ?string)?:?)?([\d\s\"',;]+)", re.IGNORECASE)
ROUNDED_NUMBER = re.compile(r"\d[.,]\d+E\+?\d{2,3}", re.IGNORECASE)
LONGEST_DEAL_NUMBER = 21


def deck_string_in(text: str) -> str | None:
    """The digits of a deck string, which may be wrapped, quoted or under a title. Else None."""
    if ROUNDED_NUMBER.fullmatch(text.strip()):
        raise InputError("A spreadsheet has rounded the deck string: format its cell as text.")
    text_lines = [text_line.strip() for text_line in text.splitlines()]
    if any(map(_numbers_the_columns, text_lines)):
        return None
    matches = [DIGITS.fullmatch(text_line) for text_line in text_lines if text_line]
    digits = re.sub(r"\D", "", "".join(match[1] for match in matches if match))
    if len(digits) > LONGEST_DEAL_NUMBER:
        return digits
    if digits and all(matches):  # too few, but the text holds nothing else
        return digits
    return None


def _numbers_the_columns(text_line: str) -> bool:
    """Whether it is a heading such as `1 2 3`, which can have as many digits as a deck string."""
    numbers = re.split(r"[\s,;]+", text_line)
    return len(numbers) > 1 and numbers == [str(index + 1) for index in range(len(numbers))]


def read_deck_string(digits: str, context: Context) -> Position:
    if not context.game or not context.fresh_deal.tableau:
        raise InputError("A deck string can be read only for a game with columns.")
    needed = len(context.game.pack)
    if len(digits) != DIGITS_PER_CARD * needed:
        advice = "It must hold the hidden cards too"
        if len(digits) <= LONGEST_DEAL_NUMBER:
            advice = "If it is a deal number, give it as the deal"
        elif len(digits) == DIGITS_PER_CARD * needed - 1:
            advice = "A spreadsheet may have dropped a 0 at its start"
        raise InputError(
            f"The deck string has {counted(len(digits), 'digit')} "
            f"({counted(len(digits) // DIGITS_PER_CARD, 'card')}), but "
            f"{DIGITS_PER_CARD * needed} ({needed} cards) are needed. {advice}."
        )
    codes = [digits[at : at + DIGITS_PER_CARD] for at in range(0, len(digits), DIGITS_PER_CARD)]
    cards = [_card(code, number) for number, code in enumerate(codes, 1)]
    return _laid_out(cards, "rows", context)


def write_deck_string(position: Position) -> str:
    heights = [len(column) for column in position.tableau]
    cards = [position.tableau[column][depth] for column, depth in _places(heights, "rows")]
    cards += [*position.cells, *position.reserve, *position.stock]
    return "".join(f"{card.rank:02}{SUITS.find(card.suit) + 1}" for card in cards)


def read_bare_list(cards: list[Card], context: Context) -> Position:
    if not context.answers.order:
        raise InputError(
            f"A list of {len(cards)} cards, from {cards[0]} on, can be laid out in several ways. "
            "Give board_order=rows (as in a deck string), columns (as lonelybot does) or "
            "columns-reversed-stock (as MinimalKlondike does)."
        )
    return _laid_out(cards, context.answers.order, context)


def _card(code: str, number: int) -> Card:
    rank, suit = divmod(int(code), 10)
    if not (1 <= rank <= len(RANKS) and 1 <= suit <= len(SUITS)):
        raise InputError(
            f"Card {number} of the deck string is '{code}': "
            "it needs a rank from 01 to 13, then a suit from 1 to 4."
        )
    return card_of(rank, SUITS[suit - 1])


def _places(heights: list[int], order: Order) -> list[tuple[int, int]]:
    """The column and the depth of each card of the tableau, in the order of dealing."""
    if order == "rows":
        return [
            (column, depth)
            for depth in range(max(heights, default=0))
            for column, height in enumerate(heights)
            if depth < height
        ]
    return [(column, depth) for column, height in enumerate(heights) for depth in range(height)]


def _laid_out(cards: list[Card], order: Order, context: Context) -> Position:
    fresh, rest = context.fresh_deal, iter(cards)
    if fresh.foundations or fresh.seed or fresh.locked:
        raise InputError("This game is not dealt from a plain list of cards: give it pile by pile.")
    columns: list[list[Card]] = [[] for _ in fresh.tableau]
    for (column, _), card in zip(_places(context.heights, order), rest, strict=False):
        columns[column].append(card)
    cells = tuple(islice(rest, len(fresh.cells)))
    reserve = tuple(islice(rest, len(fresh.reserve)))
    stock = tuple(rest)
    if order == "columns-reversed-stock":
        stock = stock[::-1]
    tableau = tuple(map(tuple, columns))
    return replace(fresh, tableau=tableau, cells=cells, reserve=reserve, stock=stock)
