"""Boards in the formats that people bring, told apart by their looks. See docs/formats.md."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, replace
from functools import lru_cache
from typing import NamedTuple

from winnable.layouts.cards import UNKNOWN
from winnable.layouts.errors import InputError
from winnable.layouts.formats import (
    card_lists,
    fc_solve,
    fc_solve_diagram,
    ksolve,
    pile_diagram,
    solvitaire,
)
from winnable.layouts.formats.context import Answers, Context
from winnable.layouts.formats.phrases import with_phrases_as_cards
from winnable.layouts.formats.plain_text import read_text_board
from winnable.layouts.formats.several import Part, split_deals
from winnable.layouts.formats.unlisted import with_unlisted_cards
from winnable.layouts.game import Game
from winnable.layouts.position import Position, read_position
from winnable.layouts.text.board_options import LONGEST_BOARD, Format
from winnable.layouts.text.english import counted, join_words
from winnable.layouts.text.normalise import normalised
from winnable.layouts.text.parse_json import read_json
from winnable.layouts.text.printouts import up_to_first_move

MOST_TEXT_LINES = 1_000
MOST_WORDS = 2_000
#: A board whose count of cards is off by at most this many is still meant as a whole deal.
MOST_SLIPS = 2
#: A long word counts as several, since it may be many cards run together.
COUNTED_WORD = re.compile(r"[^\s,;|]{1,8}")

WRITERS: dict[Format, Callable[[Position], str]] = {
    "text": str,
    "json": lambda position: json.dumps(position.to_json()),
    "fc-solve": fc_solve.write_fc_solve,
    "pysol": fc_solve.write_pysol,
    "solvitaire": solvitaire.write_solvitaire,
    "lonelybot": solvitaire.write_lonelybot,
    "deck-string": card_lists.write_deck_string,
}
FORMATS_WITH_GRIDS = ("text", "json")
JSON_START = re.compile(r"^[ \t]*\{", re.MULTILINE)
LONG_NUMBER = re.compile(r"^\W*(?:deck.*?)?\d{12}", re.IGNORECASE | re.MULTILINE)
COMMENT = re.compile(r"^[ \t]*(?://|#|```).*", re.MULTILINE)


class ParsedBoard(NamedTuple):
    position: Position
    #: What the text left open, and how it was settled.
    assumed: tuple[str, ...]


def read_board(text: str) -> Position:
    """The position that `text` shows, as it stands: no game checks or completes it."""
    return _read(text, Context(None, Answers()))


@lru_cache(maxsize=64)
def read_board_of(game: Game, text: str, answers: Answers) -> ParsedBoard:
    """The valid position of the game that `text` shows."""
    context = Context(game, answers)
    try:
        as_read = _read(text, context)
        position = game.check(as_read)
    except InputError as error:
        if not context.warnings:
            raise
        raise type(error)(" ".join([str(error), *context.warnings])) from None
    fresh = context.fresh_deal
    is_under_way = len(as_read.stock) != len(fresh.stock)
    has_later_passes = "pass" in fresh.listed and not (context.form and context.form.passes == 1)
    if is_under_way and has_later_passes and "pass" not in as_read.listed:
        context.assumed.append("This is pass 1 through the stock. A line 'pass: 2' says otherwise.")
    _note_fewer_suits(position, game, context)
    return ParsedBoard(position, tuple(context.assumed))


def _note_fewer_suits(position: Position, game: Game, context: Context) -> None:
    """Warns of a board that shows too few suits. With many `??` it is valid all the same."""
    cards = (*position.cards_in_play(), *position.foundations)
    shown = len({card.suit for card in cards if card != UNKNOWN})
    suits = game.rules.get("suits")
    if isinstance(suits, int) and 0 < shown <= suits // 2:
        context.assumed.append(
            f"The board shows {counted(shown, 'suit')}, but the rules have suits={suits}."
        )


def write_board(game: Game, position: Position, format_: Format) -> str:
    """The position as text. Raises `InputError` if that would be read as another position."""
    if position.grid and format_ not in FORMATS_WITH_GRIDS:
        raise InputError(
            f"The {format_} format cannot hold the grid of {game.about.name}. The text format can."
        )
    text = WRITERS[format_](position)
    meant = game.essence(position)
    try:
        read_back = game.essence(read_board_of(game, text, Answers(order="columns")).position)
    except InputError:
        read_back = None
    if read_back == meant:
        return text
    if read_back is None:
        what = f"this position of {game.about.name}"
    else:
        what = f"the {join_words(_keys_that_differ(meant, read_back))} of this position"
    why = ", since it holds only a fresh deal" if format_ == "deck-string" else ""
    other = "json" if format_ == "text" else "text"
    raise InputError(f"The {format_} format cannot hold {what}{why}. The {other} format can.")


def _keys_that_differ(first: Position, second: Position) -> list[str]:
    return [
        field.name.rstrip("_")  # the field `pass_` has the key `pass`
        for field in fields(Position)
        if field.compare and getattr(first, field.name) != getattr(second, field.name)
    ]


def _read(text: str, context: Context) -> Position:
    if len(text) > LONGEST_BOARD:
        raise InputError(f"The board is over the limit of {LONGEST_BOARD:,} characters.")
    whole = normalised(text)
    if (text := up_to_first_move(whole)) != whole:
        context.assumed.append("The text is a solver's solution. Its first board was read.")
    if not text.strip():
        raise InputError("The board is empty.")
    _refuse_several(text, context)
    return _read_one(text, context)


def _refuse_several(text: str, context: Context) -> None:
    """Refuses a text of several deals. One stray text line does not count as a second deal."""
    parts = split_deals(text, context)
    titles = [part for part in parts if ksolve.numbered_lines(part.text, context)]
    if len(parts) == 2 and len(titles) == 1:  # A person may well note the number of a board.
        context.assumed.append(
            "The number beside the board was taken for a title. In a file of KSolve it is a deal."
        )
        return
    mixes_formats = len({bool(part.contents.digits) for part in parts}) > 1
    if len(parts) > 1 and (mixes_formats or all(_is_deal(part, context) for part in parts[:2])):
        name = context.game.about.id if context.game else "GAME"
        raise InputError(
            f"The text holds {len(parts)} deals, and the second starts on line {parts[1].start}. "
            f"Give one. To solve them all: winnable survey {name} --deals FILE --format csv"
        )


def _is_deal(part: Part, context: Context) -> bool:
    """Whether the part is a deal, or is meant as one and has a slip in it."""
    contents = part.contents
    if (
        contents.is_whole
        or contents.digits
        or abs(contents.cards - context.pack_size) <= MOST_SLIPS
    ):
        return True
    with suppress(InputError):
        position = _read_one(part.text, replace(context, assumed=[]))
        return bool(context.game and context.game.check(position))
    return False


def _read_one(text: str, context: Context) -> Position:
    if start := JSON_START.search(text):
        title, body = text[: start.start()], text[start.start() :]
        blanked_title = "\n" * title.count("\n")  # so that errors name the right text line
        position = _read_json(blanked_title + COMMENT.sub("", body), context)
        return with_unlisted_cards(position, context)
    _check_size(text)
    if pile_diagram.is_diagram(text, context):
        return pile_diagram.read(text, context)
    if fc_solve_diagram.is_diagram(text):
        return with_unlisted_cards(fc_solve_diagram.read(text, context), context)
    if ksolve.REVERSED_LABEL.search(text):
        return ksolve.read_reversed(text, context)
    numbered = ksolve.numbered_lines(text, context)
    if numbered and context.game and len(split_deals(text, context)) == 1:
        deal = ksolve.read_numbered(numbered[0])
        context.assumed.append(f"'Game: {deal.number}' is taken for the deal {deal}.")
        return deal.position(context.game)
    # In a game of one suit, lines of small numbers are cards.
    has_bare_ranks = context.has_one_suit and not LONG_NUMBER.search(text)
    may_be_digits = not context.fresh_deal.grid and not has_bare_ranks
    if may_be_digits and (digits := card_lists.deck_string_in(text)):
        return card_lists.read_deck_string(digits, context)
    text = with_phrases_as_cards(text, context)
    _check_size(text)  # A count has become as many words.
    return read_text_board(text, context)


def _check_size(text: str) -> None:
    if len(text.splitlines()) > MOST_TEXT_LINES or len(COUNTED_WORD.findall(text)) > MOST_WORDS:
        raise InputError(
            f"The board is over the limit of {MOST_TEXT_LINES:,} lines or {MOST_WORDS:,} words."
        )


def _read_json(text: str, context: Context) -> Position:
    data = read_json(text, "The board")
    if solvitaire.COLUMNS in data:
        return solvitaire.read(data, context)
    if solvitaire.SEQUENCES in data or solvitaire.ACCORDION in data:
        return solvitaire.read_grid(data)
    return read_position(data.get("position", data))  # a whole result will do
