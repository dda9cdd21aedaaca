"""What a survey gives a researcher: rows, lists of deals, comparisons, and how to repeat it."""

import csv
import random

import pytest

import winnable
from winnable.cli import run
from winnable.solvers.survey.comparison import paired_interval

LOOSER = {"rules": {"wraps": True}}
OWN = {"format": 1, "name": "Mine", "tableau": {"columns": 13, "cards": 4}}


def figures(result):
    data = result.model_dump(exclude={"stats"})
    for row in data.get("rows", []):
        row["seconds"] = row["versus_seconds"] = None
    return data


def test_rows_say_what_solve_says():
    result = winnable.survey("freecell", start="ms:11981", count=3, rows=True)
    assert (result.numbering, result.start, result.unsolvable) == ("ms", 11981, 1)
    for number, row in enumerate(result.rows, 11981):
        solved = winnable.solve("freecell", deal=f"ms:{number}")
        assert type(row) is dict
        assert row == {
            "deal": f"ms:{number}",
            "verdict": solved.verdict,
            "nodes": solved.stats.nodes,
            "seconds": row["seconds"],
            "length": solved.moves and len(solved.moves),
            "method": solved.stats.method,
        }


def test_a_list_takes_the_place_of_a_range():
    lost = winnable.deal("freecell", deal="ms:11982").position
    deals = [7, "ms:11982", str(lost), lost, lost.to_json()]
    result = winnable.survey("freecell", deals=deals, rows=True)
    names = ["pysol:7", "ms:11982", "board 3", "board 4", "board 5"]
    assert [row["deal"] for row in result.rows] == names
    assert (result.count, result.unsolvable, result.numbering) == (5, 4, None)
    assert winnable.survey("freecell", deals=deals, start=2, count=2).unsolvable == 2
    assert winnable.survey("golf", deals=range(1, 1002)[::-1], max_nodes=1, jobs=1).count == 1001
    for text in (
        "Hard ones\n7; ms:11982\n\n# no more",
        "#7\nms:11982",
        "Deal,nodes\r\n7,12\r\nms:11982,99",
    ):
        rows = winnable.survey("freecell", deals=text, rows=True).rows
        assert [row["deal"] for row in rows] == names[:2]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"deals": [1, 0]}, "Entry 2 of 'deals'"),
        ({"deals": [1, "t1: AS"]}, "Entry 2 of 'deals'.*columns"),
        ({"deals": "1 2\n3 four"}, "Line 2 of 'deals': 'four'"),
        ({"deals": "1 2 3x\n4"}, "Line 1 of 'deals': '3x'"),
        ({"deals": "1-100"}, "give 'start' and 'count'"),
        ({"deals": ["pysol:1..5"]}, "give 'start' and 'count'"),
        ({"deals": "11,982"}, "one deal or two"),
        ({"versus": {"game": "vegas"}}, "preset=vegas"),
        ({"deals": []}, "holds no deal"),
        ({"deals": [1], "start": 2}, "from 1 to 1"),
        ({"deals": [1, "ms:1"]}, "only FreeCell's layout"),
        ({"start": "ms:1"}, "only FreeCell's layout"),
        ({"start": "greenfelt:2147483646", "count": 2}, "is outside"),
        ({"versus": {"draw": 1}}, "key in 'versus'"),
        ({"versus": {"rules": {"draw": 9}}}, "In 'versus': The rule 'draw'"),
        ({"versus": {"game": "golf"}, "start": "solvitaire:0"}, "not Golf"),
        ({"versus": {"preset": "vegas"}, "best": True}, "leave out 'versus' or 'best'"),
    ],
)
def test_a_fault_is_named_before_any_search(keys, message):
    with pytest.raises(winnable.InputError, match=message):
        winnable.survey("klondike", **keys)


