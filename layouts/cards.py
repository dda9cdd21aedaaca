"""Cards. A card is a string, its two-letter name, and there is one object for each name."""

from collections.abc import Callable
from typing import Self

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
ACE = 1
#: The rank of `UNKNOWN` and of `NO_CARD`.
NO_RANK = 0


class Card(str):
    """A string such as `"9H"` that knows its rank (ace is 1), suit and colour."""

    rank: int
    suit: str
    red: bool

    def __new__(cls, name: str) -> Self:
        card = super().__new__(cls, name)
        card.rank = RANKS.index(name[0]) + 1 if name[0] in RANKS else NO_RANK
        card.suit = name[1]
        card.red = card.suit in ("D", "H")
        return card

    def __reduce__(self) -> tuple[Callable[[str], "Card"], tuple[str]]:
        """Unpickling gives the one existing object, so cards can still be compared with `is`."""
        return _named, (str(self),)

    @property
    def pretty(self) -> str:
        """The card as prose and drawn boards spell it: `10♥`."""
        if self.rank == NO_RANK:
            return str(self)
        return pretty_rank(self[0]) + SYMBOLS[self.suit]


#: A card that the player has not seen.
UNKNOWN = Card("??")
#: Marks an empty place in a list where the place of each card matters, such as a row of a grid.
NO_CARD = Card("--")
CARDS: dict[str, Card] = {rank + suit: Card(rank + suit) for rank in RANKS for suit in SUITS}

Pile = tuple[Card, ...]


def card_of(rank: int, suit: str) -> Card:
    return CARDS[RANKS[rank - 1] + suit]


def pretty_rank(letter: str) -> str:
    """A rank as people write it, with `10` for `T`."""
    return "10" if letter == "T" else letter


def suits_by_colour(card: Card) -> tuple[str, str]:
    """The two suits of the card's own colour, and the two of the other."""
    return ("DH", "CS") if card.red else ("CS", "DH")


def _named(name: str) -> Card:
    if name == UNKNOWN:
        return UNKNOWN
    return CARDS.get(name, NO_CARD)
