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
PASS_LINE = re.compile(r"^[ \t]*pass:?[ \t]*([0-9]{1,9})\b", re.IGNORECASE | re.MULTILINE)
CARD = re.compile(r"(?P<dash>-\s*)?(?P<name>[^\s-]+)")
SEPARATORS = str.maketrans(dict.fromkeys(",;|\"'", " "))


def is_diagram(text: str, context: Context) -> bool:
    """Whether the text is one of these diagrams.

    People label their columns in the same way, but start with the most buried card. So unless a
    card has a dash before it, the text must have all thirteen piles in the programs' own order.
    """
    piles = [match for _, match in _pile_lines(text)]
    names = [_name_of(match["label"]) for match in piles]
    is_numbered = all(match["label"].isdigit() for match in piles)
    has_dashes = any(re.search(r"(?<!\S)-\w\w", match["cards"]) for match in piles)
    has_columns = set(names) >= {*COLUMNS, *(["waste", "stock"] if is_numbered else [])}
    is_like_klondike = not context.game or (context.form is not None and context.form.has_waste)
    return is_like_klondike and (names[: len(PILES)] == PILES or (has_dashes and has_columns))


def _name_of(label: str) -> str:
    return PILES[int(label)] if label.isdigit() else label.lower()


def read(text: str, context: Context) -> Position:
    piles: dict[str, list[Token]] = {}
    for where, match in _pile_lines(text):
        if (pile := _name_of(match["label"])) in piles:
            raise InputError(f"On {where}, pile '{match['label']}' is given a second time.")
        piles[pile] = [
            Token(read_card(name, where, context.answers.ranks), where, name, dash != "")
            for dash, name in CARD.findall(match["cards"])
        ]
    if not any(token.is_marked for pile in piles.values() for token in pile):
        context.assumed.append("Each pile starts with its top card, as in KSolve's diagram.")
    pass_line = PASS_LINE.search(text)
    columns = [piles.get(name, [])[::-1] for name in COLUMNS]
    tops = [piles[suit][0].card for suit in SUITS if piles.get(suit)]
    position = read_position(
        {
            "tableau": list(map(cards_of, columns)),
            "stock": cards_of(piles.get("stock", [])),
            "waste": cards_of(piles.get("waste", []))[::-1],
            "foundations": tops,
            "pass": int(pass_line[1]) if pass_line else None,
        }
    )
    return count_face_down(position, columns, context, Author.PROGRAM)


def _pile_lines(text: str) -> list[tuple[str, re.Match[str]]]:
    text_lines = enumerate(text.translate(SEPARATORS).splitlines(), 1)
    matches = ((number, PILE_LINE.fullmatch(text_line)) for number, text_line in text_lines)
    return [(f"line {number}", match) for number, match in matches if match]
