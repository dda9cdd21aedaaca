"""The rounds of a match as a score sheet: one on each line, or between slashes."""

import re
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from winnable.layouts.errors import InputError, quote
from winnable.layouts.multiplayer.matches import Round
from winnable.layouts.multiplayer.text.cells import cells_of, delimiter_of, lines_of
from winnable.layouts.text.normalise import normalised

#: A spreadsheet may write a whole number as 12.0.
NUMBER = re.compile(r"([+-]?[0-9]{1,9})(?:\.0+)?")
DATE = re.compile(r"[0-9]{4}([./-])[0-9]{1,2}\1[0-9]{1,2}|[0-9]{1,2}([./-])[0-9]{1,2}\2[0-9]{4}")
BLANKS = ("", "-", "null", "none", "pass")
SWITCHES = ("left", "slam")
YES, NO = ("true", "yes", "y", "x", "1"), ("false", "no", "n", "0", *BLANKS)
#: A column with one of these headings only numbers the rounds. A blank heading means this only in
#: the first column.
COUNTERS = ("", "round", "hand", "deal", "game", "#", "no", "no.")
REMARKS = ("date", "note", "notes", "remark", "remarks", "comment", "comments")
ROUND_LABEL = re.compile(r'[\s"|]*(?:(?:round|hand|deal|game) ?[0-9]+\b"? ?:?|[0-9]+ ?(?::|[.)] ))')
TOTAL = re.compile(r'[\s"|,;]*(?:running |grand )?(?:totals?|sum)\b')


class Sheet(NamedTuple):
    rounds: list[Round]
    #: What was passed over.
    assumed: list[str]


@lru_cache(maxsize=4)  # A request asks for its notes and its rounds separately.
def read_sheet(text: str, keys: tuple[str, ...]) -> Sheet:
    """A row has the values of a round's `keys` in order. Titles and headings may stand on top."""
    lines = lines_of(normalised(text).lower())
    first_row = next((index for index, line in enumerate(lines) if _is_row(line)), len(lines))
    top, rest = lines[:first_row], lines[first_row:]
    rows = [
        part for line in rest if not TOTAL.match(line) for part in lines_of(line.replace("/", "\n"))
    ]
    if lines and not rows:
        raise InputError(f"There are no rounds in the text. Each is a row of {_shape(keys)}.")
    assumed = [
        f"The line {quote(line)} is no round." for line in top + list(filter(TOTAL.match, rest))
    ]

    delimiter = delimiter_of(rows)
    table = [_cells_without_label(row, delimiter) for row in rows]
    headings = cells_of(top[-1], delimiter) if top else []
    if (
        len(headings) > 1
        and len(headings) == max(map(len, table))
        and _fit(headings, table, delimiter)
    ):
        _check_headings(headings, keys)
        table = _by_headings(headings, table)
    else:
        table = _without_empty_columns(table)
    rounds = [_round_of(cells, keys, number) for number, cells in enumerate(table, 1)]
    return Sheet(rounds, assumed)


def _is_row(line: str) -> bool:
    """A row with a slip in it must not pass for a title, so it is enough that half is numbers."""
    line = re.sub(r"\b(?:seat|player|points) ?[0-9]+", "name", DATE.sub("date", line))
    words = re.findall(r"[^\W_]+", line)
    if TOTAL.match(line) or line.startswith("#"):
        return False
    values = [word for word in words if word not in SWITCHES + BLANKS]
    return bool(values) and 2 * sum(map(str.isdigit, values)) >= len(values)


def _cells_without_label(row: str, delimiter: str | None) -> list[str]:
    """A label such as `Round 3:` leaves an empty first cell, to stand under any heading."""
    label = ROUND_LABEL.match(row)
    if label is None:
        return cells_of(row, delimiter)
    rest = row[label.end() :].lstrip(" ").removeprefix(delimiter or "")
    return ["", *cells_of(rest, delimiter)]


def _without_empty_columns(table: list[list[str]]) -> list[list[str]]:
    """Drops the empty columns at the edges. One in the middle may be a column of missing bids."""
    used = [index for cells in table for index, cell in enumerate(cells) if cell]
    return [cells[min(used, default=0) : max(used, default=0) + 1] for cells in table]


def _fit(headings: list[str], table: list[list[str]], delimiter: str | None) -> bool:
    """Whether these really are headings. `Hand scores` is a title unless a column counts rounds."""
    if delimiter or headings[0] == "round" or headings[0] not in COUNTERS:
        return True
    return all(cells[0] in ("", str(number)) for number, cells in enumerate(table, 1))


def _check_headings(headings: list[str], keys: tuple[str, ...]) -> None:
    if any(re.search("declarer.*points|defender", heading) for heading in headings):
        raise InputError("The points must stand by seat, and not as declarer and defender.")
    named = [keys.index(each) for each in headings if each in keys and each not in SWITCHES]
    if named != sorted(named):
        raise InputError(f"The columns are in another order than {_shape(keys)}.")


def _by_headings(headings: list[str], table: list[list[str]]) -> list[list[str]]:
    """The table without its counters, totals and remarks, and with a word for each switch that is
    on.
    """
    rows = []
    for cells in table:
        row = []
        for index, (heading, cell) in enumerate(zip_longest(headings, cells, fillvalue="")):
            if heading in SWITCHES and cell in YES + NO:
                row += [heading] if cell in YES else []
            elif heading in COUNTERS and (heading or index == 0):
                continue
            elif (heading or cell) and not TOTAL.match(heading) and heading not in REMARKS:
                row.append(cell)
        rows.append(row)
    return rows


def _shape(keys: tuple[str, ...]) -> str:
    return ", ".join(f"'{key}'" for key in keys if key not in SWITCHES)


def _round_of(cells: list[str], keys: tuple[str, ...], number: int) -> Round:
    round_: dict[str, object] = {cell: True for cell in cells if cell in SWITCHES}
    values: list[int | None] = []
    for cell in cells:
        if cell in BLANKS:
            values.append(None)
        elif whole := NUMBER.fullmatch(cell):
            values.append(int(whole[1]))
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
