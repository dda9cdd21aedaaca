"""The verbs of solitaire as Python functions. Their keywords are the keys of a request."""

import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from os import PathLike
from pathlib import Path
from threading import Event
from typing import Any, TypedDict, Unpack

from winnable.calls import GameName, answer, as_public, read_request, watcher_for
from winnable.layouts.games.user_files import with_game_read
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
from winnable.solvers.verbs.generate import GENERATE, DealStream, generate_deals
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
    counting: Counting
    timeout: float | None
    max_memory: int


class SurveyKeys(SearchKeys, ChallengeKeys, total=False):
    count: int
    start: int | str
    deals: Iterable[int | str | Position | Mapping[str, Any]] | str | None
    versus: Mapping[str, Any] | str | PathLike[str] | None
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

    A `solvable` verdict comes with winning moves, which have been replayed under the rules. An
    `unsolvable` one has been proved. The verdict is `unknown` if `timeout`, `max_nodes` or
    `max_memory` ran out, or if `cancel` was set.

    - `shortest` spends the rest of the budget on shortening the winning line.
    - `par` spends a fixed effort on shortening it.
    - `goal` says what counts as a win, and `max_moves` how many moves a win may take.
    - `best` gives the line that brings the most cards home, even if the game cannot be won.
    - `reductions` may be `published` or `none`. A loss is then proved again with only the
      published shortcuts, or with none.
    - `notation` adds the line as FreeCell's players or KSolve write it.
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
    """Gives the position after any `moves`, its legal moves, and whether it is won.

    With a `format`, the result's `board` is that position as another program reads it.
    For an app that draws the game, `history` adds earlier positions and `ahead` adds later ones.
    """
    own_keys = {
        "format": format,
        "scoring": scoring,
        "goal": goal,
        "history": history,
        "ahead": ahead,
        "rest_unknown": rest_unknown,
    }
    return answer(DEAL, DealResult, game, {**own_keys, **keys})


def verify(
    game: GameName, *, scoring: str | None = None, **keys: Unpack[AttemptKeys]
) -> VerifyResult:
    """Checks whether the `moves` are legal, and whether they win.

    If a move is illegal, the result's `index` is its number and `why` names the rule it breaks.
    """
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
    """Suggests a move after which the game can still be won, and says what the move is for.

    With `all`, the result also has the verdict of every legal move. If `peek` is false, or the
    position has unknown cards (`??`), the hint is a fair one: it uses only the cards that the
    player has seen.
    """
    return answer(HINT, HintResult, game, {"all": all, "peek": peek, "best": best, **keys}, cancel)


def review(
    game: GameName, *, all: bool = False, cancel: Event | None = None, **keys: Unpack[AttemptKeys]
) -> ReviewResult:
    """Finds which of the `moves` lost a game that could be won, and what to play instead.

    With `all`, the result also has an `analysis` of every move, and a `summary`.
    """
    return answer(REVIEW, ReviewResult, game, {"all": all, **keys}, cancel)


def explain(
    game: GameName, *, cancel: Event | None = None, **keys: Unpack[PositionKeys]
) -> ExplainResult:
    """Says why a position is lost. Where it can, it names a few `cards` that block each other."""
    return answer(EXPLAIN, ExplainResult, game, keys, cancel)


def rate(
    game: GameName, *, cancel: Event | None = None, **keys: Unpack[PositionKeys]
) -> RateResult:
    """Says how hard a solvable position is for a player, as a `score` and a `difficulty`."""
    return answer(RATE, RateResult, game, keys, cancel)


def generate(
    game: GameName, *, jobs: int = 1, cancel: Event | None = None, **keys: Unpack[GenerateKeys]
) -> GenerateResult:
    """Finds `count` solvable deals, on as many processes as `jobs` says.

    The same `seed` gives the same deals with any number of processes. Each deal has a short
    winning line, whose length is its `par`. The line meets any `goal` and `max_moves`.
    """
    request = read_request(GENERATE, game, keys)
    return as_public(GenerateResult, generate_deals(request, watcher_for(cancel), jobs))


def iter_deals(
    game: GameName, *, jobs: int = 1, **keys: Unpack[GenerateKeys]
) -> Iterator[GeneratedDeal]:
    """Yields the deals of `generate` as they are found, so that they need not fit in memory."""
    request = read_request(GENERATE, game, keys)
    return _public_deals(DealStream(request, jobs, watcher=None))


def daily(game: GameName, *, cancel: Event | None = None, **keys: Unpack[DailyKeys]) -> DailyResult:
    """Gives the solvable deal of a `date`, which is the same everywhere and in every release.

    With `days`, the result's `deals` has the deals of that many dates, from `date` on. A date has
    only one right deal, so this raises `OutOfBudgetError` if a budget runs out or `cancel` is set.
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
    """Counts the solvable deals among `count` consecutive ones, from the deal number `start` on.

    - `deals` gives a list of deals to survey instead.
    - `rows` adds a row for each deal to the result.
    - `versus` names other `rules`, another `preset` or another `game` to compare on the same deals.
      A game's id or the path of a rule file may stand there by itself.
    - `journal` is the path of a file from which an interrupted survey goes on where it stopped.
    - `jobs` is the number of processes. By default there is one for each core.
    """
    versus = keys.get("versus")
    if isinstance(versus, str | PathLike):
        versus = {"game": versus}
    request = read_request(SURVEY, game, {**keys, "versus": with_game_read(versus)})
    journal_path = Path(journal) if journal else None
    if jobs is None:
        jobs = usable_cores()
    return as_public(SurveyResult, survey_deals(request, watcher_for(cancel), jobs, journal_path))


def games() -> list[GameInfo]:
    """Lists every solitaire, with its options and its rules in words."""
    return describe_games()


def _public_deals(stream: DealStream) -> Iterator[GeneratedDeal]:
    with closing(iter(stream)) as deals:
        for found in deals:
            yield as_public(GeneratedDeal, found)
