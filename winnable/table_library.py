"""The verbs of the games for several players as Python functions."""

from collections.abc import Mapping, Sequence
from threading import Event
from typing import Any, TypedDict, Unpack

from winnable.calls import answer
from winnable.layouts.multiplayer.position import TrickPosition
from winnable.results import MeldsResult, ScoreResult, TricksResult
from winnable.solvers.verbs.melds import MELDS
from winnable.solvers.verbs.score import SCORE
from winnable.solvers.verbs.table_games import TableGameInfo, describe_table_games
from winnable.solvers.verbs.tricks import TRICKS

#: A list of cards, or a hand as people type it.
Cards = Sequence[str] | str


class TableKeys(TypedDict, total=False):
    rules: Mapping[str, bool | int | str | None]
    id: Any
    meta: Any


class TricksKeys(TableKeys, total=False):
    position: TrickPosition | Mapping[str, Any]
    deal: int | str
    board: str
    pbn_board: int | None
    seats: int | None
    trump: str | None
    leader: int | str | None
    moves: Cards
    seat: int | str | None
    peek: bool
    samples: int
    seed: int
    bid: int | None
    timeout: float
    max_nodes: int | None
    max_memory: int


class MeldsKeys(TableKeys, total=False):
    hand: Cards
    opponent: Cards | None
    seen: Cards
    board: str
    deal: int | str


def tricks(game: str, *, cancel: Event | None = None, **keys: Unpack[TricksKeys]) -> TricksResult:
    """Finds the value of each legal card for `seat` in Whist, Tarot or Thousand, and a best `line`.

    The values are exact, or are bounds if a budget ran out. If some cards are unknown (`??`) or
    `peek` is false, the values are an `estimate`. Before the play of Thousand begins, the result
    has `advice` for the declarer. A game of Drunkard has no choices, and is played to its
    `outcome`.
    """
    return answer(TRICKS, TricksResult, game, keys, cancel)


def melds(game: str, **keys: Unpack[MeldsKeys]) -> MeldsResult:
    """Finds the best melds and discard for a `hand` of Gin rummy, and each discard's deadwood.

    If the hand of an `opponent` is given, the first hand knocks against it. The result then has
    the lay-offs and the `score`.
    """
    return answer(MELDS, MeldsResult, game, keys)


def score(
    game: str, *, rounds: Sequence[Mapping[str, Any]] | str = (), **keys: Unpack[TableKeys]
) -> ScoreResult:
    """Adds up the `rounds` of a match of Gin rummy, Tarot or Thousand, and names any `winners`."""
    return answer(SCORE, ScoreResult, game, {"rounds": rounds, **keys})


def table_games() -> list[TableGameInfo]:
    """Lists every game for several players, with its options and its rules in words."""
    return describe_table_games()
