"""The value functions that have been fitted. bench/fit_values.py writes their files.

`values/index.json` says which rules each is for. Its weights are in a file of its own: 16-bit
floats, little-endian, compressed by zlib.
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
#: No estimate is surer than this. Its log-odds must be finite, and 0 and 1 are kept for proofs.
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
    #: How many it has learnt from.
    games: int
    #: A slope and an offset that turn the log-odds of the samples into those of the hints, which
    #: play better. None until they have been measured.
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
    entries = json.loads(INDEX.read_bytes()).items()
    return [
        Fitted(name, **entry | {"effort": Effort(**entry["effort"])}) for name, entry in entries
    ]


def fitted_for(game: Game) -> Fitted | None:
    """The one for these very rules, or else the one of this game with most options in common."""

    def likeness(fitted: Fitted) -> tuple[bool, bool, int]:
        # Where passes are free, one is played quite differently.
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
