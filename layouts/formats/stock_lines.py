"""Joins the text lines of a pile that is written on several, as Spider's stock often is."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from winnable.layouts.errors import InputError
from winnable.layouts.formats.context import Context
from winnable.layouts.formats.tokenise import ROW, TABLEAU_KINDS, Kind, TextLine, lines_in_words


def join_piles(text_lines: Iterable[TextLine], context: Context) -> list[TextLine]:
    """Each labelled pile on one text line. Every card keeps its place in the order."""
    joined: list[TextLine] = []
    for text_line in text_lines:
        if joined and _continues(joined[-1], text_line):
            above = joined.pop()
            number = text_line.number or above.number
            joined.append(above._replace(words=above.words + text_line.words, number=number))
        else:
            joined.append(text_line)
    for key in ("stock", "waste"):
        _join_lines_under(key, joined, context)
    return joined


def _continues(above: TextLine, below: TextLine) -> bool:
    """Whether `below` holds more of the pile `above`.

    Either spaces indent it to the pile's first card, or it is the next of `deal 1:`, `deal 2:` ….
    """
    if above.kind != Kind.PILE or above.label == ROW or not above.words:
        return False
    if below.label == above.label and above.number and below.number:
        if below.number != above.number + 1:
            raise InputError(
                f"On {below.where}, part {above.number + 1} of the {above.label} is due, "
                f"not part {below.number}."
            )
        return True
    if below.kind != Kind.CARDS:
        return False
    first = below.words[0]
    return first.offset == above.words[0].offset and first.separators == 0


def _join_lines_under(key: str, text_lines: list[TextLine], context: Context) -> None:
    """Moves the unlabelled text lines right under a pile into it, if they cannot be the tableau."""
    start = next((index for index, each in enumerate(text_lines) if each.label == key), None)
    if start is None or not context.game:
        return
    pile, above, below = text_lines[start], text_lines[:start], text_lines[start + 1 :]
    blanks = [] if pile.words else list(takewhile(lambda each: each.kind == Kind.BLANK, below))
    block = list(takewhile(lambda each: each.kind == Kind.CARDS, below[len(blanks) :]))
    rest = below[len(blanks) + len(block) :]
    size = sum(len(each.cards) for each in (pile, *block))
    most = len(context.fresh_deal.stock)
    if key == "waste":
        most += 1  # The deal may start the waste with a card, as in TriPeaks.
    if not block or size > most:
        return
    if pile.words and _may_be_other_pile(key, block, text_lines, context):
        return
    if _holds_tableau(above, rest, context) or _is_rows_of_stock(pile, block, rest, context):
        words = tuple(word for each in (pile, *block) for word in each.words)
        text_lines[start:] = [pile._replace(words=words), *rest]
        if pile.words:
            context.assumed.append(f"The {key} goes on through {lines_in_words(block)}.")


def _may_be_other_pile(
    key: str, block: list[TextLine], text_lines: list[TextLine], context: Context
) -> bool:
    """Whether the block could be an unlabelled stock under the waste, or a waste's one card."""
    other = "waste" if key == "stock" else "stock"
    if other not in context.fresh_deal.listed or any(each.label == other for each in text_lines):
        return False
    return key == "waste" or len(block[-1].cards) == 1


def _holds_tableau(above: list[TextLine], below: list[TextLine], context: Context) -> bool:
    """Whether the tableau or the grid stands above the pile, or else has labels below it."""
    if any(each.kind in TABLEAU_KINDS or each.label == ROW for each in above):
        return True
    columns = [each for each in below if each.kind == Kind.COLUMN]
    has_every_column = columns != [] and len(columns) == len(context.heights)
    return has_every_column or any(
        each.label == ROW or each.kind == Kind.HEADINGS for each in below
    )


def _is_rows_of_stock(
    pile: TextLine, block: list[TextLine], rest: Sequence[TextLine], context: Context
) -> bool:
    """Whether each text line is what one draw deals onto the columns, and a tableau follows."""
    width = context.cards_in_row_of_stock
    if pile.label != "stock" or not width or len(pile.cards) not in (0, width):
        return False
    tableau = [each for each in rest if each.kind == Kind.CARDS]
    starts_tableau = len(tableau) >= width or (tableau != [] and len(tableau[0].words) == width)
    return starts_tableau and all(len(each.cards) == width for each in block)
