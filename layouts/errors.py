"""What bad input raises, and helpers for saying what was wrong with it."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from winnable.layouts.text.english import join_words

QUOTED_LENGTH = 40


class InputError(ValueError):
    """The caller's input cannot be used. The message is one sentence that names the fault."""


class WrongCardsError(InputError):
    """A position has cards that are repeated, missing, or not of the game's pack."""

    #: How many cards it has fewer than the pack, if that has been counted.
    lacking = 0


class IllegalMoveError(InputError):
    """Move number `index` (from 1) of a line breaks the rule that `why` states."""

    def __init__(self, index: int, move: str, why: str) -> None:
        super().__init__(index, move, why)
        self.index, self.move, self.why = index, move, why

    def __str__(self) -> str:
        return f"Move {self.index} ({self.move}) is illegal: {self.why}."


def quote(value: object, longest: int = QUOTED_LENGTH) -> str:
    """A user's value as it may stand in a message: short, and with no control characters."""
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, dict):
        return "an object"
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int) and abs(value) >= 10**QUOTED_LENGTH:
        return "a very long number"
    if isinstance(value, str) and len(value) > longest:
        value = value[:longest] + "…"
    return repr(value)


def unknown_name(kind: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that is not among the known ones, with the nearest of them."""
    from difflib import get_close_matches  # slow to import

    names = list(known)
    nearest = get_close_matches(str(name)[:QUOTED_LENGTH].lower(), names, n=1, cutoff=0.5)
    if nearest:
        return InputError(f"Unknown {kind} {quote(name)}: did you mean '{nearest[0]}'?")
    return InputError(f"Unknown {kind} {quote(name)}: the choices are {join_words(names)}.")


def given_values(data: Mapping[str, Any], kind: str, known: Collection[str]) -> dict[str, Any]:
    """The data without its nulls, which say the same as leaving a key out. Refuses unknown keys."""
    for key in data:
        if key not in known:
            raise unknown_name(kind, key, known)
    return {key: value for key, value in data.items() if value is not None}
