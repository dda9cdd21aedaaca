"""What `explain` and `hint` say in Pyramid, TriPeaks, Spider, Yukon and games like them."""

import random

import pytest

import winnable
from tests.solvers.advice.test_blamed_cards import FAMILIES, random_game
from tests.support.endgames import random_play
from tests.support.players import follow_hints
from tests.support.verdicts import ALL_OFF, verdict
from winnable.layouts.building.game import BuildingGame
from winnable.layouts.games.registry import find_game
from winnable.layouts.rules.checks import changed
from winnable.solvers.advice.hints import label_moves
from winnable.solvers.attempt import Attempt
from winnable.solvers.budget import Budget
from winnable.solvers.decide import decide
from winnable.solvers.engines.registry import engine_for

#: Each game's rules of play, on a table that fits in a line.
SMALL = {
    "pyramid": {"grid.rows": ["  #", " # #", "# # #"]},
    "tripeaks": {"grid.rows": ["  #", " # #", "# # #"]},
    "golf": {"tableau.columns": 2},
    "spider": {"pack.ranks": 3, "pack.copies": 1, "tableau.columns": 4, "tableau.cards": 2},
    "yukon": {"tableau.columns": 4, "tableau.cards": 13, "tableau.hidden": [3] * 4},
    "scorpion": {"tableau.columns": 3, "tableau.cards": 4, "tableau.hidden": [2] * 3},
}
SMALL["russian-solitaire"] = SMALL["yukon"]
SMALL["scorpion"] |= {"pack.ranks": 4}


def situation(game_id, board, **rules):
    game = BuildingGame(game_id, changed(find_game(game_id, rules).file, SMALL[game_id]))
    return game, winnable.read_board(board)


def blamed(game_id, board, **rules):
    game, position = situation(game_id, board, **rules)
    proof = engine_for(game).find_deadlock(position)
    assert verdict(game, position, ALL_OFF) == ("unsolvable" if proof else "solvable")
    return proof


def test_a_card_of_the_pyramid_with_no_partner():
    result = winnable.explain("pyramid", deal=22)
    assert (result.proof, result.cards) == ("deadlock", ["9H"])
    assert result.text == (
        "The 9♥ can never be removed. It needs a four to pair with, but all four fours lie on it."
    )


def test_two_cards_that_want_one_partner():
    result = winnable.explain("pyramid", deal=16)
    assert result.text.startswith(
        "The 8♣ and the 8♠ can never both be removed. Each needs a five of its own to pair with, "
        "but only the 5♠ can serve. The 5♣, the 5♦ and the 5♥ lie under both."
    )
    edges = [(edge.card, edge.blocker, edge.needs) for edge in result.graph]
    assert edges == [("8C", "8S", "5♠"), ("8S", "8C", "5♠")]


def test_overlap_pairs_only_cards_that_touch():
    touching = "row: 7H | row: 6D -- | row: -- -- --"
    assert blamed("pyramid", touching).cards == ["6D"]
    assert not blamed("pyramid", touching, overlap=True)
    apart = "row: 7H | row: KS -- | row: 6D -- --"
    assert blamed("pyramid", apart, overlap=True).cards == ["6D"]


def test_a_card_that_may_remain_needs_no_partner():
    board = "row: 7H | row: 7S KS | row: -- -- -- | stock: 6D 6H 5C 8C"
    assert not blamed("pyramid", board)
    assert blamed("pyramid", board.replace(" 6H", "")).cards == ["7H", "7S"]


def test_each_of_two_ranks_covers_the_partner_of_the_other():
    proof = blamed("pyramid", "row: KS | row: 6D 5D | row: 8H -- 7H")
    assert proof.text == (
        "The 7♥ can never be removed. It needs a six to pair with, but the 6♦ lies under the 8♥, "
        "and the others have gone. The 7♥ and the 8♥ wait for each other, so neither can go first."
    )
    assert proof.cards == ["7H"]
    assert proof.steps[0].startswith("The 8♥ needs a five to pair with, but the 5♦ lies under")


def test_three_kings_and_two_queens_in_golf():
    board = "t1: KC KD | t2: KH | stock: QC QD | foundations: 5H"
    assert blamed("golf", board).text == (
        "The K♣, the K♦ and the K♥ can never all be played. Each needs a queen of its own to be "
        "played on, but only the Q♣ and the Q♦ can serve. The Q♥ and the Q♠ have gone."
    )
    assert not blamed("golf", board.replace("5H", "QH"))


def test_only_the_top_of_the_waste_takes_a_card_in_tripeaks():
    board = "row: 8C | row: 7H -- | row: -- -- -- | waste: "
    assert not blamed("tripeaks", board + "2S 6D")
    assert blamed("tripeaks", board + "6D 2S").text == (
        "The 7♥ can never be played. It needs a six or an eight to be played on, but the 8♣ lies "
        "under it, and the others have gone."
    )


