"""Puzzle: swap nine cards into a magic square."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Self

from winnable.layouts.cards import NO_RANK, UNKNOWN, Card, card_of
from winnable.layouts.display.places import Place, grid_places
from winnable.layouts.errors import IllegalMoveError, InputError
from winnable.layouts.game import About, Game
from winnable.layouts.moves import Move, place_name
from winnable.layouts.position import Position
from winnable.layouts.rules.options import Option, OptionValue
from winnable.layouts.text.describe import SQUARE_PLACES
from winnable.layouts.validity import check_cards, check_keys

SIDE = 3
MAGIC_SUM = 15
#: The index of each place in reading order, by the name that moves use.
PLACES = {place_name(place): place for place in range(SIDE * SIDE)}
ROWS_AND_COLUMNS = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8))
DIAGONALS = ((0, 4, 8), (2, 4, 6))

ABOUT = About(
    id="puzzle",
    name="Puzzle",
    text="""\
The ace to nine of spades are shuffled into three rows of three; only ranks count. A move swaps
two cards. The game is won when every row, every column and both diagonals add up to 15. There
are 8 such squares, or 72 without the diagonals. An answer always has the fewest swaps.
""",
    source="""\
The cards and the layout come from a Russian encyclopedia of card games. Its entry breaks off at
the words that the cards must be arranged "so that all…", so the goal, the moves and all the
options are a reconstruction.
""",
    options={
        "swaps": Option(
            text="With 'any', any two cards may be swapped. With 'adjacent', only neighbours in a "
            "row or column may.",
            choices=("any", "adjacent"),
        ),
        "max_swaps": Option(text="The most swaps allowed.", range=(0, 1000), unlimited=True),
        "diagonals": Option(text="Whether the diagonals must add up to 15 too."),
    },
)


def steps_between(first: int, second: int) -> int:
    """How far apart two places are, along rows and columns."""
    return abs(first // SIDE - second // SIDE) + abs(first % SIDE - second % SIDE)


def ranks_of(position: Position) -> tuple[int, ...]:
    return tuple(card.rank for row in position.grid for card in row)


class Puzzle(Game):
    about = ABOUT
    pack = tuple(card_of(rank, "S") for rank in range(1, len(PLACES) + 1))

    def __init__(self, changes: Mapping[str, OptionValue] | None = None) -> None:
        self.rules = {"swaps": "any", "max_swaps": None, "diagonals": True, **(changes or {})}
        limit = self.rules["max_swaps"]
        self.max_swaps = limit if isinstance(limit, int) else None
        self.adjacent_only = self.rules["swaps"] == "adjacent"
        #: Each three places whose ranks must add up to the magic sum.
        self.triples = ROWS_AND_COLUMNS + (DIAGONALS if self.rules["diagonals"] else ())
        #: Every allowed swap, and the two places that it exchanges.
        self.swaps = {
            Move(first, second): (PLACES[first], PLACES[second])
            for first, second in combinations(PLACES, 2)
            if not self.adjacent_only or steps_between(PLACES[first], PLACES[second]) == 1
        }

    def with_rules(self, changes: Mapping[str, OptionValue]) -> Self:
        return type(self)({**self.rules, **changes})

    def deal(self, cards: Sequence[Card]) -> Position:
        rows = [tuple(cards[start : start + SIDE]) for start in range(0, len(cards), SIDE)]
        return Position(grid=tuple(rows))

    def check(self, position: Position) -> Position:
        check_keys(position, self.about.name, ("grid", "swaps"))
        if [len(row) for row in position.grid] != [SIDE] * SIDE:
            raise InputError("Puzzle needs a 'grid' of three rows of three cards.")
        # Only ranks count, so any suit is accepted.
        as_spades = [
            card if card == UNKNOWN else card_of(card.rank, "S")
            for card in position.cards_in_play()
        ]
        check_cards(as_spades, self.pack)
        if self.max_swaps is not None and position.swaps > self.max_swaps:
            raise InputError(
                f"The position has {position.swaps} swaps made, but max_swaps is {self.max_swaps}."
            )
        return replace(position, listed=())

    def legal_moves(self, position: Position) -> list[Move]:
        return [] if position.swaps == self.max_swaps else list(self.swaps)

    def play(self, position: Position, moves: Iterable[Move]) -> Position:
        cards, swaps = list(position.cards_in_play()), position.swaps
        for index, move in enumerate(moves, 1):
            if why := self._refusal(move, cards, swaps):
                raise IllegalMoveError(index, str(move), why)
            first, second = PLACES[move.from_], PLACES[move.to]
            cards[first], cards[second] = cards[second], cards[first]
            swaps += 1
        return replace(self.deal(cards), swaps=swaps)

    def is_won(self, position: Position) -> bool:
        ranks = ranks_of(position)
        if NO_RANK in ranks:
            return False
        return all(sum(ranks[place] for place in triple) == MAGIC_SUM for triple in self.triples)

    def places(self) -> list[Place]:
        return grid_places(list(SQUARE_PLACES.values()), SIDE)

    def essence(self, position: Position) -> Position:
        """The count of swaps matters only when there is a limit on it."""
        return replace(position, swaps=0) if self.max_swaps is None else position

    def _refusal(self, move: Move, cards: list[Card], swaps: int) -> str | None:
        """Why the move is illegal, or None if it is legal."""
        if move.from_ not in PLACES or move.to not in PLACES or move.from_ == move.to:
            return "a move swaps two different places, from g1 to g9"
        if move.card and move.card.rank != cards[PLACES[move.from_]].rank:
            return f"{move.card} does not lie on {move.from_}"
        if self.adjacent_only and steps_between(PLACES[move.from_], PLACES[move.to]) > 1:
            return f"{move.from_} and {move.to} are not neighbours"
        if swaps == self.max_swaps:
            return f"all {swaps} swaps are used up"
        return None
