"""Whatever a rule file can say, the kernel must play it as the Python rules do."""

import random
from collections import Counter
from contextlib import suppress
from itertools import combinations

import pytest

from tests.support.differential import compare_random_rules
from tests.support.oracle import TooLargeError, fewest_moves, perft
from tests.support.random_rules import random_game, random_position
from tests.support.rare_rules import RARE_RULES, check_losses
from tests.support.verdicts import verdict
from winnable.layouts.formats import read_board_of
from winnable.layouts.formats.context import Answers
from winnable.solvers import _kernel
from winnable.solvers.budget import Budget
from winnable.solvers.decide import decide
from winnable.solvers.engines import kernel
from winnable.solvers.engines.kernel_encoding import kernel_position
from winnable.solvers.engines.registry import engine_for
from winnable.solvers.short_lines import shorten


def cases(seeds, ranks):
    for rng in map(random.Random, seeds):
        game = random_game(rng, ranks)
        yield game, random_position(game, rng)


def described(game, position):
    return f"{game.file.model_dump(exclude_defaults=True)} at {position!r}"


def test_every_key_of_play_is_drawn_at_random_or_listed_as_a_rare_rule():
    sections = ("pack", "tableau", "grid", "reserve", "cells", "stock", "foundations", "gather")
    files = [random_game(random.Random(seed)).file for seed in range(150)]
    tested = [file.model_dump(exclude_defaults=True) for file in files] + list(RARE_RULES.values())
    for section in sections:
        example = next(filter(None, (getattr(file, section) for file in files)))
        keys = {key for rules in tested for key in rules.get(section) or ()}
        assert keys == type(example).model_fields.keys(), section


def test_python_and_the_kernel_count_the_same_lines():
    for game, position in cases(range(300), ranks=(3, 7)):
        assert read_board_of(game, str(position), Answers()).position == position
        found = _kernel.perft(kernel_position(game, position), 3)
        assert found == perft(game, position, 3), described(game, position)


def test_verdicts_and_shortest_lines_agree_with_a_plain_search():
    tally = Counter()
    for game, position in cases(range(300, 520), ranks=(2, 4)):
        with suppress(TooLargeError):
            fewest = fewest_moves(game, position, 300)
            answer = decide(game, position, Budget())
            tally[answer.verdict] += 1
            assert (answer.moves is None) == (fewest is None), described(game, position)
            if fewest is not None:
                shortened, length, bound = shorten(
                    game, position, answer, "actions", "shortest", Budget(max_nodes=10**6)
                )
                assert len(shortened.moves) == length == bound == fewest, described(game, position)
    assert min(tally["solvable"], tally["unsolvable"]) > 15


@pytest.mark.parametrize("first", [1000, pytest.param(2000, marks=pytest.mark.thorough)])
def test_reductions_change_no_verdict(first):
    tally = Counter(compare_random_rules(seed)[1] for seed in range(first, first + 300))
    assert min(tally["solvable"], tally["unsolvable"]) > 50


@pytest.mark.thorough
@pytest.mark.parametrize("rare_rule", RARE_RULES)
def test_no_rare_rule_gives_a_false_loss(rare_rule):
    tally = sum((check_losses([rare_rule], seed, most_deals=40) for seed in range(12)), Counter())
    assert tally["solvable"] > 0
    assert tally["unsolvable"] > 0


def test_no_two_rare_rules_give_a_false_loss():
    pairs = random.Random(1).sample(list(combinations(RARE_RULES, 2)), 150)
    tally = sum((check_losses(names, seed=0, most_deals=40) for names in pairs), Counter())
    assert min(tally["solvable"], tally["unsolvable"]) > 500


def test_hints_never_circle_and_no_deadlock_is_found_in_a_win():
    won = 0
    for game, position in cases(range(3000, 3150), ranks=(3, 5)):
        if verdict(game, position, max_nodes=2000) != "solvable":
            continue
        assert not engine_for(game).find_deadlock(position), described(game, position)
        seen = set()
        while not game.is_won(position):
            assert game.essence(position) not in seen, described(game, position)
            seen.add(game.essence(position))
            position = game.play(position, kernel.steady_line(game, position, Budget()).moves[:1])
        won += 1
    assert won > 40
