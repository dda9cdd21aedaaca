"""Turns a spreadsheet of hands, with a column for each seat or each suit, into a line a hand."""

import re
from itertools import zip_longest

from winnable.layouts.errors import InputError, quote
from winnable.layouts.multiplayer.text.cards import RANK, has_cards, is_suit
from winnable.layouts.multiplayer.text.cells import cells_of, delimiter_of
from winnable.layouts.multiplayer.text.labels import SEAT, is_key, label_of, seat_of_label

RANKS = rf"(?:{RANK}| )*|-"
#: Such as `Seat 1  Seat 2`, with only spaces between them.
SPACED_SEATS = re.compile(rf"\s*(?:(?:{SEAT})\b\s*){{2,}}", re.IGNORECASE)


def with_a_line_for_each_hand(lines: list[str]) -> list[str]:
    """A text line for each hand, if the text is such a spreadsheet. Other text is unchanged."""
    keys = [line for line in lines if is_key(line)]
    others = [line for line in lines if not is_key(line)]
    first_row = next((index for index, line in enumerate(others) if _is_row(line)), 0)
    if first_row == 0:
        return lines
    *titles, top = others[:first_row]
    delimiter = delimiter_of([top])
    rows = [cells_of(line, delimiter) for line in others[first_row:]]
    if SPACED_SEATS.fullmatch(top):
        headings = re.findall(SEAT, top, re.IGNORECASE)
    else:
        headings = cells_of(top, delimiter)

    if sum(map(is_suit, headings)) == 4:
        return titles + [_hand_by_suits(headings, row) for row in rows] + keys
    has_seats = delimiter or SPACED_SEATS.fullmatch(top)
    if has_seats and sum(bool(seat_of_label(heading)) for heading in headings) > 1:
        return titles + _hands_by_seats(headings, rows) + keys
    is_table = delimiter and all(headings) and all(len(row) == len(headings) for row in rows)
    if is_table and not label_of(others[first_row]) and not top.lower().startswith("card"):
        raise InputError(
            f"Under the headings {quote(top)}, a hand could be a row or a column. "
            "Head each column with its seat, as in Seat 1, or leave the headings out."
        )
    return lines


def _is_row(line: str) -> bool:
    """Whether it has cards, or the ranks of four suits."""
    cells = cells_of(line, delimiter_of([line]))
    has_ranks = len(cells) >= 4 and all(re.fullmatch(RANKS, cell.upper()) for cell in cells[-4:])
    return has_ranks or has_cards(line)


def _hand_by_suits(headings: list[str], row: list[str]) -> str:
    cells = list(zip(headings, row, strict=False))
    names = [f"{cell}:" for heading, cell in cells if not is_suit(heading) and seat_of_label(cell)]
    return " ".join(names + [f"{suit} {ranks}" for suit, ranks in cells if is_suit(suit)])


def _hands_by_seats(headings: list[str], rows: list[list[str]]) -> list[str]:
    hands = []
    for heading, *cells in zip_longest(headings, *rows, fillvalue=""):
        cards = " ".join(cells).strip()
        if seat := seat_of_label(heading):
            hands.append(f"Seat {seat}: {cards}")
        elif has_cards(cards):
            raise InputError(f"The cards {quote(cards)} stand in a column that names no seat.")
    return hands
