"""Patsolve's moves: `5S to 6D`, `9C to temp`, `3H to empty pile` and `AD out`."""

import re

from winnable.layouts.moves import CELL, FOUNDATION
from winnable.layouts.notation.scan import lines_of_moves, unreadable
from winnable.layouts.notation.steps import ANYWHERE, SPACE, Code, Dialect, Notation, Place, Step
from winnable.layouts.rules.form import Form
from winnable.layouts.text.parse_cards import SUIT_PATTERN, spelt_card

TARGETS = {"out": FOUNDATION, "to temp": CELL, "to empty pile": SPACE}
#: A text line with this is meant as a move, even with a slip in it.
MEANT_AS_MOVE = re.compile(rf"^(?:10|\w){SUIT_PATTERN} |^\w{{1,3}} (?:out|to)\b")


def find(text: str) -> list[str]:
    sentences = lines_of_moves(text, MEANT_AS_MOVE.search)
    return sentences if any(each.partition(" ")[2] in TARGETS for each in sentences) else []


def applies_to(form: Form) -> bool:
    return form.tableau.columns > 0


def read(sentences: list[str], _form: Form) -> list[Dialect]:
    codes = []
    for number, sentence in enumerate(sentences, 1):
        name, _, rest = sentence.partition(" ")
        card, target = spelt_card(name), TARGETS.get(rest) or spelt_card(rest.removeprefix("to "))
        if not card or not target:
            raise unreadable(number, sentence, "'5S to 6D', '9C to temp' and 'AD out'")
        codes.append(Code(sentence, (Step(Place(ANYWHERE), Place(target), card=card),)))
    return [Dialect(codes)]


NOTATION = Notation("Patsolve's moves", find, applies_to, read)
