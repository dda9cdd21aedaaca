"""Accordion and Late-Binding Solitaire: a row of piles closes up, until one pile is left."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import ceil

from winnable.layouts.cards import CARDS, Card, Pile
from winnable.layouts.display.places import Place, grid_places
from winnable.layouts.errors import IllegalMoveError, InputError
from winnable.layouts.game import About
from winnable.layouts.moves import DRAW, PLACE_NAMES, REDEAL, Move
from winnable.layouts.position import Position
from winnable.layouts.rules.options import Option, OptionValue, Preset
from winnable.layouts.special.base import StepwiseGame
from winnable.layouts.text.english import counted, join_words
from winnable.layouts.validity import check_keys, check_remaining

#: How many places a pile may move; negative is to the left. Each has 1, which the last move needs.
JUMPS: dict[str, tuple[int, ...]] = {
    "left-1-3": (-1, -3),
    "left-1": (-1,),
    "left-1-2": (-1, -2),
    "left-1-2-3": (-1, -2, -3),
    "both-1-3": (-1, -3, 1, 3),
    "both-1": (-1, 1),
    "both-1-2": (-1, -2, 1, 2),
    "both-1-2-3": (-1, -2, -3, 1, 2, 3),
}
#: On a table, a longer row is wrapped.
MOST_PILES_SIDE_BY_SIDE = 13
INDEX_OF_PLACE = {name: index for index, name in enumerate(PLACE_NAMES)}


def _matches(card: Card, other: Card) -> bool:
    return card.suit == other.suit or card.rank == other.rank


class Accordion(StepwiseGame):
    """A position is a grid of one row, with the top card of each pile. No other card matters."""

    pack = tuple(CARDS.values())

    def __init__(self, about: About, rules: Mapping[str, OptionValue]) -> None:
        super().__init__(about, rules)
        self.size = int(rules["cards"] or 0)
        self.jumps = JUMPS[str(rules["jumps"])]

    def deal(self, cards: Sequence[Card]) -> Position:
        return Position(grid=(tuple(cards[: self.size]),))

    def check(self, position: Position) -> Position:
        """The row may be given wrapped into several, and any empty place in it is closed up."""
        check_keys(position, self.about.name, ("grid",))
        row = tuple(position.cards_in_play())
        if not row:
            raise InputError(
                f"{self.about.name} needs a 'grid' of one row, with the top card of each pile."
            )
        check_remaining(position, self.pack, [])
        if len(row) > self.size:
            raise InputError(
                f"The row has {len(row)} piles, but the rules have cards={self.size}, "
                f"so {row[self.size]} is the first that has no place."
            )
        return replace(position, grid=(row,))

    def legal_moves(self, position: Position) -> list[Move]:
        row = position.grid[0]
        return [
            Move(PLACE_NAMES[place], PLACE_NAMES[place + jump], card)
            for place, card in enumerate(row)
            for jump in self.jumps
            if 0 <= place + jump < len(row) and _matches(card, row[place + jump])
        ]

    def play(self, position: Position, moves: Iterable[Move]) -> Position:
        """Checks each move directly, since listing the legal ones is slower than the search."""
        for index, move in enumerate(moves, 1):
            if fault := self._fault(position.grid[0], move):
                raise IllegalMoveError(index, str(move), fault)
            position = self.after(position, move)
        return position

    def after(self, position: Position, move: Move) -> Position:
        row, source = list(position.grid[0]), INDEX_OF_PLACE[move.from_]
        row[INDEX_OF_PLACE[move.to]] = row[source]
        del row[source]
        return Position(grid=(tuple(row),))

    def is_won(self, position: Position) -> bool:
        return len(position.grid[0]) == 1

    def places(self) -> list[Place]:
        names = [f"place {index + 1}" for index in range(self.size)]
        rows = ceil(self.size / MOST_PILES_SIDE_BY_SIDE)
        return [
            place.model_copy(update={"path": ("grid", 0, index)})
            for index, place in enumerate(grid_places(names, ceil(self.size / rows)))
        ]

    def _fault(self, row: Pile, move: Move) -> str | None:
        """Why the move cannot be made, or None if it can."""
        source = INDEX_OF_PLACE.get(move.from_, len(row))
        target = INDEX_OF_PLACE.get(move.to, len(row))
        if move in (DRAW, REDEAL):
            return "there is no stock"
        if move.card and move.card not in row:
            return f"{move.card} is on top of no pile"
        if source >= len(row) or move.with_:
            return f"a move takes one pile of the row, which has {counted(len(row), 'pile')}"
        card = row[source]
        if move.card != card:
            return f"the pile at place {source + 1} has {card} on top"
        if target >= len(row) or target - source not in self.jumps:
            return f"{card} can move only onto a pile that is {self._jumps_in_words()}"
        if not _matches(card, row[target]):
            return f"{card} has neither the suit nor the rank of {row[target]}"
        return None

    def _jumps_in_words(self) -> str:
        lengths = [str(-jump) for jump in self.jumps if jump < 0]
        places = "place" if len(lengths) == 1 else "places"
        side = "to either side" if max(self.jumps) > 0 else "to its left"
        return f"{join_words(lengths, 'or')} {places} {side}"


OPTIONS = {
    "cards": Option(text="How many cards of the pack are dealt.", range=(2, len(CARDS))),
    "jumps": Option(
        text="Where a pile may move: only to the 'left' or 'both' ways, and then each number of "
        "places that it may jump.",
        choices=tuple(JUMPS),
    ),
}
PLAY = """
A pile moves onto the pile that is one or three places to its left, if their top cards have the
same suit or the same rank. The row then closes up. No move is forced. The game is won when one pile
is left. A position lists only the top cards, and their places are numbered from the left, from g1.
"""
ACCORDION = Accordion(
    About(
        id="accordion",
        name="Accordion",
        aliases=("idle-year", "methuselah", "tower-of-babel"),
        text="All 52 cards are dealt face up in one row.\n" + PLAY,
        source="""\
The rules are the usual ones, as in PySolFC and in Blake and Gent's study. PySolFC also has a
setting that deals the cards one by one, which is not offered here.
""",
        options=OPTIONS,
        presets={
            "pysolfc": Preset(text="PySolFC's Accordion.", rules={}),
            "pysolfc-relaxed": Preset(
                text="PySolFC's Relaxed Accordion.", rules={"jumps": "both-1-3"}
            ),
        },
    ),
    {"cards": 52, "jumps": "left-1-3"},
)
LATE_BINDING = Accordion(
    About(
        id="late-binding",
        name="Late-Binding Solitaire",
        aliases=("late-binding-solitaire",),
        text="The first 18 cards of the pack are dealt face up in one row.\n" + PLAY,
        source="This is Accordion with 18 cards, as Blake and Gent studied it.\n",
        options=OPTIONS,
    ),
    {"cards": 18, "jumps": "left-1-3"},
)
