"""Writes docs/python.md from the signatures and docstrings of the public names."""

import inspect
import re
from collections.abc import Iterator
from typing import Any, get_args, get_type_hints

from pydantic import BaseModel

import winnable

TOP = """\
<!-- Made by `make test ARGS=--rewrite` from the code. -->
# Python reference

This page lists every public name of the package `winnable`: first the functions, then the classes.

- `game` is a game's id, the path of a rule file, or a rule file's data.
- An argument shown as `key=…` is optional. [Requests](requests.md) explains each key, and the
  fields of the results.
- `cancel` is a `threading.Event`. Setting it from another thread stops the search.
- Bad input raises `InputError`.
- Results are pydantic models. Each class is listed with its fields.
"""


def reference() -> str:
    named = [(name, getattr(winnable, name)) for name in winnable.__all__]
    named.sort(key=lambda item: inspect.isclass(item[1]))
    return "\n".join([TOP, *(line for name, thing in named for line in _entry(name, thing))])


def _entry(name: str, thing: Any) -> Iterator[str]:
    yield f"## `{name}`\n"
    if inspect.isfunction(thing):
        returned = _short(get_type_hints(thing)["return"])
        yield f"`{name}({', '.join(parameters(thing))}) -> {returned}`\n"
    elif thing is winnable.Board:
        yield f"`{name}({', '.join(parameters(thing))})`\n"
    elif names := fields(thing):
        yield ", ".join(f"`{field}`" for field in names) + "\n"
    if thing.__doc__:
        yield f"{inspect.cleandoc(thing.__doc__)}\n"
    if thing is winnable.Board:
        yield from (f"- `{usage}`: {text}" for usage, text in members(thing).items())
        yield ""


def members(class_: type) -> dict[str, str]:
    """How each public property and method is written, and what it does."""
    found = {}
    for name, member in vars(class_).items():
        if name.startswith("_"):
            continue
        usage = name
        if inspect.isfunction(member):
            _self, *others = parameters(member)
            usage = f"{name}({', '.join(others)})"
        found[usage] = " ".join(member.__doc__.split())
    return found


def parameters(function: Any) -> Iterator[str]:
    is_keyword = False
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind > parameter.POSITIONAL_OR_KEYWORD and not is_keyword:
            is_keyword = True
            yield "*"
        if parameter.kind == parameter.VAR_KEYWORD:
            yield from (f"{key}=…" for key in get_args(parameter.annotation)[0].__annotations__)
        else:
            yield name if parameter.default is parameter.empty else f"{name}={parameter.default!r}"


def fields(class_: type) -> list[str]:
    if issubclass(class_, BaseModel):
        return list(class_.model_fields)
    if issubclass(class_, winnable.Move) and class_ is not winnable.Move:
        return [*class_._fields, class_._detail_name]
    return [name for name in getattr(class_, "__annotations__", ()) if name != "listed"]


def _short(annotation: object) -> str:
    return re.sub(r"\w+\.|<class '|'>", "", str(annotation))
