"""Lines as the rows of a table, whatever separates the cells."""

import csv
import re
from collections.abc import Sequence

#: The comma comes last, since it may also stand within a cell.
DELIMITERS = "\t;|,"
#: Such as `|---|---|` in Markdown, or `;;;` for an empty row.
EMPTY_ROW = re.compile(r'[\s,;|:"=-]*')


def lines_of(text: str) -> list[str]:
    """The text lines that hold more than separators."""
    return [line for line in text.splitlines() if not EMPTY_ROW.fullmatch(line)]


def delimiter_of(lines: Sequence[str]) -> str | None:
    """The delimiter that all the text lines have, or None if only spaces separate the cells."""
    return next((each for each in DELIMITERS if all(each in line for line in lines)), None)


def cells_of(line: str, delimiter: str | None) -> list[str]:
    if delimiter is None:
        return re.findall(r'[^\s,;|"]+', line)
    if delimiter == "|":
        line = line.strip().removeprefix("|").removesuffix("|")
    (row,) = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    return [cell.strip() for cell in row]
