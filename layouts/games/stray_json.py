"""Tells rule files from the other JSON files that a folder of games may hold.

A rule file with a mistake in it must still count as one, so that the mistake is reported.
"""

import re
from collections.abc import Mapping
from pathlib import Path

from winnable.layouts.errors import InputError
from winnable.layouts.games.registry import LONGEST_RULES, game_ids
from winnable.layouts.rules import solvitaire
from winnable.layouts.rules.checks import SECTIONS
from winnable.layouts.rules.schema import RuleFile
from winnable.layouts.text.normalise import bare_name, decode
from winnable.layouts.text.parse_json import read_json

#: What gives a rule file away even if its JSON is broken.
SIGN_OF_RULES = re.compile(rb'"format"\s*:\s*1\b|"tableau(?: piles)?"\s*:\s*\{', re.IGNORECASE)


def is_stray_json(path: Path) -> bool:
    """Whether it is a `.json` file that is not meant as a rule file, such as a saved position."""
    if path.suffix.lower() != ".json":
        return False
    if not path.is_file():
        return True
    try:
        with path.open("rb") as file:
            start = file.read(LONGEST_RULES)
    except OSError:
        return False  # It may hold rules, and reading them will say what is wrong.
    try:
        data = read_json(decode(start, path.name), path.name)
    except InputError:
        return not SIGN_OF_RULES.search(start)
    return not (isinstance(data, Mapping) and _holds_rules(data))


def _holds_rules(data: Mapping[str, object]) -> bool:
    given = {bare_name(key): value for key, value in data.items()}
    if isinstance(given.get("format"), int) and given.keys() & {"extends", *SECTIONS}:
        return True
    if bare_name(str(given.get("extends"))) in map(bare_name, game_ids()):
        return True
    ours = {name: RuleFile.model_fields[name].struct.model_fields for name in SECTIONS}
    return _shares_a_key(given, ours) or _shares_a_key(given, solvitaire.DEFAULTS)


def _shares_a_key(given: Mapping[str, object], known: Mapping[str, object]) -> bool:
    """A table's name is not enough, since a position has a `tableau` and a `stock` too."""
    spelt = {bare_name(key): value for key, value in given.items()}
    for key, inner in known.items():
        value = spelt.get(bare_name(key))
        if not isinstance(inner, Mapping):
            if value is not None:
                return True
        elif isinstance(value, Mapping) and _shares_a_key(value, inner):
            return True
    return False
