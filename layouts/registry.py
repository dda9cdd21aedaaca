"""The games that there are, found by id."""

import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from winnable.layouts.building import BuildingGame
from winnable.layouts.errors import unknown_name
from winnable.layouts.game import Game
from winnable.layouts.options import OptionValue, read_options
from winnable.layouts.puzzle import Puzzle
from winnable.layouts.rule_file import RuleFile

RULE_FILES = {path.stem: path for path in Path(__file__).with_name("games").glob("*.toml")}
CLASSES = {game.about.id: game for game in (Puzzle,)}


def game_ids() -> list[str]:
    return sorted([*RULE_FILES, *CLASSES])


def find_game(game_id: str, rules: Mapping[str, object] | None = None) -> Game:
    """The game with the given options changed. Raises `InputError` for a name it does not know."""
    game = _load(game_id)
    if not rules:
        return game
    return _variant(game, frozenset(read_options(game.about.options, rules).items()))


@cache
def _load(game_id: str) -> Game:
    if game_id in CLASSES:
        return CLASSES[game_id]()
    if game_id not in RULE_FILES:
        raise unknown_name("game", game_id, game_ids())
    file = RuleFile.model_validate(tomllib.loads(RULE_FILES[game_id].read_text("utf-8")))
    return BuildingGame(game_id, file)


@lru_cache(maxsize=256)
def _variant(game: Game, changes: frozenset[tuple[str, OptionValue]]) -> Game:
    return game.with_rules(dict(changes))
