"""Compares lengths and goals with the reductions on and off, on made-up endgames and random rules.

The tests run a slice. For a long run: .venv/bin/python -m tests.support.length_differential 100000
"""

import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from typing import get_args

from tests.support.differential import FIRST_OFF, MIX
from tests.support.endgames import endgame, random_small_game
from tests.support.random_rules import random_game, random_position
from tests.support.verdicts import ALL_OFF, Reduction, assert_agree, verdict, verdict_of_prover
from winnable.layouts.goal import Goal
from winnable.layouts.lengths import Counting, length_of
from winnable.solvers.budget import Budget
from winnable.solvers.decide import replay
from winnable.solvers.engines import kernel

LENGTH_REDUCTIONS = (
    Reduction.forced_plays,
    Reduction.klondike_lines,
    Reduction.face_up_lines,
    Reduction.dominance,
    Reduction.length_bounds,
    Reduction.folded_draws,
)
#: No line is this long, so it is the lower bound of a position that is lost.
LOST = 1000


def random_case(seed):
    """A game and a position: by turns an endgame of a headline game, and one of random rules."""
    rng = random.Random(seed)
    if seed % 3 == 0:
        game = random_game(rng, (2, 5))
        return game, random_position(game, rng), rng
    game = random_small_game(rng.choice((*MIX, "freecell")), rng, columns=(2, 4))
    return game, endgame(game, rng, most_cards=rng.randint(8, 20)), rng


def random_goal(game, position, rng):
    in_play = list(position.cards_in_play())
    cards = tuple(sorted(rng.sample(in_play, min(rng.randint(1, 2), len(in_play)))))
    home = rng.randint(min(game.cards_home(position) + 1, game.most_home), game.most_home)
    return rng.choice([Goal(home=home), Goal(home=home), Goal(cards=cards), Goal(home, cards)])


def fewest_moves_in_kernel(game, position, counting, switched_off=0, max_nodes=20_000):
    """The proved length, or None if the nodes ran out."""
    budget = Budget(max_nodes=max_nodes)
    line, bound, reason = kernel.shorten(
        game, position, LOST, counting, "shortest", budget, switched_off
    )
    if line is not None:
        replay(game, position, line)
        length = length_of(game, position, line, counting)
        assert bound <= length
        assert reason or bound == length
    return None if reason else bound


def compare_lengths(seed):
    """Whether the search with nothing switched on found a win, or None if it gave up."""
    game, position, rng = random_case(seed)
    if rng.random() < 0.5:
        game = game.with_goal(random_goal(game, position, rng))
    counting = rng.choice(get_args(Counting))
    # A beam would hide a reduction that loses the shortest line only in the other search.
    choices = [0, Reduction.beam, rng.choice(LENGTH_REDUCTIONS), ALL_OFF]
    choices.append(Reduction.klondike_lines | Reduction.face_up_lines | Reduction.pair_search)
    lengths = {off: fewest_moves_in_kernel(game, position, counting, off) for off in choices}
    assert len(set(lengths.values()) - {None}) <= 1, f"{lengths} in case {seed}"
    return None if lengths[ALL_OFF] is None else lengths[ALL_OFF] < LOST


def compare_goals(seed):
    """The verdict for a goal; `unknown` if the search with nothing switched on gave up."""
    game, position, rng = random_case(seed)
    game = game.with_goal(random_goal(game, position, rng))
    some_off = sum(rng.sample(list(Reduction), 2))
    choices = [0, FIRST_OFF, FIRST_OFF | some_off, FIRST_OFF | Reduction.goal_searches, ALL_OFF]
    verdicts = {off: verdict(game, position, off, 10_000) for off in choices}
    verdicts["prover"] = verdict_of_prover(game, position, Reduction.goal_searches, 10_000)
    assert_agree(game, position, verdicts)
    return verdicts[ALL_OFF]


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        for way in (compare_lengths, compare_goals):
            tally = Counter(pool.map(way, range(int(sys.argv[1])), chunksize=100))
            print(f"{way.__name__}: no disagreement in {dict(tally)}")
