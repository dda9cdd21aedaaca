"""The error for a fault in a game's rules. It knows its key, so that a file's line can be named."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from winnable.layouts.errors import InputError, quote, unknown_name
from winnable.layouts.rules.schema import PATTERNS_IN_WORDS, RuleFile
from winnable.layouts.structs.struct import Struct
from winnable.layouts.text.english import join_words
from winnable.layouts.text.normalise import bare_name

if TYPE_CHECKING:
    from pydantic import ValidationError
    from pydantic_core import ErrorDetails

#: The names of the tables that lead to a key, and the key. A list's entry has its index.
KeyPath = tuple[str | int, ...]

#: What a value must be, by the first word of the type of pydantic's error.
KINDS = {
    "bool": ["true", "false"],
    "int": ["a whole number"],
    "float": ["a number"],
    "string": ["text"],
    "tuple": ["a list"],
    "dict": ["a table"],
    "model": ["a table"],
}


class RuleError(InputError):
    key: KeyPath = ()


def at_key(key: KeyPath, error: InputError) -> RuleError:
    located = RuleError(str(error))
    located.key = key
    return located


def fault(key: str | KeyPath, demand: str) -> RuleError:
    """An error that names the key, followed by `demand`. A key may be written `stock.draw`."""
    path = tuple(key.split(".")) if isinstance(key, str) else key
    names = [str(part) if _is_plain(part) else quote(part) for part in path]
    return at_key(path, InputError(f"In the game's rules, '{'.'.join(names)}' {demand}."))


def _is_plain(part: str | int) -> bool:
    return isinstance(part, int) or part.replace("-", "_").replace(" ", "_").isidentifier()


def reworded(invalid: "ValidationError") -> RuleError:
    """The most helpful of pydantic's errors, reworded in the terms of a rule file."""
    errors = invalid.errors()
    # A misspelt key also leaves the right one missing, and is the better clue.
    first = max(errors, key=lambda each: each["type"] == "extra_forbidden")
    path, table = _key_of(first)
    if first["type"] == "extra_forbidden" and table:
        return _unknown_key(path, table)
    if first["type"] == "missing":
        return fault(path, "is needed")
    # A key that takes several kinds of value has an error for each kind.
    return fault(path, _demand([error for error in errors if _key_of(error)[0] == path]))


def _unknown_key(path: KeyPath, table: type[Struct]) -> RuleError:
    """Says where the key belongs if another table has it, and else which keys this one has."""
    *outer, key = path
    name = ".".join(map(str, outer))
    homes = list(_tables_with(bare_name(str(key)), RuleFile, ""))
    if not homes:
        return at_key(path, unknown_name(f"key in {name or 'the rules'}", key, table.model_fields))
    if "" in homes:
        return fault(path, "belongs at the top level, above the first table")
    demand = f"belongs in the table {join_words((f'[{home}]' for home in homes), 'or')}"
    if name:  # The key may as well be a wrong guess at one of this table's.
        demand += f". The keys of [{name}] are {join_words(table.model_fields)}"
    return fault(path, demand)


def _tables_with(key: str, table: type[Struct], name: str) -> Iterator[str]:
    """The names of the tables that have the key, from `table` down. The top level's is empty."""
    if key in map(bare_name, table.model_fields):
        yield name
    for inner, field in table.model_fields.items():
        if field.struct:
            is_by_name = field.default == {}  # as in [options.draw]
            inner_name = f"{name}.{inner}".lstrip(".") + (".NAME" if is_by_name else "")
            yield from _tables_with(key, field.struct, inner_name)


def _key_of(error: "ErrorDetails") -> tuple[KeyPath, type[Struct] | None]:
    """The key at fault, and the struct of the table that holds it."""
    path: list[str | int] = []
    table: type[Struct] | None = None
    inner: type[Struct] | None = RuleFile
    for part in error["loc"]:
        if not inner:
            break
        path.append(part)
        table = inner
        if part in inner.model_fields:
            inner = inner.model_fields[str(part)].struct
    return tuple(path), table


def _demand(errors: list["ErrorDetails"]) -> str:
    deepest = max(errors, key=lambda error: len(error["loc"]))
    is_about_an_entry = len(deepest["loc"]) > min(len(error["loc"]) for error in errors)
    if is_about_an_entry:
        errors = [deepest]
    allowed: list[str] = []
    for error in errors:
        kinds = _kinds_allowed_by(error)
        if not kinds:  # It is of the right kind, but out of range.
            _, _, limit = error["msg"].replace(" after validation", "").partition(" should ")
            suffix = "" if ", not " in limit else f", not {quote(error['input'])}"
            return f"must {limit or 'be another value'}{suffix}"
        allowed += kinds
    where = " in each entry" if is_about_an_entry else ""
    return f"must be {join_words(allowed, 'or')}{where}, not {quote(errors[0]['input'])}"


def _kinds_allowed_by(error: "ErrorDetails") -> list[str]:
    kind, _, detail = error["type"].partition("_")
    if kind == "literal":
        return str(error["ctx"]["expected"]).replace(" or ", ", ").split(", ")
    if detail == "pattern_mismatch":
        return [PATTERNS_IN_WORDS[error["ctx"]["pattern"]]]
    return KINDS.get(kind, []) if detail in ("type", "parsing", "from_float") else []
