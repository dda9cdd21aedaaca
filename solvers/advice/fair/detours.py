"""Takes the detours out of fair hints: two moves of a card, where one would do.

A player who follows a whole plan needs only that it ends in the same position. But a player may
also ask again after each move, and the kernel keeps such hints out of circles only for its own
first moves. So a first move is changed only into one that does the work of this hint and the next
together. The player then skips a position of the kernel's way, and never leaves that way.
"""

from collections.abc import Callable, Iterator
from itertools import combinations

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.errors import IllegalMoveError
from winnable.layouts.moves import FOUNDATION, REDEAL, Move
from winnable.layouts.position import Position
from winnable.solvers.advice.fair.views import shows_new_card
from winnable.solvers.answer import Advice, Knowledge


def without_detours(
    game: BuildingGame, knowledge: Knowledge, advice: Advice, advise: Callable[[Knowledge], Advice]
) -> Advice:
    """`advise` is what gave the `advice`. It is asked again only if the next hint may be joined."""
    start, now, seen = knowledge
    plan, reason = advice.plan, advice.reason
    while not reason and (direct_moves := _direct_moves(game, seen, plan)):
        after = Knowledge(start, game.play(now, plan[:1]), game.play(seen, plan[:1]))
        following = advise(after)
        reason = following.reason
        if reason or not following.plan or following.plan[0] not in direct_moves:
            break
        plan = [direct_moves[following.plan[0]], *(plan[2:] if plan[1:] else following.plan[1:])]
    return advice._replace(plan=_with_later_moves_joined(game, seen, plan), reason=reason)


def _direct_moves(game: BuildingGame, seen: Position, plan: list[Move]) -> dict[Move, Move]:
    """The likely second moves that make the first a detour, each with the one move that would do.

    The likely move is the plan's own. If the plan only sends a card home, it is that card's return.
    """
    first, second_moves = plan[0], plan[1:2]
    if not second_moves and game.form.allows_returns and first.to.startswith(FOUNDATION):
        after = game.play(seen, [first])
        if not shows_new_card(game.form_at(after), after):
            second_moves = game.legal_moves(after)
    direct_moves = {}
    for second in second_moves:
        if _goes_on(first, second):
            direct = first._replace(to=second.to)
            if _end_alike(game, seen, [first, second], [direct]):
                direct_moves[second] = direct
    return direct_moves


def _with_later_moves_joined(game: BuildingGame, seen: Position, plan: list[Move]) -> list[Move]:
    # The rules cannot shuffle cards that they have not seen, so a final redeal is not replayed.
    moves, redeal = (plan[:-1], plan[-1:]) if plan[-1] == REDEAL else (plan, [])
    for shorter in _shorter_lines(moves):
        if _end_alike(game, seen, moves, shorter):
            return _with_later_moves_joined(game, seen, shorter + redeal)
    return plan


def _shorter_lines(line: list[Move]) -> Iterator[list[Move]]:
    """The line with two moves of a card joined, but not its first. They need not be legal."""
    for early, late in combinations(range(1, len(line)), 2):
        if _goes_on(line[early], line[late]):
            before, between, after = line[:early], line[early + 1 : late], line[late + 1 :]
            direct = line[early]._replace(to=line[late].to)
            if direct.to == direct.from_:
                yield [*before, *between, *after]
            else:
                yield [*before, direct, *between, *after]
                yield [*before, *between, direct, *after]


def _goes_on(earlier: Move, later: Move) -> bool:
    """Whether the later move takes the earlier one's card on from where that has put it."""
    return earlier.card is not None and (later.card, later.from_) == (earlier.card, earlier.to)


def _end_alike(game: BuildingGame, seen: Position, line: list[Move], other: list[Move]) -> bool:
    """Whether the other line is legal too, and ends in the same position."""
    try:
        other_end = game.play(seen, other)
    except IllegalMoveError:
        return False
    return game.essence(other_end) == game.essence(game.play(seen, line))
