"""What the verbs ask of a game's searches. `engine_for` gives each game its engine."""

from abc import abstractmethod
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Protocol

from winnable.layouts.game import Game
from winnable.layouts.moves import Move
from winnable.layouts.position import Position
from winnable.solvers.answer import (
    Advice,
    Answer,
    Knowledge,
    LossProof,
    Reductions,
    SearchPlan,
    Shortening,
    ShorteningTask,
)
from winnable.solvers.budget import Budget, OutOfBudgetError
from winnable.solvers.engines.breadth_first import breadth_first
from winnable.solvers.engines.playouts import Playout, RulesPlayout

if TYPE_CHECKING:
    from winnable.solvers.advice.reasons.purpose import Purpose

#: The lowest score of a range, and the first score above it.
ScoreRange = tuple[float, float]
ANY_SCORE: ScoreRange = (0.0, float("inf"))


class Engine(Protocol):
    """A new engine needs only the abstract methods. With them, every verb works for its games.

    An engine is not trusted with a win: whoever passes on a line has the rules replay it first.
    """

    game: Game

    # Verdicts

    @abstractmethod
    def search(self, position: Position, budget: Budget) -> Answer:
        """A winning line or a proved loss. If the budget ends, it may raise `OutOfBudgetError`."""

    @abstractmethod
    def prove_again(
        self, loss: Answer, reductions: Reductions, position: Position, budget: Budget
    ) -> Answer:
        """Proves a loss that `search` found again, with the `published` shortcuts or `none`."""

    def solve(self, position: Position, budget: Budget, reductions: Reductions = "all") -> Answer:
        """Like `search`, but it returns an answer with a `reason` when the budget ends.

        A win is replayed, so any shortcut may find it. If only some `reductions` are trusted, a
        loss is proved again with those. So no stage of `search` needs to know about them.
        """
        try:
            answer = self.search(position, budget)
            if answer.verdict == "unsolvable" and reductions != "all":
                return self.prove_again(answer, reductions, position, budget)
            return answer
        except OutOfBudgetError as spent:
            return Answer("search", reason=spent.reason)

    def solve_within(self, position: Position, nodes: int, budget: Budget) -> tuple[Answer, int]:
        """The answer that this many nodes give on any machine, and how many of them it took.

        Raises `OutOfBudgetError` if `budget` ends first, since the answer would depend on that.
        """
        with budget.part(nodes) as own:
            answer = self.solve(position, own)
        if answer.reason and (answer.reason != "nodes" or own.max_nodes < nodes):
            raise OutOfBudgetError(answer.reason)
        budget.check()
        return answer, own.nodes

    def shorten(self, position: Position, task: ShorteningTask, budget: Budget) -> Shortening:
        """Looks for a win that beats the task's length, and for a lower bound on every win."""
        if task.aim == "par":  # Trying every move is too slow for the small effort of a par.
            return Shortening(None, 0, None)
        return breadth_first(self.game, position, task.length_to_beat, task.counting, budget)

    def plan(self, position: Position) -> SearchPlan:
        return SearchPlan("own", "A search that was written for this game alone.")

    # Hints

    def steady_line(self, position: Position, budget: Budget) -> Answer:
        """Like `solve`, but with a line whose first move cannot start a circle of hints.

        Any line will do if it is a shortest one, or if no move of the game can be undone.
        """
        return self.solve(position, budget)

    def guess(self, position: Position, budget: Budget) -> list[Move]:
        """A line that makes progress but need not win. It is empty if none is known."""
        return []

    def equivalence_class(self, position: Position) -> Hashable:
        """A key that is equal only for positions with the same verdict."""
        return self.game.essence(position)

    def purpose(
        self, position: Position, line: Sequence[Move], seen: Position
    ) -> "tuple[Purpose, Sequence[Move]]":
        """What the line's first move is for, and the moves that serve this purpose together.

        Those are the first move alone, or several draws and redeals. The purpose must name no card
        that is `??` in `seen`.
        """
        from winnable.solvers.advice.reasons.special import purpose_in_any_game  # slow to import

        return purpose_in_any_game(line[0]), line[:1]

    def instruction(self, seen: Position, moves: Sequence[Move]) -> str:
        """Tells the player to make the moves that `purpose` has returned. It has no full stop."""
        from winnable.solvers.advice.reasons import instruction  # slow to import

        return instruction.instruction_in_any_game(self.game, seen, moves)

    @abstractmethod
    def fair_hint(self, knowledge: Knowledge, budget: Budget) -> Advice:
        """A hint that uses only what the player knows. It has a move unless the game is stuck.

        It may raise `OutOfBudgetError` if the budget ends before it has found any move.
        """

    @abstractmethod
    def is_stuck(self, knowledge: Knowledge, budget: Budget) -> bool:
        """Whether no line makes progress. It may raise `OutOfBudgetError`.

        A line makes progress if it shows an unseen card, plays a card from the stock, the waste or
        the reserve, gets more cards home, or wins. A hint calls a stuck game lost, so the answer
        must be false if there is any doubt.
        """

    def is_lost_as_seen(self, knowledge: Knowledge, is_stuck: bool, budget: Budget) -> bool:
        """Whether a small, fixed effort proves the game lost wherever its unseen cards lie.

        It must use only what the player knows, and be false if there is any doubt. It may raise
        `OutOfBudgetError`.
        """
        return is_stuck

    # Why a position is lost

    def find_deadlock(self, position: Position) -> LossProof | None:
        """Finds cards that block each other, without a search. They alone prove the loss."""
        return None

    def explain_loss(self, position: Position, budget: Budget) -> LossProof:
        """What can be said of a position that a search has proved lost."""
        if not self.game.legal_moves(position):
            return LossProof.without_cards("No move is left.")
        return LossProof.without_cards("A search of every line found no win.")

    # Difficulty and generated deals

    @abstractmethod
    def score(
        self, position: Position, line: list[Move], nodes: int, budget: Budget, wanted: ScoreRange
    ) -> float | None:
        """How hard it is for a player to win, given that `solve` took `nodes` to find the `line`.

        It may give up and return None once it is clear that the score is not one that is `wanted`.
        """

    @abstractmethod
    def try_for_daily(self, position: Position, budget: Budget) -> tuple[list[Move] | None, float]:
        """A winning line if one is found, and a score.

        Daily deals follow from both. So neither the score, nor whether a line is found, may ever
        change.
        """

    def nodes_per_deal(self) -> int:
        """The generator skips a deal that takes more nodes. Most are lost, and slow to prove."""
        return 4000

    # Play

    def playout(self, position: Position) -> Playout:
        return RulesPlayout(self.game, [position])
