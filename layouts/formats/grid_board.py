"""Reads the board of a game whose cards cover each other in a grid, such as Pyramid or TriPeaks."""

from typing import Any

from winnable.layouts.cards import NO_CARD, UNKNOWN, Card
from winnable.layouts.errors import InputError, WrongCardsError
from winnable.layouts.formats import grid_rows
from winnable.layouts.formats.context import Context
from winnable.layouts.formats.tokenise import (
    ROW,
    TABLEAU_KINDS,
    Kind,
    TextLine,
    Word,
    lines_in_words,
)
from winnable.layouts.position import Position, read_position
from winnable.layouts.rules.form import Form, Grid
from winnable.layouts.text.english import counted
from winnable.layouts.validity import card_faults

#: A board that lacks more cards than this is taken for a game under way.
MOST_SLIPS = 4


class GridBoard:
    """A board that lists the rows from the top, with any unlabelled stock and waste at one end."""

    def __init__(self, text_lines: list[TextLine], piles: dict[str, Any], context: Context) -> None:
        assert context.form
        assert context.form.grid
        self.text_lines, self.piles, self.context = text_lines, piles, context
        self.form: Form = context.form
        self.grid: Grid = context.form.grid
        #: The text lines that may be rows. Those that are not rows are the stock and the waste.
        self.body = [
            each
            for each in text_lines
            if (each.kind in TABLEAU_KINDS or each.label == ROW) and each.words
        ]

    def read(self) -> Position:
        rows, talon = self._split()
        if not grid_rows.listed_in_full(rows, self.grid) and self._is_one_list():
            places, talon = self._read_one_list()
        else:
            places = self._read_rows(rows)
        self._note_unseen_free_card(places)
        self._read_talon([each for each in talon if each.cards], is_full=NO_CARD not in places)
        position = read_position(self.piles | {"grid": self.grid.in_rows(places)})
        # Without labels it is a list of the whole deal, so no card can have left play.
        is_whole_deal = talon and NO_CARD not in places
        if is_whole_deal and (faults := self._faults(list(position.cards_in_play()))):
            raise WrongCardsError(
                f"The board has the wrong cards: {faults}. "
                "In a game under way, start the stock with 'stock:' and the waste with 'waste:'."
            )
        return position

    def _split(self) -> tuple[list[TextLine], list[TextLine]]:
        """The rows, and the text lines of the stock and the waste."""
        if labelled := [each for each in self.body if each.label or each.kind == Kind.COLUMN]:
            return labelled, [each for each in self.body if each not in labelled]
        sizes = [len(row) for row in self.grid.offsets]
        start = 0
        if len(self.body) > 1 and len(self.body[0].cards) > max(sizes) + 1:
            start = 1
        end = start
        # One card too many is a slip in a row, and no sign of the stock.
        for text_line, size in zip(self.body[start:], sizes, strict=False):
            is_stock = len(text_line.cards) > size + 1 or self._is_set_off(text_line, end - start)
            if is_stock and end > start and not self.piles.get("stock"):
                break
            end += 1
        return self.body[start:end], self.body[:start] + self.body[end:]

    def _is_set_off(self, text_line: TextLine, row: int) -> bool:
        """Whether it follows the first blank text line. One under row 1 may be double spacing."""
        above = self.text_lines[
            self.text_lines.index(self.body[0]) : self.text_lines.index(text_line)
        ]
        blanks = [each for each in above if each.kind == Kind.BLANK]
        rest = self.body[self.body.index(text_line) :]
        fill_their_rows = [
            len(each.words) == len(offsets)
            for each, offsets in zip(rest, self.grid.offsets[row:], strict=False)
        ]
        is_first_blank = row > 1 and blanks != [] and above[-len(blanks) :] == blanks
        return is_first_blank and not all(fill_their_rows)

    def _is_one_list(self) -> bool:
        """Whether the places are on one text line, or the text is only wrapped at a fixed width."""
        sizes, places = [len(each.words) for each in self.body], len(self.grid.covers)
        if sum(sizes) < places or any(each.label for each in self.body):
            return False
        return sizes[0] >= places or (len(set(sizes[:-1])) == 1 and sizes[-1] <= sizes[0])

    def _read_one_list(self) -> tuple[list[Card], list[TextLine]]:
        places: list[Card] = []
        talon: list[TextLine] = []
        for text_line in self.body:
            taken = len(self.grid.covers) - len(places)
            places += [self._card(word, text_line) for word in text_line.words[:taken]]
            if rest := text_line.words[taken:]:
                talon.append(text_line._replace(words=rest))
        self.context.assumed.append(f"The first {len(places)} cards are the rows, from the top.")
        if talon and len(self.body[0].words) != len(places):  # its text lines mean nothing
            words = tuple(word for text_line in talon for word in text_line.words)
            talon = [TextLine(lines_in_words(talon), Kind.CARDS, words)]
        return places, talon

    def _read_rows(self, rows: list[TextLine]) -> list[Card]:
        for due, row in enumerate(rows, 1):
            if row.number not in (None, due):
                raise InputError(
                    f"On {row.where}, row {due} is due, not row {row.number}: "
                    "list the rows from the top."
                )
        while rows and not rows[-1].cards:
            rows = rows[:-1]
        placing = grid_rows.listed_in_full(rows, self.grid)
        if placing is None and (placing := grid_rows.lined_up(rows, self.grid)):
            self.context.assumed.append("A blank in a row is a place whose card has gone.")
        if placing is None or len(rows) > len(self.grid.offsets):
            raise self._misshapen(rows)
        places = [
            self._card(word, row)
            for row, words in zip(rows, placing, strict=True)
            for word in words
        ]
        if len(rows) < len(self.grid.offsets) and not self._lists_every_row():
            self.context.assumed.append(f"No card is left from row {len(rows) + 1} down.")
        return places + [NO_CARD] * (len(self.grid.covers) - len(places))

    def _lists_every_row(self) -> bool:
        labelled_or_empty = [each for each in self.body if each.label or not each.cards]
        return len(labelled_or_empty) == len(self.grid.offsets)

    def _misshapen(self, rows: list[TextLine]) -> InputError:
        fault = f"{self.form.name} has {counted(len(self.grid.offsets), 'row')}, not {len(rows)}"
        for number, (row, offsets) in enumerate(zip(rows, self.grid.offsets, strict=False), 1):
            if len(offsets) not in (len(row.cards), len(row.words)):
                places = counted(len(offsets), "place")
                fault = f"Row {number} has {places}, but {row.where} lists {len(row.words)}"
                break
        cards = [self._card(word, each) for each in self.body for word in each.cards]
        cards += [*self.piles.get("stock", ()), *self.piles.get("waste", ())]
        # In a game under way, the cards that have left play would bury the one that matters.
        is_about_whole = len(cards) >= len(self.form.pack.cards) - MOST_SLIPS
        faults = self._faults(cards) if is_about_whole else ""
        return InputError(
            f"{fault}{'; ' if faults else ''}{faults}. "
            f"List the rows from the top, with {NO_CARD} where a card has gone."
        )

    def _note_unseen_free_card(self, places: list[Card]) -> None:
        """Warns of an `XX` in a free place, where the user may have meant an empty one."""
        covered = self.grid.with_covering_cards(self.grid.in_rows(places))
        for number, (card, covering) in enumerate(covered, 1):
            if card == UNKNOWN and not covering:
                self.context.assumed.append(
                    f"Place {number} holds an unseen card. Write {NO_CARD} where a card has gone."
                )
                return

    def _read_talon(self, text_lines: list[TextLine], is_full: bool) -> None:
        if not text_lines:
            if "stock" not in self.piles and self.context.fresh_deal.stock:
                if is_full:
                    raise InputError(
                        "No stock is listed. Write its cards after 'stock:', next card first, "
                        "or 'stock:' alone if it is empty."
                    )
                self.context.assumed.append("No stock is listed, so it is empty.")
            return
        stock, waste = self._stock_and_waste(text_lines, is_full)
        orders = {"stock": ", next card first", "waste": ", top card last"}
        for key, part in (("waste", waste), ("stock", stock)):
            cards = [self._card(word, each) for each in part for word in each.cards]
            if not cards:
                continue
            if self.piles.get(key):
                raise InputError(
                    f"The cards on {part[0].where} are no row, and the {key} is given."
                )
            self.piles[key] = cards
            start = f"{cards[0]} on {lines_in_words(part)}"
            if len(cards) == 1:
                self.context.assumed.append(f"{start} is the {key}.")
            else:
                note = f"The {len(cards)} cards from {start} are the {key}{orders[key]}."
                self.context.assumed.append(note)

    def _stock_and_waste(
        self, text_lines: list[TextLine], is_full: bool
    ) -> tuple[list[TextLine], list[TextLine]]:
        """A card on a text line of its own is the waste. Otherwise the stock comes first."""
        if self.piles.get("waste") or "waste" not in self.form.position_keys:
            return text_lines, []
        if self.piles.get("stock"):
            return [], text_lines
        first, *others = text_lines
        needs_waste = self.form.foundations.are_called_waste
        if len(first.cards) == 1 and (others or needs_waste):
            return others, [first]
        if len(others) == 1 and (len(others[0].cards) == 1 or not is_full):
            return [first], others
        if needs_waste and is_full:  # a whole deal, in the order of dealing
            waste, *stock = first.cards
            return [first._replace(words=tuple(stock)), *others], [first._replace(words=(waste,))]
        return text_lines, []

    def _card(self, word: Word | None, text_line: TextLine) -> Card:
        return NO_CARD if not word or word.is_gap else self.context.card(word, text_line)

    def _faults(self, cards: list[Card]) -> str:
        """What is wrong with the cards, if they are meant to be the whole pack."""
        if self.context.fresh_deal.foundations:  # their top cards do not tell what lies under them
            return ""
        return card_faults(cards, self.form.pack.cards)
