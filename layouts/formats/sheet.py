"""The text lines that hold a typed board's tableau, and how their words line up as rows."""

from collections.abc import Sequence
from copy import copy
from typing import Any, Self

from winnable.layouts.formats.context import Columns, Context
from winnable.layouts.formats.tokenise import ROW, TABLEAU_KINDS, Kind, TextLine, Word


class Sheet:
    """The text lines of a board, from which its tableau is to be read."""

    def __init__(self, text_lines: list[TextLine], piles: dict[str, Any], context: Context) -> None:
        self.text_lines = text_lines
        #: What has been read from the text lines with a label, such as `stock:`.
        self.piles = piles
        self.context = context
        #: The text lines that hold the tableau.
        self.body = [
            each
            for each in text_lines
            if each.kind in TABLEAU_KINDS or (each.label == ROW and each.words)
        ]
        self.has_row_labels = any(each.label == ROW for each in self.body)
        self.headings = next((each.words for each in text_lines if each.kind == Kind.HEADINGS), ())
        #: How many columns the game has.
        self.width = len(context.heights)
        self.has_column_labels = any(each.kind == Kind.COLUMN for each in self.body)

    def without(self, unlabelled: list[TextLine]) -> Self:
        """The sheet with these text lines left out of its `body`. It shares the same `piles`."""
        sheet = copy(self)
        sheet.body = [each for each in self.body if each not in unlabelled]
        return sheet

    def is_from_program(self) -> bool:
        """Whether the board has the labels that programs write and people seldom do."""
        return self.has_column_labels or bool(self.headings) or "foundations" in self.piles

    def is_bare_list(self) -> bool:
        """Whether the text only lists the whole pack, and its text lines say nothing of piles."""
        if self.piles or self.has_column_labels or not self.context.game or self.is_fresh_deal():
            return False
        sizes = [len(text_line.cards) for text_line in self.body]
        is_one_sequence = len(sizes) == 1 or max(sizes, default=0) == 1
        # In a game with a stock, the whole pack cannot be meant to lie in the columns.
        has_stock = bool(self.context.fresh_deal.stock)
        return (is_one_sequence or has_stock) and sum(sizes) == len(self.context.game.pack)

    def is_fresh_deal(self) -> bool:
        """Whether the body has the shape of a fresh deal, as columns or as rows."""
        columns = [text_line.cards for text_line in self.body]
        return self.context.is_as_dealt(columns) or self.context.is_as_dealt(self.read_as_rows())

    def has_gaps(self) -> bool:
        """Whether some text line leaves a place free before a card, as only a row can."""
        rows = [self._column_indexes(text_line) for text_line in self.body]
        return any(indexes != list(range(len(indexes))) for indexes in rows)

    def read_as_rows(self) -> Columns | None:
        """The tableau if each text line is a row, or None if they cannot be rows.

        A card belongs to the column that it is lined up with. Rows that are as long as those of
        a fresh deal need not be lined up.
        """
        if self.has_column_labels:
            return None
        lined_up = self._stack_rows([self._column_indexes(text_line) for text_line in self.body])
        dealt_rows = _rows_of_deal(self.context.heights)
        if [len(row) for row in dealt_rows] != [len(text_line.cards) for text_line in self.body]:
            return lined_up
        if lined_up and (self.has_gaps() or self.context.is_as_dealt(lined_up)):
            return lined_up
        return self._stack_rows(dealt_rows)

    def _stack_rows(self, rows: list[list[int]]) -> Columns | None:
        """Puts each card of the body into the column whose index `rows` gives for it.

        Returns None if there is no such column, or if a card would not lie on one of the row above.
        """
        if not self.body and not self.headings:
            return None
        columns: Columns = [[] for _ in range(self.width)]
        for depth, (text_line, indexes) in enumerate(zip(self.body, rows, strict=True)):
            for word, index in zip(text_line.cards, indexes, strict=True):
                if not 0 <= index < self.width or len(columns[index]) != depth:
                    return None
                columns[index].append(self.context.token(word, text_line))
        return columns

    def _column_indexes(self, row: TextLine) -> list[int]:
        """The index of the column that each card of the row stands in.

        The headings, or else the first row, serve as a ruler that shows where the columns are.
        """
        ruler = self.headings or self.body[0].words
        is_spreadsheet = len(ruler) > 1 and len({word.separators for word in ruler}) == len(ruler)
        if is_spreadsheet:
            if self.headings:
                margin = self.headings[0].separators
            else:
                margin = min(each.words[0].separators for each in self.body)
            indexes = [word.separators - margin for word in row.words]
        elif len(row.words) != self.width and self._is_lined_up(row, ruler):
            indexes = [_nearest(word, ruler) for word in row.words]
        else:
            indexes = list(range(len(row.words)))
        return [index for index, word in zip(indexes, row.words, strict=True) if not word.is_gap]

    def _is_lined_up(self, row: TextLine, ruler: Sequence[Word]) -> bool:
        """Whether spaces were used to put the row's words under those of the ruler."""
        if self.headings:
            return _has_extra_spaces(row)
        return len(ruler) == self.width and all(_is_under(word, ruler) for word in row.words)


def _rows_of_deal(heights: list[int]) -> list[list[int]]:
    """For each row of a fresh deal, the indexes of the columns that have a card in it."""
    return [
        [index for index, height in enumerate(heights) if height > depth]
        for depth in range(max(heights, default=0))
    ]


def _nearest(word: Word, ruler: Sequence[Word]) -> int:
    """The index of the ruler's word whose middle is nearest to this word's."""
    return min(range(len(ruler)), key=lambda index: abs(ruler[index].middle - word.middle))


def _is_under(word: Word, ruler: Sequence[Word]) -> bool:
    """Whether the word starts or ends exactly where one of the ruler's does."""
    return any(word.offset == above.offset or word.end == above.end for above in ruler)


def _has_extra_spaces(text_line: TextLine) -> bool:
    """Whether the last word stands further right than single spaces would put it.

    One space more than that is taken for a slip.
    """
    *others, last = text_line.words
    single_spaced_offset = sum(len(word.text) + 1 for word in others)
    return last.offset > single_spaced_offset + 1
