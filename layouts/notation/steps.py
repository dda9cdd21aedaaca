"""What a notation says of each move. Most say little: only play tells which cards are meant."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from winnable.layouts.cards import Card
from winnable.layouts.rules.form import Form

#: The notations that can be written.
NotationName = Literal["standard", "ksolve"]
#: Which cards go home by themselves, in standard notation.
AutoplayName = Literal["none", "microsoft", "netcell", "all"]
#: As a source: wherever the card lies. As a target: the first empty column.
ANYWHERE, SPACE = "anywhere", "space"
#: The card in each cell, from the left. A position does not say which cells its cards are in.
Cells = tuple[Card | None, ...]


class Place(NamedTuple):
    #: A name that moves use, `ANYWHERE`, `SPACE`, or the card on top of a column.
    pile: str
    #: Which of the cells, from 0.
    cell: int | None = None
    #: Which of the foundations.
    suit: str | None = None


class Step(NamedTuple):
    source: Place
    target: Place
    #: How many cards move. None leaves that open.
    size: int | None = 1
    #: The card that moves, where the notation names it.
    card: Card | None = None
    #: For a step from the stock: how many draws it is.
    draws: int = 1


class Code(NamedTuple):
    """One move as it is written, and what it may mean, the likeliest first."""

    text: str
    meanings: tuple[Step, ...]


class Autoplay(NamedTuple):
    """How many ranks the foundations of each colour may lag behind a card that is autoplayed."""

    other_colour: int
    own_colour: int


class Dialect(NamedTuple):
    """One way to understand a text. Programs that share a notation differ in its details."""

    codes: list[Code]
    #: A note that tells the user which dialect was chosen.
    note: str | None = None
    autoplay_name: AutoplayName | None = None
    #: A card that meets any of these goes home by itself, after each move.
    autoplay: tuple[Autoplay, ...] = ()
    autoplays_at_start: bool = False


class Notation(NamedTuple):
    name: str
    #: The moves in a text, as they are written. Empty if the text is in another notation.
    find: Callable[[str], list[str]]
    #: Whether it has words for all the piles of a game.
    applies_to: Callable[[Form], bool]
    #: The ways to understand what `find` gave. Raises `InputError` for a move that has none.
    read: Callable[[list[str], Form], list[Dialect]]


class Transcript(NamedTuple):
    """A text that looks like another program's. It is read once the game is known."""

    text: str
    #: How many moves it holds.
    length: int

    def __str__(self) -> str:
        return self.text


def count_written(moves: Iterable[object]) -> int:
    return sum(move.length if isinstance(move, Transcript) else 1 for move in moves)
