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
        return _with_any_proof_of_loss(engine, knowledge, advice, budget)
    with budget.share(SHARE_OF_SOLVER):
        answer = engine.steady_line(seen, budget)
    if answer.moves is not None:
        replay(game, seen, answer.moves)
        return Advice(answer.moves, 1.0, 0, answer.reason)
    advice = _by_engine(engine, knowledge, budget)
    if answer.verdict == "unsolvable" or advice.is_stuck:
        return advice.as_lost()
    if not advice.plan:
        return advice
    return advice._replace(win_chance=None, reason=advice.reason or answer.reason)


def _with_any_proof_of_loss(
    engine: Engine, knowledge: Knowledge, advice: Advice, budget: Budget
) -> Advice:
    """The proof gets only what the advice has left of the budget, so it cannot change the move."""
    if advice.reason:
        return advice
    try:
        is_lost = engine.is_lost_as_seen(knowledge, advice.is_stuck, budget)
    except OutOfBudgetError as spent:
        return advice._replace(reason=spent.reason) if advice.plan else advice
    return advice.as_lost() if is_lost else advice


def _by_engine(engine: Engine, knowledge: Knowledge, budget: Budget) -> Advice:
    try:
        return engine.fair_hint(knowledge, budget)
    except OutOfBudgetError as spent:
        return Advice([], None, 0, spent.reason)
