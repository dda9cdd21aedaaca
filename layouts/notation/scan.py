"""Picks the moves out of a text, which may also hold titles, boards and a solver's remarks."""

import re
from collections.abc import Iterator

from winnable.layouts.errors import InputError, quote
from winnable.layouts.moves import column_name
from winnable.layouts.notation.steps import Place

LONGEST_SENTENCE = 80
COMMENT = re.compile(r"(?:#|//).*")
#: Spreadsheets and lists add these, and they mean nothing.
SEPARATORS = re.compile(r"""[\s,;|"'\[\]]+""")
ITEM_NUMBER = re.compile(r"(?<!\S)\d{1,4}[.)](?!\S)")
#: What only a title or a board has: a real word, a date, or a label.
NOT_CODES = re.compile(r"[^\W\d_]{3}|\d[/.]\d|\d{4}-|:")


def plain_lines(text: str) -> Iterator[str]:
    """The text lines in lower case, without comments or numbering, and with single spaces."""
    for text_line in text.lower().splitlines():
        spaced = SEPARATORS.sub(" ", COMMENT.sub("", text_line))
        if words := ITEM_NUMBER.sub("", spaced).split():
            yield " ".join(words)


def codes_in(text: str, code: re.Pattern[str]) -> list[str]:
    """The words of all text lines that are no titles. Empty unless most of them are codes.

    A word that is no code is kept, so that a slip is reported and not passed over.
    """
    words: list[str] = []
    for text_line in plain_lines(text):
        own = [word.rstrip(".") for word in text_line.split() if re.search(r"\w", word)]
        others = [word for word in own if not code.fullmatch(word)]
        is_title = len(others) * 2 >= len(own) and NOT_CODES.search(text_line)
        if not others or not (is_title or ":" in text_line):
            words += own
    codes = sum(1 for word in words if code.fullmatch(word))
    return words if codes * 2 > len(words) else []


def unreadable(number: int, text: str, examples: str) -> InputError:
    quoted = quote(text, LONGEST_SENTENCE)
    return InputError(f"Cannot read move {number} at {quoted}: the others are like {examples}.")


def column_from_zero(digits: str) -> Place:
    return Place(column_name(int(digits)))
