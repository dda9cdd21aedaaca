"""Evens out how people spell the keys and values of a rule file."""

from collections.abc import Iterator, Mapping
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from winnable.layouts.rules.faults import KeyPath, fault
from winnable.layouts.rules.options import VALUE_WORDS
from winnable.layouts.rules.schema import RuleFile
from winnable.layouts.structs.fields import Field
from winnable.layouts.structs.struct import Struct
from winnable.layouts.text.normalise import bare_name

#: Keys whose text is ranks, suits or a card.
KEYS_IN_CAPITALS = ("without", "cycle", "ranks", "suits", "base")
#: Keys whose text is a name, even if that is "none".
KEYS_OF_NAMES = ("id", "scoring")


def respelt(
    data: Mapping[str, Any], table: type[Struct] = RuleFile, path: KeyPath = ()
) -> dict[str, Any]:
    """The data with the schema's own spellings. What is not understood stays as it is.

    `Between Columns` becomes `between_columns`, and `"Same Color"` becomes `"same-colour"`.
    `"none"` and `"unlimited"` become None, which TOML has no way to write.
    """
    names = {bare_name(name): name for name in table.model_fields}
    spelt: dict[str, Any] = {}
    for key, value in data.items():
        name = names.get(bare_name(key), key)
        if name in spelt:
            raise fault((*path, name), "is given twice")
        field = table.model_fields.get(name)
        spelt[name] = _respelt_value(value, field, (*path, name)) if field else value
    return spelt


def _respelt_value(value: object, field: Field, path: KeyPath) -> object:
    kinds = list(_kinds_in(field.annotation))
    if isinstance(value, str):
        return _respelt_text(value, kinds, str(path[-1]))
    if not field.struct:
        return value
    if value is False and NoneType in kinds:
        return None

    def as_table(item: object, *place: str | int) -> object:
        return respelt(item, field.struct, (*path, *place)) if isinstance(item, Mapping) else item

    if isinstance(value, list):
        return [as_table(item, index) for index, item in enumerate(value)]
    if isinstance(value, Mapping) and dict in map(get_origin, kinds):
        return {name: as_table(item, name) for name, item in value.items()}
    return as_table(value)


def _respelt_text(text: str, kinds: list[object], key: str) -> str | None:
    word = bare_name(text).replace("color", "colour")
    choices = [each for kind in kinds if get_origin(kind) is Literal for each in get_args(kind)]
    for choice in choices:
        if isinstance(choice, str) and bare_name(choice) == word:
            return choice
    if key in KEYS_IN_CAPITALS and word not in ("dealt", "none"):
        return word.upper().replace("10", "T")
    if NoneType in kinds and key not in KEYS_OF_NAMES and VALUE_WORDS.get(word, word) is None:
        return None
    return word if word == "dealt" and key == "base" else text


def _kinds_in(annotation: object) -> Iterator[object]:
    """The type and its alternatives, without the types of the items that a container holds."""
    yield annotation
    if get_origin(annotation) not in (dict, tuple, Literal):
        for argument in get_args(annotation):
            yield from _kinds_in(argument)
