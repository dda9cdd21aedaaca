"""Compares the kernel with itself, reductions on and off, on made-up endgames and random rules.

The tests run a slice. For a long run: .venv/bin/python -m tests.support.differential 500000
"""

import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.support.endgames import BUILDING_GAMES, endgame, random_small_game
from tests.support.random_rules import random_game, random_position
from tests.support.verdicts import ALL_OFF, Reduction, assert_agree, verdict, verdict_of_prover
from winnable.solvers import _kernel
from winnable.solvers.engines.kernel_encoding import kernel_position

#: Klondike has by far the most reductions.
MIX = (*BUILDING_GAMES, "king-albert", "trigon", *["klondike"] * 5)
#: With these off, the general search and its reductions get the games that a packed search would
#: take.
TUNED_OFF = (
    Reduction.commitments
    | Reduction.canfield_search
    | Reduction.face_up_search
    | Reduction.yukon_search
)
#: With these off, the later stages get the games that a beam, a sweep or a plain run would settle
#: first.
FIRST_OFF = Reduction.beam | Reduction.shape_sweep | Reduction.plain_runs_first


def compare(seed):
    """The game and its verdict; `unknown` if the search with nothing switched on gave up."""
    rng = random.Random(seed)
    game = random_small_game(MIX[seed % len(MIX)], rng)
    return _compare(game, endgame(game, rng, most_cards=rng.randint(12, 24)), rng)


def compare_random_rules(seed):
    rng = random.Random(seed)
    game = random_game(rng)
    return _compare(game, random_position(game, rng), rng)


def random_easing(rng):
    """How many cards of the talon keep their order, and a set of cards whose pairs are free."""
    free_cards = rng.sample(range(52), rng.randint(1, 8))
    return rng.choice((0, 0, 6, 12, 24)), sum(1 << card for card in free_cards)


def _without(switched_off):
    """For the message of a failure."""
    names = [each.name for each in Reduction if each & switched_off]
    return f"without {'any reduction' if switched_off == ALL_OFF else names}"


def _compare(game, position, rng):
    some_off = sum(rng.sample(list(Reduction), rng.randint(1, 2)))
    # The greedy search would hide a false loss by winning first.
    choices = [0, some_off | Reduction.greedy_search, TUNED_OFF | FIRST_OFF, ALL_OFF]
    if _kernel.has_klondike_shape(kernel_position(game, position)):
        choices += [FIRST_OFF | Reduction.relaxation, FIRST_OFF | some_off]
    verdicts = {_without(off): verdict(game, position, off, 10_000) for off in choices}
    # The best-first search goes first, and would settle nearly all of these before the prover.
    for off in (0, some_off):
        verdicts["prover", _without(off)] = verdict_of_prover(game, position, off, 10_000)
    # The search asks the relaxation only when it is in trouble, which a small game seldom is.
    if _kernel.relaxation_refutes(kernel_position(game, position), 1000):
        verdicts["relaxation"] = "unsolvable"
    # In a small game the search seldom gets as far as the easier games either.
    easing = random_easing(rng)
    if _kernel.easier_game_refutes(kernel_position(game, position), *easing, nodes=1000):
        verdicts["easier game", easing] = "unsolvable"
    assert_agree(game, position, verdicts)
    return game.about.id, verdicts[_without(ALL_OFF)]


if __name__ == "__main__":
    seeds, tally = range(int(sys.argv[1])), Counter()
    with ProcessPoolExecutor() as pool:
        for way in (compare_random_rules, compare):
            tally.update(pool.map(way, seeds, chunksize=200))
    print(
        "No disagreement.", *(f"{' '.join(key)}: {n}" for key, n in sorted(tally.items())), sep="\n"
    )
