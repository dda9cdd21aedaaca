import os
import re
from pathlib import Path

import pytest

import winnable
from winnable.solvers import attempt
from winnable.solvers.survey.run import wilson_interval


def figures(result):
    return result.model_dump(exclude={"stats"})


def test_a_survey_counts_what_solve_says_on_any_number_of_cores():
    verdicts = {n: winnable.solve("klondike", deal=n, max_nodes=300).verdict for n in range(11, 91)}
    result = winnable.survey("klondike", start=11, count=80, max_nodes=300, jobs=2)
    counts = [list(verdicts.values()).count(v) for v in ("solvable", "unsolvable", "unknown")]
    assert [result.solvable, result.unsolvable, result.unknown] == counts
    assert min(counts) > 0
    assert result.unknown_deals == [f"pysol:{n}" for n, v in verdicts.items() if v == "unknown"]
    assert result.low == pytest.approx(wilson_interval(counts[0], 80)[0])
    assert result.high == pytest.approx(wilson_interval(counts[0] + counts[2], 80)[1])
    halves = [winnable.survey("klondike", start=n, count=40, max_nodes=300) for n in (51, 11)]
    assert figures(halves[0].joined(halves[1])) == figures(result)


def test_the_interval_is_the_published_one():
    """Blake and Gent: 819,371 won and 157 undecided of a million is 81.945 ± 0.084%."""
    low, high = wilson_interval(819_371, 10**6)[0], wilson_interval(819_371 + 157, 10**6)[1]
    assert (50 * (high + low), 50 * (high - low)) == pytest.approx((81.945, 0.084), abs=0.001)
    assert (wilson_interval(0, 10)[0], wilson_interval(10, 10)[1]) == (0, 1)


def test_a_journal_is_resumed_even_if_its_last_line_was_cut_off(tmp_path, monkeypatch):
    journal = tmp_path / "journal.csv"
    winnable.survey("fortress", count=30, journal=journal)
    journal.write_bytes(journal.read_bytes()[:-3])
    whole, solved, decide = winnable.survey("fortress", count=40), [], attempt.decide
    monkeypatch.setattr(attempt, "decide", lambda *args: solved.append(1) or decide(*args))
    for _ in range(2):
        assert figures(winnable.survey("fortress", count=40, journal=journal)) == figures(whole)
        assert len(solved) == 11


def test_another_file_is_never_taken_for_a_journal(tmp_path):
    journal, notes = tmp_path / "journal.csv", tmp_path / "notes.txt"
    winnable.survey("fortress", count=3, journal=journal)
    notes.write_text("mine")
    for path in (journal, notes):
        before = path.read_bytes()
        with pytest.raises(winnable.InputError, match="not of this survey"):
            winnable.survey("klondike", count=3, journal=path)
        assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("keys", "difference"),
    [
        ({"timeout": 20.5}, "'timeout' as 10 (now 20.5)."),
        ({"start": 2, "max_nodes": 5}, "'start' as 1 (now 2) and 'max_nodes' as the default"),
        ({"versus": {"game": "beleaguered-castle"}}, "another 'versus'."),
        ({"goal": {"home": 5}}, "another game, other rules or another goal."),
    ],
)
def test_a_refused_journal_says_what_differs(tmp_path, keys, difference):
    journal = tmp_path / "journal.csv"
    winnable.survey("fortress", count=1, journal=journal)
    with pytest.raises(winnable.InputError, match=re.escape(f"was written with {difference}")):
        winnable.survey("fortress", count=1, journal=journal, **keys)


def test_the_null_device_keeps_no_journal_and_a_pipe_is_refused(tmp_path):
    assert winnable.survey("fortress", count=2, journal=os.devnull).count == 2
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(winnable.InputError, match="must be an ordinary file"):
        winnable.survey("fortress", count=2, journal=tmp_path / "pipe")


def test_the_deals_that_are_undecided_under_the_other_rules_are_named():
    def compared(start, count):
        versus = {"rules": {"draw": 1}}
        return winnable.survey("klondike", start=start, count=count, max_nodes=100, versus=versus)

    alone = winnable.survey("klondike", rules={"draw": 1}, count=20, max_nodes=100)
    whole = compared(1, 20)
    assert whole.versus.unknown_deals == alone.unknown_deals != whole.unknown_deals
    assert compared(11, 10).joined(compared(1, 10)).versus == whole.versus


def test_versus_may_be_a_games_id_or_the_path_of_a_rule_file():
    path = Path(__file__).parents[2] / "docs/examples/thumb-and-pouch.toml"
    for game in (path, str(path), "klondike"):
        short, full = (
            winnable.survey("klondike", count=1, versus=each) for each in (game, {"game": game})
        )
        assert short.versus == full.versus


def test_the_range_must_hold_deal_numbers():
    assert winnable.survey("fortress", start=10**20, count=1).count == 1
    with pytest.raises(winnable.InputError, match="numbers run from 1 to"):
        winnable.survey("fortress", start=10**20, count=2)


def test_another_solver_takes_over_a_journals_wins_and_solves_the_rest_again(tmp_path, monkeypatch):
    journal = tmp_path / "journal.csv"
    whole = winnable.survey("fortress", count=30, journal=journal)
    older = re.sub(r'"solver": "\w+"', '"solver": "older"', journal.read_text())
    journal.write_text(older + "31,unsolv")
    solved, decide = [], attempt.decide
    monkeypatch.setattr(attempt, "decide", lambda *args: solved.append(1) or decide(*args))
    for count in (10, 30, 30):
        again = winnable.survey("fortress", count=count, journal=journal)
    assert figures(again) == figures(whole)
    assert 0 < len(solved) == whole.unsolvable < 30
    assert journal.read_text().startswith(older)
