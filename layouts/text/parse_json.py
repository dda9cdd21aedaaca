"""Reads JSON that a user wrote."""

import json
from typing import Any, NoReturn

from winnable.layouts.errors import InputError

#: A text with no more brackets than this cannot be nested too deeply for either parser.
MOST_PLAIN_BRACKETS = 150
#: A text no longer than this cannot hold a number that is too long for either parser.
LONGEST_PLAIN_TEXT = 4000


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


_read_plain_text = json.JSONDecoder(parse_constant=_refuse_constant).decode


def read_json(text: str | bytes, subject: str) -> Any:
    """The value in `text`.

    pydantic's parser is the authority: it limits nesting and the length of numbers, and writes the
    errors. But it is slow to import, so the standard library reads what both would read alike.
    """
    try:
        if isinstance(text, bytes):
            text = text.decode() if text.isascii() else text.decode("utf-8-sig")
        if _is_plain(text):
            try:
                return _read_plain_text(text)
            except ValueError:
                pass

        from pydantic_core import from_json

        return from_json(text, allow_inf_nan=False)
    except (ValueError, TypeError) as error:
        raise InputError(f"{subject} is not valid JSON: {error}.") from None


def _is_plain(text: str) -> bool:
    """Whether both parsers agree on it. Outside ASCII they differ on half a surrogate pair."""
    if len(text) > LONGEST_PLAIN_TEXT or not text.isascii() or "\\u" in text:
        return False
    return text.count("[") + text.count("{") <= MOST_PLAIN_BRACKETS
