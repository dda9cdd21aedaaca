"""The recipe of the daily deal, version 1. It is frozen: a date's deal must never change.

It does not use the solver, which may be tuned. A deal is known to be solvable because a frozen
player has won it: see `Engine.try_for_daily`.
"""

import json
from collections.abc import Iterator
from datetime import date
from hashlib import sha256
from itertools import islice

from winnable.layouts.errors import InputError
from winnable.layouts.game import Game
from winnable.solvers.budget import Budget
from winnable.solvers.decide import replay
from winnable.solvers.difficulty.bands import DIFFICULTIES, Difficulty, require_choices
from winnable.solvers.engines.registry import engine_for
from winnable.solvers.generate.candidates import Find
from winnable.solvers.generate.seed_sequence import SEEDS, sequence_for

RECIPE = 1
#: The day's pool is the first `POOL` deals that a player wins, of at most this many shuffles.
POOL, MOST_SHUFFLES = 16, 4000
#: Each difficulty's place in the pool when that is sorted by score, in sixteenths.
PLACES = dict(zip(DIFFICULTIES, (1, 7, 12, 15), strict=True))


def daily_deal(game: Game, day: date, difficulty: Difficulty | None, budget: Budget) -> Find:
    if difficulty:
        require_choices(game)
    pool = list(islice(_won_deals(game, day, budget), POOL if difficulty else 1))
    if not pool:
        raise InputError(
            f"These rules have no daily deal: the players won none of {MOST_SHUFFLES:,} shuffles."
        )
    pool.sort(key=lambda find: find.score or 0)
    find = pool[PLACES[difficulty] * len(pool) // POOL if difficulty else 0]
    replay(game, find.position, find.moves)
    return find if difficulty else find._replace(score=None)


def _won_deals(game: Game, day: date, budget: Budget) -> Iterator[Find]:
    # The rules stay out of the seed, so that a new option does not change a game's deals.
    name = json.dumps([RECIPE, game.about.id, day.isoformat()])
    seed = int.from_bytes(sha256(name.encode()).digest()) % SEEDS
    for deal in islice(sequence_for(game).from_seed(seed), MOST_SHUFFLES):
        position = deal.position(game)
        moves, points = engine_for(game).try_for_daily(position, budget)
        budget.check()  # a deal that was cut short must not count as lost
        if moves:
            yield Find(deal, position, moves, points)
