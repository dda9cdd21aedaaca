import sys
from pathlib import Path

import pytest

import winnable
from bench import dds, short_lines, signature, speed, table_games, win_rates
from bench.solver_process import OURS, Record
from bench.workloads import WORKLOADS
from tests.support.pins import UNDECIDED, Verdicts, read_pins


@pytest.mark.thorough
def test_the_node_counts_are_unchanged_and_no_verdict_flips(pinned, promised):
    """New node counts may leave a deal open that was decided. Its verdict stays pinned."""
    text, path = signature.signature(), Path(__file__).parents[1] / "promises" / "workloads.txt"
    known, facts = read_pins(path), {}
    for name, letters in zip(WORKLOADS, text.splitlines()[1::2], strict=True):
        pairs = zip(letters, known.get(name, letters), strict=True)
        facts[name] = Verdicts("".join(old if new == UNDECIDED else new for new, old in pairs))
    promised(path, facts)
    pinned(Path(signature.__file__).with_suffix(".txt"), text)


def test_a_peer_is_asked_the_same_deals_and_its_wrong_verdicts_show():
    pessimist = 'import sys\nfor _ in sys.stdin: print(\'{"verdict": "unsolvable"}\', flush=True)'
    commands = {"winnable": OURS, "pessimist": [sys.executable, "-c", pessimist]}
    ours, peer = speed.measure(WORKLOADS["fortress"].requests(10), commands).values()
    won = [n for n, verdict in enumerate(ours.verdicts, 1) if verdict == "solvable"]
    assert won
    assert speed.comparison(ours, peer).endswith(f"differ on lines {won}")


def test_a_game_of_ones_own_is_timed_like_any_other():
    request = {"game": {"format": 1, "extends": "fortress", "name": "My Fort"}, "deal": 1}
    (ours,) = speed.measure([request], {"winnable": OURS}).values()
    assert ours.verdicts == [winnable.solve("fortress", deal=1).verdict]


def test_the_comparison_counts_our_slowest_deals_on_which_the_peer_is_quicker():
    ours = Record([1] * 10 + [5] * 20, ["solvable"] * 30)
    peer = Record([0.5] * 13 + [9] * 17, ["solvable"] * 30)
    assert "quicker on 3 of our 20 slowest" in speed.comparison(ours, peer)


def test_every_game_has_a_row_of_win_rates_whose_rules_are_valid():
    rows = win_rates.all_rows()
    dealt = {winnable.deal(row.game, deal=1, rules=row.rules or {}).game for row in rows}
    assert dealt == {game.id for game in winnable.games()}


def test_only_lengths_that_both_prove_are_compared():
    ours = [short_lines.Line(length, True, 1) for length in (90, 91, 92)]
    peer = [short_lines.Line(*line) for line in [(90, True, 2), (99, True, 4), (95, False, 9)]]
    expected = "5.0x the peer's speed, 3.0x on the 2 that both prove; 1 lengths differ"
    assert short_lines.comparison(ours, peer) == expected


def test_a_peer_may_decide_nothing():
    ours, peer = Record([0.1], ["solvable"]), Record([1], ["unknown"])
    assert speed.comparison(ours, peer) == "The peer decides none."


@pytest.mark.thorough
def test_whist_agrees_with_dds_on_full_deals():
    if not dds.is_installed():
        pytest.skip("DDS is not installed")
    report = table_games.whist(15)
    assert "15 exact" in report
    assert report.endswith("differ on deals []")
