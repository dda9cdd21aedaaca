"""`shortest`, `par` and `counting`."""

import pytest

import winnable
from winnable.solvers.verbs.solve import SOLVE


@pytest.mark.parametrize(
    ("draw", "deal", "counting", "fewest"),
    # KSolve finds the same lengths where redeals are free.
    [(3, 1, "free-redeals", 89), (3, 6, "free-redeals", 99), (1, 10, "free-redeals", 124)],
)
def test_klondike_lines_are_proved_shortest(draw, deal, counting, fewest):
    keys = {"deal": deal, "rules": {"draw": draw}, "counting": counting}
    result = winnable.solve("klondike", **keys, shortest=True, timeout=600)
    assert (result.length, result.lower_bound, result.shortest) == (fewest, fewest, True)
    redeals = sum(move.to == "stock" for move in result.moves)
    assert redeals > 0
    assert len(result.moves) == fewest + redeals
    assert winnable.verify("klondike", **keys, moves=result.moves).length == fewest


def test_a_run_counts_as_one_move_but_is_played_card_by_card():
    actions, runs = (
        winnable.solve("freecell", deal="ms:108", shortest=True, counting=counting, timeout=600)
        for counting in ("actions", "runs")
    )
    assert (runs.length, runs.shortest, actions.shortest) == (76, True, True)
    assert runs.length < actions.length <= len(runs.moves)
    assert len(runs.moves) - sum(run.last - run.first for run in runs.runs) == runs.length


def test_a_line_is_called_shortest_only_when_it_meets_the_bound():
    line = winnable.solve("klondike", deal=2).moves
    brief = winnable.solve("klondike", deal=2, shortest=True, max_nodes=50_000)
    assert (brief.shortest, brief.reason) == (False, None)
    assert 60 < brief.lower_bound < len(brief.moves) == brief.length < len(line)
    late = winnable.solve("klondike", deal=2, moves=line[:-60], shortest=True)
    assert (late.shortest, late.lower_bound) == (True, len(late.moves))


@pytest.mark.parametrize("deal", [1, 3])
def test_a_shortest_line_that_is_not_proved_is_no_longer_than_the_par(deal):
    par = winnable.solve("eight-sages", deal=deal, par=True)
    result = winnable.solve("eight-sages", deal=deal, shortest=True, max_nodes=5 * par.stats.nodes)
    assert result.length <= par.length


def test_the_first_line_is_known_at_once_and_survives_a_cancel():
    request = {"game": "klondike", "deal": 8, "shortest": True, "timeout": 600}
    result = SOLVE.answer(request, lambda progress: "length" in progress)
    assert (result.verdict, result.shortest) == ("solvable", False)


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("klondike", {}),
        ("freecell", {}),
        ("pyramid", {}),
        ("canfield", {}),
        ("spider", {"suits": 1}),
    ],
)
def test_a_par_line_is_shorter_than_the_first_and_always_the_same(game, rules):
    deal = winnable.generate(game, rules=rules, seed=5, solution=False).deals[0].deal
    first = winnable.solve(game, deal=deal, rules=rules)
    par, again = (winnable.solve(game, deal=deal, rules=rules, par=True) for _ in range(2))
    assert first.length is None
    assert par.length == len(par.moves) < len(first.moves)
    assert par.moves == again.moves


@pytest.mark.parametrize(("draw", "deal", "most"), [(1, 257, 120), (3, 97, 140)])
def test_a_deal_that_few_lines_win_still_gets_a_short_par(draw, deal, most):
    """The first needs the verdict search in its beam, and the second its first line's opening."""
    keys = {"deal": deal, "rules": {"draw": draw}}
    result = winnable.solve("klondike", **keys, par=True)
    assert result.length <= most < len(winnable.solve("klondike", **keys).moves) - 20
    assert winnable.verify("klondike", **keys, moves=result.moves).won


def test_in_a_par_line_an_ace_goes_home_as_soon_as_it_shows():
    for deal in winnable.generate("freecell", count=5, seed=1).deals:
        board = winnable.Board("freecell", deal=deal.deal)
        for move in deal.moves:
            if any(each.card[0] == "A" and each.to == "f" for each in board.legal_moves):
                assert (move.card[0], move.to) == ("A", "f")
            board.push(move)


def test_a_par_that_was_cut_short_says_so():
    result = winnable.solve("klondike", deal=1, par=True, max_nodes=1000)
    assert (result.verdict, result.reason, result.standing) == ("solvable", "nodes", "provisional")


def test_a_game_of_gaps_is_searched_breadth_first():
    deal = winnable.generate("royal", seed=1).deals[0]
    result = winnable.solve("royal", deal=deal.deal, moves=deal.moves[:-4], shortest=True)
    assert result.shortest
    assert 0 < result.length == result.lower_bound <= 4


def test_a_par_ends_at_its_own_limit_and_only_a_smaller_budget_is_a_reason(monkeypatch):
    monkeypatch.setattr("winnable.solvers.short_lines.MOST_NODES_FOR_A_PAR", 1000)
    verdict_nodes = winnable.solve("klondike", deal=1).stats.nodes
    whole = winnable.solve("klondike", deal=1, par=True)
    assert (whole.verdict, whole.reason) == ("solvable", None)
    assert whole.stats.nodes == pytest.approx(verdict_nodes + 1000, abs=2)
    cut_short = winnable.solve("klondike", deal=1, par=True, max_nodes=verdict_nodes + 500)
    assert (cut_short.verdict, cut_short.reason) == ("solvable", "nodes")