def test_a_comparison_agrees_with_two_surveys():
    keys = {"count": 60, "rows": True, "jobs": 1}
    both = winnable.survey("golf", versus=LOOSER, **keys)
    own, other = (winnable.survey("golf", **keys, **rules) for rules in ({}, LOOSER))
    pairs = {
        a["deal"]: (a["verdict"], b["verdict"]) for a, b in zip(own.rows, other.rows, strict=True)
    }
    assert {row["deal"]: (row["verdict"], row["versus_verdict"]) for row in both.rows} == pairs
    versus = both.versus
    assert (
        versus.gained == [deal for deal in pairs if pairs[deal] == ("unsolvable", "solvable")] != []
    )
    assert (versus.rules, versus.solvable, versus.lost) == (other.rules, other.solvable, [])
    assert versus.difference == pytest.approx((other.solvable - own.solvable) / 60)
    assert (
        other.low - own.high < versus.low < versus.difference < versus.high < other.high - own.low
    )
    halves = [
        winnable.survey("golf", versus=LOOSER, **keys | {"start": n, "count": 30}) for n in (31, 1)
    ]
    assert figures(halves[0].joined(halves[1])) == figures(both)


def test_rules_alone_change_only_those_of_the_survey():
    def other_rules(versus):
        rules = winnable.survey("klondike", count=1, preset="vegas", versus=versus).versus.rules
        return rules["draw"], rules["passes"]

    assert other_rules({"rules": {"draw": 1}}) == (1, 3)
    assert other_rules({"preset": "pysolfc"}) == (1, None)


def test_a_survey_says_what_its_numbers_leave_open():
    for deals in ({"start": 31_999, "count": 2}, {"deals": iter([1, 32_000])}):
        assert "ms:32000" in winnable.survey("freecell", **deals).assumed[0]
    assert "title" in winnable.survey("freecell", deals="ms 617\n1").assumed[0]
    assert "other cards" in winnable.generate("fan", preset="pysolfc", par=False).assumed[0]
    assert winnable.generate("fan", par=False).assumed is None


def test_unknown_deals_count_against_both_ends():
    versus = winnable.survey(
        "klondike", count=30, max_nodes=1, versus={"rules": {"draw": 1}}
    ).versus
    assert versus.low < -0.8 < 0.8 < versus.high


def test_the_paired_interval_covers_the_truth_as_often_as_it_should():
    rng, covered = random.Random(1), 0
    for _ in range(2000):
        kinds = rng.choices("+-=", (0.12, 0.04, 0.84), k=200)
        low, high = paired_interval(kinds.count("+"), kinds.count("-"), 200)
        covered += low <= 0.08 <= high
    assert 0.94 < covered / 2000 < 0.97


def test_a_result_has_what_it_takes_to_repeat_it():
    first = winnable.survey(OWN, start="pysolfc:5", count=6, max_nodes=200, reductions="published")
    data = first.to_json()
    same = ("rules", "count", "timeout", "max_nodes", "max_memory", "threads", "reductions")
    start = f"{data['numbering']}:{data['start']}"
    again = winnable.survey(data["rule_file"], start=start, **{key: data[key] for key in same})
    assert (figures(again), again.stats.nodes) == (figures(first), first.stats.nodes)
    assert data["version"][0].isdigit()
    assert len(data["solver"]) == 16


def test_a_journal_keeps_all_columns_and_is_only_for_its_own_survey(tmp_path):
    keys = {"deals": [3, 1, 2], "versus": LOOSER, "rows": True, "journal": tmp_path / "rows.csv"}
    assert winnable.survey("golf", **keys).rows == winnable.survey("golf", **keys).rows
    for change in ({"deals": [1, 2, 3]}, {"versus": None}):
        with pytest.raises(winnable.InputError, match="not of this survey"):
            winnable.survey("golf", **keys | change)


def test_the_command_compares_a_file_of_deals(capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (tmp_path / "deals.txt").write_text("63\n548\n2\n")
    flags = [
        "--deals",
        str(tmp_path / "deals.txt"),
        "--versus",
        "preset=pysolfc",
        "--format",
        "csv",
    ]
    assert run(["survey", "fore-cell", *flags]) == 0
    printed = capsys.readouterr()
    rows = list(csv.DictReader(printed.out.splitlines()))
    assert [row["verdict"] for row in rows] == ["unsolvable", "unsolvable", "solvable"]
    assert {row["versus_verdict"] for row in rows} == {"solvable"}
    assert "Won only under these rules: 63 and 548." in printed.err
