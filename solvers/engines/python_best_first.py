"""A complete best-first search that knows only a game's rules and its `heuristic`.

Daily deals follow from it, so a change of its order changes them.
"""

import heapq
import math
from collections import defaultdict
from dataclasses import dataclass
from itertools import count

from winnable.layouts.moves import Move
from winnable.layouts.position import Position
from winnable.layouts.special.base import StepwiseGame
from winnable.solvers.advice.fair.stepwise import only_move, plays_out_to_progress
from winnable.solvers.answer import Advice, Answer, Knowledge, LossProof, Reductions
from winnable.solvers.budget import MEGABYTE, Budget, OutOfBudgetError
from winnable.solvers.engines.base import Engine, ScoreRange

BYTES_PER_POSITION = 800
#: Each pass has a frontier of its own, and the passes take turns of this many positions.
TURN = 150
#: A deal that takes more nodes than this is never a daily deal.
DAILY_NODES = 4000

#: A line as a linked list, with its last move first.
Trail = tuple[Move, "Trail"] | None


@dataclass
class StepwiseEngine(Engine):
    game: StepwiseGame

    def search(self, position: Position, budget: Budget) -> Answer:
        return solve(self.game, position, budget)

    def prove_again(
        self, loss: Answer, reductions: Reductions, position: Position, budget: Budget
    ) -> Answer:
        """The search takes no shortcuts anyway."""
        return loss

    def explain_loss(self, position: Position, budget: Budget) -> LossProof:
        if self.game.has_choices:
            return super().explain_loss(position, budget)
        return LossProof.without_cards(
            "There are no choices to make, and playing it out does not win."
        )

    def fair_hint(self, knowledge: Knowledge, budget: Budget) -> Advice:
        """Gives the first legal move, without any search."""
        if self.is_stuck(knowledge, budget):
            return Advice([], 0.0, 0, None)
        if self.game.has_choices:
            return Advice(self.game.legal_moves(knowledge.seen)[:1], None, 0, None)
        return Advice(only_move(self.game, knowledge.seen), None, 0, None)

    def is_stuck(self, knowledge: Knowledge, budget: Budget) -> bool:
        return not plays_out_to_progress(self.game, knowledge.seen, budget)

    def score(
        self, position: Position, line: list[Move], nodes: int, budget: Budget, wanted: ScoreRange
    ) -> float:
        return _score_for(nodes)

    def try_for_daily(self, position: Position, budget: Budget) -> tuple[list[Move] | None, float]:
        answer, nodes = self.solve_within(position, DAILY_NODES, budget)
        return answer.moves, _score_for(nodes)


def solve(game: StepwiseGame, start: Position, budget: Budget) -> Answer:
    seen, order = {game.essence(start)}, count(0, -1)
    frontiers: dict[int, list[tuple[int, int, Position, Trail]]] = defaultdict(list)
    frontiers[start.pass_].append((0, next(order), start, None))
    while passes := sorted(number for number, frontier in frontiers.items() if frontier):
        for frontier in (frontiers[number] for number in passes for _ in range(TURN)):
            if not frontier:
                continue
            *_, position, trail = heapq.heappop(frontier)
            if game.is_won(position):
                return Answer("search", _line(trail), shortest=not game.has_choices)
            budget.spend_node()
            is_full = len(seen) * BYTES_PER_POSITION > budget.megabytes * MEGABYTE
            # A game without choices has only one short line, so its memory need not be limited.
            if is_full and game.has_choices:
                raise OutOfBudgetError("memory")
            for move in game.legal_moves(position):
                child = game.essence(game.after(position, move))
                if child not in seen:
                    seen.add(child)
                    heapq.heappush(
                        frontiers[child.pass_],
                        (game.heuristic(child), next(order), child, (move, trail)),
                    )
    return Answer("search")


def _score_for(nodes: int) -> float:
    """The score of a win that this search found. Ten times the nodes add 15 points."""
    return round(min(15 * math.log10(nodes + 1), 100), 1)


def _line(trail: Trail) -> list[Move]:
    moves = []
    while trail:
        move, trail = trail
        moves.append(move)
    return moves[::-1]
