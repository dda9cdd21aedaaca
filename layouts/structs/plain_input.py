"""Reads the input that is plainly valid: each value has exactly its type, and is within its limits.

It never refuses input, and words no error. Whatever it is not sure of is left to pydantic, which
is the authority. So all that must hold here is that pydantic would give the same value.
"""

import math
import operator
import re
from collections.abc import Callable, Mapping
from functools import cache, partial
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Annotated, Any, Literal, Union, get_args, get_origin

from winnable.layouts.errors import InputError
from winnable.layouts.structs.fields import Codec, Field, JsonValue, Prepared, Within

if TYPE_CHECKING:
    from winnable.layouts.structs.struct import Struct

#: Returns the value that the input stands for, or raises `NotPlainError` or `InputError`.
Reader = Callable[[Any], object]

#: Whether a value keeps to a limit.
KEEPS_TO: dict[str, Callable[[Any, Any], object]] = {
    "ge": operator.ge,
    "gt": operator.gt,
    "le": operator.le,
    "lt": operator.lt,
    "min_length": lambda value, length: len(value) >= length,
    "max_length": lambda value, length: len(value) <= length,
    "pattern": lambda text, pattern: re.fullmatch(pattern, text),
}
#: Every whole number up to this size is a float too.
LARGEST_EXACT_FLOAT = 2**53


class NotPlainError(Exception):
    """The input may be wrong, or may need converting."""


def read_fields(struct: "type[Struct]", data: object) -> dict[str, Any]:
    """The value of each field that the data gives."""
    fields = struct.model_fields
    if type(data) is not dict or not struct.required_names <= data.keys() <= fields.keys():
        raise NotPlainError
    try:
        return {name: _reader_of_field(fields[name])(given) for name, given in data.items()}
    except InputError:
        # If there are several faults, pydantic must decide which one is reported.
        raise NotPlainError from None


@cache
def _reader_of_field(field: Field) -> Reader:
    return _reader_of(field.annotation)


def _reader_of(annotation: Any) -> Reader:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if annotation is JsonValue:
        return _reader_of(str | int | bool | None)
    if annotation is Any:
        return lambda given: given
    if annotation is float:
        return _read_float
    if annotation is str:
        return _read_text
    if origin is Annotated:
        return _with_markers(*arguments)
    if origin is Literal:
        return partial(_read_choice, arguments)
    if origin in (Union, UnionType):
        return partial(_read_any_of, list(map(_reader_of, arguments)))
    if origin is dict:
        return partial(_read_dictionary, *map(_reader_of, arguments))
    if origin is tuple and arguments[-1] is ...:
        return partial(_read_tuple, _reader_of(arguments[0]))
    if origin is tuple:
        return partial(_read_fixed_tuple, list(map(_reader_of, arguments)))
    if hasattr(annotation, "model_fields"):
        return lambda given: annotation(**read_fields(annotation, given))
    if annotation in (bool, int, NoneType):
        return partial(_read_exactly, annotation)
    return _leave_to_pydantic


def _with_markers(annotation: Any, *markers: object) -> Reader:
    """As in pydantic, each marker wraps those before it, and a codec replaces them."""
    if not markers:
        return _reader_of(annotation)
    *earlier, marker = markers
    if isinstance(marker, Codec):
        return marker.read
    read = _with_markers(annotation, *earlier)
    if isinstance(marker, Prepared):
        return lambda given: read(marker.prepare(given))
    if isinstance(marker, Within):
        return partial(_read_within, marker.limits, read)
    return _leave_to_pydantic


def _leave_to_pydantic(_given: object) -> object:
    raise NotPlainError


def _read_exactly(kind: type, given: object) -> object:
    if type(given) is not kind:
        raise NotPlainError
    return given


def _read_text(given: object) -> str:
    if type(given) is not str:
        raise NotPlainError
    try:
        given.encode()
    except UnicodeEncodeError:  # half of a surrogate pair
        raise NotPlainError from None
    return given


def _read_float(given: object) -> float:
    if type(given) is int and abs(given) <= LARGEST_EXACT_FLOAT:
        return float(given)
    if type(given) is float and math.isfinite(given):
        return given
    raise NotPlainError


def _read_choice(choices: tuple[object, ...], given: object) -> object:
    """The types are compared too, since `True == 1`."""
    for choice in choices:
        if type(given) is type(choice) and given == choice:
            return choice
    raise NotPlainError


def _read_any_of(readers: list[Reader], given: object) -> object:
    for read in readers:
        try:
            return read(given)
        except NotPlainError:
            continue
    raise NotPlainError


def _read_within(limits: Mapping[str, object], read: Reader, given: object) -> object:
    value = read(given)
    for name, limit in limits.items():
        if not KEEPS_TO[name](value, limit):
            raise NotPlainError
    return value


def _read_dictionary(read_key: Reader, read_value: Reader, given: object) -> dict[object, object]:
    if type(given) is not dict:
        raise NotPlainError
    return {read_key(key): read_value(value) for key, value in given.items()}


def _read_tuple(read_item: Reader, given: Any) -> tuple[object, ...]:
    if type(given) not in (list, tuple):
        raise NotPlainError
    return tuple(map(read_item, given))


def _read_fixed_tuple(readers: list[Reader], given: Any) -> tuple[object, ...]:
    if type(given) not in (list, tuple) or len(given) != len(readers):
        raise NotPlainError
    return tuple([read(item) for read, item in zip(readers, given, strict=True)])
