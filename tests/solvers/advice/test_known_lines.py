"""Hints follow the wins that were costly to find, within one process."""

import pytest

import winnable
from tests.support.known_lines import (
    COSTLY,
    FREECELL,
    START,
    WIN,
    count_nodes_alone,
    crossing_lines,
)
from tests.support.players import follow_hints
from winnable.solvers.advice import known_lines
from winnable.solvers.advice.known_lines import ProcessMemory, known_line, using_memory


@pytest.fixture(autouse=True)
def memory(monkeypatch):
    count_nodes_alone(monkeypatch)
    with using_memory(own := ProcessMemory()):
        yield own


def test_hints_follow_a_costly_win_however_the_position_is_given():
    line = winnable.solve(**COSTLY).moves
    for made in range(0, len(line), 23):
        position = winnable.deal(**COSTLY, moves=line[:made]).position
        for keys in (
            COSTLY | {"moves": line[:made]},
            {"game": COSTLY["game"], "board": str(position)},
        ):
            hint = winnable.hint(**keys)
            assert (hint.verdict, hint.move, hint.stats.nodes) == ("solvable", line[made], 0)
            assert hint.stats.method == "remembered"


def test_a_costly_hint_makes_the_next_ones_free():
    first = winnable.hint("forty-thieves", deal=8)
    assert first.stats.nodes > known_lines.COSTLY_NODES
    assert winnable.hint("forty-thieves", deal=8, moves=[first.move]).stats.nodes == 0


def test_an_easy_win_is_not_kept():
    winnable.solve("freecell", deal=1)
    assert known_line(FREECELL, START) is None


def test_max_nodes_gives_the_same_answer_whatever_was_asked_before():
    before = winnable.hint(**COSTLY, max_nodes=3000)
    winnable.solve(**COSTLY)
    after = winnable.hint(**COSTLY, max_nodes=3000)
    assert (after.verdict, after.move, after.text) == ("unknown", before.move, before.text)


def test_a_line_that_does_not_win_is_not_used(memory):
    memory.remember(FREECELL, START, WIN[:-1])
    assert known_line(FREECELL, START) is None


def test_a_line_is_for_its_own_rules_alone(memory):
    memory.remember(FREECELL, START, WIN)
    assert known_line(FREECELL, START) == WIN
    assert winnable.hint("freecell", deal=1, rules={"cells": 5}).stats.method != "remembered"


@pytest.mark.parametrize("order", [(0,), (1,), (0, 1), (1, 0)])
def test_lines_that_cross_make_no_circle(memory, order):
    lines = crossing_lines()
    for number in order:
        memory.remember(FREECELL, *lines[number])
    newest_start, newest = lines[order[-1]]
    assert known_line(FREECELL, newest_start) == newest
    assert all(follow_hints(FREECELL, start) for start, _ in lines)


def test_the_line_that_was_used_longest_ago_is_forgotten(memory, monkeypatch):
    monkeypatch.setattr(known_lines, "MOST_LINES_IN_A_PROCESS", 2)
    first, second, third = (winnable.solve("freecell", deal=number) for number in (1, 2, 3))
    for won in (first, second):
        memory.remember(FREECELL, won.position, won.moves)
    assert known_line(FREECELL, first.position)
    memory.remember(FREECELL, third.position, third.moves)
    kept = [known_line(FREECELL, won.position) for won in (first, second, third)]
    assert kept == [first.moves, None, third.moves]
