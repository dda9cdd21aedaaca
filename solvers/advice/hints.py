"""Hints for a position in which every card is known."""

from collections.abc import Hashable

from winnable.layouts.game import Game
from winnable.layouts.moves import Move
from winnable.layouts.position import Position
from winnable.solvers.advice.known_lines import REMEMBERED, known_line, remember_if_costly
from winnable.solvers.answer import Answer, Verdict
from winnable.solvers.attempt import Attempt
from winnable.solvers.budget import Budget
from winnable.solvers.decide import decide, replay, wins
from winnable.solvers.engines.registry import engine_for

#: What is kept back from a hint's budget, for a guess in case the search does not decide.
GUESS_NODES, GUESS_SECONDS = 2000, 0.05
#: How many known lines are tried on each move. Each try is a replay in Python, so to try them all
#: could take longer than the searches.
MOST_LINES_TRIED = 16


def steady_answer(game: Game, position: Position, budget: Budget) -> Answer:
    """The verdict, and for a win a line whose first move cannot start a circle of hints.

    If the budget runs out after the verdict, the line still wins, and the answer has a `reason`.
    Lines that were costly to find are followed, unless the answer must be the same everywhere.
    """
    if game.is_won(position):
        return decide(game, position, budget)
    if not budget.is_repeatable and (line := known_line(game, position)):
        return Answer(REMEMBERED, line)
    answer = engine_for(game).steady_line(position, budget)
    if answer.moves is not None:
        replay(game, position, answer.moves)
        remember_if_costly(game, position, answer.moves, budget)
    return answer


def hinted_answer(attempt: Attempt, budget: Budget) -> Answer:
    """Like `steady_answer`, for an attempt that may have a limit on moves.

    Within a limit, hints cannot go in a circle for ever. So the line is a par instead, which wastes
    few of the moves that are left.
    """
    if attempt.limit is None:
        return steady_answer(attempt.game, attempt.now, budget)
    answer = attempt.decide(budget)
    if answer.moves:
        answer, _ = attempt.shorten(answer, attempt.limit.counting, "par", budget)
    return answer


def best_guess(game: Game, position: Position, budget: Budget) -> list[Move]:
    """A line that makes progress, with no promise that it wins."""
    with budget.part(GUESS_NODES) as own:
        line = engine_for(game).guess(position, own)
    return line or game.legal_moves(position)[:1]


def label_moves(attempt: Attempt, answer: Answer, budget: Budget) -> dict[Move, Verdict]:
    """The verdict after each legal move. `answer` is the position's own.

    Most moves need no search. If the position is lost, they all lose. A known line often still wins
    after the move. And moves to different spaces lead to equivalent positions.
    """
    game, position = attempt.game, attempt.now
    moves = game.legal_moves(position)
    if answer.verdict == "unsolvable":
        return dict.fromkeys(moves, "unsolvable")
    lines = [answer.moves] if answer.moves is not None else []
    children = {move: attempt.after([move]) for move in moves}
    engine = engine_for(game)
    # Within a limit, two moves that lead to equivalent positions may leave different numbers of
    # moves. So there each move is a class of its own.
    classes = {
        move: move if attempt.limit else engine.equivalence_class(child.now)
        for move, child in children.items()
    }
    verdicts: dict[Hashable, Verdict] = dict.fromkeys(classes.values(), "unknown")
    if answer.moves:
        verdicts[classes[answer.moves[0]]] = "solvable"
    # The first round is brief, so that a hard move does not keep the easy ones from their turn.
    for parts in (8 * len(moves), 1):
        unsettled = {key: move for move, key in classes.items() if verdicts[key] == "unknown"}
        for done, (key, move) in enumerate(unsettled.items()):
            if budget.interruption():
                break
            known = lines[-MOST_LINES_TRIED:]
            if any(line_after(attempt, move, line) is not None for line in known):
                verdicts[key] = "solvable"
                continue
            with budget.share(1 / max(parts, len(unsettled) - done)):
                found = children[move].decide(budget)
            verdicts[key] = found.verdict
            if found.moves is not None:
                lines.append([move, *found.moves])
                if answer.verdict == "unknown":  # The hint will be one of these moves.
                    remember_if_costly(game, children[move].now, found.moves, budget)
    return {move: verdicts[key] for move, key in classes.items()}


def line_after(attempt: Attempt, move: Move, line: list[Move]) -> list[Move] | None:
    """Adapts a winning line so that it wins after the move, or returns None.

    It tries the line without its own copy of the move, and the line after taking the move back.
    """
    candidates = [[Move(move.to, move.from_, move.card), *line]]
    if move in line:
        at = line.index(move)
        candidates.insert(0, [*line[:at], *line[at + 1 :]])
    for rest in candidates:
        if wins(attempt.game, attempt.now, [move, *rest]) and attempt.has_moves_for([move, *rest]):
            return rest
    return None
