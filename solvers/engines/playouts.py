"""Plays moves one at a time and takes them back, for `winnable.Board`."""

from collections.abc import Hashable
from copy import copy
from typing import Protocol, Self

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.errors import IllegalMoveError
from winnable.layouts.game import Game
from winnable.layouts.moves import Move
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Form
from winnable.solvers import _kernel
from winnable.solvers.engines.kernel_encoding import encoding_for

#: The keys of a position that the kernel counts among the rules.
FIXED_BY_THE_DEAL = ("base", "direction", "seed", "locked", "grid")


class Playout(Protocol):
    def legal_moves(self) -> list[Move]: ...

    def push(self, move: Move) -> bool:
        """Makes one of the `legal_moves`. For any other move it does nothing and returns False."""

    def pop(self) -> None:
        """Takes back the last move. There must be one."""

    def copy(self) -> Self: ...

    def is_won(self) -> bool: ...

    def key(self) -> Hashable:
        """Equal for positions with the same essence, and never for two that play differently."""

    def position(self) -> Position: ...


class RulesPlayout:
    """Asks the game's own rules, so it can play every game, even with unknown cards."""

    def __init__(self, game: Game, positions: list[Position]) -> None:
        self._game, self._positions = game, positions

    def legal_moves(self) -> list[Move]:
        return self._game.legal_moves(self.position())

    def push(self, move: Move) -> bool:
        try:
            self._positions.append(self._game.play(self.position(), [move]))
        except IllegalMoveError:
            return False
        return True

    def pop(self) -> None:
        self._positions.pop()

    def copy(self) -> Self:
        return type(self)(self._game, self._positions.copy())

    def is_won(self) -> bool:
        return self._game.is_won(self.position())

    def key(self) -> Hashable:
        return self._game.essence(self.position())

    def position(self) -> Position:
        return self._positions[-1]


class KernelPlayout:
    """The kernel makes the moves. The referee catches up only when a `Position` is asked for."""

    def __init__(self, game: BuildingGame, start: Position) -> None:
        self._game = game
        self._encoding = encoding_for(game, start)
        self._start = self._encoding.position(start)
        self._move_of = self._encoding.decoder(start).move
        self._stack = _kernel.PositionStack(self._start)
        self._moves: list[Move] = []
        #: The positions that the referee has worked out, each with the number of moves made.
        self._known = [(0, start)]
        self._has_own_key = _kernel_key_is_complete(game.form)

    def legal_moves(self) -> list[Move]:
        return list(map(self._move_of, self._stack.legal_moves()))

    def push(self, move: Move) -> bool:
        try:
            code = self._encoding.move_code(move)
        except (KeyError, ValueError):  # the game has no such card or pile
            return False
        # A move without its card has a code too, but that is the code of another move.
        if self._move_of(code) != move or not self._stack.push(code):
            return False
        self._moves.append(move)
        return True

    def pop(self) -> None:
        self._stack.pop()
        self._moves.pop()
        if self._known[-1][0] > len(self._moves):
            self._known.pop()

    def copy(self) -> Self:
        twin = copy(self)
        # A stack keeps alive what it was made from, and with that the rules. The copy is made from
        # the start, so that it does not keep this stack alive too.
        twin._stack = _kernel.PositionStack(self._start)
        twin._stack.copy_from(self._stack)
        twin._moves, twin._known = self._moves.copy(), self._known.copy()
        return twin

    def is_won(self) -> bool:
        return self._stack.won()

    def key(self) -> Hashable:
        return self._stack.key() if self._has_own_key else self._game.essence(self.position())

    def position(self) -> Position:
        made, position = self._known[-1]
        if made < len(self._moves):
            position = self._game.play(position, self._moves[made:])
            self._known.append((len(self._moves), position))
        return position


def _kernel_key_is_complete(form: Form) -> bool:
    """The kernel's key leaves out what a deal fixes, and the suit on a foundation that has none."""
    has_fixed_parts = any(key in form.position_keys for key in FIXED_BY_THE_DEAL)
    return not has_fixed_parts and not any(pile.ignores_suit for pile in form.foundations.piles)
