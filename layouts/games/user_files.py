"""Reads users' rule files from disk.

This happens before a request is made, so that a request over HTTP can never name a path.
"""

import tomllib
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from winnable.layouts.errors import InputError, quote
from winnable.layouts.games.registry import LONGEST_RULES, find_game, game_ids, id_from
from winnable.layouts.text.normalise import decode

SUFFIX = ".toml"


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
    return name.lower().endswith(SUFFIX)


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
    text = decode(data, subject)
    try:
        rules = {"id": id_from(path.stem)} | tomllib.loads(text)
        find_game(rules)  # checks them now, so that an error can name the file
    except InputError as error:
        raise InputError(f"{subject}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{subject} is not valid TOML: {error}.") from None
    return rules


def read_folder(folder: str) -> dict[str, dict[str, Any]]:
    """The rules in each of the folder's rule files, by the game's id."""
    if not Path(folder).is_dir():
        raise InputError(f"The folder of games {quote(folder)} does not exist.")
    games: dict[str, dict[str, Any]] = {}
    for path in sorted(each for each in Path(folder).iterdir() if _is_rule_file(each.name)):
        rules = read_rules(path)
        if rules["id"] in (*games, *game_ids()):
            raise InputError(f"The id of {quote(path.name)}, '{rules['id']}', is another game's.")
        games[rules["id"]] = rules
    return games
