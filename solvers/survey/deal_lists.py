"""A list of deal numbers, boards and positions, which a survey takes in place of a range."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from winnable.layouts.cards import UNKNOWN
from winnable.layouts.deals.numbers import DealNumber, looks_like_deal_number, read_deal_number
from winnable.layouts.errors import InputError, quote
from winnable.layouts.formats import read_board_of
from winnable.layouts.formats.card_lists import LONGEST_DEAL_NUMBER
from winnable.layouts.formats.context import Answers, Context
from winnable.layouts.formats.several import NOTHING, split_deals
from winnable.layouts.game import Game
from winnable.layouts.position import Position, read_position
from winnable.layouts.text.normalise import normalised
from winnable.solvers.survey.run import Start

MOST_LISTED = 1_000_000
MOST_NOTES = 20
WORD = re.compile(r"""[^\s,;|"'\[\]]+""")
DIGIT = re.compile(r"\d")
#: A comment to the end of its text line. `#617` is a deal number, and not a comment.
REMARK = re.compile(r"(?:#(?!\d)|(?<!:)//).*")
#: A single deal number may have these signs between its digits. In a list they could also mean a
#: range, or two numbers, so they are refused.
RANGE = re.compile(r"\D{0,20}\d+ ?(?:-|\.\.+) ?\d+")
GROUPED_DIGITS = re.compile(r"(?<![\d,])\d{1,3}(?:,\d{3})+(?![\d,])")
#: The list as it was given: its entries, or one text that holds them all. An entry that is a text
#: is a board.
Given = tuple[Start | str, ...] | str


class DealList(NamedTuple):
    starts: list[Start]
    #: What the first boards left open.
    assumed: list[str]


def read_entries(given: object) -> Given:
    """Reads the list as far as it can. Boards can be read only once the game is known."""
    if isinstance(given, str):
        return given
    if not isinstance(given, Iterable) or isinstance(given, Mapping | bytes):
        raise InputError(f"'deals' must be a list or a text, not {quote(given)}.")
    entries = list(islice(given, MOST_LISTED + 1))
    if len(entries) > MOST_LISTED:
        raise InputError(f"'deals' holds at most {MOST_LISTED:,} entries.")
    return tuple(_read_entry(entry, f"Entry {number}") for number, entry in enumerate(entries, 1))


def _read_entry(entry: object, where: str) -> Start | str:
    try:
        if isinstance(entry, Position | Mapping):
            return read_position(entry)
        if isinstance(entry, str) and not _is_deal_number(entry):
            return entry
        if isinstance(entry, str) and RANGE.fullmatch(entry):
            raise InputError(f"For a range such as {quote(entry)}, give 'start' and 'count'.")
        return read_deal_number(entry)
    except InputError as error:
        raise InputError(f"{where} of 'deals': {error}") from None


def _is_deal_number(text: str) -> bool:
    is_deck_string = sum(map(str.isdigit, text)) > 2 * LONGEST_DEAL_NUMBER
    is_of_ksolve = text.strip().lower().startswith(("game:", "ran:"))
    return looks_like_deal_number(text) and not is_deck_string and not is_of_ksolve


@lru_cache(maxsize=4)
def deal_list(game: Game, given: Given) -> DealList:
    """Raises `InputError` for the first entry that is not a deal of the game."""
    found = DealList([], [])
    for where, entry in _entries(game, given, found.assumed):
        try:
            if isinstance(entry, str):
                entry, assumed = read_board_of(game, entry, Answers())
                found.assumed.extend(f"{where}: {note}" for note in assumed)
            if isinstance(entry, Position) and UNKNOWN in entry.cards_in_play():
                raise InputError("A verdict needs every card to be known, and this has a ??.")
            found.starts.append(entry if isinstance(entry, DealNumber) else game.check(entry))
        except InputError as error:
            raise InputError(f"{where} of 'deals': {error}") from None
    if not found.starts:
        raise InputError("'deals' holds no deal.")
    return found._replace(assumed=found.assumed[:MOST_NOTES])


def _entries(game: Game, given: Given, assumed: list[str]) -> Iterator[tuple[str, Start | str]]:
    """Each entry of the list, with the name that messages give it."""
    if not isinstance(given, str):
        yield from ((f"Entry {number}", entry) for number, entry in enumerate(given, 1))
        return
    text = normalised(given)
    parts = split_deals(text, Context(game, Answers()))
    if parts[0].contents == NOTHING:
        yield from _numbers_in(text, assumed)
    else:
        for part in parts:
            yield f"The board from line {part.start}", part.text


def _numbers_in(text: str, assumed: list[str]) -> Iterator[tuple[str, Start | str]]:
    """The deal numbers in a text. Titles may stand above them.

    Under the heading `deal` the text is a table, of which only the first column is read.
    """
    has_begun = is_table = False
    for number, with_comment in enumerate(text.splitlines(), 1):
        where, text_line = f"Line {number}", REMARK.sub("", with_comment)
        words = WORD.findall(text_line)
        if is_table:
            words = words[:1]
        if words and not has_begun and not (_is_deal_number(words[0]) and DIGIT.search(words[0])):
            is_table = words[0].lower() == "deal" and not DIGIT.search(text_line)
            if DIGIT.search(text_line):
                assumed.append(f"{where} of 'deals' was taken for a title.")
            continue
        if not is_table and (grouped := GROUPED_DIGITS.search(text_line)):
            raise InputError(
                f"{where} of 'deals': {quote(grouped[0])} could be one deal or two. "
                "Leave out its comma, or put a space after it."
            )
        for word in words:
            has_begun = True
            if not _is_deal_number(word):
                raise InputError(f"{where} of 'deals': {quote(word)} is not a deal number.")
            yield where, _read_entry(word, where)
