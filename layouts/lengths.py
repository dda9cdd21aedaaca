"""How long a line is, in each way of counting its moves."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.building.supermoves import moves_runs_singly, single_moves
from winnable.layouts.building.table import Table
from winnable.layouts.cards import Pile
from winnable.layouts.game import Game
from winnable.layouts.moves import CELL, REDEAL, Move, column_name, pile_index
from winnable.layouts.position import Position

#: `actions` counts every move, `free-redeals` all but the redeals, and `runs` counts as one the
#: moves that carry a run card by card through the cells and spaces.
Counting = Literal["actions", "free-redeals", "runs"]
#: More than the single moves that it takes to carry the longest run, even without any cell.
LONGEST_CARRY = 100


class RunMove(NamedTuple):
    """The moves of a line from index `first` up to `end`, and the run move that they make."""

    first: int
    end: int
    move: Move


class WayOn(NamedTuple):
    """Moves that continue a line, and the length of the line with them."""

    moves: list[Move]
    length: int


def length_of(game: Game, start: Position, line: Sequence[Move], counting: Counting) -> int:
    if counting == "free-redeals":
        return len(line) - line.count(REDEAL)
    runs = run_moves(game, start, line) if counting == "runs" else []
    return len(line) - sum(run.end - run.first - 1 for run in runs)


def run_moves(game: Game, start: Position, line: Sequence[Move]) -> list[RunMove]:
    """The parts of a legal line that each carry one run, chosen so that the fewest moves remain."""
    if not moves_runs_singly(game):
        return []
    positions = _positions(game, start, line)
    #: For each prefix of the line: the fewest moves that it counts as, and the run that ends it.
    fewest = list(range(len(positions)))
    last_run: list[RunMove | None] = [None] * len(positions)
    for first in range(len(line)):
        runs = _run_moves_from(game, positions, line, first)
        for end, run in [(first + 1, None), *((run.end, run) for run in runs)]:
            if fewest[first] + 1 < fewest[end]:
                fewest[end], last_run[end] = fewest[first] + 1, run
    chosen, made = [], len(line)
    while made > 0:
        if run := last_run[made]:
            chosen.append(run)
        made = run.first if run else made - 1
    return chosen[::-1]


def ways_on(game: Game, start: Position, played: Sequence[Move], counting: Counting) -> list[WayOn]:
    """The ways to continue the line, the shortest first.

    A player who is in the middle of carrying a run may finish carrying it, or may leave it. Every
    longer line counts as at least one of these ways, plus the moves from where that way ends.
    """
    ways = [WayOn([], length_of(game, start, played, counting))]
    if counting != "runs" or not moves_runs_singly(game):
        return ways
    positions = _positions(game, start, played)
    for first in range(max(len(played) - LONGEST_CARRY, 0), len(played)):
        move = played[first]
        run = _run_on(game, positions[first], move.from_)
        begun = list(played[first:])
        if not all(_is_part_of_carrying(each, run) for each in begun):
            continue
        undone = [Move(each.to, each.from_, each.card) for each in reversed(begun)]
        length = length_of(game, start, played[:first], counting) + 1
        for head in run[:-1]:
            for target in map(column_name, range(len(start.tableau))):
                if whole := single_moves(game, positions[first], move.from_, target, head):
                    is_on_the_way = whole[: len(begun)] == begun
                    rest = whole[len(begun) :] if is_on_the_way else undone + whole
                    ways.append(WayOn(rest, length))
    return sorted(ways, key=lambda way: way.length)


def runs_that_can_go(game: Game, position: Position) -> dict[Move, list[Move]]:
    """Each run that can be carried to another column now, with the moves that do it."""
    if not moves_runs_singly(game):
        return {}
    assert isinstance(game, BuildingGame)
    table = Table(game.form_at(position), position)
    columns = {column_name(index): column for index, column in enumerate(table.columns)}
    runs = {}
    for source in columns:
        run = list(_run_on(game, position, source))
        for depth, head in enumerate(run[:-1]):
            for target in (name for name, column in columns.items() if column.takes(run[depth:])):
                if moves := single_moves(game, position, source, target, head):
                    runs[Move(source, target, head)] = moves
    return runs


def _positions(game: Game, start: Position, line: Sequence[Move]) -> list[Position]:
    return list(accumulate(line, lambda position, move: game.play(position, [move]), initial=start))


def _run_on(game: Game, position: Position, pile: str) -> Pile:
    """The run of different cards on top of a column, the most buried first."""
    assert isinstance(game, BuildingGame)
    if not (column := _column(position, pile)):
        return ()
    parents = game.form_at(position).tableau.parents
    run = column[-1:]
    face_down = position.face_down[pile_index(pile)] if position.face_down else 0
    for card in reversed(column[face_down:-1]):
        if card not in parents.get(run[0], ()) or card in run:
            break
        run = (card, *run)
    return run


def _is_part_of_carrying(move: Move, run: Pile) -> bool:
    return move.card in run and all(
        pile == CELL or pile[0] == "t" for pile in (move.from_, move.to)
    )


def _run_moves_from(
    game: Game, positions: list[Position], line: Sequence[Move], first: int
) -> Iterator[RunMove]:
    """Each run move that starts at index `first`.

    The cards may travel by any route, as long as they reach the position that `single_moves` gives.
    """
    before, source = positions[first], line[first].from_
    run = _run_on(game, before, source)
    longest = 1
    for end in range(first + 1, min(first + LONGEST_CARRY, len(line)) + 1):
        last = line[end - 1]
        if not _is_part_of_carrying(last, run):
            return
        size = len(_column(before, source)) - len(_column(positions[end], source))
        has_arrived = _column(positions[end], last.to)[-size:] == run[-size:]
        # The parts of a long run arrive one after another, and moving a part again is a second
        # move. With two packs, the cards under the run may be copies of its own, and move along
        # with it.
        if not longest < size <= len(run) or not has_arrived:
            continue
        whole = single_moves(game, before, source, last.to, run[-size])
        if whole and game.essence(game.play(before, whole)) == game.essence(positions[end]):
            longest = size
            yield RunMove(first, end, Move(source, last.to, run[-size]))


def _column(position: Position, pile: str) -> Pile:
    """The cards of the pile, or none if it is no column."""
    return position.tableau[pile_index(pile)] if pile[0] == "t" else ()
