"""Finds a few cards of Puzzle that the remaining swaps cannot all put in their places.

Claim: no line of legal swaps leaves the cards where one magic square has them all.

Argument: for each square, `_Swaps.suffice` tries every line that a lower bound does not rule out.
The other cards may end anywhere, which only makes the task easier.
"""

from collections.abc import Sequence
from functools import partial
from itertools import combinations

from winnable.layouts.cards import Card
from winnable.layouts.position import Position
from winnable.layouts.special.magic_square import MAGIC_SUM, Puzzle, steps_between
from winnable.layouts.text.describe import SQUARE_PLACES, cards_in_words
from winnable.layouts.text.english import capitalised, join_words
from winnable.solvers.answer import LossProof
from winnable.solvers.budget import Budget, OutOfBudgetError
from winnable.solvers.explain.first_cards import first_cards_that_fail
from winnable.solvers.explain.wording import both_or_all

#: The rank in each place.
Square = tuple[int, ...]
#: For each place, where its card belongs, or None if that does not matter.
Goals = tuple[int | None, ...]
PLACE_NAMES = list(SQUARE_PLACES.values())
CORNER, SIDE, CENTRE = "in a corner", "in the middle of a side", "in the centre"
KINDS_OF_PLACE = (CORNER, SIDE, CORNER, SIDE, CENTRE, SIDE, CORNER, SIDE, CORNER)


def explain_loss(
    game: Puzzle, position: Position, squares: Sequence[Square], budget: Budget
) -> LossProof:
    # Without a limit on swaps, no position is lost.
    assert game.max_swaps is not None
    left, grid = game.max_swaps - position.swaps, list(position.cards_in_play())
    swaps = _Swaps(game, budget)
    goals_of = partial(_goals_of, grid, squares)

    def can_place(cards: Sequence[Card]) -> bool:
        return any(swaps.suffice(goals, left) for goals in goals_of(cards))

    by_rank = sorted(grid, key=lambda card: card.rank)
    sets = (cards for size in range(1, len(grid)) for cards in combinations(by_rank, size))
    # A small set that the lower bound alone refutes saves most of the search.
    suspects = next(
        (cards for cards in sets if min(map(swaps.lower_bound, goals_of(cards))) > left), by_rank
    )
    too_few = _too_few_swaps(left)
    try:
        cards = first_cards_that_fail(suspects, can_place)
    except OutOfBudgetError:
        return LossProof.without_cards(too_few)
    names = capitalised(cards_in_words(cards))
    if len(cards) == 1:
        summary = [too_few, f"{names} cannot get to a place where a magic square has it."]
    else:
        everyone = both_or_all(cards)
        summary = [too_few, f"{names} cannot {everyone} get to their places in any magic square."]
    steps = [_where_it_belongs(card, grid, squares) for card in cards]
    lines = "row, column and diagonal" if game.rules["diagonals"] else "row and column"
    steps.append(
        f"There are {len(squares)} magic squares, in which each {lines} makes {MAGIC_SUM}."
    )
    return LossProof("search", cards, summary, steps, [])


def _too_few_swaps(left: int) -> str:
    if left == 0:
        return "No swap is left."
    swaps_are = "swap is" if left == 1 else "swaps are"
    return f"Only {left} {swaps_are} left, which is too few."


def _goals_of(grid: list[Card], squares: Sequence[Square], cards: Sequence[Card]) -> list[Goals]:
    goals = (
        tuple(square.index(card.rank) if card in cards else None for card in grid)
        for square in squares
    )
    return list(dict.fromkeys(goals))


def _where_it_belongs(card: Card, grid: list[Card], squares: Sequence[Square]) -> str:
    kinds = dict.fromkeys(KINDS_OF_PLACE[square.index(card.rank)] for square in squares)
    if len(kinds) == 1:
        belongs = f"every magic square has it {join_words(kinds)}"
    else:
        belongs = "where it belongs depends on the others"
    return f"The {card.pretty} is at the {PLACE_NAMES[grid.index(card)]}, and {belongs}."


class _Swaps:
    def __init__(self, game: Puzzle, budget: Budget) -> None:
        self._game, self._budget = game, budget
        #: For some goals, the most swaps that are known not to be enough.
        self._too_few: dict[Goals, int] = {}

    def lower_bound(self, goals: Goals) -> int:
        """Exact if any two cards may be swapped: the swaps that put each card straight in place."""
        places, swaps = list(goals), 0
        for place in range(len(places)):
            while (goal := places[place]) is not None and goal != place:
                places[place], places[goal] = places[goal], goal
                swaps += 1
        if not self._game.adjacent_only:
            return swaps
        steps = sum(steps_between(at, goal) for at, goal in enumerate(goals) if goal is not None)
        return max(swaps, (steps + 1) // 2)  # a swap moves two cards a step each

    def suffice(self, goals: Goals, swaps: int) -> bool:
        bound = self.lower_bound(goals)
        if bound == 0 or bound > swaps or not self._game.adjacent_only:
            return bound <= swaps
        if self._too_few.get(goals, 0) >= swaps:
            return False
        self._budget.spend_node()
        for first, second in self._game.swaps.values():
            swapped = list(goals)
            swapped[first], swapped[second] = goals[second], goals[first]
            if self.suffice(tuple(swapped), swaps - 1):
                return True
        self._too_few[goals] = swaps
        return False
