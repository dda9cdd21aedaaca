"""black-hole-solver's solutions, for Black Hole and Golf. Its stacks count from 0.

The program in C writes `Move a card from stack 9 to the foundations` or `Deal talon`, and then
`Info: Card moved is KD`. The one in Perl lists the cards under `Solved!`.
"""

import re

from winnable.layouts.cards import Card
from winnable.layouts.moves import FOUNDATION, STOCK, WASTE
from winnable.layouts.notation.scan import column_from_zero, lines_of_moves, unreadable
from winnable.layouts.notation.steps import ANYWHERE, Code, Dialect, Notation, Place, Step
from winnable.layouts.rules.form import Form
from winnable.layouts.text.parse_cards import RANK_PATTERN, SUIT_PATTERN, spelt_card

CARD = f"(?P<card>{RANK_PATTERN}{SUIT_PATTERN})"
INFO = "info: card moved is "
PLAY = re.compile(
    rf"(?:move (?:a card|{CARD}) from stack (?P<stack>\d\d?) to (?:the )?foundations(?: 0)?)"
)
DRAW = re.compile(rf"deal talon(?: {CARD})?")
BARE_CARD = re.compile(CARD)
OWN_WORDS = re.compile(r"solved!|card moved is|deal talon|to foundations 0", re.IGNORECASE)
#: A text line with this is meant as a move, even with a slip in it.
MEANT_AS_MOVE = re.compile(rf"^(?:move |deal talon|{INFO}|{CARD}$)| from stack ")


def find(text: str) -> list[str]:
    """The moves in the text. If an `Info:` text line names a move's card, that is appended."""
    sentences: list[str] = []
    for text_line in lines_of_moves(text, MEANT_AS_MOVE.search) if OWN_WORDS.search(text) else []:
        if text_line.startswith(INFO) and sentences:
            sentences[-1] += f" ({text_line.removeprefix(INFO)})"
        else:
            sentences.append(text_line)
    return sentences


def applies_to(form: Form) -> bool:
    return len(form.foundations.piles) == 1 and form.tableau.columns > 0


def read(sentences: list[str], _form: Form) -> list[Dialect]:
    codes = []
    for number, sentence in enumerate(sentences, 1):
        words, _, name = sentence.removesuffix(")").partition(" (")
        named = spelt_card(name)
        step = _step(words, named)
        if not step or (name and not named):
            raise unreadable(number, sentence, "'Move a card from stack 9 to the foundations'")
        codes.append(Code(words, (step,)))
    return [Dialect(codes)]


def _step(words: str, named: Card | None) -> Step | None:
    match = PLAY.fullmatch(words) or DRAW.fullmatch(words) or BARE_CARD.fullmatch(words)
    if not match:
        return None
    card = spelt_card(match["card"]) if match["card"] else named
    if match.re is DRAW:
        return Step(Place(STOCK), Place(WASTE), size=None, card=card)
    source = column_from_zero(match["stack"]) if match.re is PLAY else Place(ANYWHERE)
    return Step(source, Place(FOUNDATION), card=card)


NOTATION = Notation("black-hole-solver's moves", find, applies_to, read)
