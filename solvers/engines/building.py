"""The engine of every game that a rule file describes. The kernel does its searching."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import CARDS, UNKNOWN
from winnable.layouts.moves import Move
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Acceptance, Gather
from winnable.solvers import _kernel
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
from winnable.solvers.budget import Budget
from winnable.solvers.difficulty.score import score_by_players_and_traps
from winnable.solvers.engines import kernel, klondike_cp_sat
from winnable.solvers.engines.base import Engine, ScoreRange
from winnable.solvers.engines.playouts import KernelPlayout, Playout

if TYPE_CHECKING:
    from winnable.solvers.advice.reasons.purpose import Purpose

#: Where the stock is gathered and dealt again, or two packs leave in whole suits, even an easy win
#: takes this many times the usual nodes.
LONG_GAME_FACTOR = 10


@dataclass
class BuildingEngine(Engine):
    game: BuildingGame

    def search(self, position: Position, budget: Budget) -> Answer:
        game = self.game
        cp_sat_share = klondike_cp_sat.share_of(budget)
        if cp_sat_share == 0 or not klondike_cp_sat.applies_to(game, position):
            return kernel.solve(game, position, budget)
        with budget.share(1 - cp_sat_share):
            answer = kernel.solve(game, position, budget)
        if answer.reason == "time" and klondike_cp_sat.refutes(game, position, budget):
            return Answer(method="schedule")  # lost, since no timetable of its moves exists
        return answer

    def prove_again(
        self, loss: Answer, reductions: Reductions, position: Position, budget: Budget
    ) -> Answer:
        return kernel.solve(self.game, position, budget, self._untrusted(reductions, position))

    def shorten(self, position: Position, task: ShorteningTask, budget: Budget) -> Shortening:
        length_to_beat, counting, aim, reductions = task
        switched_off = self._untrusted(reductions, position)
        return kernel.shorten(
            self.game, position, length_to_beat, counting, aim, budget, switched_off
        )

    def plan(self, position: Position) -> SearchPlan:
        from winnable.solvers.engines.kernel_plans import plan_for  # slow to import

        return plan_for(self.game, position)

    def _untrusted(self, reductions: Reductions, position: Position) -> int:
        """The set of the kernel's reductions that must be switched off."""
        if reductions == "published":
            return kernel.unpublished_reductions(self.game, position)
        return kernel.EVERY_SHORTCUT if reductions == "none" else 0

    def steady_line(self, position: Position, budget: Budget) -> Answer:
        return kernel.steady_line(self.game, position, budget)

    def guess(self, position: Position, budget: Budget) -> list[Move]:
        line = kernel.steady_guess(self.game, position, budget)
        return line or kernel.furthest_line(self.game, position, budget)

    def equivalence_class(self, position: Position) -> Hashable:
        """The position without the order of its columns, where no rule looks at that."""
        essence = self.game.essence(position)
        if not kernel.has_traits(self.game, position, _kernel.Trait.columns_are_alike):
            return essence
        columns = tuple(sorted(position.columns_with_face_down()))
        return columns, replace(essence, tableau=(), face_down=())

    def purpose(
        self, position: Position, line: Sequence[Move], seen: Position
    ) -> "tuple[Purpose, Sequence[Move]]":
        from winnable.solvers.advice.reasons import building  # slow to import

        return building.purpose_in_building_game(self.game, position, line, seen)

    def instruction(self, seen: Position, moves: Sequence[Move]) -> str:
        from winnable.solvers.advice.reasons import instruction  # slow to import

        return instruction.instruction_in_building_game(self.game.form, seen, moves)

    def fair_hint(self, knowledge: Knowledge, budget: Budget) -> Advice:
        from winnable.solvers.advice.fair.building import advise  # slow to import

        return advise(self.game, knowledge, budget)

    def is_stuck(self, knowledge: Knowledge, budget: Budget) -> bool:
        from winnable.solvers.advice.fair.views import view_of  # slow to import

        return kernel.is_stuck(view_of(self.game, knowledge).in_kernel, budget)

    def is_lost_as_seen(self, knowledge: Knowledge, is_stuck: bool, budget: Budget) -> bool:
        from winnable.solvers.advice.fair.losses import is_lost  # slow to import

        return is_lost(self.game, knowledge, is_stuck, budget)

    def find_deadlock(self, position: Position) -> LossProof | None:
        from winnable.solvers.engines.deadlock_finders import DEADLOCK_FINDERS  # slow to import

        proofs = (find(self.game, position) for find in DEADLOCK_FINDERS)
        return next(filter(None, proofs), None)

    def explain_loss(self, position: Position, budget: Budget) -> LossProof:
        from winnable.solvers.explain.blame import explain_loss  # slow to import

        return explain_loss(self.game, position, budget)

    def score(
        self, position: Position, line: list[Move], nodes: int, budget: Budget, wanted: ScoreRange
    ) -> float | None:
        return score_by_players_and_traps(self.game, position, line, nodes, budget, wanted)

    def try_for_daily(self, position: Position, budget: Budget) -> tuple[list[Move] | None, float]:
        """The score is the percentage of their games that the frozen players lost."""
        line, thousandths_lost = kernel.players_win(self.game, position, budget)
        return line, thousandths_lost / 10

    def nodes_per_deal(self) -> int:
        form = self.game.form
        gathers_stock = isinstance(form.redeal, Gather) and form.stock is not None
        is_like_spider = len(form.pack.cards) > len(CARDS) and (
            form.foundations.acceptance is Acceptance.WHOLE_SUIT
        )
        is_long = gathers_stock or is_like_spider
        return super().nodes_per_deal() * (LONG_GAME_FACTOR if is_long else 1)

    def playout(self, position: Position) -> Playout:
        if UNKNOWN in position.cards_in_play():
            return super().playout(position)
        return KernelPlayout(self.game, position)
