"""Keeps hints in Gaps from moving twos, and the cards behind them, in circles.

The positions that can all be reached from each other form a *group*. A circle stays within one
group, so a hint whose move leaves the group is safe. Every other hint comes from a plan that is
made for the group's best position, so the plan is the same wherever in the group the player is. The
hint takes a shortest way to where that plan leaves the group. So each hint brings the player one
move nearer to leaving.
"""

from collections import defaultdict
from collections.abc import Callable

from winnable.layouts.moves import REDEAL, Move
from winnable.layouts.position import Position
from winnable.layouts.special.gaps import Gaps
from winnable.solvers.budget import Budget

#: Makes a line from a position, and always the same line. The line must win, end in a redeal, lower
#: the game's heuristic, or be empty.
Planner = Callable[[Position], list[Move]]


def steadied(
    game: Gaps, start: Position, line: list[Move], plan: Planner, budget: Budget
) -> list[Move]:
    """The `line`, or one that does as well and whose first move cannot start a circle."""
    if not line or not game.may_be_undone(start, line[0]):
        return line
    group = _group(game, start, budget)
    if game.after(start, line[0]) not in group:
        return line
    best = min(group, key=lambda position: (game.heuristic(position), position.grid))
    planned, position = plan(best), best
    for made, move in enumerate(planned, 1):
        position = game.after(position, move)
        if position not in group:
            return [*_way_out(game, group, move, position, budget), *planned[made:]]
    return group[best]


def way_to_lasting_move(game: Gaps, start: Position, budget: Budget) -> list[Move]:
    """A shortest line that ends in a move which cannot be undone. It is empty if there is none."""
    for position, line in _lines_from(game, start, budget).items():
        for move in game.legal_moves(position):
            if not game.may_be_undone(position, move):
                return [*line, move]
    return []


def _way_out(
    game: Gaps, group: dict[Position, list[Move]], exit_: Move, target: Position, budget: Budget
) -> list[Move]:
    """A line to the target that moves the card of `exit_` into the target's group soonest."""
    beyond = _group(game, target, budget)
    for position, line in group.items():
        for move in game.legal_moves(position):
            is_alike = move.card == exit_.card and (move == REDEAL) == (exit_ == REDEAL)
            if is_alike and (after := game.after(position, move)) in beyond:
                return [*line, move, *_lines_from(game, after, budget)[target]]
    raise AssertionError("The plan itself leaves the group by such a move.")


def _group(game: Gaps, start: Position, budget: Budget) -> dict[Position, list[Move]]:
    """The positions of the start's group, each with a shortest line to it, the nearest first."""
    lines = _lines_from(game, start, budget)
    parents = defaultdict(list)
    for position in lines:
        for _, child in _steps(game, position, budget):
            parents[child].append(position)
    lead_back, waiting = {start}, [start]
    while waiting:
        found = set(parents[waiting.pop()]) - lead_back
        lead_back |= found
        waiting += found
    return {position: line for position, line in lines.items() if position in lead_back}


def _lines_from(game: Gaps, start: Position, budget: Budget) -> dict[Position, list[Move]]:
    """Where the moves that may be undone lead, each by a shortest line, the nearest first."""
    lines: dict[Position, list[Move]] = {start: []}
    waiting = [start]
    for position in waiting:
        for move, child in _steps(game, position, budget):
            if child not in lines:
                lines[child] = [*lines[position], move]
                waiting.append(child)
    return lines


def _steps(game: Gaps, position: Position, budget: Budget) -> list[tuple[Move, Position]]:
    budget.spend_node()
    moves = [move for move in game.legal_moves(position) if game.may_be_undone(position, move)]
    return [(move, game.after(position, move)) for move in moves]
