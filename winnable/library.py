"""The verbs of solitaire as Python functions. Their keywords are the keys of a request."""

import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from os import PathLike
from pathlib import Path
from threading import Event
from typing import Any, TypedDict, Unpack

from winnable.calls import GameName, answer, public, watcher_for
from winnable.layouts.games.user_files import with_file_read, with_game_read
from winnable.layouts.lengths import Counting
from winnable.layouts.moves import Move
from winnable.layouts.notation.steps import AutoplayName, NotationName
from winnable.layouts.position import Position
from winnable.layouts.text.board_options import FaceDown, Format, Order
from winnable.layouts.text.parse_cards import RankStyle
from winnable.layouts.unknown_cards import HidingPile
from winnable.results import (
    DailyResult,
    DealResult,
    ExplainResult,
    GeneratedDeal,
    GenerateResult,
    HintResult,
    RateResult,
    ReviewResult,
    SolveResult,
    SurveyResult,
    VerifyResult,
)
from winnable.solvers.answer import Reductions
from winnable.solvers.difficulty.bands import Difficulty
from winnable.solvers.process_pool import usable_cores
from winnable.solvers.verbs.daily import DAILY
from winnable.solvers.verbs.deal import DEAL
from winnable.solvers.verbs.explain import EXPLAIN
from winnable.solvers.verbs.games import GameInfo, describe_games
from winnable.solvers.verbs.generate import (
    GENERATE,
    DealStream,
    generate_deals,
)
from winnable.solvers.verbs.hint import HINT
from winnable.solvers.verbs.rate import RATE
from winnable.solvers.verbs.review import REVIEW
from winnable.solvers.verbs.solve import SOLVE
from winnable.solvers.verbs.survey import SURVEY, survey_deals
from winnable.solvers.verbs.verify import VERIFY


class Keys(TypedDict, total=False):
    rules: Mapping[str, bool | int | str | None]
    preset: str | None
    id: Any
    meta: Any


class SearchKeys(Keys, total=False):
    timeout: float
    max_nodes: int | None
    max_memory: int
    threads: int


class PositionKeys(SearchKeys, total=False):
    deal: int | str
    position: Position | Mapping[str, Any]
    board: str
    board_order: Order | None
    board_face_down: FaceDown | None
    board_ranks: RankStyle | None
    moves: Sequence[Move | Mapping[str, str] | str] | str
    autoplay: AutoplayName | None


class ChallengeKeys(Keys, total=False):
    goal: Mapping[str, int | Sequence[str]] | None
    max_moves: int | None
    counting: Counting


class AttemptKeys(PositionKeys, ChallengeKeys, total=False):
    pass


class GenerateKeys(ChallengeKeys, total=False):
    count: int
    difficulty: Difficulty | None
    seed: int | None
    solution: bool
    par: bool | None
    notation: NotationName | None
    max_nodes: int | None
    max_memory: int


class DailyKeys(Keys, total=False):
    date: datetime.date | str | None
    days: int | None
    difficulty: Difficulty | None
    solution: bool
    timeout: float | None
    max_memory: int


class SurveyKeys(SearchKeys, ChallengeKeys, total=False):
    count: int
    start: int | str
    deals: Iterable[int | str | Position | Mapping[str, Any]] | str | None
    versus: Mapping[str, Any] | None
    rows: bool
    best: bool
    scoring: str | None
    reductions: Reductions


def solve(
    game: GameName,
    *,
    shortest: bool = False,
    par: bool = False,
    best: bool = False,
    scoring: str | None = None,
    reductions: Reductions = "all",
    notation: NotationName | None = None,
    cancel: Event | None = None,
    **keys: Unpack[AttemptKeys],
) -> SolveResult:
    """Decides whether a `deal`, `position` or `board` can be won, after any `moves`.

    The verdict is `solvable`, with moves that the rules replayed; `unsolvable`, which is proved;
    or `unknown`, if `timeout`, `max_nodes` or `max_memory` ran out or `cancel` was set.
    With `shortest`, the rest of the budget goes to shortening the line; with `par`, a fixed effort.
    A `goal` is what counts as a win instead, and `max_moves` the most moves that a win may take.
    With `best`, the line brings as many cards home as can be, whatever the verdict.
    With `reductions` as `published` or `none`, a loss is proved again with only those shortcuts.
    With a `notation`, the result also has the line as FreeCell's players or KSolve write it.
    """
    own_keys = {
        "shortest": shortest,
        "par": par,
        "best": best,
        "scoring": scoring,
        "reductions": reductions,
        "notation": notation,
    }
    return answer(SOLVE, SolveResult, game, {**own_keys, **keys}, cancel)


