import datetime

import pytest

import winnable
from winnable.layouts.registry import game_ids
from winnable.solvers import daily, native
from winnable.solvers.verbs.daily import today

#: These were served, so they may never change. A new game adds lines.
SERVED = """
"""


@pytest.mark.parametrize("line", SERVED.strip().splitlines())
def test_a_daily_deal_never_changes(line, monkeypatch):
    monkeypatch.delattr(native, "solve")  # so tuning the solver cannot move it
    game, rules, day, difficulty, deal = (None if word == "-" else word for word in line.split())
    rules = dict([rules.split("=")]) if rules else {}
    result = winnable.daily(game, rules=rules, date=day, difficulty=difficulty, solution=True)
    assert result.deal == deal
    assert winnable.verify(game, rules=rules, deal=deal, moves=result.moves).won


def test_every_game_is_pinned():
    assert {line.split()[0] for line in SERVED.strip().splitlines()} == set(game_ids())


def test_the_default_is_today_without_the_solution():
    before, result = today(), winnable.daily("fortress")
    assert result.date in (before, today())
    assert "moves" not in result.to_json()
    assert winnable.daily("fortress", date=result.date - datetime.timedelta(1)).deal != result.deal


@pytest.mark.parametrize("day", ["2026-02-30", "20261225", "25.12.2026", 5])
def test_a_bad_date_is_refused(day):
    with pytest.raises(winnable.InputError, match="'date' must be"):
        winnable.daily("klondike", date=day)


def test_rules_that_no_player_wins_say_so(monkeypatch):
    monkeypatch.setattr(daily, "MOST_SHUFFLES", 20)
    with pytest.raises(winnable.InputError, match="no daily deal"):
        winnable.daily("puzzle", rules={"max_swaps": 0}, date="2026-01-01")
