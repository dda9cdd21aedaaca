import datetime

import pytest

import winnable
from winnable.layouts.registry import game_ids
from winnable.solvers import daily, native
from winnable.solvers.verbs.daily import today

#: These were served, so they may never change. A new game adds lines.
SERVED = """
klondike - 2026-12-25 - pysol:8574595875965544
klondike - 2026-12-25 easy pysol:1501978560921729
klondike - 2026-12-25 medium pysol:5754601182930365
klondike - 2026-12-25 hard pysol:379575271364851
klondike - 2026-12-25 expert pysol:4942422532790066
klondike draw=1 2027-01-01 hard pysol:8230929383632046
klondike passes=3 2028-02-29 medium pysol:8357475972715014
king-albert - 2026-12-25 - pysol:6217604439167396
king-albert - 2026-12-25 hard pysol:5642416325245973
fortress - 2026-12-25 - pysol:8735200959345082
fortress - 2026-12-25 hard pysol:8588732752949676
eight-sages - 2026-12-25 - pysol:8153971898744427
eight-sages - 2026-12-25 hard pysol:4211573916152370
freecell - 2026-12-25 - pysol:2757620513501002
puzzle - 2026-12-25 - pysol:3989682617210931
puzzle - 2026-12-25 hard pysol:4801861267351230
puzzle swaps=adjacent 2027-01-01 easy pysol:5460006798583515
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