def test_a_card_on_its_face_down_parent():
    board = "t1: <8H> <TH> 9H | t2: KH QH JH | t3: | t4: | foundations: KC KD KS 7H"
    assert blamed("russian-solitaire", board).text == (
        "The 9♥ can never reach its foundation. It can get off the face-down 10♥ only by going to "
        "its foundation. But the foundation waits for the 8♥, which lies under it."
    )
    face_up = board.replace("<TH>", "TH")
    assert not blamed("russian-solitaire", face_up)


def test_a_parent_that_can_return_is_not_gone():
    board = "t1: <JH> QH | t2: KH | t3: | t4: | foundations: KC KD KS TH"
    assert blamed("yukon", board).cards == ["QH"]
    assert not blamed("yukon", board, foundation_return=True)


def test_in_scorpion_a_card_need_not_leave_its_parent_unless_that_is_face_down():
    board = "t1: 4H 3H | t2: 2H AH | t3: | foundations: 4C 4D 4S"
    assert not blamed("scorpion", board)
    face_down = board.replace("4H", "<4H>")
    assert blamed("scorpion", face_down).text == (
        "The 3♥ can never leave play. "
        "It cannot get off the face-down 4♥, since no other card takes it."
    )
    assert not blamed("scorpion", face_down, spaces="any")


def test_a_king_that_has_no_space_leaves_only_with_its_whole_suit():
    board = "t1: <AS> 4H 3H 2H AH | t2: 4S 3S 2S | t3: 4D 3D 2D AD | foundations: 4C"
    assert not blamed("scorpion", board)
    board = "t1: <AH> 4H 3H 2H | t2: <AS> 4S 3S 2S | t3: <AD> 4D 3D 2D | foundations: 4C"
    assert blamed("scorpion", board).text == (
        "The 4♦ can never leave play. It can get off the face-down A♦ only by going into a space "
        "or with its whole suit. But no column can be emptied, and the suit waits for the A♦, "
        "which lies under it."
    )


@pytest.mark.parametrize(
    ("game_id", "board", "rules", "words"),
    [
        (
            "spider",
            "t1: 3H | t2: 3S | t3: | t4: | stock: 2H 2S AH AS | foundations: 3C 3D",
            {},
            "The stock can never be dealt: that needs a card in each of the 4 columns, "
            "and only 2 cards are left on the table.",
        ),
        ("tripeaks", "row: 9C | row: 7H -- | row: -- -- -- | waste: 2S", {}, "No move is left."),
        (
            "tripeaks",
            "row: 9C | row: 7H 4D | row: -- -- -- | stock: 6C | waste: 2S",
            {},
            "even the best one leaves 2 cards on the table.",
        ),
        (
            "pyramid",
            "row: 7H | row: 6D KS | row: -- -- --",
            {"clear": "all"},
            "It needs a seven to pair with. None that could serve is left.",
        ),
        (
            "scorpion",
            "t1: <4H> 3H | t2: 2H AH | t3: 4S 3S 2S AS | foundations: 4C 4D",
            {},
            "even the best one ends with 3 of the 4 suits finished.",
        ),
    ],
)
def test_what_is_said_of_a_loss_that_a_search_has_proved(game_id, board, rules, words):
    game, position = situation(game_id, board, **rules)
    proof = engine_for(game).explain_loss(position, Budget())
    assert words in " ".join([proof.text, *proof.steps])


@pytest.mark.parametrize("family", FAMILIES)
def test_every_move_has_the_verdict_of_its_own_search(family):
    rng, labelled = random.Random(1), set()
    for _ in range(40):
        game = random_game(FAMILIES[family][0], rng)
        dealt = game.deal(rng.sample(game.pack, len(game.pack)))
        position = random_play(game, dealt, rng, rng.randint(0, 6))[-1]
        answer = decide(game, position, Budget(max_nodes=2000))
        for move, label in label_moves(
            Attempt.at(game, position), answer, Budget(max_nodes=5000)
        ).items():
            own = verdict(game, game.play(position, [move]), max_nodes=2000)
            assert {label, own} != {"solvable", "unsolvable"}, position
            labelled.add(label)
    assert labelled >= {"solvable", "unsolvable"}


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("game_id", "rules"),
    [
        ("spider", {"suits": 1}),
        ("spider", {"suits": 2}),
        *((game_id, {}) for game_id in ("pyramid", "tripeaks", "yukon", "russian-solitaire")),
        *((game_id, {}) for game_id in ("scorpion", "forty-thieves")),
    ],
    ids=str,
)
def test_a_generated_deal_is_in_its_band_and_is_won_by_hints(game_id, rules):
    (deal,) = winnable.generate(game_id, rules=rules, difficulty="easy", seed=1, par=False).deals
    assert winnable.rate(game_id, rules=rules, deal=deal.deal).difficulty == "easy"
    assert follow_hints(find_game(game_id, rules), deal.position)


def test_hints_waste_no_draw_in_tripeaks():
    for deal in winnable.iter_deals("tripeaks", count=5, seed=1):
        assert len(follow_hints(find_game("tripeaks"), deal.position)) == len(deal.moves)
