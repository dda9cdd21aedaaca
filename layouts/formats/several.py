"""Splits a text that holds several deals, as the sample files of KSolve and Klondike-Solver do."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from winnable.layouts.formats.card_lists import DIGITS, DIGITS_PER_CARD, LONGEST_DEAL_NUMBER
from winnable.layouts.formats.context import Context
from winnable.layouts.formats.fc_solve_diagram import FOUNDATIONS
from winnable.layouts.formats.ksolve import numbered_lines
from winnable.layouts.formats.tokenise import COMMENT, LABELS, ROW
from winnable.layouts.text.normalise import bare_name
from winnable.layouts.text.parse_cards import RANK_PATTERN, SUIT_PATTERN

LONG_NUMBER = re.compile(rf"\d{{{LONGEST_DEAL_NUMBER + 1}}}")
#: Klondike-Solver's diagram starts with its pile 0, even if that is empty.
FIRST_OF_DIAGRAM = "pile 0"
#: Labels that a board has only once, so that a second one starts another deal.
OWN_LABELS = {name: key for name, key in LABELS.items() if key != ROW} | {
    **dict.fromkeys(("nalot", "nolat"), "stock"),
    **dict.fromkeys(("1", "t1", "col1", "column1", "pile1", "tableau1"), "first column"),
    "0": FIRST_OF_DIAGRAM,
}
CARD = re.compile(
    rf"(?<!\w)(?:{RANK_PATTERN}{SUIT_PATTERN}|{SUIT_PATTERN}{RANK_PATTERN}|\?+|xx)(?!\w)",
    re.IGNORECASE,
)


class Contents(NamedTuple):
    """What some text lines hold."""

    labels: frozenset[str] = frozenset()
    cards: int = 0
    #: How many digits of a deck string they hold.
    digits: int = 0
    #: How many braces of JSON are still open after them.
    open_braces: int = 0
    #: Whether they are a deal to which nothing more can belong.
    is_whole: bool = False

    def joined(self, other: "Contents") -> "Contents":
        open_braces = max(self.open_braces + other.open_braces, 0)
        return Contents(
            self.labels | other.labels,
            self.cards + other.cards,
            self.digits + other.digits,
            open_braces,
            self.is_whole or (other.is_whole and not open_braces),
        )


NOTHING = Contents()


@dataclass
class Part:
    """The text lines of one deal."""

    #: The number of its first text line, from 1.
    start: int
    text_lines: list[str] = field(default_factory=list)
    contents: Contents = NOTHING

    @property
    def text(self) -> str:
        return "\n".join(self.text_lines)


def split_deals(text: str, context: Context) -> list[Part]:
    """A deal ends when its pack is full, when a label comes again, or when the format changes."""
    parts = [Part(1)]
    for number, text_line in enumerate(text.splitlines(), 1):
        before = parts[-1].contents
        contents = _contents_of(text_line, before.open_braces > 0, context)
        if _starts_another(before, contents, context.pack_size):
            parts.append(Part(number))
        parts[-1].text_lines.append(text_line)
        parts[-1].contents = parts[-1].contents.joined(contents)
    return parts


def _contents_of(text_line: str, is_in_json: bool, context: Context) -> Contents:
    text = COMMENT.sub("", text_line).strip()
    if is_in_json or text.startswith("{"):
        open_braces = text.count("{") - text.count("}")
        return Contents(open_braces=open_braces, is_whole="}" in text)
    if numbered_lines(text, context):
        return Contents(is_whole=True)
    if LONG_NUMBER.search(text) and (digits := DIGITS.fullmatch(text)):
        return Contents(digits=sum(map(str.isdigit, digits[1])))
    label, colon, _ = text.strip(',;|"').partition(":")
    key = OWN_LABELS.get(bare_name(label)) if colon else None
    key = key or ("foundations" if FOUNDATIONS.match(text) else None)
    return Contents(frozenset([key] if key else []), len(CARD.findall(text)))


def _starts_another(before: Contents, line: Contents, pack: int) -> bool:
    if NOTHING in (before, line) or before.open_braces:
        return False
    if before.is_whole or line.is_whole or line.open_braces or FIRST_OF_DIAGRAM in line.labels:
        return True
    if before.digits or line.digits:
        return not (before.digits and line.digits) or before.digits >= DIGITS_PER_CARD * pack
    return bool(before.labels & line.labels) or (before.cards >= pack and line.cards > 0)
