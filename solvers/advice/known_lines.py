"""Winning lines that were costly to find, kept so that hints can follow them.

Such hints cannot go in a circle. A position that is on several lines follows the newest. The next
position is on that line too, so its hint follows either the same line, with one move fewer left, or
a newer one.

Nor can they make a circle together with fresh hints (kernel/advice/hint.hpp). Those make no circle
by themselves, and a player who has come to a known line never gets a fresh hint again.
"""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from itertools import count
from typing import Protocol

from winnable.layouts.game import Game
from winnable.layouts.moves import Move
from winnable.layouts.position import Position
from winnable.solvers.budget import Budget
from winnable.solvers.decide import wins

#: What `stats.method` says of a hint that follows a known line.
REMEMBERED = "remembered"
#: A win is costly if it took both this long and this many nodes. Without the nodes, an easy win
#: would count as costly on a busy machine.
COSTLY_SECONDS, COSTLY_NODES = 0.1, 5000
MOST_LINES_IN_A_PROCESS = 32


class LineMemory(Protocol):
    def remember(self, game: Game, start: Position, line: Sequence[Move]) -> None:
        """Keeps a winning line, as the newest."""

    def recall(self, game: Game, position: Position) -> list[Move] | None:
        """The rest of the newest line through the position. The rules have replayed it."""


def is_costly(nodes: int, seconds: float) -> bool:
    return nodes >= COSTLY_NODES and seconds >= COSTLY_SECONDS


def remember_if_costly(game: Game, start: Position, line: list[Move], budget: Budget) -> None:
    """`budget` is the one that the search for the line has spent from."""
    if line and is_costly(budget.nodes, budget.elapsed):
        _memory.get().remember(game, start, line)


def known_line(game: Game, position: Position) -> list[Move] | None:
    return _memory.get().recall(game, position)


@contextmanager
def using_memory(memory: LineMemory) -> Iterator[None]:
    """Inside the `with` block, this thread uses `memory` in place of the process's own."""
    token = _memory.set(memory)
    try:
        yield
    finally:
        _memory.reset(token)


def moves_made_at(game: Game, start: Position, line: Sequence[Move]) -> dict[Position, int]:
    """For each essence that the line moves on from: how many moves precede its last visit."""
    made_at, position = {}, start
    for made, move in enumerate(line):
        made_at[game.essence(position)] = made
        position = game.play(position, [move])
    return made_at


class _KeptLine:
    def __init__(self, game: Game, start: Position, moves: Sequence[Move], now: int) -> None:
        self.game, self.start, self.moves = game, start, tuple(moves)
        self.used = now

    @cached_property
    def made_at(self) -> dict[Position, int]:
        """This is computed for the first hint, since most callers who solve a deal ask for none."""
        return moves_made_at(self.game, self.start, self.moves)


class ProcessMemory:
    """Keeps a few lines. When it is full, it forgets the least recently used one."""

    def __init__(self) -> None:
        self._lines: list[_KeptLine] = []  # the newest first
        self._clock = count()
        self._lock = threading.Lock()

    def remember(self, game: Game, start: Position, line: Sequence[Move]) -> None:
        with self._lock:
            lines = [_KeptLine(game, start, line, next(self._clock)), *self._lines]
            if len(lines) > MOST_LINES_IN_A_PROCESS:
                lines.remove(min(lines, key=lambda kept: kept.used))
            self._lines = lines  # A new list, so that `recall` needs no lock.

    def recall(self, game: Game, position: Position) -> list[Move] | None:
        of_this_game = [kept for kept in self._lines if kept.game.signature == game.signature]
        if not of_this_game:
            return None
        essence = game.essence(position)
        for kept in of_this_game:
            if essence in kept.made_at:
                rest = list(kept.moves[kept.made_at[essence] :])
                if wins(game, position, rest):
                    kept.used = next(self._clock)
                    return rest
        return None


_PROCESS_MEMORY = ProcessMemory()
_memory: ContextVar[LineMemory] = ContextVar("line_memory", default=_PROCESS_MEMORY)
