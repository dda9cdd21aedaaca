"""What is said of a move that made the game longer than it had to be."""

from typing import Literal, NamedTuple

from winnable.layouts.moves import Move
from winnable.layouts.structs.fields import field, when_present
from winnable.layouts.structs.struct import Struct
from winnable.solvers.verbs.base.fields import MovesField

Cause = Literal["circle", "undone", "two_steps", "idle_pass", "detour", "longer_win"]


class Waste(Struct):
    cause: Cause
    moves_lost: int = field(
        description="How many moves were wasted, apart from those that other moves are blamed for."
    )
    first: int = field(
        description="The number of the first move of the stretch that could have been shorter, "
        "counted from 1."
    )
    last: int = field(description="The number of the last move of that stretch.")
    shortcut: MovesField | None = when_present(
        "Fewer moves that reach the same position, apart from the order of the columns and the "
        "passes used. A `longer_win` has no shortcut."
    )


class Finding(NamedTuple):
    #: The number of moves made before the one that is blamed.
    made: int
    #: None only if the moves could simply have been left out, and no win is known after them.
    better: Move | None
    waste: Waste
