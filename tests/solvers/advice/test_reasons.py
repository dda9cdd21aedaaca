"""The words of hints: they are true, they name no unseen card, and they are documented."""

import random
import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import get_args

import pytest

import winnable
from tests.support.hint_claims import Claims, turns_of
from tests.support.hint_lines import HintLine, fair_line, peek_lines
from tests.support.random_rules import random_game
from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import CARDS
from winnable.layouts.games.registry import find_game
from winnable.layouts.moves import REDEAL, read_move
from winnable.layouts.rules.checks import changed
from winnable.solvers.advice.reasons import reason_for
from winnable.solvers.advice.reasons.purpose import TEMPLATES, Code, clause

PAGE = Path(__file__).parents[3] / "docs" / "reasons.md"
#: Games of each kind, with a deal that is quickly won.
WON_DEALS = {
    **dict.fromkeys(("klondike", "freecell", "yukon", "pyramid", "tripeaks", "puzzle"), 1),
    **dict.fromkeys(("eight-sages", "sir-tommy", "simple-simon", "paganini", "napoleon"), 1),
    **dict.fromkeys(("secret", "la-belle-lucie", "catherine-the-great", "gaps"), 1),
    **dict.fromkeys(("king-albert", "canfield", "golf", "aces-up", "late-binding"), 2),
    "scorpion": 5,
}
#: Each game's rules of play, on a table that fits in a line.
SMALL = {
    "freecell": {"tableau.columns": 2, "tableau.cards": 26},
    "forty-thieves": {"tableau.columns": 2},
    "pyramid": {"grid.rows": ["  #", " # #", "# # #"]},
    "tripeaks": {"grid.rows": ["  #", " # #", "# # #"]},
    "spider": {"pack.ranks": 3, "pack.copies": 1, "tableau.columns": 4, "tableau.cards": 2},
    "scorpion": {
        "pack.ranks": 4,
        "tableau.columns": 3,
        "tableau.cards": 4,
        "tableau.hidden": [2] * 3,
    },
}
PYRAMID = "row: 4C | row: 9S 8C | row: 7H 6D KS | stock: 2C 6H JD | waste: | pass: 2"
PEAK = "row: 4C | row: 9S 8C | row: 7H 6D -- | stock: 2C 8D | waste: 5S"
SPIDER = "t1: <3S> 2H | t2: 3H | t3: <2S> AH | t4: AS | stock: 3C 2C AC 3D 2D AD"
#: A game, a board without the cards that play no part, a line, and its hint.
EXAMPLES = [
    ("pyramid", PYRAMID, "7H+6D g4-f", "Remove the 7♥ with the 6♦: it frees the 9♠."),
    ("pyramid", PYRAMID, "KS g6-f", "Remove the K♠: it helps to free the 8♣."),
    ("pyramid", PYRAMID, "draw, 7H+6H g4-f", "Draw: it frees the 6♥ to pair with the 7♥."),
    ("tripeaks", PEAK, "6D g5-waste", "Play the 6♦ on the 5♠: it turns up a hidden card."),
    (
        "tripeaks",
        PEAK,
        "draw, draw, 7H g4-waste",
        "Draw twice: it turns up a hidden card that goes with the 7♥.",
    ),
    (
        "spider",
        SPIDER,
        "draw",
        "Deal a new row from the stock: it brings new cards within reach.",
    ),
    (
        "spider",
        "t1: 3H 2H | t2: 3S AH | t3: 2S | t4: AS | foundations: 3C 3D",
        "AH t2-t1",
        "Move the A♥ from column 2 to column 1: it finishes the suit that starts with the 3♥.",
    ),
    (
        "scorpion",
        "t1: 2S 4H 3H 2H AH | t2: 4S 3S | t3: AS | foundations: 4C 4D",
        "4H t1-f, AS t3-t1",
        "Remove the finished hearts from column 1: it uncovers the 2♠ for the A♠.",
    ),
    (
        "yukon",
        "t1: <JH> QH KD QD | t2: KS | t3: KH | t4: | t5: | t6: | t7:",
        "QH t1-t2",
        "Move the Q♥ from column 1 to column 2, with the 2 cards on it: it turns up a hidden card.",
    ),
    (
        "klondike",
        "t1: 9S | t2: TH | t3: <4C> KD | t4: | t5: KS | t6: 2C | t7: 2D",
        "9S t1-t2, KD t3-t1",
        "Move the 9♠ from column 1 to column 2: "
        "it makes a space for the K♦, on the way to turning up a hidden card.",
    ),
    (
        "klondike",
        "t1: 9S | t2: <4C> 7C | t3: <5C> 7S | t4: | t5: | t6: | t7: | waste: 8D",
        "8D waste-t1, 7S t3-t1",
        "Move the 8♦ from the waste to column 1: "
        "it makes a place for the 7♠ or the 7♣, on the way to turning up a hidden card.",
    ),
    (
        "klondike",
        "t1: 9S | t2: <4C> 7C | t3: <5C> 7S | t4: | t5: | t6: | t7: | waste: 8D",
        "8D waste-t1",
        "Move the 8♦ from the waste to column 1: "
        "it makes a place for the 7♣ or the 7♠, on the way to turning up a hidden card.",
    ),
    (
        "klondike",
        "t1: 9S | t2: <4C> 7C | t3: | t4: | t5: | t6: | t7: | waste: 7S 8D",
        "8D waste-t1, 7S waste-t1",
        "Move the 8♦ from the waste to column 1: it makes a place for the 7♣ or the 7♠.",
    ),
    (
        "klondike",
        "t1: 9S | t2: | t3: | t4: | t5: | t6: | t7: | stock: 4D AH 4S | waste: 4C 8D | pass: 2",
        "8D waste-t1, draw, redeal, draw, AH waste-f",
        "Move the 8♦ from the waste to column 1: it shifts the draws, so that the A♥ comes up "
        "in the next pass.",
    ),
    (
        "freecell",
        "t1: AS 9C 5D | t2:",
        "5D t1-cell, 9C t1-cell, AS t1-f",
        "Move the 5♦ from column 1 to a cell: it helps to get the A♠ to the foundation.",
    ),
    (
        "freecell",
        "t1: 9S | t2: AS 5D | cells: 8D KC KD KH",
        "8D cell-t1, 5D t2-cell, AS t2-f",
        "Move the 8♦ from a cell to column 1: it frees a cell for the 5♦, "
        "on the way to getting the A♠ to the foundation.",
    ),
    (
        "spider",
        "t1: 3H 2S | t2: 3S | t3: | t4: AS | stock: 3C 2C AC 3D",
        "2S t1-t3, draw",
        "Move the 2♠ from column 1 to column 3: a space blocks the next deal.",
    ),
]


