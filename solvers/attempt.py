"""A game in progress, perhaps with a limit on its moves. Those already played count too."""

from dataclasses import replace
from typing import NamedTuple

from winnable.layouts.game import Game
from winnable.layouts.lengths import Counting, length_of, ways_on
from winnable.layouts.moves import Move
from winnable.layouts.position import Position
from winnable.solvers.answer import Aim, Answer, Reductions
from winnable.solvers.budget import Budget
from winnable.solvers.decide import decide
from winnable.solvers.short_lines import MoveLimit, shorten, win_within


class Attempt(NamedTuple):
    game: Game
    start: Position
    played: list[Move]
    #: The position after those moves.
    now: Position
    limit: MoveLimit | None

    @classmethod
    def at(cls, game: Game, start: Position, limit: MoveLimit | None = None) -> "Attempt":
        return cls(game, start, [], start, limit)

    def after(self, line: list[Move]) -> "Attempt":
        return self._replace(played=self.played + line, now=self.game.play(self.now, line))

    def has_moves_for(self, line: list[Move]) -> bool:
        """Whether the limit leaves enough moves for this line, which must be legal from here."""
        if self.limit is None:
            return True
        most, counting = self.limit
        return length_of(self.game, self.start, [*self.played, *line], counting) <= most

    def decide(self, budget: Budget, reductions: Reductions = "all") -> Answer:
        game, limit = self.game, self.limit
        if limit is None:
            return decide(game, self.now, budget, reductions)
        # A player who is in the middle of carrying a run may finish that as part of the same move,
        # or may leave it. So there can be several ways to go on, and each is tried.
        ways = ways_on(game, self.start, self.played, limit.counting)
        ways = [way for way in ways if way.length <= limit.most]
        outcome = Answer("length")
        for tried, way in enumerate(ways):
            rest = limit._replace(most=limit.most - way.length)
            with budget.share(1 / (len(ways) - tried)):
                answer = win_within(game, game.play(self.now, way.moves), rest, budget, reductions)
            if answer.moves is not None:
                return replace(answer, moves=way.moves + answer.moves)
            if not outcome.reason:
                outcome = answer
        return outcome

    def shorten(
        self, win: Answer, counting: Counting, aim: Aim, budget: Budget
    ) -> tuple[Answer, int]:
        """The win with the shortest line that was found, and a lower bound on every win's length.

        The given win is kept if the shorter line breaks the limit. That can happen where a run
        counts as one move, and the shorter line leaves one half carried.
        """
        shorter, _, bound = shorten(self.game, self.now, win, counting, aim, budget)
        assert shorter.moves is not None
        return (shorter if self.has_moves_for(shorter.moves) else win), bound
