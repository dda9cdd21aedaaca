import random
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import pytest

import winnable
from tests.support.endgames import endgame, random_play, random_small_game, small_game
from tests.support.oracle import TooLargeError, reachable
from tests.support.verdicts import verdict
from winnable.cli import run
from winnable.layouts.cards import CARDS, RANKS
from winnable.layouts.games.registry import find_game
from winnable.layouts.special.magic_square import ranks_of
from winnable.solvers.budget import Budget
from winnable.solvers.engines.magic_square import target_squares
from winnable.solvers.engines.registry import engine_for
from winnable.solvers.explain.deadlock import find_deadlock
from winnable.solvers.explain.obstacles import Obstacles
from winnable.solvers.explain.prospects import Blocked


def never_move(game, position, cards):
    """Whether each card lies on the same cards, in the same column, wherever play can lead."""
    piles = [
        (index, column[: column.index(card) + 1])
        for index, column in enumerate(position.tableau)
        for card in cards
        if card in column
    ]
    assert len(piles) == len(cards)
    return all(
        at.tableau[index][: len(pile)] == pile
        for at, _ in reachable(game, position, 500)
        for index, pile in piles
    )


@pytest.mark.parametrize("game_id", ["klondike", "king-albert", "fortress"])
@pytest.mark.thorough
def test_the_cards_of_a_deadlock_never_move(game_id):
    rng, checked = random.Random(1), 0
    for _ in range(400):
        game = random_small_game(game_id, rng, columns=(2, 4))
        position = endgame(game, rng, most_cards=18)
        if proof := find_deadlock(game, position):
            assert verdict(game, position) == "unsolvable"
            in_columns = {card for column in position.tableau for card in column}
            blockers = in_columns & {blocker for _, blocker, _ in proof.edges}
            with suppress(TooLargeError):
                assert never_move(game, position, {*proof.cards, *blockers}), position
                checked += 1
    assert checked >= 20


def has_face_up_run(position):
    return any(
        (under.rank, under.suit) == (card.rank + 1, card.suit)
        for column in position.tableau
        for under, card in pairwise(column)
    )


@pytest.mark.parametrize("build", ["same-suit", "any-suit"])
@pytest.mark.thorough
def test_deadlocked_cards_never_move_where_runs_lie_face_up(build):
    tableau = {"columns": 4, "cards": 4, "build": build, "groups": True, "spaces": "kings"}
    rules = {"format": 1, "name": "x", "pack": {"ranks": 4}, "tableau": tableau}
    game, rng, checked = find_game(rules), random.Random(1), 0
    for _ in range(400):
        dealt = game.deal(rng.sample(game.pack, len(game.pack)))
        position = random_play(game, dealt, rng, rng.randint(0, 3))[-1]
        explained = winnable.explain(rules, position=position, max_nodes=1)
        if explained.proof == "deadlock":
            with suppress(TooLargeError):
                assert never_move(game, position, explained.cards), position
                checked += has_face_up_run(position)
    assert checked >= 10


def test_a_deadlock_in_words_and_as_a_graph(tmp_path):
    board = (
        "t1: <8D> <TS> <TC> 9D | t2: KS QH JS | t3: KC QD JC TH | t4: KH QS JD | t5: KD QC JH"
        "| t6: TD | t7: | foundations: 9C 7D 9H 9S"
    )
    result = winnable.explain("klondike", board=board)
    assert (result.verdict, result.proof, result.cards) == ("unsolvable", "deadlock", ["9D"])
    assert result.text == (
        "The 9♦ in column 1 can never move. It could go on the 10♣ or the 10♠, but both lie under "
        "it. Its foundation waits for the 8♦, which lies under it."
    )
    assert run(["explain", "klondike", "--board", board, "--dot", str(tmp_path / "graph.dot")]) == 0
    assert '"9D" -> "9D"' in (tmp_path / "graph.dot").read_text()


def test_a_long_deadlock_opens_with_its_lowest_card_and_has_the_chain_behind(capsys):
    result = winnable.explain("fortress", deal=1)
    assert (result.proof, result.cards) == ("deadlock", ["AH"])
    assert result.text == (
        "The A♥ can never reach its foundation. It lies in column 3 under the 3♠, which can never "
        "move. The 3♠ needs the 2♠, the 4♠ or a space, but those cards stay buried and no column "
        "can be emptied."
    )
    for edge in result.graph:
        assert any(step.startswith(f"The {CARDS[edge.blocker].pretty}") for step in result.steps)
    assert result.steps[-1].startswith("No column can be emptied")
    assert run(["explain", "fortress", "1"]) == 0
    printed = capsys.readouterr().out
    assert printed.index("The A♥ can never") < printed.index("In detail:\n- The 3♠ in column 3")


