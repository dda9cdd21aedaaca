"""The hot loops of layouts/. Their source is in layouts/native/."""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import TypeVar

from winnable.layouts.cards import Card
from winnable.layouts.moves import Move
from winnable.layouts.position import Position

CardT = TypeVar("CardT")

def json_text(
    value: object, move_type: type[Move], write_other: Callable[[object], str]
) -> str: ...
def microsoft_shuffle(pack: tuple[CardT, ...], number: int) -> list[CardT]: ...
def twister_shuffle(pack: tuple[CardT, ...], low_bits: int, high_bits: int) -> list[CardT]: ...

# The compiled referee. native/referee/rules.hpp says what each argument means.

class Kind(Enum):
    COLUMN = ...
    GRID_PLACE = ...
    STOCK = ...
    SQUARED_PILE = ...
    OPEN_RESERVE = ...
    FREE_CELLS = ...
    FOUNDATION_TOPS = ...
    WASTE_FOUNDATION = ...
    WHOLE_SUITS = ...

class Extent(Enum):
    ONE_CARD = ...
    ANY_RUN = ...
    WHOLE_COLUMN = ...
    ONE_CARD_OR_WHOLE_COLUMN = ...

class Condition(Enum):
    STOCK_IS_EMPTY = ...
    WASTE_IS_EMPTY = ...
    NO_COLUMN_IS_EMPTY = ...
    TARGET_IS_NOT_EMPTY = ...

class PileRules:
    def __init__(
        self,
        kind: Kind,
        capacity: int | None,
        may_remain: int,
        covers: Sequence[int],
        refill_sources: Sequence[int],
        gives_pairs: bool,
    ) -> None: ...

class Transfer:
    def __init__(self, extent: Extent, guards: Sequence[Condition]) -> None: ...

class Draw:
    def __init__(self, targets: Sequence[int], cards: int, guards: Sequence[Condition]) -> None: ...

class Pairs:
    def __init__(self, partners: Sequence[int], overlap: bool) -> None: ...

class Rules:
    def __init__(
        self,
        piles: Sequence[PileRules],
        transfers: Sequence[Sequence[Transfer | None]],
        parents: Sequence[int],
        carriers: Sequence[int],
        space_fillers: int,
        cards_below: Sequence[Sequence[int]],
        whole_suits: Sequence[Sequence[int]],
        removes_suits_at_once: bool,
        draw: Draw | None,
        passes: int | None,
        pairs: Pairs | None,
    ) -> None: ...

class Referee:
    def __init__(
        self,
        rules: Rules,
        card_numbers: dict[Card, int],
        pile_numbers: dict[str, int],
        move_type: type[Move],
        no_card: Card,
    ) -> None: ...
    def play(self, position: Position, moves: list[Move]) -> bool | None:
        """Whether the game is won after the moves, or None unless all of them are surely legal."""
