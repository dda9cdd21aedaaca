"""`goal` and `max_moves`, in each verb that takes them."""

import pickle
import re

import pytest

import winnable
from winnable.layouts.games.registry import find_game
from winnable.layouts.goal import Goal

RED_KINGS = {"cards": ["KH", "KD"]}
#: It is lost, and the most cards home are 11.
LOST = {"game": "klondike", "deal": 14}


def fewest(game, **keys):
    result = winnable.solve(game, shortest=True, timeout=600, **keys)
    assert result.shortest
    return result


def test_a_lost_deal_may_still_meet_a_goal():
    most = winnable.solve(**LOST, best=True).home
    met, missed = (winnable.solve(**LOST, goal={"home": home}) for home in (most, most + 1))
    assert (met.verdict, missed.verdict) == ("solvable", "unsolvable")
    assert met.to_json()["goal"] == {"home": most}
    assert winnable.verify(**LOST, goal={"home": most}, moves=met.moves).won
    assert not winnable.verify(**LOST, goal={"home": most}, moves=met.moves[:-1]).won
    assert not winnable.verify(**LOST, moves=met.moves).won


@pytest.mark.parametrize(
    ("game", "goal"),
    [
        ("klondike", RED_KINGS),
        ("freecell", {"home": 20, "cards": ["7S"]}),
        ("eight-sages", {"cards": ["2S", "2S"]}),
        ("spider", {"home": 13}),
        ("yukon", {"home": 5}),
        ("east-haven", {"home": 4}),
        ("pyramid", {"home": 10}),
        ("pyramid", {"cards": ["KH", "5D"]}),
        ("tripeaks", {"home": 15}),
        ("golf", {"cards": ["7H", "8C"]}),
        ("aces-up", {"home": 20}),
    ],
)
def test_the_line_ends_as_soon_as_the_goal_is_met(game, goal):
    line = winnable.solve(game, deal=1, goal=goal).moves
    assert winnable.verify(game, deal=1, goal=goal, moves=line).won
    assert not winnable.verify(game, deal=1, goal=goal, moves=line[:-1]).won


def test_where_only_the_table_must_be_cleared_draws_bring_no_card_home():
    for game in ("golf", "tripeaks"):
        assert not winnable.verify(game, deal=1, goal={"home": 1}, moves=["draw"] * 5).won


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("klondike", {"deal": 6}),
        ("klondike", {"deal": 6, "counting": "free-redeals"}),
        ("klondike", {"deal": 1, "goal": {"home": 8}}),
        ("freecell", {"deal": "ms:3", "counting": "runs"}),
        ("pyramid", {"deal": 5}),
        ("tripeaks", {"deal": 1}),
        ("puzzle", {"deal": 1}),
    ],
)
def test_a_limit_of_the_fewest_moves_is_met_and_one_less_is_not(game, keys):
    length = fewest(game, **keys).length
    met, missed = (
        winnable.solve(game, **keys, max_moves=most, timeout=600) for most in (length, length - 1)
    )
    assert (met.verdict, met.length, missed.verdict) == ("solvable", length, "unsolvable")
    assert winnable.verify(game, **keys, max_moves=length, moves=met.moves).won
    too_long = winnable.verify(game, **keys, max_moves=length - 1, moves=met.moves)
    assert (too_long.legal, too_long.won, too_long.length) == (True, False, length)


def test_the_moves_of_the_request_count_towards_the_limit():
    keys = {"deal": 1, "goal": {"home": 8}}
    line = fewest("klondike", **keys).moves
    for most, verdict in [
        (len(line), "solvable"),
        (len(line) - 1, "unsolvable"),
        (2, "unsolvable"),
    ]:
        assert winnable.solve("klondike", **keys, moves=line[:5], max_moves=most).verdict == verdict


def test_a_limit_that_is_far_too_tight_is_refuted_without_the_verdict():
    result = winnable.solve("forty-thieves", deal=1, max_moves=100)
    assert (result.verdict, result.stats.nodes) == ("unsolvable", 0)


def test_a_limit_that_is_not_settled_is_unknown():
    result = winnable.solve("klondike", deal=2, max_moves=98, max_nodes=20_000)
    assert (result.verdict, result.reason, result.moves) == ("unknown", "nodes", None)


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("klondike", {"deal": 1, "goal": {"home": 8}}),
        # A run is carried a hint at a time, and the limit must hold in the middle of that too.
        ("freecell", {"deal": "ms:7", "goal": {"cards": ["4H"]}, "counting": "runs"}),
    ],
)
def test_hints_meet_the_tightest_limit(game, keys):
    shortest = fewest(game, **keys)
    assert bool(shortest.runs) == (game == "freecell")
    keys, moves = keys | {"max_moves": shortest.length}, []
    while (hint := winnable.hint(game, **keys, moves=moves)).move:
        moves.append(hint.move)
    assert hint.text == "The goal is met."
    assert winnable.verify(game, **keys, moves=moves).won


def test_hints_lead_to_a_goal_in_a_lost_deal():
    keys, moves = LOST | {"goal": {"home": 4}}, []
    while (hint := winnable.hint(**keys, moves=moves)).move:
        moves.append(hint.move)
    assert (hint.verdict, hint.text) == ("solvable", "The goal is met.")


def test_each_move_is_labelled_by_the_moves_that_it_leaves():
    keys = {"deal": 1, "goal": {"home": 3}}
    keys["max_moves"] = fewest("freecell", **keys).length
    options = winnable.hint("freecell", **keys, all=True).options
    assert {option.verdict for option in options} == {"solvable", "unsolvable"}
    for option in options:
        assert winnable.solve("freecell", **keys, moves=[option.move]).verdict == option.verdict


