"""The engine of Royal and Paganini. Their search is in kernel/search/gaps/."""

from dataclasses import dataclass, replace
from itertools import chain

from winnable.layouts.deals.shuffles import reshuffled
from winnable.layouts.moves import REDEAL, Move
from winnable.layouts.position import Position
from winnable.layouts.special.gaps import Gaps
from winnable.solvers import _kernel
from winnable.solvers.advice.fair.stepwise import line_to_progress, require_all_named
from winnable.solvers.answer import Advice, Answer, Knowledge, Reductions
from winnable.solvers.budget import Budget
from winnable.solvers.engines import kernel
from winnable.solvers.engines.base import Engine, ScoreRange
from winnable.solvers.engines.python_best_first import StepwiseEngine

#: All deals that take the search in Python more nodes get the same score.
MOST_NODES_FOR_A_SCORE = 20_000
#: A fair hint first looks for a win that needs no shuffle.
NODES_FOR_A_WIN_IN_THIS_PASS = 20_000


@dataclass
class GapsEngine(Engine):
    """Scores and daily deals come from the search in Python, whose order never changes."""

    game: Gaps

    def search(self, position: Position, budget: Budget) -> Answer:
        game = self.game
        cards = sorted(game.pack, key=lambda card: (card.suit, card.rank))
        number_of = {card: number for number, card in enumerate(cards)}
        layout = _kernel.GapsLayout(
            places=[number_of.get(card) for card in chain(*position.grid)],
            shuffles=[
                [number_of[card] for card in reshuffled(game.pack, position.seed, pass_)]
                for pass_ in range(position.pass_ + 1, game.passes + 1)
            ],
            redeals_at_any_time=game.rules["redeal_when"] == "any",
        )

        def move_of(code: int) -> Move:
            if code == _kernel.GAPS_REDEAL:
                return REDEAL
            source, target, card = code.to_bytes(3)
            return Move(f"g{source + 1}", f"g{target + 1}", cards[card])

        return kernel.solve_gaps(layout, move_of, budget)

    def prove_again(
        self, loss: Answer, reductions: Reductions, position: Position, budget: Budget
    ) -> Answer:
        """The search takes no shortcuts anyway."""
        return loss

    def fair_hint(self, knowledge: Knowledge, budget: Budget) -> Advice:
        """No line of moves into gaps comes back to a position, so no hints go in circles."""
        seen = knowledge.seen
        require_all_named(self.game, seen)
        with budget.part(NODES_FOR_A_WIN_IN_THIS_PASS) as own:
            answer = self.solve(replace(seen, pass_=self.game.passes), own)
        if answer.moves:
            return Advice(answer.moves, 1.0, 0, None)
        plan = line_to_progress(self.game, seen, budget)
        return Advice(plan, None if plan else 0.0, 0, None)

    def is_stuck(self, knowledge: Knowledge, budget: Budget) -> bool:
        return not line_to_progress(self.game, knowledge.seen, budget, positions=0)

    def score(
        self, position: Position, line: list[Move], nodes: int, budget: Budget, wanted: ScoreRange
    ) -> float:
        """The kernel's nodes would say more about its luck than about the deal."""
        in_python = StepwiseEngine(self.game)
        _, nodes = in_python.solve_within(position, MOST_NODES_FOR_A_SCORE, budget)
        return in_python.score(position, line, nodes, budget, wanted)

    def try_for_daily(self, position: Position, budget: Budget) -> tuple[list[Move] | None, float]:
        return StepwiseEngine(self.game).try_for_daily(position, budget)
