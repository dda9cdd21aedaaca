"""The formats that programs write."""

import json
import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import winnable
from tests.support.endgames import random_play
from winnable.layouts.formats import WRITERS
from winnable.layouts.games.registry import find_game

PAGE = (Path(__file__).parents[3] / "docs" / "formats.md").read_text("utf-8")
BOARDS = re.sub(r"(?s).*?\n## Boards\n|\n### Spider\n.*", "", PAGE)
EXAMPLES = re.findall(r"^```text\n(.*?)^```$", BOARDS, re.DOTALL | re.MULTILINE)
DEAL_1 = winnable.deal("klondike", deal=1).position
HEADLINE = ("klondike", "king-albert", "fortress", "eight-sages", "freecell", "puzzle")
#: The games of which a format holds every position.
HOLDS = {
    "text": HEADLINE,
    "json": HEADLINE,
    "fc-solve": ("klondike", "fortress", "freecell"),
    "pysol": ("klondike", "fortress", "freecell"),
    "solvitaire": ("klondike", "king-albert", "fortress", "freecell"),
    "lonelybot": ("klondike",),
}


def read(game, board, **keys):
    return winnable.deal(game, board=board, **keys).position


def test_the_page_shows_every_format():
    assert re.findall(r"^### `(.*)`", PAGE, re.MULTILINE) == list(WRITERS)
    assert [read("klondike", example) for example in EXAMPLES] == [DEAL_1] * (len(WRITERS) + 1)


@pytest.mark.parametrize("format_", HOLDS)
@settings(max_examples=30, derandomize=True, deadline=None)
@given(data=st.data(), number=st.integers(1, 10**20), share=st.floats(0, 1))
def test_positions_round_trip(format_, data, number, share):
    game = find_game(data.draw(st.sampled_from(HOLDS[format_])))
    solved = winnable.solve(game.about.id, deal=number, max_nodes=2000)
    line = solved.moves or []
    position = game.play(solved.position, line[: int(share * len(line))])
    position = random_play(game, position, random.Random(number), 5)[-1]
    again = read(game.about.id, WRITERS[format_](position), board_order="columns")
    assert game.essence(again) == game.essence(position)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(number=st.integers(1, 10**20))
def test_deck_strings_round_trip(number):
    dealt = winnable.deal("klondike", deal=number, format="deck-string")
    assert read("klondike", dealt.board) == dealt.position


@pytest.mark.parametrize(
    ("game", "format_", "keys", "message"),
    [
        ("klondike", "deck-string", {"moves": ["draw"]}, "only a fresh deal"),
        ("king-albert", "fc-solve", {}, "cannot hold this position of King Albert"),
        ("puzzle", "solvitaire", {}, "cannot hold"),
        ("klondike", "pysol", {"preset": "vegas", "moves": "draw x8 redeal"}, "hold the pass"),
    ],
)
def test_a_format_refuses_what_it_cannot_hold(game, format_, keys, message):
    with pytest.raises(winnable.InputError, match=message):
        winnable.deal(game, deal=1, format=format_, **keys)


def test_fc_solve_in_mid_game():
    board = "Founds: H-J C-T D-K S-0\nFC: - QH - KH\n: JC QC KC\n:\n: " + " ".join(
        rank + "S" for rank in "A23456789TJQK"
    )
    position = read("freecell", board + "\n:" * 5)
    assert (position.foundations, position.cells) == (("JH", "TC", "KD"), ("QH", "KH"))
    assert list(map(len, position.tableau)) == [3, 0, 13, 0, 0, 0, 0, 0]


def test_klondike_solver_lists_the_playable_waste_card_first():
    drawn = winnable.deal("klondike", deal=1, moves=["draw"], format="fc-solve")
    assert drawn.board.startswith("Talon: 4D AC 4H ==> 7S 3S")


def test_solvitaire_with_numbered_ranks_nested_cells_and_hidden_cards():
    ending = {
        "tableau piles": [["13h"], "", *[[]] * 6],
        "cells": [["12H"], [], ""],
        "foundations": [[f"{r}{s}"] for s in "CDHS" for r in range(1, 12 if s == "H" else 14)],
    }
    position = read("freecell", json.dumps(ending))
    assert (position.tableau[0], position.cells) == (("KH",), ("QH",))
    unseen = re.sub(r'"\w+[cdhs]"(?=,)', '"##"', WRITERS["solvitaire"](DEAL_1))
    assert read("klondike", unseen).face_down == DEAL_1.face_down
    with pytest.raises(winnable.InputError, match="21 unknown cards"):
        winnable.solve("klondike", board=unseen)


def test_a_whole_result_is_a_board():
    assert read("klondike", winnable.solve("klondike", deal=1).model_dump_json()) == DEAL_1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda digits: digits[:93], r"93 digits \(31 cards\), but 156 \(52 cards\)"),
        (lambda digits: digits[1:], "dropped a 0"),
        (lambda digits: "145" + digits[3:], "Card 1 of the deck string is '145'"),
        (lambda digits: "073" + digits[3:], "7H is there too often; QH is missing"),
        (lambda _: "1.23073E+155", "spreadsheet has rounded"),
        (lambda _: "617", "deal number"),
    ],
)
def test_bad_deck_strings(change, message):
    with pytest.raises(winnable.InputError, match=message):
        read("klondike", change(WRITERS["deck-string"](DEAL_1)))
