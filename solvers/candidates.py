"""Puts one shuffle to the solver, to see whether it will do as a generated deal."""

from typing import NamedTuple

from winnable.layouts.building import BuildingGame
from winnable.layouts.deal_numbers import DealNumber
from winnable.layouts.game import Game
from winnable.layouts.moves import Move
from winnable.layouts.position import Position
from winnable.solvers import rating
from winnable.solvers.budget import Budget, Watcher
from winnable.solvers.decide import decide

#: A shuffle that takes more is passed over. Most of those are lost, and costly to prove so.
NODES_PER_SHUFFLE = 4000
#: Where the stock is gathered and dealt again, even an easy win takes many times that.
GATHERING_FACTOR = 10
#: What dealing costs, so that a budget of nodes ends even where shuffles are lost at a glance.
NODES_FOR_DEALING = 250


class Find(NamedTuple):
    deal: DealNumber
    position: Position
    moves: list[Move]
    score: float | None


def try_shuffle(
    game: Game, wanted: tuple[float, float] | None, deal: DealNumber, watcher: Watcher | None
) -> tuple[Find | None, int]:
    """The deal if it is won and its score, if any is `wanted`, is in that range; and the cost."""
    gathers = isinstance(game, BuildingGame) and game.file.gather and game.file.stock
    budget = Budget(
        max_nodes=NODES_PER_SHUFFLE * (GATHERING_FACTOR if gathers else 1), watcher=watcher
    )
    position = deal.position(game)
    find = None
    if moves := decide(game, position, budget).moves:  # a deal that is dealt won is no game
        points = wanted and rating.score(game, position, moves, budget, wanted)
        if not wanted or points is not None:
            find = Find(deal, position, moves, points)
    return find, budget.nodes + NODES_FOR_DEALING
