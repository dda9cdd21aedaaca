import random
from collections import Counter
from itertools import count, islice

import pytest

import winnable
from tests.support.endgames import BUILDING_GAMES, endgame, random_small_game
from tests.support.hard_deals import HARD_KLONDIKE
from tests.support.players import follow_hints
from tests.support.verdicts import verdict
from winnable.layouts.deals.numbers import DealNumber
from winnable.layouts.games.registry import find_game
from winnable.solvers.advice.hints import label_moves, steady_answer
from winnable.solvers.attempt import Attempt
from winnable.solvers.budget import Budget
from winnable.solvers.decide import decide
from winnable.solvers.engines import kernel


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("game_id", "rules"),
    [
        *((game_id, {}) for game_id in (*BUILDING_GAMES, "puzzle")),
        ("klondike", {"draw": 1}),
        ("klondike", {"passes": 3, "foundation_return": False}),
        ("eight-sages", {"foundation_return": True}),
        ("puzzle", {"swaps": "adjacent"}),
    ],
    ids=str,
)
def test_a_client_without_history_wins_by_hints(game_id, rules):
    game = find_game(game_id, rules)
    deals = (DealNumber("pysol", number).position(game) for number in count(1))
    won = (deal for deal in deals if decide(game, deal, Budget(max_nodes=3000)).moves)
    assert all(follow_hints(game, deal) for deal in islice(won, 2))


@pytest.mark.parametrize("game_id", BUILDING_GAMES)
def test_hints_never_meet_a_position_twice_in_made_up_endgames(game_id):
    rng, wins = random.Random(1), 0
    for _ in range(100):
        game = random_small_game(game_id, rng)
        position, seen = endgame(game, rng), set()
        if verdict(game, position, max_nodes=2000) == "solvable":
            while line := steady_answer(game, position, Budget()).moves:
                assert game.essence(position) not in seen
                seen.add(game.essence(position))
                position = game.play(position, line[:1])
            assert game.is_won(position)
            wins += 1
    assert wins > 20


@pytest.mark.parametrize("game_id", BUILDING_GAMES)
def test_all_gives_each_move_the_verdict_of_its_own_search(game_id):
    rng, tally = random.Random(2), Counter()
    for _ in range(300):
        game = random_small_game(game_id, rng)
        position = endgame(game, rng, most_cards=18)
        answer = decide(game, position, Budget())
        for move, label in label_moves(Attempt.at(game, position), answer, Budget()).items():
            assert label == verdict(game, game.play(position, [move]), max_nodes=10**7), position
            tally[answer.verdict, label] += 1
    assert tally["solvable", "solvable"] > tally["solvable", "unsolvable"] > 0


def test_a_hint_says_what_it_is_for():
    assert winnable.hint("klondike", deal=1).text == (
        "Move the A♥ from column 6 to the foundation: it turns up a hidden card."
    )
    board = "t1: KS | t2: | t3: | t4: | t5: | t6: | t7: | stock: KD QD | foundations: KC JD KH QS"
    hint = winnable.hint("klondike", board=f"{board} | pass: 2", rules={"draw": 2}, moves="KS t1-f")
    assert hint.text == "Draw: it frees the Q♦ for the foundation."


@pytest.mark.parametrize("peek", [True, False])
def test_a_hint_in_right_and_left_names_the_pair_to_discard(peek):
    board = "t1: 7H | t2: 7S | stock: 2C 2D"
    hint = winnable.hint("right-and-left", board=board, rules={"discard": "by-choice"}, peek=peek)
    assert str(hint.move) == "7H+7S t1-f"
    assert hint.text.startswith("Remove the 7♥ with the 7♠: ")


def test_lost_won_and_unknown():
    lost = winnable.hint("klondike", deal="solvitaire:1", all=True)
    assert (lost.verdict, lost.to_json()["move"]) == ("unsolvable", None)
    assert {option.verdict for option in lost.options} == {"unsolvable"}
    won = winnable.hint("klondike", deal=1, moves=winnable.solve("klondike", deal=1).moves)
    assert (won.verdict, won.move, won.text) == ("solvable", None, "The game is won.")
    guess = winnable.hint(**HARD_KLONDIKE, max_nodes=100)
    assert (guess.verdict, "unproved" in guess.text) == ("unknown", True)
    assert guess.move in winnable.deal(**HARD_KLONDIKE).legal_moves


@pytest.mark.parametrize("game_id", ["yukon", "spider", "forty-thieves", "scorpion"])
def test_guesses_do_not_go_in_circles(game_id):
    game, guesses = find_game(game_id), 0
    for number in range(1, 6):
        position, seen = DealNumber("pysol", number).position(game), set()
        while line := kernel.steady_guess(game, position, Budget()):
            assert game.essence(position) not in seen
            seen.add(game.essence(position))
            position = game.play(position, line[:1])
        guesses += len(seen)
    assert guesses > 50


def test_a_guess_does_not_hurry_to_deal():
    hint = winnable.hint("spider", deal=1, max_nodes=2500)
    assert (hint.verdict, hint.move.from_[0]) == ("unknown", "t")


def test_a_hint_finds_the_win_that_solve_finds_by_the_order_of_the_columns():
    """With its columns sorted, this deal takes millions of nodes."""
    keys = {"deal": 1_000_085, "max_nodes": 800_000}
    assert winnable.hint("forty-thieves", **keys).verdict == "solvable"
