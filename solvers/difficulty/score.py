"""How hard a solvable deal of a building game is for a player, as a score from 0 to 100."""

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.moves import Move
from winnable.layouts.position import Position
from winnable.solvers.budget import Budget
from winnable.solvers.engines import kernel
from winnable.solvers.engines.base import ScoreRange

#: A score has 100 points. These go to the simulated players' losses, and to the traps.
PLAYER_POINTS, TRAP_POINTS = 75, 25
#: The search after a natural-looking move gets twice the nodes that the deal took, within these
#: limits.
FEWEST_TRAP_NODES, MOST_TRAP_NODES = 200, 3000


def score_by_players_and_traps(
    game: BuildingGame,
    position: Position,
    line: list[Move],
    search_nodes: int,
    budget: Budget,
    wanted: ScoreRange,
) -> float | None:
    """See `Engine.score`."""
    lowest, highest = wanted
    # The traps may add anything up to `TRAP_POINTS`. One more point is allowed at each end, for
    # rounding.
    fewest_losses, most_losses = _losses_worth(lowest - TRAP_POINTS - 1), _losses_worth(highest + 1)
    losses = kernel.players_losses(game, position, fewest_losses, most_losses, budget)
    if losses is None:
        return None
    trap_nodes = min(max(2 * search_nodes, FEWEST_TRAP_NODES), MOST_TRAP_NODES)
    traps = kernel.count_traps(game, position, line, trap_nodes, budget)
    return round((PLAYER_POINTS * losses + TRAP_POINTS * traps) / kernel.WHOLE, 1)


def _losses_worth(points: float) -> int:
    """The thousandths of games that the players must lose for these points, which may be inf."""
    return int(kernel.WHOLE * min(points, PLAYER_POINTS + TRAP_POINTS + 1) / PLAYER_POINTS)
