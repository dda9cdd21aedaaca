"""The worked positions that stand in the kernel's comments."""

from dataclasses import dataclass
from pathlib import Path

from tests.support.oracle import fewest_moves, reachable
from tests.support.verdicts import ALL_OFF, Reduction, verdict
from winnable.layouts.game import Game
from winnable.layouts.position import Position
from winnable.solvers.budget import Budget
from winnable.solvers.engines import kernel

KERNEL = Path(__file__).parents[2] / "solvers" / "kernel"
MOST_POSITIONS = 50_000


@dataclass(frozen=True)
class Example:
    game: Game
    position: Position

    def nodes(self, switched_off=0):
        budget = Budget(max_nodes=10_000)
        kernel.solve(self.game, self.position, budget, switched_off)
        return budget.nodes

    def line(self):
        return [str(move) for move in kernel.solve(self.game, self.position, Budget()).moves]

    def reachable(self):
        return [position for position, _ in reachable(self.game, self.position, MOST_POSITIONS)]

    def fewest_moves(self):
        return fewest_moves(self.game, self.position, MOST_POSITIONS)

    def verdict(self):
        """The verdict of the Python rules, which the kernel must give with any reduction off."""
        truth = "unsolvable" if self.fewest_moves() is None else "solvable"
        for switched_off in (0, *Reduction, ALL_OFF):
            assert verdict(self.game, self.position, switched_off) == truth
        return truth


def comments_of(source):
    """The words of a file of the searches, on one line."""
    return " ".join((KERNEL / "search" / source).read_text().replace("//", " ").split())
