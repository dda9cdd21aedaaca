"""fc-solve's default diagram. Its columns run down the page, each under a `--`.

Above them stand the cells, on the left, and the foundations, as in `H-2 C-0 D-A S-0`.
"""

import re
from collections.abc import Sequence
from itertools import dropwhile

from winnable.layouts.errors import InputError
from winnable.layouts.formats.context import Columns, Context, cards_of
from winnable.layouts.formats.plain_text import FOUNDATION_TOP, foundation_top
from winnable.layouts.formats.tokenise import Kind, TextLine, Word, words_of
from winnable.layouts.position import Position, read_position

#: All four foundations, on a text line without a label.
FOUNDATIONS = re.compile(r"[^:#]*\bH-\w+\W+C-\w+\W+D-\w+\W+S-\w", re.IGNORECASE)
RULER = re.compile(r"[ \t,;|]*(?:--[ \t,;|]+){2,}--[ \t,;|]*$")
#: From one column to the next, in characters.
COLUMN_WIDTH = 4


def is_diagram(text: str) -> bool:
    return any(RULER.match(piece) for _, piece in _from_foundations_on(text))


def _from_foundations_on(text: str) -> list[tuple[int, str]]:
    """The text lines with their numbers, and without the quotes that a spreadsheet adds."""
    numbered = enumerate(text.replace('"', "").splitlines(), 1)
    return list(dropwhile(lambda each: not FOUNDATIONS.match(each[1]), numbered))


def read(text: str, context: Context) -> Position:
    pieces = _from_foundations_on(text)
    text_lines = [
        TextLine(f"line {number}", Kind.CARDS, words_of(piece)) for number, piece in pieces
    ]
    split = next(index for index, (_, piece) in enumerate(pieces) if RULER.match(piece))
    cells, tops = [], []
    for text_line in text_lines[:split]:
        for word in text_line.cards:
            if FOUNDATION_TOP.fullmatch(word.text):
                tops.append(foundation_top(word, text_line, context))
            else:
                cells.append(context.card(word, text_line))
    rows = [each for each in text_lines[split + 1 :] if each.cards and not each.is_prose]
    columns = _columns(text_lines[split].words, rows, context)
    piles = {"cells": cells, "foundations": list(filter(None, tops))}
    return read_position(piles | {"tableau": list(map(cards_of, columns))})


def _columns(ruler: Sequence[Word], rows: list[TextLine], context: Context) -> Columns:
    columns: Columns = [[] for _ in ruler]
    for depth, row in enumerate(rows):
        tokens = context.tokens(row)
        reached = [index for index, column in enumerate(columns) if len(column) == depth]
        indexes = reached if len(row.cards) == len(reached) else _under(ruler, row, reached)
        if not indexes and row is rows[-1] and _completes_deal(columns, row, context):
            indexes = list(range(len(row.cards)))
            context.assumed.append(f"The cards on {row.where} lie on the first columns, as dealt.")
        if not indexes:
            raise InputError(
                f"The cards on {row.where} do not stand under those above. Paste the diagram with "
                "all its spaces, or have fc-solve print it with -p."
            )
        for index, token in zip(indexes, tokens, strict=True):
            columns[index].append(token)
    return columns


def _under(ruler: Sequence[Word], row: TextLine, reached: list[int]) -> list[int]:
    """The column of each card. Empty if the text has lost spaces, which may shift its cards."""
    ends = [word.end for word in ruler]
    is_as_printed = ruler[0].offset > 0 and ends[1] - ends[0] == COLUMN_WIDTH
    indexes = [ends.index(word.end) for word in row.cards if word.end in ends]
    are_lined_up = len(indexes) == len(row.cards) and set(indexes) <= set(reached)
    return indexes if is_as_printed and are_lined_up else []


def _completes_deal(columns: Columns, row: TextLine, context: Context) -> bool:
    """Whether a short row on the first columns would give them the heights of a fresh deal."""
    size = len(row.cards)
    heights = [len(each) + 1 for each in columns[:size]] + [len(each) for each in columns[size:]]
    return size < len(columns) and tuple(heights) in context.dealt_shapes
