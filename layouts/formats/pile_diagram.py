"""The diagram of Klondike-Solver, whose piles have numbers, and of KSolve, whose piles have names.

Each pile lists its top card first, and a face-down card has a dash before it: ` 3: 3D -QC-8D`.
"""

import re

from winnable.layouts.errors import InputError
from winnable.layouts.formats.context import Context, Token, cards_of
from winnable.layouts.formats.face_down import Author, count_face_down
from winnable.layouts.position import Position, read_position
from winnable.layouts.text.parse_cards import read_card

COLUMNS = [f"tableau {number}" for number in range(1, 8)]
SUITS = ["clubs", "diamonds", "spades", "hearts"]
#: KSolve's names, in the order of Klondike-Solver's numbers.
PILES = ["waste", *COLUMNS, "stock", *SUITS]
#: KSolve numbers its moves in the same way, but those start with a word.
PILE_LINE = re.compile(
    rf"\s*(?P<label>1[0-2]|\d|{'|'.join(PILES)})\s*:(?!\s*[a-z]{{3}})(?P<cards>.*)", re.IGNORECASE
)
CARD = re.compile(r"(?P<dash>-\s*)?(?P<name>[^\s-]+)")
SEPARATORS = str.maketrans(dict.fromkeys(",;|\"'", " "))


def is_diagram(text: str) -> bool:
    """People number their columns too, but from 1, and they name no suits."""
    piles = [match for _, match in _pile_lines(text)]
    labels = {match["label"].lower() for match in piles}
    has_dashes = any(re.search(r"-\w\w", match["cards"]) for match in piles)
    is_numbered = {"0", "1", "7", "8"} <= labels and (has_dashes or "12" in labels)
    return is_numbered or (labels >= set(COLUMNS) and (has_dashes or labels >= set(SUITS)))


def read(text: str, context: Context) -> Position:
    piles: dict[str, list[Token]] = {}
    for where, match in _pile_lines(text):
        label = match["label"].lower()
        name = PILES[int(label)] if label.isdigit() else label
        if name in piles:
            raise InputError(f"On {where}, pile '{label}' is given a second time.")
        piles[name] = [
            Token(read_card(name, where, context.answers.ranks), where, name, dash != "")
            for dash, name in CARD.findall(match["cards"])
        ]
    columns = [piles.get(name, [])[::-1] for name in COLUMNS]
    tops = [piles[suit][0].card for suit in SUITS if piles.get(suit)]
    position = read_position(
        {
            "tableau": list(map(cards_of, columns)),
            "stock": cards_of(piles.get("stock", [])),
            "waste": cards_of(piles.get("waste", []))[::-1],
            "foundations": tops,
        }
    )
    return count_face_down(position, columns, context, Author.PROGRAM)


def _pile_lines(text: str) -> list[tuple[str, re.Match[str]]]:
    text_lines = enumerate(text.translate(SEPARATORS).splitlines(), 1)
    matches = ((number, PILE_LINE.fullmatch(text_line)) for number, text_line in text_lines)
    return [(f"line {number}", match) for number, match in matches if match]
