"""Tries the solver on one shuffle, to see whether it will do as a generated deal."""

from dataclasses import replace
from typing import NamedTuple

from winnable.layouts.deals.numbers import DealNumber
from winnable.layouts.game import Game
from winnable.layouts.lengths import Counting
from winnable.layouts.moves import Move
from winnable.layouts.position import Position
from winnable.solvers.answer import Answer
from winnable.solvers.budget import NO_NODE_LIMIT, Budget, OutOfBudgetError
from winnable.solvers.decide import decide_within
from winnable.solvers.engines.base import ScoreRange
from winnable.solvers.engines.registry import engine_for
from winnable.solvers.short_lines import shorten

#: Each shuffle is charged this many nodes, so that a budget of nodes ends even where shuffles are
#: lost without any search.
NODES_FOR_DEALING = 250


class Find(NamedTuple):
    deal: DealNumber
    position: Position
    moves: list[Move]
    score: float | None
    #: The length of the moves, if they were shortened to serve as par.
    par: int | None = None


class Par(NamedTuple):
    """How a par is counted, and the most that it may be."""

    counting: Counting = "actions"
    most: int | None = None


def try_shuffle(
    game: Game, wanted: ScoreRange | None, par: Par | None, deal: DealNumber, budget: Budget
) -> Find | None:
    """The find, if the deal is won, its score is in the `wanted` range, and its par is low enough.

    Raises `OutOfBudgetError` if the budget ends before that is known.
    """
    budget.spend(NODES_FOR_DEALING)
    engine, position = engine_for(game), deal.position(game)
    answer, nodes = decide_within(game, position, engine.nodes_per_deal(), budget)
    # A deal that is won before any move is skipped too.
    if not answer.moves:
        return None
    points = None
    if wanted:
        points = engine.score(position, answer.moves, nodes, budget, wanted)
        lowest, too_high = wanted
        if points is None or not lowest <= points < too_high:
            return None
    find = Find(deal, position, answer.moves, points)
    return with_par(game, find, par, budget, answer.shortest) if par else find


def with_par(
    game: Game, find: Find, par: Par, budget: Budget, is_shortest: bool = False
) -> Find | None:
    """The find with a short line, or None if that is still too long.

    The effort is fixed. It counts against the budget's nodes only where it decides which deals are
    found, so the same budget gives the same deals with pars as without.
    """
    own = replace(budget, max_nodes=NO_NODE_LIMIT, nodes=0)
    win = Answer("search", find.moves, shortest=is_shortest)
    shorter, length, _ = shorten(game, find.position, win, par.counting, "par", own)
    # Too little memory only makes the line longer. That is an error only if there is a limit on the
    # par.
    if shorter.reason and (shorter.reason != "memory" or par.most is not None):
        raise OutOfBudgetError(shorter.reason)
    assert shorter.moves is not None
    if par.most is not None:
        budget.spend(own.nodes)
        if length > par.most:
            return None
    return find._replace(moves=shorter.moves, par=length)
