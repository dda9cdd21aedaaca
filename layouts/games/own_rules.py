"""Makes a game from a user's rules: a whole rule file, one that extends a game, or Solvitaire's."""

from collections.abc import Mapping
from typing import Any

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.errors import InputError
from winnable.layouts.game import Game
from winnable.layouts.games.registry import find_game, id_from
from winnable.layouts.rules import solvitaire
from winnable.layouts.rules.checks import SECTIONS, read_rule_file
from winnable.layouts.rules.extending import extended
from winnable.layouts.rules.faults import KeyPath, RuleError, at_key, fault
from winnable.layouts.rules.schema import RuleFile
from winnable.layouts.rules.spelling import respelt

#: A game that is written in Python can be extended only by its options, and these other keys.
KEYS_BESIDE_OPTIONS = ("format", "name", "id")


def own_game(data: Mapping[str, Any]) -> Game:
    if not solvitaire.is_solvitaires(data):
        return _game_of(respelt(data))
    translated = solvitaire.translated(data)
    try:
        return _game_of(translated)
    except RuleError as error:
        raise solvitaire.at_its_own_key(error) from None


def _game_of(data: dict[str, Any]) -> Game:
    name, options = data.pop("extends", None), data.pop("rules", None)
    if name is None:
        if options:
            raise fault("rules", "needs 'extends'")
        return _building_game(read_rule_file(data))
    base = _base(name, options)
    if isinstance(base, BuildingGame):
        return _building_game(_extended(base, data))
    for key in data:
        if key not in KEYS_BESIDE_OPTIONS:
            raise fault(
                (key,), f"cannot be given: {base.about.name} has only options, which 'rules' sets"
            )
    return base


def _extended(base: BuildingGame, data: Mapping[str, Any]) -> RuleFile:
    """The extended rules. If a faulty key is one that the base supplied, the error says so."""
    try:
        return extended(base.file, data)
    except RuleError as error:
        inherited = base.file.model_dump(include=set(SECTIONS), exclude_defaults=True)
        if _has_key(data, error.key) or not _has_key(inherited, error.key):
            raise
        advice = f"It is taken over from {base.about.name}, unless the file gives it."
        raise at_key(error.key, InputError(f"{error} {advice}")) from None


def _has_key(data: object, key: KeyPath) -> bool:
    if not key or not isinstance(data, Mapping):
        return not key
    return key[0] in data and _has_key(data[key[0]], key[1:])


def _base(name: object, options: object) -> Game:
    if not isinstance(name, str):
        raise fault("extends", "must be the id of a built-in game")
    if not isinstance(options, Mapping | None):
        raise fault("rules", "must be a table")
    try:
        find_game(name)
    except InputError as error:
        raise at_key(("extends",), error) from None
    try:
        return find_game(name, options)
    except InputError as error:
        raise at_key(("rules",), error) from None


def _building_game(file: RuleFile) -> BuildingGame:
    return BuildingGame(file.id or id_from(file.name), file)
