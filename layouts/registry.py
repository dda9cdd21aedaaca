"""The games that there are, found by id."""

import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from winnable.layouts.building import BuildingGame
from winnable.layouts.game import Game
from winnable.layouts.options import OptionValue, read_options
from winnable.layouts.puzzle import Puzzle
from winnable.layouts.rule_file import RuleFile
from winnable.layouts.typed_text import find_name

RULE_FILES = {path.stem: path for path in Path(__file__).with_name("games").glob("*.toml")}
CLASSES = {game.about.id: game for game in (Puzzle,)}


def game_ids() -> list[str]:
    return sorted([*RULE_FILES, *CLASSES])


def find_game(
    name: str, rules: Mapping[str, object] | None = None, preset: str | None = None
) -> Game:
    """The game with the options of the preset, and then the given ones, changed."""
    game = _load(name if name in RULE_FILES else find_name("game", name, game_ids()))
    options, presets = game.about.options, game.about.presets
    changes = read_options(options, rules) if rules else {}
    if preset is not None:
        changes = presets[find_name("preset", preset, presets)].rules | changes
    return _variant(game, frozenset(changes.items())) if changes else game


@cache
def _load(game_id: str) -> Game:
    if game_id in CLASSES:
        return CLASSES[game_id]()
    file = RuleFile.model_validate(tomllib.loads(RULE_FILES[game_id].read_text("utf-8")))
    return BuildingGame(game_id, file)


@lru_cache(maxsize=256)
def _variant(game: Game, changes: frozenset[tuple[str, OptionValue]]) -> Game:
    return game.with_rules(dict(changes))
