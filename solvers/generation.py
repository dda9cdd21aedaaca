"""Finds solvable deals in a seed's row of shuffles. Nothing in it depends on a clock."""

from collections.abc import Generator
from contextlib import closing
from functools import partial

from winnable.layouts.game import Game
from winnable.layouts.position import Position
from winnable.solvers.bands import Difficulty, bands_of
from winnable.solvers.budget import OutOfBudgetError, Watcher
from winnable.solvers.candidates import Find, try_shuffle
from winnable.solvers.parallel import map_in_order
from winnable.solvers.shuffles import shuffles

#: Unless the request has its own budget, the search ends after so many nodes without a find.
LONGEST_DROUGHT = 10_000_000
#: Two numbers can give the same deal only of a pack this small, so only then are deals remembered.
SMALL_PACK = 20


class Generation:
    def __init__(
        self, game: Game, difficulty: Difficulty | None, seed: int, max_nodes: int | None
    ) -> None:
        self.game, self.difficulty, self.seed, self.max_nodes = game, difficulty, seed, max_nodes
        self.tried = self.found = self.nodes = 0

    def finds(self, jobs: int, watcher: Watcher | None) -> Generator[Find, None, None]:
        """Distinct deals. It ends only by raising `OutOfBudgetError`."""
        wanted = self.difficulty and bands_of(self.game, watcher).scores(self.difficulty)
        seen: set[Position] = set()
        give_up_at = self.max_nodes or LONGEST_DROUGHT
        attempt = partial(try_shuffle, self.game, wanted)
        with closing(map_in_order(attempt, shuffles(self.seed), jobs, watcher)) as attempts:
            for find, cost in attempts:
                self.tried += 1
                self.nodes += cost
                if find and not (seen and find.position in seen):
                    if len(self.game.pack) <= SMALL_PACK:
                        seen.add(find.position)
                    self.found += 1
                    give_up_at = self.max_nodes or self.nodes + LONGEST_DROUGHT
                    yield find
                if self.nodes >= give_up_at:
                    raise OutOfBudgetError("nodes")
