"""Solves Puzzle: CP-SAT lists the target squares, and A* finds the fewest swaps to any of them."""

import heapq
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count, permutations
from typing import TYPE_CHECKING

from winnable.layouts.moves import Move
from winnable.layouts.position import Position
from winnable.layouts.special.magic_square import MAGIC_SUM, PLACES, Puzzle, ranks_of, steps_between
from winnable.solvers.advice.fair.stepwise import require_all_named
from winnable.solvers.answer import Advice, Answer, Knowledge, LossProof, Reductions
from winnable.solvers.budget import Budget
from winnable.solvers.engines import cp_sat_runner
from winnable.solvers.engines.base import Engine, ScoreRange

if TYPE_CHECKING:
    from winnable.solvers.advice.reasons.purpose import Purpose

METHOD = "a-star"

#: For each place, the place where its card belongs. That is all that matters of a grid and a target
#: square.
Goals = tuple[int, ...]


@dataclass
class PuzzleEngine(Engine):
    """A score is the fewest swaps that win. That is a fact, which no tuning can change."""

    game: Puzzle

    def search(self, position: Position, budget: Budget) -> Answer:
        return solve(self.game, position, budget)

    def prove_again(
        self, loss: Answer, reductions: Reductions, position: Position, budget: Budget
    ) -> Answer:
        """Neither the list of squares nor the bounds of A* have a published proof."""
        return _try_every_swap(self.game, position, budget)

    def explain_loss(self, position: Position, budget: Budget) -> LossProof:
        from winnable.solvers.explain.misplaced import explain_loss  # slow to import

        return explain_loss(self.game, position, target_squares(self.game.triples), budget)

    def purpose(
        self, position: Position, line: Sequence[Move], seen: Position
    ) -> "tuple[Purpose, Sequence[Move]]":
        from winnable.solvers.advice.reasons.special import purpose_in_puzzle  # slow to import

        return purpose_in_puzzle(self.game, position, line), line[:1]

    def fair_hint(self, knowledge: Knowledge, budget: Budget) -> Advice:
        require_all_named(self.game, knowledge.seen)
        line = self.search(knowledge.seen, budget).moves or []
        return Advice(line, 1.0 if line else 0.0, 0, None)

    def is_stuck(self, knowledge: Knowledge, budget: Budget) -> bool:
        """No card goes home, so only a win is progress."""
        return self.search(knowledge.seen, budget).moves is None

    def score(
        self, position: Position, line: list[Move], nodes: int, budget: Budget, wanted: ScoreRange
    ) -> float:
        return float(len(line))

    def try_for_daily(self, position: Position, budget: Budget) -> tuple[list[Move] | None, float]:
        line = self.solve(position, budget).moves
        return line, len(line or [])


@cache
def target_squares(triples: tuple[tuple[int, ...], ...]) -> list[tuple[int, ...]]:
    """Every arrangement of the ranks in which each triple adds up to the magic sum."""
    if not cp_sat_runner.has_room():
        squares = permutations(range(1, len(PLACES) + 1))
        return [square for square in squares if _is_magic(square, triples)]
    return _listed_by_cp_sat(triples)


def _listed_by_cp_sat(triples: tuple[tuple[int, ...], ...]) -> list[tuple[int, ...]]:
    from ortools.sat.python import cp_model  # slow to import

    model = cp_model.CpModel()
    ranks = [model.new_int_var(1, len(PLACES), place) for place in PLACES]
    model.add_all_different(ranks)
    for triple in triples:
        model.add(sum(ranks[place] for place in triple) == MAGIC_SUM)
    squares = []

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self) -> None:
            squares.append(tuple(self.value(rank) for rank in ranks))

    solver = cp_sat_runner.new_solver()
    solver.parameters.enumerate_all_solutions = True
    if solver.solve(model, Collector()) != cp_model.OPTIMAL:
        raise RuntimeError("CP-SAT did not list all the magic squares")
    return sorted(squares)


def solve(game: Puzzle, position: Position, budget: Budget) -> Answer:
    bound = _adjacent_swaps_needed if game.adjacent_only else _swaps_needed
    order = count()
    # An entry has the estimate, the negated length, a tie-breaker, the goals and the line. Of lines
    # with equal estimates the longest comes first, since it is nearest to its end.
    frontier: list[tuple[int, int, int, Goals, list[Move]]] = []
    for square in target_squares(game.triples):
        goals = tuple(square.index(rank) for rank in ranks_of(position))
        heapq.heappush(frontier, (bound(goals), 0, next(order), goals, []))
    expanded = set()
    while True:
        estimate, _, _, goals, line = heapq.heappop(frontier)
        if game.max_swaps is not None and position.swaps + estimate > game.max_swaps:
            return Answer(METHOD)
        if estimate == len(line):
            return Answer(METHOD, line, shortest=True)
        if goals in expanded:
            continue
        expanded.add(goals)
        budget.spend_node()
        made = len(line) + 1
        for move, places in game.swaps.items():
            child = _swapped(goals, *places)
            if child not in expanded:
                entry = (made + bound(child), -made, next(order), child, [*line, move])
                heapq.heappush(frontier, entry)


def _try_every_swap(game: Puzzle, position: Position, budget: Budget) -> Answer:
    """A breadth-first search, which knows only the swaps and the sums."""
    seen = {ranks_of(position)}
    queue: deque[tuple[tuple[int, ...], list[Move]]] = deque([(ranks_of(position), [])])
    while queue:
        ranks, line = queue.popleft()
        budget.spend_node()
        if _is_magic(ranks, game.triples):
            return Answer("search", line, shortest=True)
        if position.swaps + len(line) == game.max_swaps:
            continue
        for move, places in game.swaps.items():
            child = _swapped(ranks, *places)
            if child not in seen:
                seen.add(child)
                queue.append((child, [*line, move]))
    return Answer("search")


def _is_magic(ranks: tuple[int, ...], triples: tuple[tuple[int, ...], ...]) -> bool:
    return all(ranks[a] + ranks[b] + ranks[c] == MAGIC_SUM for a, b, c in triples)


def _swapped(values: tuple[int, ...], first: int, second: int) -> tuple[int, ...]:
    swapped = list(values)
    swapped[first], swapped[second] = values[second], values[first]
    return tuple(swapped)


def _swaps_needed(goals: Goals) -> int:
    """Exact if any two cards may be swapped: each cycle takes one swap less than its length."""
    places, swaps = list(goals), 0
    for place in range(len(places)):
        while (goal := places[place]) != place:
            places[place], places[goal] = places[goal], goal
            swaps += 1
    return swaps


def _adjacent_swaps_needed(goals: Goals) -> int:
    """A lower bound: a swap moves two cards a step each, and flips the permutation's parity."""
    if_any_may_swap = _swaps_needed(goals)
    steps = sum(map(steps_between, goals, range(len(goals))))
    bound = max(if_any_may_swap, (steps + 1) // 2)
    return bound + (bound - if_any_may_swap) % 2
