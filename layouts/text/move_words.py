"""The words of a typed move, and what each of them names."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from winnable.layouts.cards import UNKNOWN, Card
from winnable.layouts.errors import InputError, quote
from winnable.layouts.moves import CELL, FOUNDATION, RESERVE, STOCK, WASTE, Move
from winnable.layouts.position import Position
from winnable.layouts.text.describe import SQUARE_PLACES
from winnable.layouts.text.english import join_words
from winnable.layouts.text.parse_cards import spelt_card

#: The places of a grid of three by three, each by one word such as `top_left`.
SQUARE_WORDS = {name.replace(" ", "_"): pile for pile, name in SQUARE_PLACES.items()}
PILES = {
    **dict.fromkeys(("f", "h", "home", "foundation", "foundations"), FOUNDATION),
    **dict.fromkeys(("w", "waste"), WASTE),
    **dict.fromkeys(("s", "stock", "talon"), STOCK),
    **dict.fromkeys(("r", "reserve"), RESERVE),
    **dict.fromkeys(("c", "fc", "cell", "freecell"), CELL),
    **SQUARE_WORDS,
}
NUMBERED_PILE = re.compile(r"[tgf]?[1-9][0-9]?")
#: What joins the parts of a move into one word: `4-7` for "4 to 7", and `7h+6d` for "7H with 6D".
TO, WITH = "-", "+"
JOINT = re.compile("[-+]")
#: Follows a card that carries a like card, as in `9H(2)`.
COPY = re.compile(r"\(([1-8])\)")
MOST_CHOICES_NAMED = 4


class TypedMove(NamedTuple):
    """A move of which a part is left out. A pile may be a bare number, or the card on top of it.

    It is read before the game is known, as if cards moved between columns. Where they only leave
    play, `7H 6D` or `19 20` means something else, so its words are kept to be read again.
    """

    words: tuple[str, ...]
    card: Card | None = None
    from_: str | None = None
    to: str | None = None
    #: Whether only a space, and no comma or line break, separates it from the move before.
    runs_on: bool = False
    #: As `Move.copy`.
    copy: int = 1

    def __str__(self) -> str:
        return " ".join(self.words)


def pile_named(word: str) -> str | None:
    if NUMBERED_PILE.fullmatch(word):
        return word
    return PILES.get(word)


def pile_numbered(digits: str, position: Position) -> str:
    """The pile that a bare number means: a place if there is a grid, and else a column."""
    return f"g{digits}" if position.grid else f"t{digits}"


def card_named(word: str) -> Card | None:
    """The card that the word names. `c2` and `1c` name none: they may be a cell and a column."""
    if re.fullmatch(r"c\d+|1[cdh]", word):
        return None
    card = spelt_card(COPY.sub("", word))
    return None if card == UNKNOWN else card


def ambiguous(index: int, text: str, choices: Sequence[Move]) -> InputError:
    """The error for a typed move that several legal moves fit."""
    named = join_words([f"'{move}'" for move in choices[:MOST_CHOICES_NAMED]], "or")
    return InputError(f"Move {index} ({quote(text)}) could be {named}: write it in full.")
