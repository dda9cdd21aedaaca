"""Splits a text that holds several deals, as the sample files of KSolve and Klondike-Solver do."""

import re
from dataclasses import dataclass, field

from winnable.layouts.formats.card_lists import DIGITS, DIGITS_PER_CARD, LONGEST_DEAL_NUMBER
from winnable.layouts.formats.context import Context
from winnable.layouts.formats.fc_solve_diagram import FOUNDATIONS
from winnable.layouts.formats.ksolve import numbered_lines
from winnable.layouts.formats.tokenise import COMMENT, LABELS, ROW
from winnable.layouts.text.normalise import bare_name

LABEL = re.compile(r"[ \t,;|\"]*([a-z ]*\d*) *:", re.IGNORECASE)
#: Klondike-Solver's diagram starts with its pile 0, even if that is empty.
FIRST_OF_DIAGRAM = "pile 0"
#: A board has each of these once.
OWN_LABELS = {name: key for name, key in LABELS.items() if key != ROW} | {
    **dict.fromkeys(("nalot", "nolat"), "stock"),
    **dict.fromkeys(("1", "t1", "col1", "column1", "pile1", "tableau1"), "first column"),
    "0": FIRST_OF_DIAGRAM,
}
RANK, SUIT = "(?:10|[1-9atjqk])", "[cdhs♠-♧]"
CARD = re.compile(rf"(?<!\w)(?:{RANK}{SUIT}|{SUIT}{RANK}|\?+|xx)(?!\w)", re.IGNORECASE)


@dataclass
class Part:
    """The text lines of one deal."""

    #: The number of the first, from 1.
    start: int
    text_lines: list[str] = field(default_factory=list)
    labels: set[str] = field(default_factory=set)
    cards: int = 0
    digits: int = 0
    open_braces: int = 0
    #: Whether nothing more can belong to it.
    is_closed: bool = False

    @property
    def is_empty(self) -> bool:
        return not (self.labels or self.cards or self.digits or self.open_braces or self.is_closed)

    @property
    def text(self) -> str:
        return "\n".join(self.text_lines)


def split_deals(text: str, context: Context) -> list[Part]:
    """A deal ends when its pack is full, when a label comes again, or when the format changes."""
    parts = [Part(1)]
    for number, text_line in enumerate(text.splitlines(), 1):
        part, line = parts[-1], _measured(text_line, context)
        if not part.open_braces and _starts_another(part, line, context.pack_size):
            parts.append(part := Part(number))
        _add(part, text_line, line)
    return parts


def _measured(text_line: str, context: Context) -> Part:
    """What the text line holds."""
    text, part = COMMENT.sub("", text_line).strip(), Part(0)
    label, digits = LABEL.match(text), DIGITS.fullmatch(text)
    if "{" in text or "}" in text:
        part.open_braces = text.count("{") - text.count("}")
        part.is_closed = part.open_braces <= 0
    elif numbered_lines(text, context):
        part.is_closed = True
    elif digits and max(map(len, re.findall(r"\d+", text)), default=0) > LONGEST_DEAL_NUMBER:
        part.digits = sum(map(str.isdigit, digits[1]))
    else:
        part.cards = len(CARD.findall(text))
        if label and (key := OWN_LABELS.get(bare_name(label[1]))):
            part.labels = {key}
        elif FOUNDATIONS.match(text):
            part.labels = {"foundations"}
    return part


def _starts_another(part: Part, line: Part, pack: int) -> bool:
    if part.is_empty or line.is_empty:
        return False
    if part.is_closed or line.is_closed or line.open_braces or FIRST_OF_DIAGRAM in line.labels:
        return True
    if part.digits or line.digits:
        return not (part.digits and line.digits) or part.digits >= DIGITS_PER_CARD * pack
    return bool(part.labels & line.labels) or (part.cards >= pack and line.cards > 0)


def _add(part: Part, text_line: str, line: Part) -> None:
    part.text_lines.append(text_line)
    part.labels |= line.labels
    part.cards += line.cards
    part.digits += line.digits
    part.open_braces = max(part.open_braces + line.open_braces, 0)
    part.is_closed |= line.is_closed and not part.open_braces
