"""Winning lines must be ones that a person would follow."""

from itertools import accumulate, groupby
from statistics import median

import pytest

import winnable
from winnable.layouts.games.registry import find_game
from winnable.layouts.moves import REDEAL


@pytest.mark.parametrize(
    ("game_id", "rules", "longest_median"),
    [
        ("klondike", {}, 160),
        ("klondike", {"draw": 1}, 250),
        ("king-albert", {}, 150),
        ("freecell", {}, 120),
        ("fortress", {}, 200),
        ("eight-sages", {}, 400),
    ],
    ids=str,
)
def test_lines_are_short_and_have_no_detours(game_id, rules, longest_median):
    game, lengths = find_game(game_id, rules), []
    for number in range(1, 41):
        result = winnable.solve(game_id, deal=number, rules=rules, max_nodes=20_000)
        if not (line := result.moves):
            continue
        lengths.append(len(line))
        positions = accumulate(line, lambda at, m: game.play(at, [m]), initial=result.position)
        assert len({game.essence(position) for position in positions}) == len(line) + 1
        for _, turns in groupby(line, lambda move: move.card is None):
            assert list(turns).count(REDEAL) <= 1
    assert len(lengths) >= 5
    assert median(lengths) <= longest_median
    assert max(lengths) <= 600
