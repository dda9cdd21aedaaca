"""Decides a position with its game's engine, and has the rules replay every win."""

from winnable.layouts.errors import IllegalMoveError
from winnable.layouts.game import Game
from winnable.layouts.moves import Move
from winnable.layouts.position import Position
from winnable.solvers.answer import Answer, Reductions
from winnable.solvers.budget import Budget
from winnable.solvers.engines.registry import engine_for


class InternalError(RuntimeError):
    """A solver gave a line that the rules refuse. It is a bug, and never becomes a verdict."""


def decide(
    game: Game, position: Position, budget: Budget, reductions: Reductions = "all"
) -> Answer:
    answer = engine_for(game).solve(position, budget, reductions)
    if answer.moves is not None:
        replay(game, position, answer.moves)
    return answer


def decide_within(game: Game, position: Position, nodes: int, budget: Budget) -> tuple[Answer, int]:
    """Like `Engine.solve_within`, but any win is replayed."""
    answer, nodes_taken = engine_for(game).solve_within(position, nodes, budget)
    if answer.moves is not None:
        replay(game, position, answer.moves)
    return answer, nodes_taken


def wins(game: Game, position: Position, moves: list[Move]) -> bool:
    """Whether the rules accept the line as a win. It may have illegal moves."""
    try:
        return game.confirms_win(position, moves) or game.is_won(game.play(position, moves))
    except IllegalMoveError:
        return False


def replay(game: Game, position: Position, moves: list[Move]) -> None:
    """Raises `InternalError` unless the rules accept the line as a win."""
    if game.confirms_win(position, moves):
        return
    try:
        won = game.is_won(game.play(position, moves))
    except IllegalMoveError as error:
        raise InternalError(f"{error} It came from solving {game!r} at {position!r}.") from None
    if not won:
        raise InternalError(f"The line found for {game!r} at {position!r} does not win.")
