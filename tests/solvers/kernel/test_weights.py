"""A search can be given other weights, and bench/fit_weights.py finds better ones."""

from pathlib import Path

import pytest

from bench import fit_weights
from bench.fit_weights import as_row, deals_of, fit, present_weights, score
from winnable.solvers import _kernel

SEARCH = Path(__file__).parents[3] / "solvers" / "kernel" / "search"
MAX_NODES = 1000
#: A game of each search that has weights.
GAMES = {"king-albert": "face_up", "east-haven": "general"}


def solve(deal, **options):
    report = _kernel.solve(deal, _kernel.Limits(60, MAX_NODES, 2**28), 0, None, **options)
    return report.nodes, report.moves


@pytest.mark.parametrize("game_id", [*GAMES, "freecell", "eight-sages", "spiderette"])
def test_the_present_weights_change_nothing_when_they_are_passed(game_id):
    for deal in deals_of([game_id], range(1, 6)):
        assert solve(deal, weights=_kernel.heuristic_weights(deal)) == solve(deal)


@pytest.mark.parametrize("game_id", GAMES)
def test_other_weights_change_that_search_and_no_later_one(game_id):
    deals = deals_of([game_id], range(1, 6))
    usual = [solve(deal) for deal in deals]
    assert [solve(deal, weights={"card_in_play": 0, "blocker": 0}) for deal in deals] != usual
    assert [solve(deal) for deal in deals] == usual


@pytest.mark.parametrize(
    ("game_id", "weights", "complaint"),
    [
        ("freecell", {"blockers": 1}, "no weight named 'blockers'"),
        ("freecell", {"talon_card": 1}, "no weight named 'talon_card'"),
        ("east-haven", {"missing_room": 1}, "no weight named 'missing_room'"),
        ("freecell", {"blocker": -1}, "must be from 0 to 255"),
        ("east-haven", {"blocker": _kernel.LARGEST_WEIGHT + 1}, "must be from 0 to 255"),
        ("klondike", {"blocker": 1}, "has no weights"),
        ("northwest-territory", {"blocker": 1}, "has no weights"),
        ("golf", {"blocker": 1}, "has no weights"),
    ],
)
def test_weights_that_the_search_cannot_take_are_refused(game_id, weights, complaint):
    (deal,) = deals_of([game_id], range(1, 2))
    with pytest.raises(ValueError, match=complaint):
        solve(deal, weights=weights)


@pytest.mark.parametrize(("game_id", "folder"), GAMES.items())
def test_a_row_is_printed_as_it_stands_in_the_source(game_id, folder):
    weights = present_weights(deals_of([game_id], range(1, 2)))
    assert f"{{\n{as_row(weights)}\n" in (SEARCH / folder / "heuristic.cpp").read_text()


@pytest.mark.parametrize(
    ("game_id", "search", "source"),
    [
        ("spider", "beam", "beam/weights.cpp"),
        ("freecell", "greedy", "face_up/greedy/heuristic.cpp"),
    ],
)
def test_a_row_of_another_search_is_printed_as_it_stands_in_the_source(game_id, search, source):
    weights = present_weights(deals_of([game_id], range(1, 2)), search)
    assert f"{{\n{as_row(weights)}\n" in (SEARCH / source).read_text()


def test_spoiled_weights_get_better_on_deals_that_were_held_out():
    training, held_out = deals_of(["freecell"], range(1, 21)), deals_of(["freecell"], range(21, 61))
    spoiled = dict.fromkeys(present_weights(training, "greedy"), 1)
    fitted, again = (fit(training, spoiled, max_nodes=MAX_NODES, rounds=8, seed=1) for _ in "12")
    assert fitted == again
    assert (
        score(held_out, fitted, MAX_NODES).nodes < 0.8 * score(held_out, spoiled, MAX_NODES).nodes
    )


def test_the_command_reports_the_held_out_deals_and_ends_with_the_row(capsys):
    fit_weights.main(["freecell", "--train=5", "--held-out=7", "--rounds=1", "--max-nodes=500"])
    output = capsys.readouterr().out
    (held_out,) = [line for line in output.splitlines() if line.startswith("held out: ")]
    assert held_out.endswith(" of 7")
    assert output.partition("fitted row:\n")[2].startswith("    .idle_move = ")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["klondike"], "Only the face-up search, the general search"),
        (["king-albert", "--greedy"], "Only face-up games with cells"),
        (["freecell", "king-albert"], "do not share a row"),
        (["puzzle"], "not searched by the kernel"),
        (["freecell", "--train=1000000"], "kept for measuring speed"),
        (["freecell", "--rounds=0"], "at least 1"),
    ],
)
def test_the_command_refuses_what_it_cannot_fit(arguments, complaint, capsys):
    with pytest.raises(SystemExit):
        fit_weights.main(["--train=1", "--held-out=1", *arguments])
    assert complaint in capsys.readouterr().err
