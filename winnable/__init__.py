"""A solitaire solver that is never wrong.

>>> import winnable
>>> winnable.solve("klondike", deal=42, rules={"draw": 1}).verdict
'solvable'
"""

import pkgutil

# In a checkout this folder hides the installed package, which holds the other folders.
__path__ = pkgutil.extend_path(__path__, __name__)

from winnable.layouts.boards import read_board
from winnable.layouts.errors import IllegalMoveError, InputError
from winnable.layouts.moves import Move
from winnable.layouts.position import Position
from winnable.library import deal, games, solve, verify
from winnable.solvers.catalogue import GameInfo
from winnable.solvers.decide import InternalError
from winnable.solvers.verbs.deal import DealResult
from winnable.solvers.verbs.solve import SolveResult
from winnable.solvers.verbs.verify import VerifyResult

__all__ = [
    "DealResult",
    "GameInfo",
    "IllegalMoveError",
    "InputError",
    "InternalError",
    "Move",
    "Position",
    "SolveResult",
    "VerifyResult",
    "deal",
    "games",
    "read_board",
    "solve",
    "verify",
]
