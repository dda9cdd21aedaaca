"""Solvitaire's JSON rule files."""

import json
import re
from pathlib import Path

import pytest

import winnable
from winnable.layouts.games.registry import find_game
from winnable.layouts.rules.checks import SECTIONS

MANUAL = Path(__file__).parents[2] / "docs" / "rule-files.md"
NO_FOUNDATIONS = {"foundations": {"present": False}}
NO_COLUMNS = NO_FOUNDATIONS | {"tableau piles": {"count": 0}}


def accordion(size, *moves, policies=("same-suit", "same-rank")):
    return {"accordion": {"size": size, "moves": [*moves], "build policies": [*policies]}}


def columns(count, build, **keys):
    named = {key.replace("_", " "): value for key, value in keys.items()}
    return {"tableau piles": {"count": count, "build policy": build, **named}}


def play_of(game):
    """The keys that say how it is played, with a number of cards for each column."""
    keys = game.file.model_dump(include=set(SECTIONS) - {"deal"})
    keys["tableau"]["cards"] = game.file.tableau.heights
    return keys


SAME_GAMES = {
    "klondike": columns(
        7,
        "red-black",
        spaces_policy="kings",
        move_built_group="partial-if-card-above-buildable",
        diagonal_deal=True,
        face_up_cards="top",
    )
    | {"foundations": {"removable": True}, "stock": {"size": 24, "deal count": 3, "redeal": True}},
    "canfield": columns(
        4, "red-black", move_built_group="yes", spaces_policy="auto-reserve-then-any"
    )
    | {
        "foundations": {"initial cards": "one", "base card": "random"},
        "stock": {"size": 34, "deal count": 3, "redeal": True},
        "reserve": {"size": 13, "stacked": True},
    },
    "spiderette": columns(
        7,
        "any-suit",
        move_built_group="yes",
        move_built_group_policy="same-suit",
        diagonal_deal=True,
        face_up_cards="top",
    )
    | {
        "foundations": {"only complete pile moves": True},
        "stock": {"size": 24, "deal type": "tableau piles"},
    },
    "worm-hole": columns(17, "no-build")
    | NO_FOUNDATIONS
    | {"hole": {"present": True}, "cells": {"count": 1}},
    "fortunes-favor": columns(12, "same-suit", spaces_policy="auto-waste-then-stock")
    | {"foundations": {"initial cards": "all"}, "stock": {"size": 36}},
    "thirty": columns(5, "any-suit", move_built_group="yes")
    | {"reserve": {"size": 2}, "max rank": 8},
    "forty-thieves": columns(10, "same-suit") | {"stock": {"size": 64}, "two decks": True},
    "stronghold": {"cells": {"count": 1}},
}


@pytest.mark.parametrize("game_id", SAME_GAMES)
def test_its_rules_for_a_built_in_game_are_that_game(game_id):
    assert play_of(find_game(SAME_GAMES[game_id])) == play_of(find_game(game_id))


@pytest.mark.parametrize(
    ("keys", "game_id", "options"),
    [
        (accordion(18, "L3", "L1"), "accordion", {"cards": 18}),
        (accordion(52, "L1", "R1", "L3", "R3"), "accordion", {"jumps": "both-1-3"}),
        ({"sequences": {"count": 4}}, "gaps", {}),
        ({"sequences": {"count": 4, "fixed suit": True}}, "gaps", {"suits": "fixed"}),
    ],
)
def test_an_accordion_and_sequences_are_options_of_our_games(keys, game_id, options):
    game = find_game(keys | NO_COLUMNS)
    assert (game.about.id, game.rules) == (game_id, find_game(game_id, options).rules)


def test_a_diagonal_deal_ends_where_the_cards_do():
    game = find_game(columns(10, "red-black", diagonal_deal=True))
    assert game.form.tableau.heights == (1, 2, 3, 4, 5, 6, 7, 8, 8, 8)


def test_the_manuals_file_is_a_game_by_its_name(tmp_path):
    path = tmp_path / "two cells.JSON"
    path.write_text(
        re.search(r"```json\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1], "utf-16"
    )
    dealt = winnable.deal(path, deal=1)
    assert dealt.game == "two-cells"
    assert [len(column) for column in dealt.position.tableau] == [6, 6] + [5] * 8


def test_a_maximal_group_is_never_split():
    game = columns(2, "any-suit", move_built_group="maximal-group") | {"max rank": 3}
    board = "t1: 3C 2C AC | t2: | foundations: 3D 3H 3S"
    moves = winnable.deal(game, board=board).legal_moves
    assert sorted(map(str, moves)) == ["3C t1-t2", "AC t1-f"]
    assert "never split" in winnable.verify(game, board=board, moves=["2C t1-t2"]).why


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"tableau piles": {"cont": 7}}, "line 3: .*'cont': did you mean 'count'"),
        ({"tableau piles": {"count": "7"}}, "line 3: .*must be a whole number"),
        ({"tableau piles": {"count": 10**9}}, "line 3: .*up to 104"),
        ({"tableau piles": {"count": 21}}, "line 3: .*'tableau piles.count' cannot be played"),
        (columns(7, "alternate"), "line 4: .*'tableau piles.build policy' must be 'any-suit',"),
        (
            columns(7, "any-suit", spaces_policy="auto-reserve-then-any"),
            "line 5: .*needs a reserve",
        ),
        ({"max rank": 13, "stock": {"size": 60}}, ": .*cannot be dealt"),
        ({"hole": {"present": True}}, ": .*'foundations.present' must be false"),
        ({"foundations": {"base card": "random"}}, "line 3: .*only with initial cards"),
        (accordion(53, "L1") | NO_COLUMNS, "line 3: .*'accordion.size' cannot be played"),
        (accordion(9, "L1", "R2") | NO_COLUMNS, "line 4: .*'accordion.moves' must be 'L1' with"),
        (accordion(9, "L1", policies=["red-black"]) | NO_COLUMNS, "line 7: .*must be 'same-suit'"),
        (accordion(9, "L1") | NO_FOUNDATIONS, ": .*'tableau piles.count' must be 0 in a game"),
        ({"sequences": {"count": 4, "direction": "LR"}} | NO_COLUMNS, "line 4: .*must be 'L'"),
        ({"max rank": 9, "sequences": {"count": 4}} | NO_COLUMNS, "line 2: .*cannot be changed"),
        ([], " must hold an object"),
    ],
    ids=range(16),
)
def test_a_bad_file_is_refused_by_its_line_and_key(tmp_path, rules, message):
    path = tmp_path / "rules.json"
    path.write_text(json.dumps(rules, indent=1))
    with pytest.raises(winnable.InputError, match=f"'rules.json'(, )?{message}"):
        winnable.deal(path, deal=1)
