"""The fair hint of any game."""

from winnable.layouts.game import Game
from winnable.solvers.answer import Advice, Knowledge
from winnable.solvers.budget import Budget, OutOfBudgetError
from winnable.solvers.decide import replay
from winnable.solvers.engines.base import Engine
from winnable.solvers.engines.registry import engine_for

#: The solver's share of the budget. The rest is kept for finding a move if it does not decide.
SHARE_OF_SOLVER = 0.8


def fair_advice(game: Game, knowledge: Knowledge, budget: Budget) -> Advice:
    """Once the player has seen every card, the solver is asked. A lost game still gets hints."""
    engine, seen = engine_for(game), knowledge.seen
    if game.has_unseen_cards(seen):
        advice = _by_engine(engine, knowledge, budget)
        # The plan is certain to win, before any shuffle comes.
        if advice.win_chance == 1:
            replay(game, seen, advice.plan)
        return advice
    with budget.share(SHARE_OF_SOLVER):
        answer = engine.steady_line(seen, budget)
    if answer.moves is not None:
        replay(game, seen, answer.moves)
        return Advice(answer.moves, 1.0, 0, answer.reason)
    advice = _by_engine(engine, knowledge, budget)
    if not advice.plan:
        return advice
    chance = 0.0 if answer.verdict == "unsolvable" else None
    return advice._replace(win_chance=chance, reason=advice.reason or answer.reason)


def _by_engine(engine: Engine, knowledge: Knowledge, budget: Budget) -> Advice:
    try:
        return engine.fair_hint(knowledge, budget)
    except OutOfBudgetError as spent:
        return Advice([], None, 0, spent.reason)
