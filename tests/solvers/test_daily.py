import datetime

import pytest

import winnable
from winnable.solvers.engines import kernel
from winnable.solvers.generate import daily_v1
from winnable.solvers.verbs.daily import today

#: These were served, so they may never change. tests/promises has many more.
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
puzzle - 2026-12-25 - pysol:3989682617210931
puzzle - 2026-12-25 hard pysol:4801861267351230
puzzle swaps=adjacent 2027-01-01 easy pysol:5460006798583515
aces-up - 2026-12-25 - pysol:2412245673774403
addition - 2026-12-25 - pysol:1027265014881212
bakers-game - 2026-12-25 - pysol:1226779931927951
beleaguered-castle - 2026-12-25 - pysol:8375868586343104
black-hole - 2026-12-25 - pysol:1455679305720831
canfield - 2026-12-25 - pysol:3351484853402939
catherine-the-great - 2026-12-25 - pysol:3337940429667412
daemon - 2026-12-25 - pysol:8252175390223850
east-haven - 2026-12-25 - pysol:4122281266338732
eight-off - 2026-12-25 - pysol:5837080806945658
fan - 2026-12-25 - pysol:1623479954052427
fore-cell - 2026-12-25 - pysol:5461299781426534
four-aces - 2026-12-25 - pysol:2851796323206145
freecell - 2026-12-25 - pysol:5961073949150463
from-apartment-to-apartment - 2026-12-25 - pysol:2621068208879916
golf - 2026-12-25 - pysol:3626187256167198
la-belle-lucie - 2026-12-25 - pysol:1944437963894442
ladies-head-over-heels - 2026-12-25 - pysol:1804703484889737
metternich - 2026-12-25 - pysol:2036285906542854
napoleon - 2026-12-25 - pysol:7115375290086800
northwest-territory - 2026-12-25 - pysol:8287180503197787
paganini - 2026-12-25 - pysol:2903522120383875
raglan - 2026-12-25 - pysol:5603207545653999
right-and-left - 2026-12-25 - pysol:3416322839553583
royal - 2026-12-25 - pysol:3556040700549242
royal-retinue - 2026-12-25 - pysol:784777989426705
seahaven-towers - 2026-12-25 - pysol:7840489086317574
secret - 2026-12-25 - pysol:4846638803528771
shamrock - 2026-12-25 - pysol:5933961504872655
simple-simon - 2026-12-25 - pysol:2097791084807214
sir-tommy - 2026-12-25 - pysol:8869384127066745
small-piano - 2026-12-25 - pysol:1418539776051727
somerset - 2026-12-25 - pysol:5397600244460112
spanish-patience - 2026-12-25 - pysol:7923413627672275
spiderette - 2026-12-25 - pysol:5023549781574277
st-helena - 2026-12-25 - pysol:2573575592442143
streets-and-alleys - 2026-12-25 - pysol:6474018629407122
stronghold - 2026-12-25 - pysol:1875679410227977
thirty-two-cards - 2026-12-25 - pysol:4239189167672169
trigon - 2026-12-25 - pysol:4722755979271365
two-rings - 2026-12-25 - pysol:5573318836799887
watch - 2026-12-25 - pysol:4092444551743830
freecell - 2026-12-25 hard pysol:4144987277562724
"""


@pytest.mark.thorough
@pytest.mark.parametrize("line", SERVED.strip().splitlines())
def test_a_daily_deal_never_changes(line, monkeypatch):
    monkeypatch.delattr(kernel, "solve")  # so tuning the solver cannot move it
    game, rules, day, difficulty, deal = (None if word == "-" else word for word in line.split())
    rules = dict([rules.split("=")]) if rules else {}
    result = winnable.daily(game, rules=rules, date=day, difficulty=difficulty, solution=True)
    assert result.deal == deal
    assert winnable.verify(game, rules=rules, deal=deal, moves=result.moves).won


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
    monkeypatch.setattr(daily_v1, "MOST_SHUFFLES", 20)
    with pytest.raises(winnable.InputError, match="no daily deal"):
        winnable.daily("puzzle", rules={"max_swaps": 0}, date="2026-01-01")


def test_days_gives_each_dates_own_deal():
    result = winnable.daily("fortress", date="2028-02-28", days=3, solution=True)
    alone = [winnable.daily("fortress", date=day.date, solution=True) for day in result.deals]
    assert [str(day.date) for day in alone] == ["2028-02-28", "2028-02-29", "2028-03-01"]
    assert [(day.deal, day.moves) for day in result.deals] == [
        (day.deal, day.moves) for day in alone
    ]
    assert (result.deal, alone[0].deals) == (alone[0].deal, None)
    with pytest.raises(winnable.InputError, match="past the last date"):
        winnable.daily("fortress", date="9999-12-31", days=2)


def test_counting_changes_the_par_and_not_the_deal():
    keys = {"date": "2026-12-25", "solution": True}
    by_cards = winnable.daily("freecell", **keys)
    by_runs = winnable.daily("freecell", counting="runs", **keys)
    checked = winnable.verify("freecell", deal=by_runs.deal, moves=by_runs.moves, counting="runs")
    assert (by_runs.deal, by_runs.counting, checked.won) == (by_cards.deal, "runs", True)
    assert checked.length == by_runs.par < by_cards.par
    assert "counting" not in by_cards.to_json()


def test_a_timeout_is_named_with_the_date_that_it_ended(monkeypatch):
    def slow_on_the_second_day(game, day, difficulty, budget):
        if day.day == 2:
            raise winnable.OutOfBudgetError("time")
        return daily_v1.daily_deal(game, day, difficulty, budget)

    monkeypatch.setattr("winnable.solvers.verbs.daily.daily_deal", slow_on_the_second_day)
    with pytest.raises(winnable.OutOfBudgetError) as error:
        winnable.daily("fortress", date="2027-09-01", days=3, timeout=30)
    assert error.value.reason == "time"
    assert str(error.value) == (
        "the time ran out for the deal of 2027-09-02, as 'timeout' gives each date 30 s"
    )
