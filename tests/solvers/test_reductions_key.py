"""The request key `reductions`: a loss rests only on the shortcuts that the caller trusts."""

import json
import random
import subprocess
from collections import Counter

import pytest

import winnable
from tests.support.command import COMMAND
from tests.support.endgames import endgame, random_small_game
from tests.support.verdicts import ALL_OFF, Reduction, assert_agree, verdict
from winnable.layouts.games.registry import find_game
from winnable.solvers.answer import Answer
from winnable.solvers.engines import kernel
from winnable.solvers.engines.registry import engine_for

#: The relaxation refutes it at once, but its legal moves lead to very many positions.
LOST_BY_RELAXATION = {"game": "klondike", "deal": 12, "max_nodes": 3000}
SCEPTICAL = ["published", "none"]
#: It takes three swaps.
PUZZLE_DEAL = 19


@pytest.mark.parametrize(
    ("game_id", "rules", "names"),
    [
        ("klondike", {}, "column_symmetry safe_moves whole_runs"),
        ("klondike", {"draw": 1}, "column_symmetry safe_moves whole_runs"),
        ("klondike", {"draw": 1, "passes": 1}, "column_symmetry whole_runs"),
        ("fortress", {}, "column_symmetry whole_runs"),
        ("forty-thieves", {}, "column_symmetry whole_runs"),
        ("canfield", {}, "column_symmetry"),
        ("pyramid", {}, "column_symmetry"),
    ],
)
def test_what_the_published_proofs_cover(game_id, rules, names):
    game = find_game(game_id, rules)
    switched_off = kernel.unpublished_reductions(game, game.deal(game.pack))
    in_use = {each.name for each in Reduction if not each & switched_off}
    assert in_use == {"best_first", "prover", *names.split()}


@pytest.mark.parametrize("game_id", ["klondike", "king-albert"])
def test_the_published_reductions_change_no_verdict(game_id):
    rng, tally = random.Random(1), Counter()
    for _ in range(60):
        game = random_small_game(game_id, rng)
        position = endgame(game, rng, most_cards=18)
        choices = (kernel.unpublished_reductions(game, position), ALL_OFF)
        verdicts = {off: verdict(game, position, off, 3000) for off in choices}
        tally[assert_agree(game, position, verdicts)] += 1
    assert min(tally["solvable"], tally["unsolvable"]) >= 5


def test_fewer_shortcuts_take_more_nodes_to_the_same_loss():
    results = [winnable.solve("klondike", deal=23, reductions=each) for each in ("all", *SCEPTICAL)]
    assert {result.verdict for result in results} == {"unsolvable"}
    assert results[0].stats.nodes < results[1].stats.nodes < results[2].stats.nodes


@pytest.mark.parametrize("reductions", SCEPTICAL)
def test_a_loss_that_cannot_be_repeated_is_unknown(reductions):
    assert winnable.solve(**LOST_BY_RELAXATION).verdict == "unsolvable"
    result = winnable.solve(**LOST_BY_RELAXATION, reductions=reductions)
    assert (result.verdict, result.reason, result.stats.nodes) == ("unknown", "nodes", 3000)


@pytest.mark.parametrize("reductions", SCEPTICAL)
@pytest.mark.parametrize(("game_id", "deal"), [("freecell", 1), ("puzzle", PUZZLE_DEAL)])
def test_a_false_loss_does_not_get_through(game_id, deal, reductions, monkeypatch):
    engine = type(engine_for(find_game(game_id)))
    monkeypatch.setattr(engine, "search", lambda *_: Answer("faulty"))
    assert winnable.solve(game_id, deal=deal).verdict == "unsolvable"
    assert winnable.solve(game_id, deal=deal, reductions=reductions).verdict == "solvable"


def test_puzzle_is_lost_without_shortcuts_just_when_it_lacks_a_swap():
    fewest = len(winnable.solve("puzzle", deal=PUZZLE_DEAL).moves)
    keys = {"deal": PUZZLE_DEAL, "reductions": "none"}
    lost = winnable.solve("puzzle", rules={"max_swaps": fewest - 1}, **keys)
    assert (lost.verdict, lost.stats.method) == ("unsolvable", "search")


def test_a_survey_and_its_journal_keep_to_their_setting(tmp_path):
    journal = tmp_path / "journal.csv"
    keys = {"start": 1, "count": 20, "max_nodes": 3000}
    usual = winnable.survey("klondike", journal=journal, **keys)
    sceptical = winnable.survey("klondike", reductions="none", **keys)
    assert sceptical.solvable == usual.solvable
    assert sceptical.unsolvable < usual.unsolvable
    with pytest.raises(winnable.InputError, match="not of this survey"):
        winnable.survey("klondike", journal=journal, reductions="none", **keys)
    assert winnable.survey("klondike", journal=journal, reductions="all", **keys).count == 20


def test_the_command_has_the_key_as_a_flag():
    arguments = ["solve", "klondike", "12", "--max-nodes=3000", "--json"]
    done = subprocess.run([*COMMAND, *arguments, "--reductions=None"], capture_output=True)
    assert json.loads(done.stdout)["verdict"] == "unknown"


@pytest.mark.parametrize("value", ["some", False, ["none"]])
def test_a_bad_value_is_refused_by_name(value):
    with pytest.raises(winnable.InputError, match="reductions"):
        winnable.solve("klondike", deal=1, reductions=value)
