"""Short winning lines: pars, shortest lines, and wins within a limit. The rules replay each."""

from dataclasses import replace
from typing import NamedTuple

from winnable.layouts.game import Game
from winnable.layouts.lengths import Counting, length_of
from winnable.layouts.moves import Move
from winnable.layouts.position import Position
from winnable.solvers.answer import Aim, Answer, Reductions, Shortening, ShorteningTask
from winnable.solvers.budget import Budget, Reason
from winnable.solvers.decide import InternalError, decide, replay
from winnable.solvers.engines.registry import engine_for

#: A limit that is far too tight is refuted within this many nodes, however hard the verdict is.
NODES_FOR_A_TIGHT_LIMIT = 200
#: The share of the budget that `win_within` spends on looking for a win of any length.
SHARE_OF_VERDICT = 0.5
#: The limit on a par's effort. Its beams need far fewer nodes, unless they keep going round a stock
#: that can be redealt without end.
MOST_NODES_FOR_A_PAR = 1_000_000
#: The search for a shortest line starts from a par, which gets this share of the budget.
SHARE_OF_PAR = 0.25
#: If no shorter line is found from the start, a par keeps this much of the known win, and looks for
#: a shorter ending.
SHARES_OF_OPENING = (0.2, 0.4)


class MoveLimit(NamedTuple):
    most: int
    counting: Counting


class Shortened(NamedTuple):
    #: The win with the shortest line that was found. It has a `reason` if the budget ran out.
    win: Answer
    length: int
    #: No winning line is shorter.
    lower_bound: int


def shorten(
    game: Game, position: Position, win: Answer, counting: Counting, aim: Aim, budget: Budget
) -> Shortened:
    assert win.moves is not None
    length = length_of(game, position, win.moves, counting)
    # A game whose search proves its line shortest has no choice of redeals or runs, so the line is
    # a shortest one in every way of counting.
    if win.shortest:
        return Shortened(win, length, length)
    if aim == "par":
        line, bound, reason = _search_for_par(game, position, win.moves, length, counting, budget)
    else:
        with budget.share(SHARE_OF_PAR):
            win, length, bound_of_par = shorten(game, position, win, counting, "par", budget)
        line, bound, reason = _search(game, position, ShorteningTask(length, counting, aim), budget)
        bound = max(bound, bound_of_par)
    if line is not None:
        win, length = replace(win, moves=line), length_of(game, position, line, counting)
    return Shortened(replace(win, shortest=bound == length, reason=reason), length, bound)


def _search_for_par(
    game: Game, start: Position, win: list[Move], length: int, counting: Counting, budget: Budget
) -> Shortening:
    has_whole_effort = budget.nodes_left >= MOST_NODES_FOR_A_PAR
    with budget.part(MOST_NODES_FOR_A_PAR) as own:
        line, bound, reason = _search(game, start, ShorteningTask(length, counting, "par"), own)
        if line is None and bound < length and not reason:
            line, reason = _with_shorter_ending(game, start, win, length, counting, own)
    if reason == "nodes" and has_whole_effort:
        reason = None  # The par's own limit has ended the search, and not the caller's budget.
    return Shortening(line, bound, reason)


def _with_shorter_ending(
    game: Game, start: Position, win: list[Move], length: int, counting: Counting, budget: Budget
) -> tuple[list[Move] | None, Reason | None]:
    """Shortens the end of the known win. Where few lines win, beams get lost in the opening."""
    for share in SHARES_OF_OPENING:
        opening = win[: int(share * len(win))]
        moves_left = length - length_of(game, start, opening, counting)
        task = ShorteningTask(max(moves_left, 0), counting, "par")
        ending, _, reason = _search(game, game.play(start, opening), task, budget)
        if ending is not None:
            return opening + ending, reason
        if reason:
            return None, reason
    return None, None


def win_within(
    game: Game, position: Position, limit: MoveLimit, budget: Budget, reductions: Reductions
) -> Answer:
    """Like `decide`, but only a win within the limit counts."""
    task = ShorteningTask(limit.most + 1, limit.counting, "any_line", reductions)

    def search_within(own: Budget) -> Answer:
        line, bound, reason = _search(game, position, task, own)
        if line is not None or bound > limit.most:
            return Answer("length", line)
        if reason is None:  # An answer with neither a line nor a reason would count as a loss.
            raise InternalError(f"The search for {game!r} at {position!r} ended without a result.")
        return Answer("length", reason=reason)

    with budget.part(NODES_FOR_A_TIGHT_LIMIT) as own:
        answer = search_within(own)
    if not answer.reason:
        return answer
    with budget.share(SHARE_OF_VERDICT):
        answer = decide(game, position, budget, reductions)
    if answer.moves is not None:
        if length_of(game, position, answer.moves, limit.counting) <= limit.most:
            return answer
        if answer.shortest:
            return Answer("length")
    return answer if answer.verdict == "unsolvable" else search_within(budget)


def _search(game: Game, position: Position, task: ShorteningTask, budget: Budget) -> Shortening:
    """Like `Engine.shorten`, but any line is replayed and its length is checked."""
    found = engine_for(game).shorten(position, task, budget)
    if found.line is not None:
        replay(game, position, found.line)
        length = length_of(game, position, found.line, task.counting)
        if not found.lower_bound <= length < task.length_to_beat:
            raise InternalError(f"The line found for {game!r} at {position!r} has a wrong length.")
    return found
