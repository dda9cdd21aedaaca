import sys
from pathlib import Path

import pytest

import winnable
from bench import dds, signature, speed
from bench.solver_process import OURS, Record, time_command
from bench.tables import short_lines, table_games, win_rates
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
    commands = [OURS, [sys.executable, "-c", pessimist]]
    ours, peer = speed.measure(WORKLOADS["fortress"].requests(10), commands)
    won = [str(n) for n, verdict in enumerate(ours.verdicts, 1) if verdict == "solvable"]
    assert won
    assert speed.differing_verdicts(ours, peer) == ", ".join(won)


def test_a_game_of_ones_own_is_timed_like_any_other():
    request = {"game": {"format": 1, "extends": "fortress", "name": "My Fort"}, "deal": 1}
    (ours,) = speed.measure([request], [OURS])
    assert ours.verdicts == [winnable.solve("fortress", deal=1).verdict]


def test_the_memory_of_a_command_is_its_own_and_not_that_of_the_benchmark():
    def peak(megabytes):
        command = [sys.executable, "-I", "-S", "-c", f"b'x' * ({megabytes} * 2**20)"]
        return time_command(command).peak_megabytes

    assert peak(1) < 20
    assert 50 < peak(50) < 70


def test_the_comparison_counts_our_slowest_deals_on_which_the_peer_is_quicker():
    ours = Record([1] * 10 + [5] * 20, ["solvable"] * 30)
    peer = Record([0.5] * 13 + [9] * 17, ["solvable"] * 30)
    assert speed.quicker_on_our_slowest(ours, peer) == "3"


def test_every_game_has_a_row_of_win_rates_whose_rules_are_valid():
    surveys = [*win_rates.HEADLINE, *win_rates.POPULAR, *win_rates.PYRAMID, *win_rates.CLASSICS]
    surveys += [*win_rates.MORE_CLASSICS, *win_rates.patiences()]
    dealt = {winnable.deal(each.game, deal=1, rules=each.rules or {}).game for each in surveys}
    assert dealt == {game.id for game in winnable.games()}


def test_only_lengths_that_both_prove_are_compared():
    ours = Record([1, 1, 1], shortest=[90, 91, 92])
    peer = Record([2, 4, 9], shortest=[90, 99, None])
    cells = short_lines.compare_proofs(ours, peer)
    assert cells == ["3 / 0", "3 / 2", "3.00 s / 15.0 s", "5.00x", "3.00x", "0 MB / 0 MB", "1"]


def test_a_peer_may_decide_nothing():
    ours, peer = Record([0.1], ["solvable"]), Record([1], ["unknown"])
    assert speed.ratio_on_decided(ours, peer) == ""
    assert speed.differing_verdicts(ours, peer) == "None"


@pytest.mark.thorough
def test_whist_agrees_with_dds_on_full_deals():
    if not dds.is_installed():
        pytest.skip("DDS is not installed")
    ours, peer = table_games.whist("Whist", 15)
    assert (ours[-1], peer[-1]) == ("15", "15 agree with ours")