def example(game_id, board, line):
    game = find_game(game_id)
    if game_id in SMALL:
        game = BuildingGame(game_id, changed(game.file, SMALL[game_id]))
    position, moves = winnable.read_board(board), list(map(read_move, line.split(", ")))
    return game, HintLine(position, moves, game.seen(position, position.pass_ > 1))


def text_of(game_id, board, line):
    game, hint = example(game_id, board, line)
    return reason_for(game, *hint).text


def random_hint(game, rng):
    """A line of random moves, from some way into a game. None if no move is left there."""
    position, line = game.deal(rng.sample(game.pack, len(game.pack))), []
    positions = [position]
    while len(line) < 14 and (moves := game.legal_moves(positions[-1])):
        line.append(rng.choice(moves))
        positions.append(game.play(positions[-1], line[-1:]))
    if not line:
        return None
    start = rng.randrange(len(line))
    seen = game.seen(positions[start], after_redeal=REDEAL in line[:start])
    return HintLine(positions[start], line[start:], seen)


@cache
def real_hints():
    """Each game with some hints on the way to a win: real games first, then random rule files."""
    rng, hints = random.Random(1), []
    for game_id, deal in WON_DEALS.items():
        game, start = find_game(game_id), winnable.deal(game_id, deal=deal).position
        found = [(game, hint) for hint in peek_lines(game, start, rng, 10)]
        assert found, game_id
        hints += found
    for _ in range(70):
        game = random_game(rng)
        start = game.deal(rng.sample(game.pack, len(game.pack)))
        hints += [(game, hint) for hint in peek_lines(game, start, rng, 3)]
    return hints


