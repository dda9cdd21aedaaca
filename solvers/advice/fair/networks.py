"""The value functions that have been fitted. bench/fit_values.py writes their files.

`values/index.json` says which rules each function is for. Each has its weights in a file of its
own, as little-endian 16-bit floats that are compressed with zlib.
"""

import json
import math
import struct
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from winnable.layouts.game import Game
from winnable.layouts.rules.options import OptionValue
from winnable.solvers import _kernel

FOLDER = Path(__file__).with_name("values")
INDEX = FOLDER / "index.json"
#: No estimate is surer than this, since its log-odds must be finite, and since chances of 0 and 1
#: are kept for what is proved.
SUREST = 0.999


class Effort(NamedTuple):
    """How much work goes into a hint. kernel/fair/adviser.hpp says what each number is."""

    views: int
    plans: int
    samples: int
    views_in_roll_out: int
    plans_in_roll_out: int
    chance_that_settles: float = 1


class Fitted(NamedTuple):
    name: str
    game: str
    rules: dict[str, OptionValue]
    signature: str
    effort: Effort
    #: How many games it has learnt from.
    games: int
    #: A slope and an offset that turn the log-odds of winning a sample into those of winning by the
    #: hints, which play better than the roll-outs do. It is None until they have been measured.
    calibration: tuple[float, float] | None = None

    @property
    def path(self) -> Path:
        return FOLDER / f"{self.name}.weights"

    def is_for(self, game: Game) -> bool:
        return self.signature == game.signature

    def win_chance(self, estimate: float) -> float | None:
        if not self.calibration:
            return None
        return round(calibrated(estimate, self.calibration), 3)


def calibrated(estimate: float, calibration: tuple[float, float]) -> float:
    slope, offset = calibration
    return _at_most_surest(1 / (1 + math.exp(-slope * log_odds(estimate) - offset)))


def log_odds(chance: float) -> float:
    chance = _at_most_surest(chance)
    return math.log(chance / (1 - chance))


def _at_most_surest(chance: float) -> float:
    return min(max(chance, 1 - SUREST), SUREST)


@cache
def all_fitted() -> list[Fitted]:
    fitted = []
    for name, entry in json.loads(INDEX.read_bytes()).items():
        entry["effort"] = Effort(**entry["effort"])
        fitted.append(Fitted(name, **entry))
    return fitted


def fitted_for(game: Game) -> Fitted | None:
    """The value function for these very rules, or else the game's that shares most options."""

    def likeness(fitted: Fitted) -> tuple[bool, bool, int]:
        # A game with unlimited passes is played quite differently from one with a limit.
        alike_in_limit = (fitted.rules.get("passes") is None) == (game.rules.get("passes") is None)
        return fitted.is_for(game), alike_in_limit, len(fitted.rules.items() & game.rules.items())

    candidates = [each for each in all_fitted() if each.game == game.about.id or each.is_for(game)]
    return max(candidates, key=likeness, default=None)


@cache
def read_network(path: Path) -> _kernel.Network:
    data = zlib.decompress(path.read_bytes())
    return _kernel.Network(struct.unpack(f"<{len(data) // 2}e", data))


def write_network(path: Path, weights: Sequence[float]) -> None:
    path.write_bytes(zlib.compress(struct.pack(f"<{len(weights)}e", *weights), level=9))
