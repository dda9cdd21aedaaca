"""Finds a built-in game by its name, or makes a user's own game from its rules."""

import json
import re
import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.errors import InputError, quote
from winnable.layouts.game import Game
from winnable.layouts.rules.checks import read_rule_file
from winnable.layouts.rules.options import OptionValue, read_options
from winnable.layouts.special.accordion import ACCORDION, LATE_BINDING
from winnable.layouts.special.gaps import GAPS, PAGANINI, ROYAL
from winnable.layouts.special.magic_square import Puzzle
from winnable.layouts.special.no_choice import APARTMENTS, FOUR_ACES, WATCH
from winnable.layouts.special.right_and_left import RIGHT_AND_LEFT
from winnable.layouts.text.normalise import bare_name, find_name

RULE_FILES = {path.stem: path for path in Path(__file__).parent.glob("*.toml")}
OTHER_GAMES = {
    game.about.id: game
    for game in (
        *(Puzzle(), GAPS, ROYAL, PAGANINI, ACCORDION, LATE_BINDING),
        *(WATCH, APARTMENTS, FOUR_ACES, RIGHT_AND_LEFT),
    )
}
RULE_FILE_SUFFIXES = (".toml", ".json")
LONGEST_RULES = 65_536
LONGEST_ID = 60
PLAIN_TYPES = {bool, int, str, type(None)}


def game_ids() -> list[str]:
    return sorted([*RULE_FILES, *OTHER_GAMES])


def find_game(
    game: str | Mapping[str, object],
    rules: Mapping[str, object] | None = None,
    preset: str | None = None,
) -> Game:
    """The game with this name or this rule file's data. `rules` override the preset's."""
    found = _load(_id_of(game)) if isinstance(game, str) else _own_game(_as_text(game))
    if not rules and preset is None:
        return found
    given = rules or {}
    if {type(value) for value in given.values()} <= PLAIN_TYPES:
        return _with_plain_options(found, tuple(given), preset, *given.values())
    return _with_options(found, given, preset)


@lru_cache(maxsize=256, typed=True)  # The types count, since `True == 1`.
def _with_plain_options(
    game: Game, names: tuple[str, ...], preset: str | None, *values: object
) -> Game:
    """A batch gives the same options on every line, and they need to be read only once."""
    return _with_options(game, dict(zip(names, values, strict=True)), preset)


def _with_options(found: Game, rules: Mapping[str, object], preset: str | None) -> Game:
    options, presets = found.about.options, found.about.presets
    changes = read_options(options, rules)
    if preset is not None:
        preset_rules = presets[find_name("preset", preset, presets)].rules
        changes = read_options(options, preset_rules) | changes
    if changes.items() <= found.rules.items():
        return found
    return _variant(found, frozenset(changes.items()))


@lru_cache(maxsize=256)
def is_built_in(game: Game) -> bool:
    """Whether it has a built-in game's id and rules. A user's own game may have only the id."""
    try:
        return find_game(game.about.id, game.rules).signature == game.with_goal(None).signature
    except InputError:
        return False


def _id_of(name: str) -> str:
    if name in RULE_FILES or name in OTHER_GAMES:
        return name
    if name.lower().endswith(RULE_FILE_SUFFIXES) or "=" in name:
        raise InputError(f"Unknown game {quote(name)}: here, give your own rules as a JSON object.")
    if re.search(r"/|\.[a-z]{2,4}$", name):
        raise InputError(f"Unknown game {quote(name)}: a rule file's name ends in .toml or .json.")
    id_by_name = {game_id: game_id for game_id in game_ids()}
    if bare_name(name) not in map(bare_name, id_by_name):
        # Aliases come last, since every rule file must be read to know them.
        for game_id in game_ids():
            for alias in _load(game_id).about.aliases:
                id_by_name[alias] = game_id
    if bare_name(name) not in map(bare_name, id_by_name):
        _refuse_table_game(name)
    return id_by_name[find_name("game", name, id_by_name)]


def _refuse_table_game(name: str) -> None:
    from winnable.layouts.multiplayer import registry  # slow to import

    if registry.is_table_game(name):
        game = registry.find_table_game(name)
        raise InputError(f"{game.about.name} is for several players: use the verb '{game.verb}'.")


@cache
def _load(game_id: str) -> Game:
    if game_id in OTHER_GAMES:
        return OTHER_GAMES[game_id]
    return BuildingGame(
        game_id, read_rule_file(tomllib.loads(RULE_FILES[game_id].read_text("utf-8")))
    )


def _as_text(data: Mapping[str, object]) -> str:
    """The rules as JSON. Unlike a mapping, a text can be the key of a cache."""
    try:
        text = json.dumps(dict(data))
    except (TypeError, ValueError, RecursionError):
        raise InputError("A game's rules may hold only text, numbers, lists and tables.") from None
    if len(text) > LONGEST_RULES:
        raise InputError(
            f"The rules of {quote(data.get('name'))} are over {LONGEST_RULES:,} characters."
        )
    return text


@lru_cache(maxsize=64)
def _own_game(text: str) -> Game:
    from winnable.layouts.games.own_rules import own_game  # slow to import

    return own_game(json.loads(text))


def id_from(name: str) -> str:
    """An id for a game that gives none: `Baker's Game` becomes `bakers-game`."""
    words = re.findall("[a-z0-9]+", name.lower().replace("'", ""))
    return "-".join(words)[:LONGEST_ID] or "game"


@lru_cache(maxsize=256)
def _variant(game: Game, changes: frozenset[tuple[str, OptionValue]]) -> Game:
    return game.with_rules(dict(changes))
