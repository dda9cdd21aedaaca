"""Finds a game for several players by its name."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal

from winnable.layouts.game import About
from winnable.layouts.multiplayer.drunkard import Drunkard
from winnable.layouts.multiplayer.game import TableGame
from winnable.layouts.multiplayer.gin import Gin
from winnable.layouts.multiplayer.tricks import Play, TrickGame
from winnable.layouts.rules.options import Option, OptionValue, read_options
from winnable.layouts.structs.fields import field
from winnable.layouts.structs.struct import Struct
from winnable.layouts.text.normalise import bare_name, find_name

FILES = {path.stem: path for path in sorted(Path(__file__).with_name("games").glob("*.toml"))}


class GameFile(Struct):
    name: str
    aliases: tuple[str, ...] = ()
    kind: Literal["tricks", "drunkard", "gin"]
    text: str
    source: str
    play: Play | None = None
    rules: dict[str, OptionValue] = field({}, description="The default of each option.")
    options: dict[str, Option] = field({})


def table_game_ids() -> list[str]:
    return list(FILES)


def is_table_game(name: str) -> bool:
    return bare_name(name) in map(bare_name, _ids_by_name())


def find_table_game(name: str, rules: Mapping[str, object] | None = None) -> TableGame[Any, Any]:
    if name not in FILES:
        name = _ids_by_name()[find_name("table game", name, _ids_by_name())]
    changes = read_options(_file(name).options, rules or {})
    return _game(name, frozenset(changes.items()))


@cache
def _ids_by_name() -> dict[str, str]:
    return {name: game_id for game_id in FILES for name in (game_id, *_file(game_id).aliases)}


@cache
def _file(game_id: str) -> GameFile:
    return GameFile.model_validate(tomllib.loads(FILES[game_id].read_text("utf-8")))


@cache
def _game(game_id: str, changes: frozenset[tuple[str, OptionValue]]) -> TableGame[Any, Any]:
    file = _file(game_id)
    about = About(game_id, file.name, file.text, file.source, file.options, aliases=file.aliases)
    rules = file.rules | dict(changes)
    if file.kind == "drunkard":
        return Drunkard(about, rules)
    if file.kind == "gin":
        return Gin(about, rules)
    assert file.play
    return TrickGame(about, rules, file.play)
