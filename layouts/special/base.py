"""The base class of games that are written in Python, one move at a time."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Self

from winnable.layouts.errors import IllegalMoveError
from winnable.layouts.game import About, Game
from winnable.layouts.moves import Move
from winnable.layouts.position import Position
from winnable.layouts.rules.options import OptionValue
from winnable.layouts.text.english import join_words


class StepwiseGame(Game):
    """A game that is defined by `legal_moves` and `after`. `play` accepts only the listed moves."""

    def __init__(self, about: About, rules: Mapping[str, OptionValue] | None = None) -> None:
        self.about, self.rules = about, dict(rules or {})

    @abstractmethod
    def after(self, position: Position, move: Move) -> Position:
        """The position after the move. The caller has made sure that the move is legal."""

    def refusal(self, position: Position, move: Move) -> str:
        """Why the move, which is not among the legal ones, cannot be made."""
        legal = self.legal_moves(position)
        choices = join_words((f"'{each}'" for each in legal), "or")
        return f"the rules allow only {choices}" if legal else "no move is left"

    def heuristic(self, position: Position) -> int:
        """The search's heuristic: lower looks nearer to a win. Daily deals depend on its values."""
        return 0

    def with_rules(self, changes: Mapping[str, OptionValue]) -> Self:
        return type(self)(self.about, {**self.rules, **changes})

    def play(self, position: Position, moves: Iterable[Move]) -> Position:
        for index, move in enumerate(moves, 1):
            if move not in self.legal_moves(position):
                raise IllegalMoveError(index, str(move), self.refusal(position, move))
            position = self.after(position, move)
        return position
