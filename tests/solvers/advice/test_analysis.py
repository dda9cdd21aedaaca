"""`review` with `all`."""

from collections import Counter
from itertools import accumulate
from threading import Event

import pytest

import winnable
from tests.support.careless import careless_game, win_with_slips
from tests.support.hard_deals import HARD_KLONDIKE
from tests.support.reviews import check_shortcuts
from winnable.cli import run
from winnable.layouts.games.registry import find_game
from winnable.solvers.budget import Budget
from winnable.solvers.decide import decide

A_PASS = ["draw"] * 8 + ["redeal"]
#: The 9H can go to either black ten, and the KS to either space.
ROOMY = """
t1: <QD> 9H
t2: TS
t3: TC
t4: KS
t5:
t6:
t7: KH
stock: KD QC JC KC JS QS QH JH TH JD
foundations: 9C 9S 8H TD
"""


def positions_of(game, start, moves):
    return list(
        accumulate(moves, lambda position, move: game.play(position, [move]), initial=start)
    )


def verdict(game, position):
    return decide(game, position, Budget()).verdict


def wastes(game_id, moves, **keys):
    """The number, cause, moves lost and better move of each wasteful move."""
    analysis = winnable.review(game_id, moves=moves, all=True, **keys).analysis
    return [
        (e.number, e.waste.cause, e.waste.moves_lost, str(e.better)) for e in analysis if e.waste
    ]


@pytest.mark.parametrize(
    ("game_id", "rules", "deals"),
    [
        ("klondike", {}, (1, 2, 3)),
        ("klondike", {"draw": 1, "passes": 3}, (1, 2)),
        ("freecell", {}, (1, 2)),
        ("canfield", {}, (1, 2)),
        ("pyramid", {}, (1, 2)),
        ("tripeaks", {}, (1, 2)),
        ("puzzle", {"max_swaps": 8}, (1,)),
    ],
    ids=str,
)
def test_each_verdict_is_the_solvers_and_each_better_move_keeps_the_win(game_id, rules, deals):
    game, tally = find_game(game_id, rules), Counter()
    for deal in deals:
        moves = careless_game(game_id, deal, rules, length=60)
        start = winnable.deal(game_id, deal=deal, rules=rules).position
        positions = positions_of(game, start, moves)
        reviewed = winnable.review(game_id, deal=deal, rules=rules, moves=moves, all=True)
        check_shortcuts(game, positions, reviewed)
        assert [entry.move for entry in reviewed.analysis] == moves
        for entry, before, after in zip(reviewed.analysis, positions, positions[1:], strict=False):
            assert entry.verdict == verdict(game, after)
            assert (entry.better is not None) == (entry.judgement in ("wasteful", "losing"))
            assert (entry.judgement == "losing") == (entry.number == reviewed.losing_move)
            if entry.better:
                tally[entry.judgement] += 1
                assert verdict(game, game.play(before, [entry.better])) == "solvable"
    assert tally


@pytest.mark.parametrize("game_id", ["klondike", "freecell", "fortress", "spider"])
def test_the_moves_lost_are_those_that_were_added_to_a_win(game_id):
    deal = 3 if game_id == "fortress" else 1
    win = winnable.solve(game_id, deal=deal).moves
    plain = winnable.review(game_id, deal=deal, moves=win, all=True)
    assert plain.analysis[-1].text == "The game is won."
    moves = win_with_slips(game_id, deal, win)
    reviewed = winnable.review(game_id, deal=deal, moves=moves, all=True)
    assert len(moves) > len(win)
    assert reviewed.summary.moves_lost == plain.summary.moves_lost + len(moves) - len(win)


def test_a_move_and_its_undoing():
    moves = ["9H t1-t2", "9H t2-t3", "9H t3-t2", "draw"]
    assert wastes("klondike", moves, board=ROOMY) == [(2, "undone", 2, "draw")]


