"""A rule file that extends a built-in game, and gives only the keys that differ."""

from collections.abc import Mapping
from typing import Any

from winnable.layouts.rules.checks import (
    SECTIONS,
    drop_keys_of_other_builds,
    key_of_option,
    read_rule_file,
)
from winnable.layouts.rules.schema import RuleFile, RuleOption

#: These keys have no effect unless the stock is drawn to a waste.
KEYS_OF_A_WASTE = ("stock.draw", "stock.passes")


def extended(base: RuleFile, data: Mapping[str, Any]) -> RuleFile:
    """The base's rules of play and scorings, with the data's keys in place of its own.

    The base's description, picture and presets are left out, since they may not fit the new game.
    """
    merged = base.model_dump(include={*SECTIONS, "scorings"}, exclude_defaults=True)
    own_keys = set()
    for name, value in data.items():
        if isinstance(value, Mapping) and isinstance(merged.get(name), dict):
            merged[name] |= value
        else:
            merged[name] = value
        if isinstance(value, Mapping):
            own_keys |= {f"{name}.{key}" for key in value}
    if all(isinstance(merged.get(section) or {}, dict) for section in SECTIONS):
        drop_keys_of_other_builds(merged, keep=own_keys)

    presets = merged.pop("presets", {})  # They may use the base's options, so they come last.
    file = read_rule_file(merged)
    kept = {name: each for name, each in base.options.items() if _still_applies(each, file)}
    options = {name: each.model_dump() for name, each in (kept | file.options).items()}
    return read_rule_file(merged | {"options": options, "presets": presets})


def _still_applies(option: RuleOption, file: RuleFile) -> bool:
    """Whether the file has the option's key, with a value that the option could have given it."""
    has_key, value = key_of_option(option, file)
    if option.sets in KEYS_OF_A_WASTE and not (file.stock and file.stock.to == "waste"):
        return False
    return has_key and option.allows(option.choice_for(value))