def deal(
    game: GameName,
    *,
    format: Format | None = None,
    scoring: str | None = None,
    goal: Mapping[str, int | Sequence[str]] | None = None,
    history: int = 0,
    ahead: bool = False,
    rest_unknown: HidingPile | None = None,
    **keys: Unpack[PositionKeys],
) -> DealResult:
    """The position after any `moves`, its legal moves, and whether it is won.

    With a `format`, the result's `board` is that position as another program reads it.
    `history` and `ahead` add the positions before and after it, for an app that draws the game.
    """
    own_keys = {"format": format, "scoring": scoring, "goal": goal}
    for_apps = {"history": history, "ahead": ahead, "rest_unknown": rest_unknown}
    return answer(DEAL, DealResult, game, {**own_keys, **for_apps, **keys})


def verify(
    game: GameName, *, scoring: str | None = None, **keys: Unpack[AttemptKeys]
) -> VerifyResult:
    """Whether the `moves` are legal and win. For an illegal one, its `index` and `why`."""
    return answer(VERIFY, VerifyResult, game, {"scoring": scoring, **keys})


def hint(
    game: GameName,
    *,
    all: bool = False,
    peek: bool = True,
    best: bool = False,
    cancel: Event | None = None,
    **keys: Unpack[AttemptKeys],
) -> HintResult:
    """A move that keeps the game won, and what it is for. With `all`, every move's verdict.

    Without `peek`, or if the position has unknown cards (`??`), a fair hint instead: one that uses
    only what the player has seen.
    """
    return answer(HINT, HintResult, game, {"all": all, "peek": peek, "best": best, **keys}, cancel)


def review(
    game: GameName, *, all: bool = False, cancel: Event | None = None, **keys: Unpack[AttemptKeys]
) -> ReviewResult:
    """Which of the `moves` turned a won game into a lost one, and what would have kept it.

    With `all`, also the `analysis` of every move, and a `summary`.
    """
    return answer(REVIEW, ReviewResult, game, {"all": all, **keys}, cancel)


def explain(
    game: GameName, *, cancel: Event | None = None, **keys: Unpack[PositionKeys]
) -> ExplainResult:
    """Why a position is lost: where possible, a few `cards` that block each other."""
    return answer(EXPLAIN, ExplainResult, game, keys, cancel)


def rate(
    game: GameName, *, cancel: Event | None = None, **keys: Unpack[PositionKeys]
) -> RateResult:
    """How hard a solvable position is for a player: its `score` and `difficulty`."""
    return answer(RATE, RateResult, game, keys, cancel)


def generate(
    game: GameName, *, jobs: int = 1, cancel: Event | None = None, **keys: Unpack[GenerateKeys]
) -> GenerateResult:
    """`count` solvable deals. A `seed` gives the same ones, with any number of `jobs`.

    Each has a short line and its `par`. With a `goal` or `max_moves`, that line meets them.
    """
    request = GENERATE.read({"game": with_file_read(game), **keys})
    return public(GenerateResult, generate_deals(request, watcher_for(cancel), jobs))


def iter_deals(
    game: GameName, *, jobs: int = 1, **keys: Unpack[GenerateKeys]
) -> Iterator[GeneratedDeal]:
    """The deals of `generate` as they are found, for more of them than memory would hold."""
    request = GENERATE.read({"game": with_file_read(game), **keys})
    return _public_deals(DealStream(request, jobs, watcher=None))


def daily(game: GameName, *, cancel: Event | None = None, **keys: Unpack[DailyKeys]) -> DailyResult:
    """The solvable deal of a `date`, which is the same everywhere and in every release.

    With `days`, `deals` has those of so many dates from there on.
    No other deal will do, so it raises `OutOfBudgetError` if a budget ends or `cancel` is set.
    """
    return answer(DAILY, DailyResult, game, keys, cancel)


def survey(
    game: GameName,
    *,
    jobs: int | None = None,
    journal: str | PathLike[str] | None = None,
    cancel: Event | None = None,
    **keys: Unpack[SurveyKeys],
) -> SurveyResult:
    """How many of `count` deals from `start` are solvable, on all cores unless `jobs` says.

    A list of `deals` may take the place of that range. With `rows`, the result has one for each.
    `versus` gives other `rules`, another `preset` or `game`, to compare on the same deals.
    With the path of a `journal`, a survey that was interrupted goes on where it stopped.
    """
    versus = with_game_read(keys.get("versus"))
    request = SURVEY.read({"game": with_file_read(game), **keys, "versus": versus})
    journal_path = Path(journal) if journal else None
    if jobs is None:
        jobs = usable_cores()
    return public(SurveyResult, survey_deals(request, watcher_for(cancel), jobs, journal_path))


def games() -> list[GameInfo]:
    """Every game, with its options and its rules in words."""
    return describe_games()


def _public_deals(stream: DealStream) -> Iterator[GeneratedDeal]:
    with closing(iter(stream)) as deals:
        for found in deals:
            yield public(GeneratedDeal, found)
