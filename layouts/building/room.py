"""Where the cards of a run can wait while it is carried one card at a time."""

from typing import NamedTuple

from winnable.layouts.moves import column_name
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Form


class Room(NamedTuple):
    free_cells: int
    #: The names of the empty columns, without the one that the run goes to.
    spaces: list[str]

    @property
    def longest_run(self) -> int:
        """The longest run that can be carried. Each space doubles what the cells allow."""
        return (self.free_cells + 1) << len(self.spaces)


def room_on_the_way(form: Form, position: Position, target: str) -> Room:
    cells = form.cells.count if form.cells else 0
    empty = [column_name(index) for index, column in enumerate(position.tableau) if not column]
    return Room(cells - len(position.cells), [name for name in empty if name != target])
