"""Turns what people and their programs save into text, and evens out how it is spelt."""

import re
import unicodedata
from collections.abc import Collection

from winnable.layouts.errors import InputError, quote, unknown_name

#: Tried in this order, after the encoding that a byte-order mark names. The last accepts any bytes,
#: so the library never gets as far as a statistical guess, which could misread a short board.
#: Palm OS's code page has the dashes and quotation marks of Windows-1252. Latin-1 would turn them
#: into control characters, and one of those ends a line.
ENCODINGS = ("utf-8", "windows-1252", "palmos")
#: A terminal's colours, variation selectors, marks of direction and width, and DOS's end of file.
INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\ufe0e\ufe0f\ufeff\u200b-\u200f\u2060\u00ad\x1a]")
#: Typographic dashes and quotation marks, and the ASCII that they stand for.
TYPOGRAPHY = str.maketrans("\u2010\u2011\u2013\u2014\u2212\u2018\u2019\u201c\u201d", "-----''\"\"")
LONGEST_NAME = 200


def decode(data: bytes, subject: str) -> str:
    """The text of a file in UTF-8, in Windows-1252, or in UTF-16 or UTF-32 with a byte-order mark.

    Raises `InputError` for a binary file, such as a spreadsheet.
    """
    if data.isascii() and b"\0" not in data:
        return data.decode()

    # These are slow to import.
    import logging

    from bs4.dammit import UnicodeDammit

    # For a byte-order mark alone it warns, wrongly, that it has replaced characters.
    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)
    text = UnicodeDammit(data, user_encodings=ENCODINGS).unicode_markup
    if text is None or "\0" in text:
        raise InputError(f"{subject} is not plain text: save it as UTF-8 text or as CSV.")
    return text


def normalised(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii():
        return INVISIBLE.sub("", text)
    return INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).translate(TYPOGRAPHY)


def bare_name(name: str) -> str:
    """What `King Albert`, `king_albert` and `king-albert` have in common."""
    return re.sub(r"[\s_'\"-]", "", normalised(name[:LONGEST_NAME]).lower())


def find_name(kind: str, given: object, known: Collection[str]) -> str:
    """The known name that `given` spells, however loosely."""
    if type(given) is str and given in known:
        return given
    names = {bare_name(name): name for name in known}
    if isinstance(given, str) and (name := names.get(bare_name(given))):
        return name
    if not names:
        raise InputError(f"Unknown {kind} {quote(given)}: this game has none.")
    raise unknown_name(kind, given, names.values())
