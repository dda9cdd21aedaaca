"""Writes a line as another program does."""

from collections.abc import Sequence
from functools import reduce

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.errors import InputError
from winnable.layouts.game import Game
from winnable.layouts.lengths import Counting, run_moves
from winnable.layouts.moves import Move
from winnable.layouts.notation import ksolve, standard
from winnable.layouts.notation.cells import after_move, count_cells
from winnable.layouts.notation.steps import Cells, NotationName
from winnable.layouts.position import Position

GAMES_OF = {
    "standard": (standard.can_write, "games like FreeCell: up to ten columns, and perhaps cells"),
    "ksolve": (ksolve.applies_to, "games like Klondike: up to nine columns, a stock and a waste"),
}


def require_notation(game: Game, name: NotationName) -> BuildingGame:
    can_write, games = GAMES_OF[name]
    if not isinstance(game, BuildingGame) or not can_write(game.form):
        raise InputError(f"The notation '{name}' is not for {game.about.name}. It is for {games}.")
    return game


def cells_after(game: Game, start: Position, line: Sequence[Move]) -> Cells:
    """The cards in the cells after the line, if each card goes to the first free cell."""
    free = [None] * (count_cells(game) - len(start.cells))
    return reduce(after_move, line, (*start.cells, *free))


def write_line(
    game: Game,
    start: Position,
    line: Sequence[Move],
    name: NotationName,
    counting: Counting,
    cells: Cells | None = None,
) -> str:
    game = require_notation(game, name)
    if name == "ksolve":
        return ksolve.write(game, start, line)
    runs = run_moves(game, start, line) if counting == "runs" else []
    return standard.write(game, start, cells or cells_after(game, start, []), line, runs)