def test_a_card_in_two_moves_where_one_would_do():
    moves = ["9H t1-t2", "draw", "9H t2-t3"]
    assert wastes("klondike", moves, board=ROOMY) == [(1, "two_steps", 1, "9H t1-t3")]


def test_a_king_from_one_space_to_another():
    moves = ["KS t4-t5", "9H t1-t2", "QD t1-t5"]
    assert wastes("klondike", moves, board=ROOMY) == [(1, "circle", 1, "9H t1-t2")]


@pytest.mark.parametrize("rules", [{}, {"passes": 9}], ids=str)
def test_a_pass_for_nothing_though_other_moves_are_made_during_it(rules):
    moves = ["draw", "draw", "AH t6-f", *A_PASS[2:]]
    assert wastes("klondike", moves, deal=1, rules=rules) == [(1, "idle_pass", 9, "AH t6-f")]


def test_the_draw_that_passes_over_the_card_is_blamed():
    """The game ends in a circle, and the win starts with one of that circle's draws."""
    board = (
        "t1: KS | t2: | t3: | t4: | t5: | t6: | t7: | stock: KD QD KH | foundations: KC JD QH QS"
    )
    moves = ["KS t1-f", "draw", "draw", "redeal"]
    found = wastes("klondike", moves, board=board, rules={"draw": 2})
    assert found == [(3, "idle_pass", 3, "QD waste-f")]


def test_where_lengths_are_proved_every_lost_move_is_counted():
    moves = careless_game("puzzle", 1, length=5)
    before, after = (winnable.solve("puzzle", deal=1, moves=made).moves for made in ([], moves))
    reviewed = winnable.review("puzzle", deal=1, moves=moves, all=True)
    assert reviewed.summary.moves_lost == len(moves) + len(after) - len(before) > 0
    assert {entry.waste.cause for entry in reviewed.analysis if entry.waste} == {"longer_win"}


def test_the_better_move_for_a_losing_one_is_the_hint():
    keys = {"deal": 1, "rules": {"draw": 1, "passes": 1}}
    reviewed = winnable.review("klondike", moves=["draw"] * 6, all=True, **keys)
    hint = winnable.hint("klondike", moves=["draw"] * 3, **keys)
    losing = reviewed.analysis[3]
    assert (losing.better, losing.purpose, reviewed.instead) == (hint.move, hint.purpose, hint.move)
    assert [e.judgement for e in reviewed.analysis] == ["safe"] * 3 + ["losing"] + ["too_late"] * 2
    assert reviewed.summary.text == (
        "Of 6 moves, 3 were safe, 1 lost the game and 2 came when the game was lost."
    )


def test_a_budget_that_runs_out_gives_unknown_and_only_waste_that_needs_no_search():
    reviewed = winnable.review(**HARD_KLONDIKE, moves=[*A_PASS, "draw"], all=True, max_nodes=100)
    assert {entry.verdict for entry in reviewed.analysis} == {"unknown"}
    assert (reviewed.summary.unknown, reviewed.summary.moves_lost) == (9, 9)


def test_a_cancelled_review_says_that_it_is_incomplete():
    cancel = Event()
    cancel.set()
    reviewed = winnable.review("klondike", deal=1, moves=A_PASS, all=True, cancel=cancel)
    assert (reviewed.reason, reviewed.summary.unknown) == ("cancelled", 9)


def test_without_all_there_is_no_analysis_and_without_moves_an_empty_one():
    assert "analysis" not in winnable.review("klondike", deal=1, moves=["draw"]).to_json()
    reviewed = winnable.review("klondike", deal=1, all=True)
    assert (reviewed.analysis, reviewed.summary.text) == ([], "No move was played.")


def test_the_command_prints_a_table(capsys):
    assert run(["review", "klondike", "1", "--all", "--moves", " ".join(A_PASS)]) == 0
    printed = capsys.readouterr().out
    assert "   1. draw" + " " * 40 + "Wasteful" in printed
    assert "   2. draw 7 times" in printed
