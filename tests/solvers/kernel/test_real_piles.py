"""The kernel's own copy of the rules must agree with layouts, and refuse what is not a position."""

import random

import pytest

from tests.support.endgames import BUILDING_GAMES, endgame, random_small_game
from winnable.solvers import _kernel, native


def perft(game, position, depth):
    """How many lines of so many moves there are."""
    moves = game.legal_moves(position)
    if depth == 1:
        return len(moves)
    return sum(perft(game, game.play(position, [move]), depth - 1) for move in moves)


@pytest.mark.parametrize("game_id", BUILDING_GAMES)
def test_python_and_the_kernel_count_the_same_lines(game_id):
    rng, lines = random.Random(7), 0
    for _ in range(100):
        game = random_small_game(game_id, rng, ranks=(4, 13), columns=(3, 7))
        position = endgame(game, rng, most_cards=40)
        expected = perft(game, position, 3)
        assert _kernel.perft(native.kernel_table(game, position), 3) == expected, position
        lines += expected
    assert lines > 1000


def test_no_input_crashes_the_kernel():
    rng, refused, searched = random.Random(8), 0, 0
    for _ in range(3000):
        ranks, copies = rng.choice([-1, 0, 1, 2, 3, 5, 13, 14]), rng.choice([0, 1, 1, 1, 2, 3])
        flags = [rng.random() < 0.5 for _ in range(6)]
        rules = _kernel.Rules(
            ranks, copies, *flags, rng.choice([0, 1, 3, 7, 8]), rng.choice([0, 0, 2])
        )
        cards = list(range(4 * ranks)) * copies + [rng.randrange(256)] * (rng.random() < 0.1)
        rng.shuffle(cards)
        piles = [[] for _ in range(rng.choice([0, 1, 4, 7, 20, 21]) + 3)]
        used = rng.sample(piles, rng.randint(1, len(piles)))
        for card in cards:
            rng.choice(used).append(card)
        *columns, reserve, stock, waste = piles
        hidden = [rng.choice([0, max(len(c) - 1, 0)]) - (rng.random() < 0.01) for c in columns]
        redeals = rng.choice([None, -1, 0, 2, 40, 70_000])
        try:
            table = _kernel.Table(rules, columns, hidden, reserve, [], stock, waste, [], redeals)
        except ValueError:
            refused += 1
            continue
        assert _kernel.solve(table, _kernel.Limits(60, 300, 2**26), 0, None).nodes <= 300
        searched += 1
    assert min(refused, searched) > 200