def test_a_review_says_that_a_goal_was_met_before_the_move_that_passed_the_limit():
    terms = {"goal": {"cards": ["AS"]}, "max_moves": 1}
    review = winnable.review("klondike", deal=1, moves="AS t7-f, draw", **terms)
    assert review.text == "Move 2 (draw) lost the game. It had been won before that."


def test_a_review_blames_the_move_that_made_the_limit_too_tight():
    keys = {"deal": "ms:1", "goal": {"cards": ["AH"]}}
    line = fewest("freecell", **keys).moves
    board = winnable.Board("freecell", deal="ms:1")
    idle = next(
        move for move in board.legal_moves if move.from_ not in {each.from_ for each in line}
    )
    review = winnable.review("freecell", **keys, max_moves=len(line), moves=[idle], all=True)
    assert (review.verdict, review.losing_move, review.instead) == ("unsolvable", 1, line[0])
    assert winnable.review("freecell", **keys, moves=[idle]).verdict == "solvable"


@pytest.mark.thorough
@pytest.mark.parametrize("jobs", [1, 2])
def test_each_challenge_comes_with_a_line_that_meets_it(jobs):
    keys = {"goal": RED_KINGS, "max_moves": 85}
    deals = winnable.generate("klondike", **keys, count=3, seed=1, jobs=jobs).deals
    loose = winnable.generate("klondike", goal=RED_KINGS, count=3, seed=1).deals
    assert max(deal.par for deal in deals) <= 85 < max(deal.par for deal in loose)
    for deal in deals:
        assert deal.par == len(deal.moves)
        assert winnable.verify("klondike", deal=deal.deal, **keys, moves=deal.moves).won


def test_a_challenge_that_no_deal_meets_ends_with_its_reason():
    result = winnable.generate("klondike", max_moves=40, seed=1, max_nodes=20_000)
    assert (result.deals, result.reason) == ([], "nodes")


def test_pars_change_neither_the_deals_nor_what_they_cost():
    short, plain, bare = (
        winnable.generate("klondike", count=3, seed=2, **keys)
        for keys in ({}, {"par": False}, {"par": True, "solution": False})
    )
    assert [deal.deal for deal in short.deals] == [deal.deal for deal in plain.deals]
    assert short.stats.nodes == plain.stats.nodes
    assert [deal.par for deal in plain.deals] == [None] * 3
    assert [(deal.par, deal.moves) for deal in bare.deals] == [(d.par, None) for d in short.deals]


def test_a_survey_counts_the_deals_that_meet_the_goal():
    keys = {"goal": {"home": 6}, "max_moves": 18}
    verdicts = [winnable.solve("klondike", deal=deal, **keys).verdict for deal in range(1, 13)]
    survey = winnable.survey("klondike", count=12, **keys)
    assert 0 < survey.solvable == verdicts.count("solvable") == 12 - survey.unsolvable < 12


def test_a_game_with_a_goal_is_another_game_even_in_another_process():
    game = find_game("klondike")
    with_goal = game.with_goal(Goal(home=3))
    assert pickle.loads(pickle.dumps(with_goal)).signature == with_goal.signature != game.signature
    assert with_goal.with_goal(None) is game


@pytest.mark.parametrize(
    ("verb", "game", "keys", "complaint"),
    [
        ("solve", "klondike", {"goal": 20}, "'goal' must be an object"),
        ("solve", "klondike", {"goal": {}}, "needs 'home' or 'cards'"),
        ("solve", "klondike", {"goal": {"hom": 3}}, "did you mean 'home'"),
        ("solve", "klondike", {"goal": {"home": 0}}, "from 1, not 0"),
        ("solve", "klondike", {"goal": {"home": True}}, "from 1, not true"),
        ("solve", "klondike", {"goal": {"home": 53}}, "a won game of Klondike has 52"),
        ("solve", "tripeaks", {"goal": {"home": 29}}, "has 28"),
        ("solve", "klondike", {"goal": {"cards": []}}, "a list of 1 to"),
        ("solve", "klondike", {"goal": {"cards": ["KX"]}}, "'KX' in the goal is not a card"),
        ("solve", "klondike", {"goal": {"cards": ["??"]}}, "unknown card"),
        ("solve", "klondike", {"goal": {"cards": ["KS", "ks"]}}, "names KS 2 times"),
        ("solve", "spider", {"rules": {"suits": 1}, "goal": {"cards": ["KH"]}}, "names KH, which"),
        ("solve", "puzzle", {"goal": {"home": 1}}, "Puzzle has no foundations"),
        ("solve", "puzzle", {"best": True}, "Puzzle has no foundations"),
        ("solve", "klondike", {"goal": {"home": 1}, "best": True}, "leave out 'best' or 'goal'"),
        ("solve", "klondike", {"max_moves": -1}, "'max_moves' must"),
        ("solve", "klondike", {"counting": "run"}, "did you mean 'runs'"),
        ("verify", "klondike", {"counting": "runs", "moves": ["draw"] * 2001}, "at most 2,000"),
        ("hint", "klondike", {"max_moves": 0, "peek": False}, "cannot take 'max_moves'"),
        ("generate", "klondike", {"goal": {"home": 9}, "difficulty": "easy"}, "the whole game"),
        ("generate", "klondike", {"max_moves": 99, "par": False}, "needs each deal's par"),
        ("generate", "black-hole", {"goal": {"home": 1}}, "Every deal starts with 1 card home"),
    ],
)
def test_a_request_that_cannot_be_meant_is_refused(verb, game, keys, complaint):
    start = {} if verb == "generate" else {"deal": 1}
    with pytest.raises(winnable.InputError, match=re.escape(complaint)):
        getattr(winnable, verb)(game, **start, **keys)
