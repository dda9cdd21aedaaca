"""Decides whether each text line of a typed tableau is a column or a row, and reads it that way."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from winnable.layouts.cards import UNKNOWN
from winnable.layouts.errors import InputError, WrongCardsError
from winnable.layouts.formats.context import Columns
from winnable.layouts.formats.sheet import Sheet
from winnable.layouts.formats.tokenise import TABLEAU_KINDS, Kind, TextLine
from winnable.layouts.formats.unlisted import with_unlisted_cards
from winnable.layouts.position import read_position
from winnable.layouts.text.english import counted, join_words


def read_tableau(sheet: Sheet) -> Columns:
    """The tableau. Raises `InputError` if the text lines could be either rows or columns."""
    if sheet.has_column_labels:
        return _read_as_columns(sheet, sheet.body)
    if not sheet.context.game:
        return _read_with_empty_columns(sheet)
    from_rows = sheet.read_as_rows()
    order = "rows" if sheet.has_row_labels else sheet.context.answers.order
    if order == "rows":
        if not from_rows:
            raise _wrong_cards(sheet) or InputError(
                f"The lines are not rows of {counted(sheet.width, 'column')}: each card must "
                "stand under another. Write - for a place with no card."
            )
        _note_short_row(sheet, from_rows)
        return from_rows
    from_columns = _read_as_columns(sheet, sheet.body)
    if not order and _has_marks(sheet) and (error := _wrong_cards(sheet)):
        raise error  # if these are rows, reading columns would only find misplaced marks
    if order or from_rows is None or from_rows == from_columns:
        return _read_with_empty_columns(sheet)
    return _likelier_of(sheet, from_columns, from_rows)


def _likelier_of(sheet: Sheet, from_columns: Columns, from_rows: Columns) -> Columns:
    """Chooses between the tableaux that the text gives when read as columns and as rows."""
    columns_are_as_dealt = sheet.context.is_as_dealt(from_columns)
    rows_are_as_dealt = sheet.context.is_as_dealt(from_rows)
    if columns_are_as_dealt and not rows_are_as_dealt:
        return from_columns
    if columns_are_as_dealt and _is_hidden_as_dealt(sheet, from_columns):
        return from_columns
    has_text_line_per_column = len(from_columns) == sheet.width
    headings_show_rows = len(sheet.headings) == sheet.width and not has_text_line_per_column
    if (
        headings_show_rows
        or sheet.has_gaps()
        or (rows_are_as_dealt and not columns_are_as_dealt)
        or _is_hidden_as_dealt(sheet, from_rows)
    ):
        sheet.context.assumed.append("The lines are rows, and were turned into columns.")
        _note_short_row(sheet, from_rows)
        return from_rows
    rows_leave_a_space = any(not column for column in from_rows)
    if sheet.piles and has_text_line_per_column and rows_leave_a_space:
        # This is how PySolFC writes a game under way.
        sheet.context.assumed.append("Each line is a column.")
        return from_columns
    if not sheet.body or _wrong_cards(sheet):
        return from_columns  # the game's check will list the wrong cards, which helps more
    first = sheet.body[0]
    count = f" As columns they are {len(from_columns)}, and the game has {sheet.width}."
    raise InputError(
        f"From {first.where} ('{first.words[0].text} …') on, the lines could be rows or "
        "columns. Say which with board_order=rows or board_order=columns, "
        f"or start each column with a colon.{'' if has_text_line_per_column else count}"
    )


def _is_hidden_as_dealt(sheet: Sheet, columns: Columns) -> bool:
    """Whether the marked or unknown cards are exactly those that a deal puts face down."""
    dealt = sheet.context.dealt_shapes.get(tuple(map(len, columns)), ())
    return any(dealt) and all(
        (token.is_marked or token.card == UNKNOWN) == (depth < hidden)
        for column, hidden in zip(columns, dealt, strict=True)
        for depth, token in enumerate(column)
    )


def _note_short_row(sheet: Sheet, columns: Columns) -> None:
    """Says where a short last row was put. Apps differ in that, and the text may not show it."""
    heights = list(map(len, columns))
    if sheet.context.is_as_dealt(columns) and heights != sheet.context.heights:
        long = [number for number, height in enumerate(heights, 1) if height == max(heights)]
        sheet.context.assumed.append(
            f"The cards on {sheet.body[-1].where} lie on columns {join_words(long)}. "
            "Write - for a column that the row passes over."
        )


def _has_marks(sheet: Sheet) -> bool:
    return any(word.is_bracketed for each in sheet.body for word in each.cards)


def _wrong_cards(sheet: Sheet) -> WrongCardsError | None:
    """The error for wrong cards, if the board has any however they are split into columns."""
    assert sheet.context.game
    cards = [token.card for each in sheet.body for token in sheet.context.tokens(each)]
    position = read_position(sheet.piles | {"tableau": [cards, *[[]] * (sheet.width - 1)]})
    try:
        without_notes = replace(sheet.context, assumed=[])
        sheet.context.game.check(with_unlisted_cards(position, without_notes))
    except InputError as error:
        return error if isinstance(error, WrongCardsError) else None
    return None


def _read_as_columns(sheet: Sheet, text_lines: Sequence[TextLine]) -> Columns:
    for number, text_line in enumerate(text_lines, 1):
        if text_line.number not in (None, number):
            raise InputError(
                f"On {text_line.where}, column {number} is due, not column "
                f"{text_line.number}: list every column in order, the empty ones too."
            )
    return [sheet.context.tokens(text_line) for text_line in text_lines]


def _read_with_empty_columns(sheet: Sheet) -> Columns:
    """Reads columns. If there are too few, blank text lines are empty ones, as in PySolFC."""
    if not sheet.body or len(sheet.body) >= sheet.width:
        return _read_as_columns(sheet, sheet.body)
    start = sheet.text_lines.index(sheet.body[0])
    end = sheet.text_lines.index(sheet.body[-1]) + 1
    above, within, below = (
        sheet.text_lines[:start],
        sheet.text_lines[start:end],
        sheet.text_lines[end:],
    )
    block = [each for each in within if each.kind in (Kind.BLANK, *TABLEAU_KINDS)]
    blanks_above = _leading_blanks(above[::-1])
    blanks_below = _leading_blanks(below)
    missing = sheet.width - len(block)
    if not 0 <= missing <= len(blanks_above) + len(blanks_below):
        return _read_as_columns(sheet, sheet.body)
    if len(blanks_above) < len(above):
        taken_above = min(len(blanks_above), missing)
    else:  # blanks at the very start may come from pasting, so those below are taken first
        taken_above = max(missing - len(blanks_below), 0)
    block = [*blanks_above[:taken_above], *block, *blanks_below[: missing - taken_above]]
    blanks = counted(sheet.width - len(sheet.body), "blank line")
    sheet.context.assumed.append(f"Empty columns were read from {blanks}.")
    return _read_as_columns(sheet, block)


def _leading_blanks(text_lines: Sequence[TextLine]) -> list[TextLine]:
    return list(takewhile(lambda text_line: text_line.kind == Kind.BLANK, text_lines))
