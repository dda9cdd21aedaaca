"""Cards. Each exists once, and is its own two-letter name."""

from collections.abc import Callable
from typing import Self

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


class Card(str):
    """A string such as `"9H"` that knows its rank (ace is 1), suit and colour."""

    rank: int
    suit: str
    red: bool

    def __new__(cls, name: str) -> Self:
        card = super().__new__(cls, name)
        card.rank = RANKS.find(name[0]) + 1
        card.suit = name[1]
        card.red = card.suit in "DH"
        return card

    def __reduce__(self) -> tuple[Callable[[str], "Card"], tuple[str]]:
        return _named, (str(self),)

    @property
    def pretty(self) -> str:
        """The card as prose and drawn boards spell it: `10♥`."""
        if not self.rank:
            return str(self)
        return self[0].replace("T", "10") + SYMBOLS[self.suit]


UNKNOWN = Card("??")
#: Stands in a list where the place of each card matters, for a place that has none.
NO_CARD = Card("--")
CARDS: dict[str, Card] = {rank + suit: Card(rank + suit) for rank in RANKS for suit in SUITS}

Pile = tuple[Card, ...]


def card_of(rank: int, suit: str) -> Card:
    return CARDS[RANKS[rank - 1] + suit]


def _named(name: str) -> Card:
    return CARDS.get(name) or (UNKNOWN if name == UNKNOWN else NO_CARD)
