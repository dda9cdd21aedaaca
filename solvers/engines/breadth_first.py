"""The search for a shortest line in a game that the kernel cannot play. It tries every move."""

from collections import deque

from winnable.layouts.game import Game
from winnable.layouts.lengths import Counting
from winnable.layouts.moves import REDEAL, Move
from winnable.layouts.position import Position
from winnable.solvers.answer import Shortening
from winnable.solvers.budget import MEGABYTE, Budget, OutOfBudgetError

#: The memory that one position takes, whether it has been seen or waits with its line.
BYTES_PER_POSITION = 1500


def breadth_first(
    game: Game, start: Position, length_to_beat: int, counting: Counting, budget: Budget
) -> Shortening:
    seen: set[Position] = set()
    waiting: deque[tuple[int, Position, list[Move]]] = deque([(0, start, [])])
    while waiting:
        length, position, line = waiting.popleft()
        if length >= length_to_beat:
            break
        if game.is_won(position):
            return Shortening(line, length, None)
        if (essence := game.essence(position)) in seen:
            continue
        seen.add(essence)
        if (len(seen) + len(waiting)) * BYTES_PER_POSITION > budget.megabytes * MEGABYTE:
            return Shortening(None, length, "memory")
        try:
            budget.spend_node()
        except OutOfBudgetError as spent:
            return Shortening(None, length, spent.reason)
        for move in game.legal_moves(position):
            after = game.play(position, [move])
            if move == REDEAL and counting == "free-redeals":
                waiting.appendleft((length, after, [*line, move]))
            else:
                waiting.append((length + 1, after, [*line, move]))
    return Shortening(None, length_to_beat, None)
