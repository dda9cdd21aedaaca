"""Which place of a grid each card of some typed rows lies in, if the rows do not list them all.

A card that has gone may have left only a blank. Then the cards are found by how they line up.
"""

from collections.abc import Iterator, Sequence

from winnable.layouts.display.diagram import CARD_WIDTH
from winnable.layouts.formats.tokenise import TextLine, Word
from winnable.layouts.rules.form import Grid

#: For each row, the word in each of its places, or None where there is none.
Placing = tuple[tuple[Word | None, ...], ...]
#: For each row, its words, each with a measure of how far to the right it stands.
Measured = Sequence[Sequence[tuple[Word, float]]]
Offsets = Sequence[Sequence[int]]

#: How many characters half a card may be wide in a picture.
HALF_CARD_WIDTHS = (1.5, 2, 2.5, 3, 3.5, 4)
#: How many characters a card may be out of line, as it is when `10` is written for `T`.
SLACK = 0.5
#: In the command's diagram, how many characters from the left the first card's suit ends.
DIAGRAM_MARGIN = CARD_WIDTH - 1


def listed_in_full(rows: Sequence[TextLine], grid: Grid) -> Placing | None:
    """The placing if each row has a card or a sign of a gap for every place."""
    placing = []
    for row, offsets in zip(rows, grid.offsets, strict=False):
        # Signs may also pad a row, as they do in `- - JD - -`.
        words = row.cards if len(row.cards) == len(offsets) else row.words
        if len(words) != len(offsets):
            return None
        placing.append(tuple(None if word.is_gap else word for word in words))
    return tuple(placing)


def lined_up(rows: Sequence[TextLine], grid: Grid) -> Placing | None:
    """The only placing that fits how the words line up. None if there is none, or several."""
    left = min(map(min, grid.offsets))
    offsets = [[offset - left for offset in row] for row in grid.offsets]
    if any(word.separators for row in rows for word in row.words):
        found = set(_in_cells(rows, offsets))
    else:
        ends = [[(word, _end_of_card(word)) for word in row.cards] for row in rows]
        as_drawn = _placing(ends, offsets, DIAGRAM_MARGIN, CARD_WIDTH / 2, slack=0)
        if as_drawn and _is_possible(as_drawn, grid):
            return as_drawn
        found = set(_in_picture(rows, offsets))
    possible = [placing for placing in found if _is_possible(placing, grid)]
    return possible[0] if len(possible) == 1 else None


def _end_of_card(word: Word) -> int:
    return word.end - 1 if word.is_bracketed else word.end


def _in_cells(rows: Sequence[TextLine], offsets: Offsets) -> Iterator[Placing]:
    """A spreadsheet has a cell for each half card, or else starts every row at the left."""
    cells = [[(word, word.separators) for word in row.cards] for row in rows]
    yield from _placings(cells, offsets, half_card=1, slack=0)
    from_the_left = [range(len(row)) for row in offsets]
    margin = 1 if rows[0].label else 0
    if placing := _placing(cells, from_the_left, margin, half_card=1, slack=0):
        yield placing


def _in_picture(rows: Sequence[TextLine], offsets: Offsets) -> Iterator[Placing]:
    middles = [[(word, word.middle) for word in row.cards] for row in rows]
    for half_card in HALF_CARD_WIDTHS:
        yield from _placings(middles, offsets, half_card, SLACK)


def _placings(
    rows: Measured, offsets: Offsets, half_card: float, slack: float
) -> Iterator[Placing]:
    """The placings that result from putting the first card in each place of the first row."""
    if not rows[0]:
        return
    _, x_of_first_card = rows[0][0]
    for offset in offsets[0]:
        margin = x_of_first_card - offset * half_card
        if margin >= 0 and (placing := _placing(rows, offsets, margin, half_card, slack)):
            yield placing


def _placing(
    rows: Measured, offsets: Offsets, margin: float, half_card: float, slack: float
) -> Placing | None:
    """The placing with this margin and width, or None unless each word has a place of its own."""
    placing = []
    for row, places in zip(rows, offsets, strict=False):
        words = [
            next((word for word, x in row if abs(x - margin - offset * half_card) <= slack), None)
            for offset in places
        ]
        if len(words) - words.count(None) != len(row):
            return None
        placing.append(tuple(words))
    return tuple(placing)


def _is_possible(placing: Placing, grid: Grid) -> bool:
    """Whether no card has gone from under another."""
    words = [word for row in placing for word in row]
    filled = {place for place, word in enumerate(words) if word}
    return all(place in filled or not covers & filled for place, covers in enumerate(grid.covers))
