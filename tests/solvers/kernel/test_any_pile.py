"""Games in which any face-up pile may move, as in Yukon. `safe_moves` is unsound there."""

import random
from collections import Counter
from contextlib import suppress

import winnable
from tests.support.oracle import TooLargeError, fewest_moves, perft
from tests.support.verdicts import ALL_OFF, assert_agree, verdict
from winnable.layouts.games.registry import find_game
from winnable.solvers import _kernel
from winnable.solvers.engines.kernel_encoding import kernel_position


def rules(ranks, columns, **tableau):
    heights = [len(range(column, 4 * ranks, columns)) for column in range(columns)]
    usual = {"build": "alternate-colours", "spaces": "kings", "groups": "any-pile"}
    return {
        "format": 1,
        "name": "Any Pile",
        "pack": {"ranks": ranks},
        "tableau": {"columns": columns, "cards": heights, **usual, **tableau},
    }


def test_a_deal_that_safe_moves_would_lose_is_won():
    """Each win keeps a safe card in play for a while, to carry other cards away."""
    board = "t1: 3C AD AH 2H 2S AC | t2: 2D 3S 3D 3H 2C AS"
    assert winnable.solve(rules(3, 2), board=board).verdict == "solvable"
    assert winnable.solve(rules(3, 2, groups=True), board=board).verdict == "unsolvable"


def test_no_small_deal_is_falsely_lost():
    rng, tally = random.Random(1), Counter()
    for _ in range(1500):
        build = rng.choice(["alternate-colours", "alternate-colours", "same-suit", "any-suit"])
        tableau = {"build": build, "spaces": rng.choice(["kings", "kings", "any"])}
        game = find_game(rules(rng.randint(3, 4), rng.randint(2, 3), **tableau))
        position = game.deal(rng.sample(game.pack, len(game.pack)))
        verdicts = {off: verdict(game, position, off) for off in (0, ALL_OFF)}
        if verdicts[0] == "unsolvable":
            with suppress(TooLargeError):
                assert fewest_moves(game, position, 200) is None, position
                tally["checked by the referee"] += 1
        tally[assert_agree(game, position, verdicts)] += 1
    assert min(tally["solvable"], tally["unsolvable"], tally["checked by the referee"]) > 80, tally


def test_a_deal_of_yukon_is_played_alike_by_the_referee_and_the_kernel():
    yukon = rules(13, 7, cards=[1, 6, 7, 8, 9, 10, 11], hidden=True)
    dealt = winnable.deal(yukon, deal=1).position.to_json() | {"face_down": list(range(7))}
    game, position = find_game(yukon), winnable.deal(yukon, position=dealt).position
    assert _kernel.perft(kernel_position(game, position), 3) == perft(game, position, 3) > 100
