"""Compares the kernel with itself, reductions on and off, on made-up endgames of every option.

The tests run a slice. For a long run: .venv/bin/python -m tests.support.differential 200000
"""

import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.support.endgames import BUILDING_GAMES, endgame, random_small_game
from tests.support.verdicts import ALL_OFF, Reduction, assert_agree, verdict
from winnable.solvers import _kernel, native

#: Klondike has by far the most reductions.
MIX = (*BUILDING_GAMES, "king-albert", *["klondike"] * 5)


def compare(seed):
    """The game and its verdict; `unknown` if the search with nothing switched on gave up."""
    rng = random.Random(seed)
    game = random_small_game(MIX[seed % len(MIX)], rng)
    position = endgame(game, rng, most_cards=rng.randint(12, 24))
    some_off = sum(rng.sample(list(Reduction), rng.randint(1, 2)))
    verdicts = {off: verdict(game, position, off, 10_000) for off in (0, some_off, ALL_OFF)}
    # The search asks the relaxation only when it is in trouble, which a small game seldom is.
    if _kernel.relaxation_refutes(native.kernel_table(game, position), 1000):
        verdicts["relaxation"] = "unsolvable"
    assert_agree(game, position, verdicts)
    return game.about.id, verdicts[ALL_OFF]


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        tally = Counter(pool.map(compare, range(int(sys.argv[1])), chunksize=500))
    print(
        "No disagreement.", *(f"{' '.join(key)}: {n}" for key, n in sorted(tally.items())), sep="\n"
    )
