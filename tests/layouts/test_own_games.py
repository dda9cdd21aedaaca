"""Rule files that users write."""

import re
import tomllib
from pathlib import Path

import pytest

import winnable
from docs.rule_reference import schema_text, with_current_keys
from winnable.layouts.games.registry import find_game
from winnable.layouts.games.user_files import read_folder

PAGE = Path(__file__).parents[2] / "docs" / "rule-files.md"
EXAMPLES = re.findall(r"```toml\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
THUMB, CASTLE, PYRAMID, OPTIONS, SCORING = EXAMPLES


@pytest.fixture
def castle(tmp_path):
    path = tmp_path / "castle.toml"
    path.write_text(CASTLE + OPTIONS, "utf-16")
    return path


def test_the_reference_and_the_schema_are_current(pinned):
    pinned(PAGE, with_current_keys(PAGE.read_text("utf-8")))
    pinned(PAGE.with_name("rule-file.schema.json"), schema_text())


def test_the_manuals_first_game_is_the_file_that_its_commands_name():
    saved = tomllib.loads((PAGE.parent / "examples" / "thumb-and-pouch.toml").read_text("utf-8"))
    assert find_game(tomllib.loads(THUMB)).signature == find_game(saved).signature


def test_the_manuals_error_is_the_one_that_is_given(tmp_path, cli):
    path = tmp_path / "thumb.toml"
    path.write_text(THUMB.replace("build", "biuld"))
    status, _, error = cli("check", str(path))
    assert status == 2
    assert f"```text\n{error}```" in PAGE.read_text("utf-8")


def test_the_manuals_grid_is_played():
    result = winnable.solve(tomllib.loads(PYRAMID), deal=2)
    assert [len(row) for row in result.position.grid] == [1, 2, 3]
    assert result.verdict == "solvable"


def test_the_manuals_scoring_pays_for_each_card():
    result = winnable.solve(tomllib.loads(CASTLE + SCORING), deal=3, scoring="casino")
    assert (result.verdict, result.score) == ("solvable", -52 + 5 * 52)


def test_a_path_and_its_data_are_the_same_game(castle):
    by_path = winnable.solve(castle, deal=3, preset="tight")
    by_data = winnable.solve(tomllib.loads(CASTLE + OPTIONS), deal=3, rules={"cells": 1})
    assert (by_path.game, by_data.game) == ("castle", "narrow-castle")
    assert (by_path.rules, by_path.verdict, by_path.moves) == (
        {"cells": 1},
        by_data.verdict,
        by_data.moves,
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", ", line 1: .*'format' must be 1"),
        ("format = 1", "", ": .*'format' is needed"),
        ("columns = 8", "colums = 8", ", line 5: .*in tableau 'colums': did you mean 'columns'"),
        ("columns = 8", "columns = 21", ", line 5: .*must be less than or equal to 20, not 21"),
        ("columns = 8", "columns = 9", ", line 6: .*'tableau.cards' needs a number for each"),
        ("columns = 8", "columns = 8\nColumns = 8", ", line 5: .*'tableau.columns' is given twice"),
        ("[7, 7,", "[9, 7,", ", line 6: .*'tableau.cards' deals 2 cards more than the pack has"),
        ("[7, 7,", '["x", 7,', ", line 6: .*must be a whole number in each entry, not 'x'"),
        ("[7, 7,", "[5, 7,", ": .*'stock' is needed for the 2 cards"),
        ('"any-suit"', '"any"', ", line 7: .*'tableau.build' must be 'alternate-colours', "),
        ('spaces = "kings"', '# wraps = 1\nwraps = "x"', ", line 9: .*true, false or 'from-base'"),
        ("count = 2", "count = 2\ndealt = 3", ", line 11: .*'cells.dealt' must not be more"),
        ("count = 2", "dealt = 1", ", line 9: .*'cells.count' is needed"),
        ('"cells.count"', '"stock.draw"', ", line 12: .*'options.cells.sets' must name a key"),
        ("cells = 1 }", "cells = 11 }", ", line 18: .*'cells' takes 0 to 10"),
        ("format = 1", 'format = 1\nextends = "klondyke"', ", line 2: .*did you mean 'klondike'"),
        ("format = 1", "format = 1\nrules.draw = 1", ", line 2: .*'rules' needs 'extends'"),
        (
            "[cells]",
            '[[foundations.piles]]\nranks = "A"\n[[foundations.piles]]\nranks = "X"\n[cells]',
            ", line 12: .*'foundations.piles.1.ranks' must be up to 13 ranks",
        ),
        ("[cells]", "[cells", " is not valid TOML: .*line 9"),
        ("[cells]", "x = " + "[" * 10_000, " is not valid TOML"),
        ("[cells]", "#" * 70_000, " is over the limit"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_file_is_refused_by_its_line_and_key(castle, old, new, message):
    castle.write_text((CASTLE + OPTIONS).replace(old, new), newline="\r")
    with pytest.raises(winnable.InputError, match=f"'castle.toml'{message}"):
        winnable.deal(castle, deal=1)


def test_keys_and_values_may_be_spelt_loosely():
    clean = {
        "tableau": {"columns": 4, "cards": 3, "build": "same-colour", "between_columns": False},
        "stock": {},
        "foundations": {"base": "TH"},
    }
    loose = {
        "Tableau": {"COLUMNS": 4, "cards": 3, "Build": "Same Color", "between-columns": False},
        "stock": {"passes": "Unlimited"},
        "foundations": {"base": "10h"},
        "cells": False,
    }
    first, second = (find_game({"format": 1, "name": "None"} | keys) for keys in (clean, loose))
    assert (first.signature, "None") == (second.signature, second.about.name)


def test_a_path_with_another_ending_is_told_which_are_read():
    with pytest.raises(winnable.InputError, match=r"ends in \.toml or \.json"):
        winnable.deal("rules/mine.txt", deal=1)


def test_a_folder_may_not_replace_a_built_in_game(castle):
    assert list(read_folder(str(castle.parent))) == ["castle"]
    castle.rename(castle.with_name("Klondike.toml"))
    with pytest.raises(winnable.InputError, match="another game's"):
        read_folder(str(castle.parent))


def test_a_folder_may_hold_solvitaires_files(castle):
    castle.with_name("Two Cells.json").write_text('{"cells": {"count": 2}}')
    castle.with_name("notes.txt").write_text("no rules")
    assert read_folder(str(castle.parent)).keys() == {"castle", "two-cells"}


def test_a_folder_cannot_serve_a_file_that_only_sets_options(tmp_path):
    (tmp_path / "mine.toml").write_text('format = 1\nname = "Mine"\nextends = "gaps"')
    with pytest.raises(winnable.InputError, match=r"'mine\.toml' .* only sets options of Gaps"):
        read_folder(str(tmp_path))


def test_a_rule_files_extension_may_be_in_capitals(tmp_path):
    path = tmp_path / "Mine.TOML"
    path.write_text('format = 1\nname = "Mine"\n[tableau]\ncolumns = 13\ncards = 4\n')
    assert winnable.deal(str(path), deal=1).game == "mine"
    assert list(read_folder(str(tmp_path))) == ["mine"]


@pytest.mark.parametrize(
    "content",
    [
        b'{"name": "site", "version": "1.0", "format": "esm", "extends": "./base.json"}',
        b'{"tableau": [["AS"]], "stock": [], "foundations": []}',
        b'{"tableau piles": [["AS"]]}',
        b'{"stock": {"apples": 3}}',
        b"[1, 2]",
        b"{}",
        b"// settings",
        b"\x00\xff",
        b'{"log": "' + b"x" * 70_000 + b'"}',
    ],
    ids=range(9),
)
def test_a_folder_may_hold_other_json(castle, content):
    castle.with_name("other.json").write_bytes(content)
    assert list(read_folder(str(castle.parent))) == ["castle"]


@pytest.mark.parametrize(
    "content",
    [
        '{"format": 1, "name": "Mine", "tableau": {"colums": 4}}',
        '{"format": 1, "name": "Mine",',
        '{"name": "Mine", "extends": "klondike"}',
        '{"tableau piles": {"count": "many"}}',
    ],
)
def test_a_faulty_json_rule_file_in_a_folder_is_named(tmp_path, content):
    (tmp_path / "mine.json").write_text(content)
    with pytest.raises(winnable.InputError, match=r"mine\.json"):
        read_folder(str(tmp_path))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[tableau]\nextends = "freecell"', "line 4: .*'tableau.extends' belongs at the top level"),
        ("wraps = true", r"line 3: .*'wraps' belongs in the table \[tableau] or \[foundations]\.$"),
        ('extends = "klondike"\nPasses = 1', r"'Passes' belongs in the table \[stock]"),
        ("[cells]\ncards = 4", r"\[tableau] or \[reserve]. The keys of \[cells] are count"),
        ("card_home = 5", r"belongs in the table \[scorings.NAME]"),
    ],
)
def test_a_key_in_the_wrong_table_is_told_its_own(tmp_path, text, message):
    path = tmp_path / "mine.toml"
    path.write_text(f'format = 1\nname = "Mine"\n{text}')
    with pytest.raises(winnable.InputError, match=message):
        winnable.deal(str(path), deal=1)
