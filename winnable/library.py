"""The verbs as Python functions. Their keywords are the keys of a request."""

from collections.abc import Mapping, Sequence
from threading import Event
from typing import Any, TypedDict, Unpack

from winnable.layouts.moves import Move
from winnable.layouts.position import Position
from winnable.solvers.budget import Watcher
from winnable.solvers.catalogue import GameInfo, describe_games
from winnable.solvers.verbs.deal import DEAL, DealResult
from winnable.solvers.verbs.explain import EXPLAIN, ExplainResult
from winnable.solvers.verbs.hint import HINT, HintResult
from winnable.solvers.verbs.review import REVIEW, ReviewResult
from winnable.solvers.verbs.solve import SOLVE, SolveResult
from winnable.solvers.verbs.verify import VERIFY, VerifyResult


class Keys(TypedDict, total=False):
    rules: Mapping[str, bool | int | str | None]
    id: Any
    meta: Any


class PositionKeys(Keys, total=False):
    deal: int | str
    position: Position | Mapping[str, Any]
    board: str
    moves: Sequence[Move | Mapping[str, str] | str]
    timeout: float
    max_nodes: int | None
    max_memory: int
    threads: int


def solve(
    game: str, *, shortest: bool = False, cancel: Event | None = None, **keys: Unpack[PositionKeys]
) -> SolveResult:
    """Decides whether a `deal`, `position` or `board` can be won, after any `moves`.

    The verdict is `solvable`, with moves that the rules replayed; `unsolvable`, which is proved;
    or `unknown`, if `timeout`, `max_nodes` or `max_memory` ran out or `cancel` was set.
    With `shortest`, the rest of the budget goes to shortening the line.
    """
    return SOLVE.answer({"game": game, "shortest": shortest, **keys}, _watching(cancel))


def deal(game: str, **keys: Unpack[PositionKeys]) -> DealResult:
    """The position after any `moves`, its legal moves, and whether it is won."""
    return DEAL.answer({"game": game, **keys})


def verify(game: str, **keys: Unpack[PositionKeys]) -> VerifyResult:
    """Whether the `moves` are legal and win. For an illegal one, its `index` and `why`."""
    return VERIFY.answer({"game": game, **keys})


def hint(
    game: str, *, all: bool = False, cancel: Event | None = None, **keys: Unpack[PositionKeys]
) -> HintResult:
    """A move that keeps the game won, and what it is for. With `all`, every move's verdict.

    If the position has unknown cards (`??`), a fair hint with its `win_chance` instead.
    """
    return HINT.answer({"game": game, "all": all, **keys}, _watching(cancel))


def review(game: str, *, cancel: Event | None = None, **keys: Unpack[PositionKeys]) -> ReviewResult:
    """Which of the `moves` turned a won game into a lost one, and what would have kept it."""
    return REVIEW.answer({"game": game, **keys}, _watching(cancel))


def explain(
    game: str, *, cancel: Event | None = None, **keys: Unpack[PositionKeys]
) -> ExplainResult:
    """Why a position is lost: where possible, a few `cards` that block each other."""
    return EXPLAIN.answer({"game": game, **keys}, _watching(cancel))


def games() -> list[GameInfo]:
    """Every game, with its options and its rules in words."""
    return describe_games()


def _watching(cancel: Event | None) -> Watcher | None:
    return None if cancel is None else lambda _progress: cancel.is_set()
