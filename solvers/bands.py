"""Easy, medium, hard and expert: the quarters of a game's solvable deals, by score."""

import json
import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from winnable.layouts.errors import InputError
from winnable.layouts.game import Game
from winnable.solvers.budget import OutOfBudgetError, Watcher
from winnable.solvers.candidates import try_shuffle
from winnable.solvers.rating import ANY_SCORE
from winnable.solvers.shuffles import shuffles

Difficulty = Literal["easy", "medium", "hard", "expert"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)

#: Bands of the common rules, measured on a larger sample by `python -m bench.bands`.
MEASURED = Path(__file__).with_name("bands.json")
SAMPLE_SEED, SAMPLE_SIZE, NODES_PER_SAMPLE = 0, 100, 50_000
MOST_REMEMBERED = 4096


class Bands(NamedTuple):
    """The lowest score of each band but the first."""

    medium: float
    hard: float
    expert: float

    def difficulty(self, score: float) -> Difficulty:
        return DIFFICULTIES[bisect_right(self, score)]

    def scores(self, difficulty: Difficulty) -> tuple[float, float]:
        return list(pairwise((0.0, *self, math.inf)))[DIFFICULTIES.index(difficulty)]


def require_choices(game: Game) -> None:
    if not game.has_choices:
        raise InputError(f"{game.about.name} has no choices, so its deals have no difficulty.")


def bands_of(game: Game, watcher: Watcher | None) -> Bands:
    require_choices(game)
    known = _known_bands()
    if game.signature not in known:
        if len(known) > MOST_REMEMBERED:
            _known_bands.cache_clear()
        known[game.signature] = measure_bands(game, SAMPLE_SIZE, watcher)
    return known[game.signature]


@cache
def _known_bands() -> dict[str, Bands]:
    return {row["signature"]: Bands(*row["bands"]) for row in json.loads(MEASURED.read_bytes())}


def measure_bands(game: Game, size: int, watcher: Watcher | None) -> Bands:
    scores: list[float] = []
    nodes_left, deals = size * NODES_PER_SAMPLE, shuffles(SAMPLE_SEED)
    while len(scores) < size and nodes_left > 0:
        find, cost = try_shuffle(game, ANY_SCORE, next(deals), watcher)
        if watcher and watcher({}):
            raise OutOfBudgetError("cancelled")
        nodes_left -= cost
        if find and find.score is not None:
            scores.append(find.score)
    return quarters(sorted(scores))


def quarters(scores: Sequence[float]) -> Bands:
    """Cuts as near to the quartiles as equal scores allow, with no band empty if that can be."""
    cuts = sorted(set(scores))[1:]
    if len(cuts) < len(Bands._fields):
        return Bands(*cuts, *[math.inf] * (len(Bands._fields) - len(cuts)))

    def miss(cut: float, quarter: int) -> int:
        return abs(4 * bisect_left(scores, cut) - quarter * len(scores))

    near = {cut for q in (1, 2, 3) for cut in sorted(cuts, key=lambda cut: miss(cut, q))[:3]}
    choices = combinations(sorted(near), 3)
    return Bands(*min(choices, key=lambda choice: sum(map(miss, choice, (1, 2, 3)))))
