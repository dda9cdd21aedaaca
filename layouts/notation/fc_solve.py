"""fc-solve's sentences, as in `Move a card from stack 1 to freecell 0`. All count from 0."""

import re

from winnable.layouts.moves import CELL, FOUNDATION
from winnable.layouts.notation.scan import column_from_zero, lines_of_moves, unreadable
from winnable.layouts.notation.steps import Code, Dialect, Notation, Place, Step
from winnable.layouts.rules.form import Form

PILE = r"(?:stack|freecell) \d\d?|the foundations"
SENTENCE = re.compile(
    r"move (?:a card from|(?P<size>[1-9]\d?) cards? from|(?P<suit>the sequence on top of)) "
    rf"(?P<source>{PILE}) to (?P<target>{PILE})\.?"
)
#: A text line with this is meant as a move, even with a slip in it.
MEANT_AS_MOVE = re.compile(r"^move |\b(?:from|to) (?:stack|freecell) ")
EXAMPLE = "'Move a card from stack 1 to freecell 0'"


def find(text: str) -> list[str]:
    sentences = lines_of_moves(text, MEANT_AS_MOVE.search)
    return sentences if any(map(SENTENCE.fullmatch, sentences)) else []


def applies_to(form: Form) -> bool:
    return form.tableau.columns > 0


def read(sentences: list[str], _form: Form) -> list[Dialect]:
    codes = []
    for number, sentence in enumerate(sentences, 1):
        if not (match := SENTENCE.fullmatch(sentence)):
            raise unreadable(number, sentence, EXAMPLE)
        size = None if match["suit"] else int(match["size"] or 1)
        codes.append(
            Code(sentence, (Step(_place(match["source"]), _place(match["target"]), size),))
        )
    return [Dialect(codes)]


def _place(words: str) -> Place:
    kind, _, number = words.partition(" ")
    if kind == "freecell":
        return Place(CELL, cell=int(number))
    return column_from_zero(number) if kind == "stack" else Place(FOUNDATION)


NOTATION = Notation("fc-solve's sentences", find, applies_to, read)
