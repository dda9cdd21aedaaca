"""The rounds of a match as a score sheet: one on each line, or between slashes."""

import re

from winnable.layouts.errors import InputError, quote
from winnable.layouts.multiplayer.matches import Round
from winnable.layouts.text.normalise import normalised

NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
NO_BID = ("-", "null", "none", "pass")
SWITCHES = ("left", "slam")
#: A first column with one of these headings only numbers the rounds.
COUNTERS = ("round", "hand", "deal", "#", "no", "no.")
ROUND_LABEL = re.compile(r"^\s*(?:(?:round|hand|deal)\s*[0-9]+\s*:?|[0-9]+\s*(?::|[.)]\s))")


def read_sheet(text: str, keys: tuple[str, ...]) -> list[Round]:
    """A row has the values of a round's `keys` in order. Titles and headings may stand on top."""
    rounds: list[Round] = []
    is_numbered = False
    for line in normalised(text).lower().splitlines():
        cells = _cells_of(line.replace("/", " "))
        if not rounds and _is_heading(cells):
            _check_headings(cells, keys)
            is_numbered = cells[0] in COUNTERS
            continue
        for part in line.split("/"):
            if cells := _cells_of(part)[int(is_numbered) :]:
                rounds.append(_round_of(cells, keys, len(rounds) + 1))
    if not rounds and text.strip():
        raise InputError(f"There are no rounds in the text. Each is a row of {_shape(keys)}.")
    return rounds


def _cells_of(line: str) -> list[str]:
    """An empty cell between two others becomes a dash, since it may stand for no bid."""
    line = ROUND_LABEL.sub("", line).replace('"', "").strip(" ,;\t|")
    return re.findall(r"[^\s,;|]+", re.sub(r"([,;\t|]) *(?=\1)", r"\1-", line))


def _is_heading(cells: list[str]) -> bool:
    """A row with a slip in it must not pass for a heading, so it goes by the first cell."""
    return bool(cells) and not re.match(r"[+-]?[0-9]+(?![0-9]*-[0-9])", cells[0])


def _check_headings(cells: list[str], keys: tuple[str, ...]) -> None:
    named = [keys.index(cell) for cell in cells if cell in keys and cell not in SWITCHES]
    if named != sorted(named):
        raise InputError(f"The columns are in another order than {_shape(keys)}.")


def _shape(keys: tuple[str, ...]) -> str:
    return ", ".join(f"'{key}'" for key in keys if key not in SWITCHES)


def _round_of(cells: list[str], keys: tuple[str, ...], number: int) -> Round:
    round_: dict[str, object] = {cell: True for cell in cells if cell in SWITCHES}
    values: list[int | None] = []
    for cell in cells:
        if cell in NO_BID:
            values.append(None)
        elif NUMBER.fullmatch(cell):
            values.append(int(cell))
        elif cell not in SWITCHES:
            raise InputError(f"In round {number}, {quote(cell)} is not a whole number.")
    singles = [key for key in keys if key not in ("points", *SWITCHES)]
    round_ |= zip(singles, values, strict=False)
    rest = values[len(singles) :]
    if any(value is not None for value in rest):
        if "points" not in keys:
            raise InputError(f"Round {number} has more numbers than {_shape(keys)}.")
        round_["points"] = rest
    return round_
