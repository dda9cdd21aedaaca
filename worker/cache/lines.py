"""The service's memory of costly winning lines, which all its processes share through the cache.

A line has one entry for its moves. Each position on it has a small entry, which names the line and
says how many of its moves have been made. Where two lines pass through one position, the entry
names the newer line.
"""

import logging
from collections.abc import Sequence

from winnable.layouts.game import Game
from winnable.layouts.moves import Move
from winnable.layouts.position import Position
from winnable.solvers.advice.known_lines import moves_made_at
from winnable.solvers.budget import MEGABYTE
from winnable.solvers.decide import wins
from winnable.solvers.verbs.base.fields import read_line
from winnable.worker.cache.entry import digest
from winnable.worker.storage.base import Store, StoreError

log = logging.getLogger(__name__)


class StoredLines:
    """A `LineMemory`. Like the cache, it finds nothing and keeps nothing while the store fails."""

    def __init__(self, store: Store, megabytes: int) -> None:
        self._store = store
        self._most_bytes = megabytes * MEGABYTE

    def remember(self, game: Game, start: Position, line: Sequence[Move]) -> None:
        moves = ",".join(map(str, line)).encode()
        line_key = f"line:{digest(moves)}"
        entries = {
            _key_of(game, position): f"{line_key} {made}".encode()
            for position, made in moves_made_at(game, start, line).items()
        }
        try:
            # The entries are written together. If two lines cross more than once, every crossing
            # then names the same line, and hints cannot go round in a circle.
            self._store.cache_put_many(entries | {line_key: moves}, self._most_bytes)
        except StoreError as error:
            log.warning("Could not keep a winning line: %s", error)

    def recall(self, game: Game, position: Position) -> list[Move] | None:
        """The rest of a known winning line from this position, if there is one."""
        line = self.find(game, position)
        # The cache evicts entries one by one. If that of the next position were gone, its hint
        # would come from a new search and might lead back here. So the line is stored again.
        if line and len(line) > 1 and not self.find(game, game.play(position, line[:1])):
            self.remember(game, position, line)
        return line

    def find(self, game: Game, position: Position) -> list[Move] | None:
        """Like `recall`, without making sure that the next position's entry is still there."""
        try:
            entry = self._store.cache_get(_key_of(game, game.essence(position)))
            if entry is None:
                return None
            line_key, made = entry.decode().split()
            moves = self._store.cache_get(line_key)
            if moves is None:
                return None
            line = read_line(moves.decode().split(",")[int(made) :])
        except (StoreError, ValueError) as error:  # A damaged entry raises `ValueError`.
            log.warning("Could not read a winning line: %s", error)
            return None
        return line if wins(game, position, line) else None


def _key_of(game: Game, essence: Position) -> str:
    return "on-line:" + digest(f"{game.signature}\n{essence}".encode())