def test_a_loss_that_only_search_proves_names_a_card_and_the_best_line():
    result = winnable.explain("king-albert", deal=1)
    assert (result.proof, result.cards, result.reason) == ("search", ["AC"], None)
    assert result.text.endswith("but none is to be had once the 3 cards on it have moved.")
    assert result.steps[-1].endswith("ends with 2 of the 52 cards on the foundations.")


def test_a_klondike_loss_that_takes_an_easier_game_to_prove_names_a_card():
    result = winnable.explain("klondike", deal=101, max_nodes=100_000)
    assert (result.stats.method, result.proof, result.cards) == ("free-pairs", "search", ["AD"])


def test_a_card_is_not_its_own_parent():
    step = winnable.explain("shamrock", deal=1).steps[0]
    assert step.startswith("The 9♥ in column 1 could go on the 9♣, the 9♦ or the 9♠, but")


def test_no_places_are_spoken_of_that_the_game_lacks():
    game = find_game("addition")
    start = winnable.deal("addition", deal=1).position
    drawn_out = replace(start, waste=start.stock, stock=(), pass_=game.form.passes)
    without_columns = winnable.explain("addition", position=drawn_out)
    assert "can go only to its foundation" in without_columns.text
    without_cells = winnable.explain("freecell", rules={"cells": 0}, deal=1)
    assert without_cells.cards
    assert "cell" not in " ".join([without_cells.text, *without_cells.steps])


def test_too_few_nodes_for_cards_are_reported():
    nodes = winnable.solve("king-albert", deal=1, max_nodes=10**6).stats.nodes
    result = winnable.explain("king-albert", deal=1, max_nodes=nodes + 10)
    assert (result.verdict, result.cards, result.reason) == ("unsolvable", [], "nodes")


def test_two_cards_of_which_only_one_can_get_home():
    game = small_game("klondike", 13, 3, 1, None, False)
    position = winnable.read_board(
        "t1: <KH> <JD> <TH> QH | t2: <KC> <KD> <JH> <TD> QD | t3: KS | foundations: QC 9D 9H QS"
    )
    proof = engine_for(game).explain_loss(position, Budget())
    assert (proof.kind, proof.cards) == ("constraints", ["TD", "TH"])
    assert proof.text == (
        "The 10♦ and the 10♥ can never both reach the foundations. "
        "Either one can, but then no way is left for the other."
    )


def test_a_foundation_that_has_passed_a_buried_card_does_not_wait_for_its_copy():
    game = small_game("eight-sages", 3, 2, 1, 1, False)
    position = winnable.read_board(
        "t1: AH 2H | t2: 2H 3H | waste: 3H | foundations: AH 3C 3C 3D 3D 3S 3S"
    )
    obstacles = Obstacles(game, position, Blocked("search", frozenset(), [0, 0]))
    assert list(obstacles.lower_cards("3H")) == ["2H"]


@pytest.mark.parametrize(
    "rules", [{"max_swaps": 2}, {"max_swaps": 3, "swaps": "adjacent", "diagonals": False}]
)
def test_puzzles_cards_cannot_all_be_placed_but_any_fewer_can(rules):
    game, checked = find_game("puzzle", rules), 0
    squares = target_squares(game.triples)
    for deal in range(1, 4):
        result = winnable.explain("puzzle", rules=rules, deal=deal)
        position = winnable.deal("puzzle", rules=rules, deal=deal).position
        grids = {ranks_of(at) for at, _ in reachable(game, position, 5000)}
        placed = {
            frozenset(
                f"{RANKS[rank - 1]}S"
                for rank, goal in zip(grid, square, strict=True)
                if rank == goal
            )
            for grid in grids
            for square in squares
        }
        if result.cards:
            assert not any(each >= {*result.cards} for each in placed)
            for card in result.cards:
                assert any(each >= {*result.cards} - {card} for each in placed)
            checked += 1
    assert checked >= 2


def test_a_card_that_a_run_can_carry_away_is_in_no_deadlock():
    tableau = {"columns": 10, "cards": [6, 6, 5, 5, 5, 5, 5, 5, 5, 5], "groups": True}
    game = {"format": 1, "name": "x", "tableau": tableau}
    lost = [n for n in range(1, 400) if winnable.explain(game, deal=n, max_nodes=10).proof]
    assert (len(lost) > 10, 38 in lost) == (True, False)
    assert {winnable.solve(game, deal=deal).verdict for deal in lost} == {"unsolvable"}


def test_klondikes_rules_with_all_cards_face_up():
    tableau = {"columns": 7, "cards": 1, "groups": True, "spaces": "kings"}
    game = {"format": 1, "name": "x", "pack": {"ranks": 9}, "tableau": tableau}
    result = winnable.explain(game | {"stock": {"draw": 3, "passes": 1}}, deal=25)
    assert (result.verdict, result.proof) == ("unsolvable", "constraints")


def test_a_winnable_position_has_no_proof():
    result = winnable.explain("klondike", deal=1).to_json()
    assert (result["verdict"], "proof" in result) == ("solvable", False)
