"""A solitaire solver that is never wrong.

>>> import winnable
>>> winnable.solve("klondike", deal=42, rules={"draw": 1}).verdict
'solvable'
"""

import pkgutil

# In a checkout this folder hides the installed package, which holds the other folders.
__path__ = pkgutil.extend_path(__path__, __name__)

from winnable.board import Board
from winnable.layouts.errors import IllegalMoveError, InputError
from winnable.layouts.formats import read_board
from winnable.layouts.moves import Move, Pair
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
from winnable.solvers.budget import OutOfBudgetError
from winnable.solvers.decide import InternalError
from winnable.solvers.verbs.daily import DailyResult
from winnable.solvers.verbs.deal import DealResult
from winnable.solvers.verbs.explain import ExplainResult
from winnable.solvers.verbs.games import GameInfo
from winnable.solvers.verbs.generate import GeneratedDeal, GenerateResult
from winnable.solvers.verbs.hint import HintResult
from winnable.solvers.verbs.rate import RateResult
from winnable.solvers.verbs.review import ReviewResult
from winnable.solvers.verbs.solve import SolveResult
from winnable.solvers.verbs.survey import SurveyResult
from winnable.solvers.verbs.verify import VerifyResult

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
    "Move",
    "OutOfBudgetError",
    "Pair",
    "Position",
    "RateResult",
    "ReviewResult",
    "SolveResult",
    "SurveyResult",
    "VerifyResult",
    "daily",
    "deal",
    "explain",
    "games",
    "generate",
    "hint",
    "iter_deals",
    "rate",
    "read_board",
    "review",
    "solve",
    "survey",
    "verify",
]
