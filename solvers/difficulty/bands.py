"""Easy, medium, hard and expert: the quarters of a game's solvable deals, by score."""

import json
import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache, partial
from itertools import combinations
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from winnable.layouts.errors import InputError
from winnable.layouts.game import Game
from winnable.solvers.budget import Budget
from winnable.solvers.engines.base import ANY_SCORE
from winnable.solvers.generate.candidates import try_shuffle
from winnable.solvers.generate.seed_sequence import sequence_for

Difficulty = Literal["easy", "medium", "hard", "expert"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)

#: Bands of the common rules, measured on a larger sample by `python -m bench.bands`.
MEASURED = Path(__file__).with_name("bands.json")
#: For other rules, bands are measured on request, on this many solvable deals from this seed.
SAMPLE_SIZE = 100
SAMPLE_SEED = 0
#: A measurement ends early once it has spent this many nodes for each deal that it was to score.
NODES_PER_SAMPLED_DEAL = 50_000
MOST_SAMPLES_KEPT = 4096
QUARTILES = (1, 2, 3)


class Bands(NamedTuple):
    """The lowest score of each band but the first."""

    medium: float
    hard: float
    expert: float

    def difficulty(self, score: float) -> Difficulty:
        return DIFFICULTIES[bisect_right(self, score)]

    def scores(self, difficulty: Difficulty) -> tuple[float, float]:
        """The band's lowest score, and that of the next band."""
        edges = (0.0, self.medium, self.hard, self.expert, math.inf)
        index = DIFFICULTIES.index(difficulty)
        return edges[index], edges[index + 1]


def require_choices(game: Game) -> None:
    if not game.has_choices:
        raise InputError(f"{game.about.name} has no choices, so its deals have no difficulty.")


def bands_of(game: Game, budget: Budget) -> Bands:
    """The stored bands of the game's rules, or else measured ones.

    A process measures them only once, but charges every request for the nodes that it took. A
    budget of nodes therefore gives the same answer whatever the process has done before.
    """
    require_choices(game)
    if game.signature in _stored_bands():
        return _stored_bands()[game.signature]
    return measure_bands(game, SAMPLE_SIZE, budget)


@cache
def _stored_bands() -> dict[str, Bands]:
    return {row["signature"]: Bands(*row["bands"]) for row in json.loads(MEASURED.read_bytes())}


class Sample(NamedTuple):
    """A measurement of bands, as far as it has come."""

    scores: tuple[float, ...] = ()
    nodes: int = 0
    #: The seed whose sequence starts with the next deal to try.
    seed: int = SAMPLE_SEED


#: The samples by the game's signature and their size. They are kept so that a measurement which is
#: interrupted can go on at the next request.
_samples: dict[tuple[str, int], Sample] = {}


def measure_bands(game: Game, size: int, budget: Budget) -> Bands:
    if len(_samples) > MOST_SAMPLES_KEPT:
        _samples.clear()
    sample = _samples.get((game.signature, size), Sample())
    budget.spend(sample.nodes)
    sequence = sequence_for(game)
    while len(sample.scores) < size and sample.nodes < size * NODES_PER_SAMPLED_DEAL:
        deal = next(sequence.from_seed(sample.seed))
        nodes_before = budget.nodes
        find = try_shuffle(game, ANY_SCORE, None, deal, budget)
        scores = sample.scores
        if find is not None and find.score is not None:
            scores = (*scores, find.score)
        nodes_spent = budget.nodes - nodes_before
        sample = Sample(scores, sample.nodes + nodes_spent, sequence.seed_after(deal))
        _samples[game.signature, size] = sample
    return quarters(sorted(sample.scores))


def quarters(scores: Sequence[float]) -> Bands:
    """Cuts sorted scores into four bands, as near to the quartiles as equal scores allow.

    No band is empty unless there are fewer than four different scores.
    """
    # A cut is the lowest score of the band above it. The lowest of all would leave `easy` empty.
    cuts = sorted(set(scores))[1:]
    if len(cuts) < len(QUARTILES):
        unreachable = [math.inf] * (len(QUARTILES) - len(cuts))
        return Bands(*cuts, *unreachable)

    def distance(cut: float, quartile: int) -> int:
        """From the cut to the quartile, in deals. It is multiplied by 4 to keep it whole."""
        deals_below = bisect_left(scores, cut)
        return abs(4 * deals_below - quartile * len(scores))

    def total_distance(three_cuts: tuple[float, ...]) -> int:
        return sum(map(distance, three_cuts, QUARTILES))

    # One cut may be the nearest to several quartiles, so each quartile gets two spare candidates.
    candidates: set[float] = set()
    for quartile in QUARTILES:
        nearest_first = sorted(cuts, key=partial(distance, quartile=quartile))
        candidates.update(nearest_first[: len(QUARTILES)])
    return Bands(*min(combinations(sorted(candidates), len(QUARTILES)), key=total_distance))
