"""Reads users' rule files from disk.

This happens before a request is made, so that a request over HTTP can never name a path.
"""

import re
import tomllib
from collections.abc import Mapping
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.errors import InputError, quote
from winnable.layouts.games.registry import (
    LONGEST_RULES,
    RULE_FILE_SUFFIXES,
    find_game,
    game_ids,
    id_from,
)
from winnable.layouts.rules.faults import RuleError
from winnable.layouts.text.normalise import bare_name, decode
from winnable.layouts.text.parse_json import read_json


def with_file_read(game: object) -> Any:
    """The rules in the file, if `game` is the path of one. Else `game` itself."""
    is_path = isinstance(game, PathLike) or (isinstance(game, str) and _is_rule_file(game))
    return read_rules(Path(game)) if is_path else game  # type: ignore[arg-type]


def with_game_read(keys: object) -> object:
    """As `with_file_read`, for the `game` among some keys of a request."""
    if isinstance(keys, Mapping) and "game" in keys:
        return {**keys, "game": with_file_read(keys["game"])}
    return keys


def _is_rule_file(name: str) -> bool:
    return name.lower().endswith(RULE_FILE_SUFFIXES)


def read_rules(path: Path) -> dict[str, Any]:
    subject = f"The rule file {quote(path.name)}"
    try:
        with path.open("rb") as file:
            data = file.read(LONGEST_RULES + 1)
    except (OSError, ValueError) as error:
        raise InputError(
            f"{subject} cannot be read: {getattr(error, 'strerror', error)}."
        ) from None
    if len(data) > LONGEST_RULES:
        raise InputError(f"{subject} is over the limit of {LONGEST_RULES:,} bytes.")
    text = re.sub(r"\r\n?", "\n", decode(data, subject))
    parse = partial(_parse_json if path.suffix.lower() == ".json" else _parse_toml, subject=subject)
    rules = _named(parse(text), path)
    try:
        find_game(rules)  # checks them now, so that an error can name the file and the line
    except InputError as error:
        from winnable.layouts.games.key_lines import line_of  # slow to import

        line = line_of(error.key, text, parse) if isinstance(error, RuleError) else None
        place = f"{subject}, line {line}" if line else subject
        raise InputError(f"{place}: {error}") from None
    return rules


def _parse_toml(text: str, subject: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{subject} is not valid TOML: {error}.") from None


def _parse_json(text: str, subject: str) -> dict[str, Any]:
    data = read_json(text, subject)
    if not isinstance(data, dict):
        raise InputError(f"{subject} must hold an object of rules, not {quote(data)}.")
    return data


def _named(rules: dict[str, Any], path: Path) -> dict[str, Any]:
    """Adds an id from the file's name if the rules have none, and a name too for Solvitaire's."""
    from winnable.layouts.rules.solvitaire import is_solvitaires  # slow to import

    names = {"id": id_from(path.stem)}
    if is_solvitaires(rules):
        names["name"] = names["id"].replace("-", " ").title()
    given = set(map(bare_name, rules))
    return {key: name for key, name in names.items() if key not in given} | rules


def read_folder(folder: str) -> dict[str, dict[str, Any]]:
    """The rules in each of the folder's rule files, by the game's id."""
    from winnable.layouts.games.stray_json import is_stray_json  # slow to import

    if not Path(folder).is_dir():
        raise InputError(f"The folder of games {quote(folder)} does not exist.")
    games: dict[str, dict[str, Any]] = {}
    for path in sorted(each for each in Path(folder).iterdir() if _is_rule_file(each.name)):
        if is_stray_json(path):
            continue
        rules = read_rules(path)
        game = find_game(rules)
        game_id = game.about.id
        if not isinstance(game, BuildingGame):
            raise InputError(
                f"{quote(path.name)} cannot be served as a game of its own, since it only sets "
                f"options of {game.about.name}. Ask for '{game_id}' with those options instead."
            )
        if game_id in (*games, *game_ids()):
            raise InputError(f"The id of {quote(path.name)}, '{game_id}', is another game's.")
        games[game_id] = rules
    return games