def variants(game, hint):
    """The hint as it is, as a fair one, and as a guess of one move."""
    return filter(None, [hint, fair_line(game, hint), hint._replace(line=hint.line[:1])])


def test_each_purpose_is_true_by_the_rules():
    codes = Counter()
    for game, hint in real_hints() + [example(*each[:3]) for each in EXAMPLES]:
        turns = turns_of(game, hint)
        for variant in variants(game, hint):
            purpose, text = reason_for(game, *variant)
            claims = Claims(game, hint._replace(line=variant.line), turns)
            assert claims.hold_for(purpose), (text, variant)
            assert text.endswith(f": {clause(purpose)}.")
            codes[purpose.code] += 1
    assert set(codes) == set(TEMPLATES)


def test_a_winning_line_nearly_always_gives_a_reason():
    codes = [reason_for(game, *hint).purpose.code for game, hint in real_hints()]
    assert codes.count("play-on") < 0.03 * len(codes)


def test_no_unseen_card_is_named():
    rng, hints = random.Random(2), list(real_hints())
    games = [find_game(game.id) for game in winnable.games()] * 2
    games += [random_game(rng) for _ in range(60)]
    hints += [(game, hint) for game in games if (hint := random_hint(game, rng))]
    chances = 0
    for game, hint in hints:
        unseen = Counter(hint.position.cards_in_play()) - Counter(hint.seen.cards_in_play())
        secrets = [card for card in unseen if unseen[card] == game.pack.count(card)]
        chances += any(move.card in secrets for move in hint.line)
        for variant in variants(game, hint):
            purpose, text = reason_for(game, *variant)
            assert not [card for card in secrets if card in purpose.cards or card.pretty in text]
            assert {*purpose.cards} <= {*CARDS, "??", "--"}
            assert "??" not in text
    assert chances > 50


@pytest.mark.parametrize(("game_id", "board", "line", "text"), EXAMPLES)
def test_a_hint_says_what_it_is_for(game_id, board, line, text):
    assert text_of(game_id, board, line) == text


def test_of_two_like_cards_only_the_one_that_was_seen_is_named():
    board = "t1: 9C | t2: 7C {} | stock: 7C | waste: 8C"
    from_the_stock = text_of("forty-thieves", board.format("2D"), "8C waste-t1, draw, 7C waste-t1")
    assert "7♣" not in from_the_stock
    from_the_table = text_of("forty-thieves", board.format(""), "8C waste-t1, 7C t2-t1")
    assert from_the_table.endswith("it makes a place for the 7♣.")


def test_the_page_has_each_code_with_its_template():
    rows = re.findall(r"^\| `([a-z-]+)` \| (.+?) \|", PAGE.read_text("utf-8"), re.MULTILINE)
    assert rows == list(TEMPLATES.items())
    assert list(TEMPLATES) == list(get_args(Code))


def test_a_hint_has_a_purpose_exactly_when_it_has_a_move():
    assert winnable.hint("klondike", deal=1).to_json()["purpose"] == {
        "code": "turn-up",
        "cards": [],
    }
    assert winnable.hint("klondike", deal="solvitaire:1").to_json()["purpose"] is None


def test_no_place_is_made_for_a_card_that_the_draws_never_bring_up():
    board = (
        "t1: 7H 6S 5H 4C 3H | t2: KD QC JD TS 9H 8C 7D 6C 5D | t3: KS QD JC TD 9C 8D 7S 6D 5S 4D"
        "| t4: QS JH TC 9D | t5: <??> 5C 4H 3S 2H | t6: <??> 3D | t7: <??> <??> <??> <??> KC QH"
        "| stock: 9S 7C | waste: 8H TH 6H JS | foundations: AD AS 3C | pass: 15"
    )
    hint = winnable.hint("klondike", board=board)
    assert hint.text == "Move the J♠ from the waste to column 7: it frees the 6♥."
