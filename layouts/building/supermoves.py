"""Moves a run card by card through free cells and spaces, as apps do when a player drags one."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, pairwise

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.building.room import room_on_the_way
from winnable.layouts.cards import Card, Pile
from winnable.layouts.errors import IllegalMoveError
from winnable.layouts.game import Game
from winnable.layouts.moves import CELL, Move, column_name
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Form


def moves_runs_singly(game: Game) -> bool:
    return isinstance(game, BuildingGame) and not any(game.form.tableau.carriers.values())


def single_moves(
    game: Game, position: Position, source: str, target: str, head: Card | None
) -> list[Move]:
    """The moves that carry a run from one column to another, by way of cells and spaces.

    `head` is the run's most buried card. If it is None, the shortest run that can go is taken.
    The list is empty if there is no run for which the rules allow every one of the moves.
    """
    if not isinstance(game, BuildingGame):
        return []
    columns = {column_name(index): column for index, column in enumerate(position.tableau)}
    if source not in columns or target not in columns or source == target:
        return []
    column, room = columns[source], room_on_the_way(game.form, position, target)
    runs = [column[-size:] for size in range(2, len(column) + 1) if head in (None, column[-size])]
    # A run that is too long to go card by card may still go in parts, each moving as a unit.
    in_parts = (_heads_of_parts(run, game.form) for run in runs)
    for heads in chain(runs, in_parts if any(game.form.tableau.carriers.values()) else ()):
        if 1 < len(heads) <= room.longest_run:
            moves = list(_carry(heads, source, target, room.free_cells, room.spaces))
            with suppress(IllegalMoveError):
                game.play(position, moves)
                return moves
    return []


def _heads_of_parts(run: Pile, form: Form) -> Pile:
    """The first card of each part of the run that can move as a unit."""
    carriers = form.tableau.carriers
    return (run[0], *(card for lower, card in pairwise(run) if lower not in carriers.get(card, ())))


def _carry(
    run: Pile, source: str, target: str, free_cells: int, spaces: list[str]
) -> Iterator[Move]:
    """A short run goes through the cells. Of a longer one, the upper half waits in a space."""
    if len(run) <= free_cells + 1:
        head, *covering = run
        yield from (Move(source, CELL, card) for card in reversed(covering))
        yield Move(source, target, head)
        yield from (Move(CELL, target, card) for card in covering)
        return
    space, *other_spaces = spaces
    half = len(run) // 2
    lower, upper = run[:half], run[half:]
    yield from _carry(upper, source, space, free_cells, other_spaces)
    yield from _carry(lower, source, target, free_cells, other_spaces)
    yield from _carry(upper, space, target, free_cells, other_spaces)
