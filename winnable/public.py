"""Every public name. The package `winnable` imports this module when one is first used."""

from winnable.board import Board
from winnable.layouts.errors import IllegalMoveError, InputError
from winnable.layouts.formats import read_board
from winnable.layouts.moves import LowerCopy, Move, Pair
from winnable.layouts.multiplayer.position import TrickPosition
from winnable.layouts.position import Position
from winnable.library import (
    daily,
    deal,
    explain,
    games,
    generate,
    hint,
    iter_deals,
    rate,
    review,
    solve,
    survey,
    verify,
)
from winnable.results import (
    DailyResult,
    DealResult,
    ExplainResult,
    GeneratedDeal,
    GenerateResult,
    HintResult,
    MeldsResult,
    RateResult,
    ReviewResult,
    ScoreResult,
    SolveResult,
    SurveyResult,
    TricksResult,
    VerifyResult,
)
from winnable.solvers.budget import OutOfBudgetError
from winnable.solvers.decide import InternalError
from winnable.solvers.verbs.games import GameInfo
from winnable.solvers.verbs.table_games import TableGameInfo
from winnable.table_library import melds, score, table_games, tricks

__all__ = [
    "Board",
    "DailyResult",
    "DealResult",
    "ExplainResult",
    "GameInfo",
    "GenerateResult",
    "GeneratedDeal",
    "HintResult",
    "IllegalMoveError",
    "InputError",
    "InternalError",
    "LowerCopy",
    "MeldsResult",
    "Move",
    "OutOfBudgetError",
    "Pair",
    "Position",
    "RateResult",
    "ReviewResult",
    "ScoreResult",
    "SolveResult",
    "SurveyResult",
    "TableGameInfo",
    "TrickPosition",
    "TricksResult",
    "VerifyResult",
    "daily",
    "deal",
    "explain",
    "games",
    "generate",
    "hint",
    "iter_deals",
    "melds",
    "rate",
    "read_board",
    "review",
    "score",
    "solve",
    "survey",
    "table_games",
    "tricks",
    "verify",
]
