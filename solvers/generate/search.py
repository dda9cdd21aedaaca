"""Finds solvable deals in a seed's sequence. Which it finds never depends on a clock."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from winnable.layouts.deals.numbers import DealNumber
from winnable.layouts.game import Game
from winnable.layouts.position import Position
from winnable.solvers.budget import Budget, OutOfBudgetError, Reason, Watcher
from winnable.solvers.difficulty.bands import Difficulty, bands_of
from winnable.solvers.generate.candidates import Find, Par, try_shuffle
from winnable.solvers.generate.seed_sequence import sequence_for
from winnable.solvers.process_pool import map_in_order

#: Unless the request has its own budget, the search ends after this many nodes without a find.
MOST_NODES_WITHOUT_FIND = 10_000_000
#: Only with a pack this small, or in a short sequence, are two deal numbers likely to give the same
#: position. So only then are the finds remembered, to keep repeats out.
SMALL_PACK = 20


@dataclass
class Cursor:
    """How far a search has come along its sequence. It can go on from here in another process."""

    seed: int
    tried: int = 0
    nodes_since_find: int = 0
    #: The range of the difficulty's scores, once the bands are known.
    wanted: tuple[float, float] | None = None


class Outcome(NamedTuple):
    """What came of trying one deal, perhaps in another process."""

    deal: DealNumber
    nodes: int
    find: Find | None = None
    #: Which budget ran out, if one did.
    reason: Reason | None = None


class Generation:
    """A search for solvable deals, which moves its cursor on as it goes."""

    def __init__(
        self,
        game: Game,
        difficulty: Difficulty | None,
        par: Par | None,
        cursor: Cursor,
        budget: Budget,
    ) -> None:
        self.game = game
        self.difficulty = difficulty
        self.par = par
        self.cursor = cursor
        self.budget = budget
        self.found = 0
        self._sequence = sequence_for(game)
        self._seen: set[Position] = set()

    def count_find(self, position: Position) -> None:
        self.found += 1
        if len(self.game.pack) <= SMALL_PACK or self._sequence.is_short:
            self._seen.add(position)

    def _is_repeat(self, position: Position) -> bool:
        if not self._seen:  # this saves hashing the position
            return False
        return position in self._seen

    def steps(self, jobs: int, gives_up: bool) -> Generator[Find | None, None, None]:
        """Yields each time that the cursor has moved on: a new deal, or None if none was found.

        It ends only by raising `OutOfBudgetError`. With `gives_up`, it does so too after
        `MOST_NODES_WITHOUT_FIND`.
        """
        cursor, budget = self.cursor, self.budget
        if self.difficulty and not cursor.wanted:
            cursor.wanted = bands_of(self.game, budget).scores(self.difficulty)
            yield None
        try_offer = partial(
            _try_offer, self.game, cursor.wanted, self.par, replace(budget, watcher=None)
        )
        # Other processes run ahead, so they may be offered more nodes than will be left for them.
        # Charging the outcomes in order makes the result the same for any number of `jobs`.
        offers = ((deal, budget.nodes_left) for deal in self._sequence.from_seed(cursor.seed))
        with closing(map_in_order(try_offer, offers, jobs, budget.watcher)) as outcomes:
            for deal, nodes, find, reason in outcomes:
                budget.spend(nodes)
                if reason:
                    raise OutOfBudgetError(reason)
                cursor.seed = self._sequence.seed_after(deal)
                cursor.tried += 1
                if find and not self._is_repeat(find.position):
                    self.count_find(find.position)
                    cursor.nodes_since_find = 0
                    yield find
                    continue
                cursor.nodes_since_find += nodes
                if gives_up and cursor.nodes_since_find >= MOST_NODES_WITHOUT_FIND:
                    raise OutOfBudgetError("nodes")
                yield None


def _try_offer(
    game: Game,
    wanted: tuple[float, float] | None,
    par: Par | None,
    template: Budget,
    offer: tuple[DealNumber, int],
    watcher: Watcher | None,
) -> Outcome:
    deal, most_nodes = offer
    budget = replace(template, max_nodes=most_nodes, nodes=0, watcher=watcher)
    try:
        find = try_shuffle(game, wanted, par, deal, budget)
    except OutOfBudgetError as error:
        return Outcome(deal, budget.nodes, reason=error.reason)
    return Outcome(deal, budget.nodes, find)
