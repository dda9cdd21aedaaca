"""Finds a stock or a reserve that was typed above or below the tableau, without a label."""

from collections.abc import Sequence
from itertools import takewhile

from winnable.layouts.formats.context import cards_of
from winnable.layouts.formats.sheet import Sheet
from winnable.layouts.formats.tokenise import Kind, TextLine, lines_in_words


def take_unlabelled_pile(sheet: Sheet) -> Sheet:
    """Takes the last or first text lines as the stock or reserve, if they can only be that.

    Their cards are added to the sheet's `piles`, and the sheet is returned without them.
    """
    for key in ("stock", "reserve"):
        if pile := _rest_of_fresh_pile(sheet, key) or _rows_of_stock(sheet, key):
            _add_to_piles(sheet, key, pile)
            return sheet.without(pile)
    return sheet


def _add_to_piles(sheet: Sheet, key: str, pile: list[TextLine]) -> None:
    listed, where = sheet.piles.get(key, []), lines_in_words(pile)
    tokens = [token for each in pile for token in sheet.context.tokens(each)]
    sheet.piles[key] = listed + cards_of(tokens)
    if listed:
        sheet.context.assumed.append(f"The {key} goes on through {where}.")
    else:
        order = ", next card first" if key == "stock" else ""
        sheet.context.assumed.append(f"The cards on {where} are the {key}{order}.")


def _rest_of_fresh_pile(sheet: Sheet, key: str) -> list[TextLine]:
    """The text lines that fill the pile as a deal does, and leave a fresh deal's tableau."""
    body, listed = sheet.body, sheet.piles.get(key, ())
    size = len(getattr(sheet.context.fresh_deal, key)) - len(listed)
    ends = [_lines_of(size, body[::-1])[::-1], _lines_of(size, body)]
    if listed:
        ends = [pile for pile in ends if pile and _goes_on_in(sheet, key, pile)]
    elif key in sheet.piles:  # It is empty, unless its cards stand under its label.
        ends = [pile for pile in ends if pile and _label_above(sheet, pile[0]) == key]
    # If the user gave an order by columns, the text may be a bare list that is only wrapped.
    may_be_bare_list = not sheet.piles and sheet.context.answers.order not in (None, "rows")
    for pile in filter(None, ends):
        rest = sheet.without(pile)
        leaves_fresh_deal = rest.body != [] and rest.is_fresh_deal()
        if may_be_bare_list and len(pile) > 1:
            is_by_columns = sheet.context.is_as_dealt([each.cards for each in rest.body])
            leaves_fresh_deal = is_by_columns and sheet.context.answers.order == "columns"
        if leaves_fresh_deal:
            return pile
    return []


def _label_above(sheet: Sheet, text_line: TextLine) -> str | None:
    above = sheet.text_lines[: sheet.text_lines.index(text_line)]
    return next((each.label for each in reversed(above) if each.kind != Kind.BLANK), None)


def _goes_on_in(sheet: Sheet, key: str, pile: list[TextLine]) -> bool:
    """Whether the text lines stand right under the pile's label, and look like more of it."""
    index = sheet.text_lines.index(pile[0])
    if index == 0 or sheet.text_lines[index - 1].label != key:
        return False
    if sheet.context.cards_in_row_of_stock:
        # After a draw, the columns without their first row have the shape of a fresh deal.
        return len(sheet.piles[key]) == len(pile[0].cards)
    return len(pile[0].cards) > 1


def _rows_of_stock(sheet: Sheet, key: str) -> list[TextLine]:
    """The last text lines, if each holds whole draws of a stock that is dealt in rows."""
    width = sheet.context.cards_in_row_of_stock
    if key != "stock" or key in sheet.piles or not width or not sheet.body:
        return []

    def is_whole_draws(text_line: TextLine) -> bool:
        size = len(text_line.cards)
        return text_line.kind == Kind.CARDS and size > 0 and size % width == 0

    start = len(sheet.body) - len(list(takewhile(is_whole_draws, sheet.body[::-1])))
    is_by_rows = sheet.headings or sheet.has_row_labels or len(sheet.body[0].words) == width
    if not is_by_rows:
        start = max(start, width)
    return sheet.body[start:] if start else []


def _lines_of(size: int, text_lines: Sequence[TextLine]) -> list[TextLine]:
    """The first few text lines, if they have no label and hold exactly `size` cards. Else none."""
    taken: list[TextLine] = []
    for text_line in takewhile(lambda each: each.kind == Kind.CARDS, text_lines):
        if size <= 0:
            break
        taken.append(text_line)
        size -= len(text_line.cards)
    return taken if size == 0 else []
