"""Compares the face-up search with itself, with and without loose parents, on made-up endgames.

The tests run a slice. For a long run: .venv/bin/python -m tests.support.face_up_endgames 200000
"""

import random
import sys
from collections import Counter
from functools import cache

from tests.support.endgames import endgame, small_game
from tests.support.verdicts import Reduction, assert_agree, verdict
from winnable.layouts.building.game import BuildingGame
from winnable.layouts.rules.checks import read_rule_file

#: The greedy search would hide a false loss by winning first, so it is off in all but the first.
#: The last is the face-up search with none of its shortcuts.
SWITCHES = (
    0,
    Reduction.greedy_search,
    Reduction.greedy_search | Reduction.use_at_once,
    Reduction.greedy_search
    | Reduction.loose_parents
    | Reduction.use_at_once
    | Reduction.safe_moves,
)
MAX_NODES = 20_000


@cache
def _game(ranks, columns, cells, returns, build, spaces):
    """A small King Albert, which has a reserve, under any rules that make parents alike."""
    data = small_game("king-albert", ranks, columns, 1, None, returns).file.model_dump()
    data["tableau"] |= {"build": build, "spaces": spaces}
    data["cells"] = {"count": cells}
    if returns and ranks % 2:
        data["foundations"]["returns"] = "anywhere"
    return BuildingGame("king-albert", read_rule_file(data))


def compare(seed):
    """The verdict on which all agree."""
    rng = random.Random(seed)
    game = _game(
        ranks=rng.randint(6, 9),
        columns=rng.randint(3, 5),
        cells=rng.choice([0, 0, 0, 1]),
        returns=rng.random() < 0.5,
        build=rng.choice(["alternate-colours", "any-suit"]),
        spaces=rng.choice(["any", "any", "kings"]),
    )
    position = endgame(game, rng, most_cards=rng.randint(18, 32))
    verdicts = {off: verdict(game, position, off, MAX_NODES) for off in SWITCHES}
    return assert_agree(game, position, verdicts)


if __name__ == "__main__":
    print("No disagreement.", Counter(map(compare, range(int(sys.argv[1])))))
