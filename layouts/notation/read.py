"""Reads a request's moves, whether they are in our own notation or in another program's."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.errors import IllegalMoveError, InputError
from winnable.layouts.game import Game
from winnable.layouts.moves import Move
from winnable.layouts.notation import black_hole, fc_solve, ksolve, patsolve, standard
from winnable.layouts.notation.follow import Reading, follow
from winnable.layouts.notation.steps import AutoplayName, Dialect, Notation, Transcript
from winnable.layouts.position import Position
from winnable.layouts.text.move_words import TypedMove, card_named
from winnable.layouts.text.normalise import normalised
from winnable.layouts.text.parse_moves import (
    FULL_TEXT,
    MOST_MOVES,
    MOST_TYPED,
    completed,
    read_moves,
    with_runs_to_carry,
)
from winnable.layouts.text.printouts import count_solutions, has_board

#: Notations of whole sentences come first, since the boards between their moves may look like
#: codes.
NOTATIONS = [each.NOTATION for each in (black_hole, fc_solve, patsolve, standard, ksolve)]
#: A solver's printout may have a board after each move.
LONGEST_TRANSCRIPT = 2**20

ONLY_BOARDS = (
    "'moves' holds boards, but no moves that can be read. fc-solve prints such moves with -m, but "
    "not in its disk-based solver, and KSolve and Klondike-Solver print them with -mvs."
)

WrittenMove = Move | TypedMove | Transcript


def read_written(given: object) -> Sequence[WrittenMove]:
    """As `read_moves`, but a text that may be another program's is kept whole."""
    text = _as_one_text(given)
    if text and (found := next(_found_in(text), None)):
        return [Transcript(text, len(found[1]))]
    try:
        return read_moves(given)
    except InputError:
        if has_board(text):
            raise InputError(ONLY_BOARDS) from None
        raise


def _found_in(text: str) -> Iterator[tuple[Notation, list[str]]]:
    """Each notation that the text may be in, with the moves as it writes them."""
    return ((notation, words) for notation in NOTATIONS if (words := notation.find(text)))


def _as_one_text(given: object) -> str:
    """The moves as one text, or "" if they can only be in our own notation."""
    entries = [given] if isinstance(given, str) else given
    if not isinstance(entries, list | tuple) or not all(isinstance(each, str) for each in entries):
        return ""
    if sum(map(len, entries)) > LONGEST_TRANSCRIPT or all(map(FULL_TEXT.fullmatch, entries)):
        return ""
    text = normalised("\n".join(entries))
    return text if text.count("\n") < MOST_MOVES else ""


def reading_of(
    game: Game,
    start: Position,
    moves: Sequence[WrittenMove],
    autoplay: AutoplayName | None = None,
    carries_runs: bool = False,
) -> Reading:
    """The moves in full. In our own notation, the line goes on to the first illegal move.

    With `carries_runs`, even a move that is written in full may stand for a carried run.
    """
    own = [move for move in moves if not isinstance(move, Transcript)]
    if carries_runs:
        own = with_runs_to_carry(game, own)
    if autoplay and moves:
        return _read_with_autoplay(game, start, "" if own else str(moves[0]), autoplay)
    if len(own) == len(moves):
        return Reading(completed(game, start, own))
    return _read_transcript(game, start, str(moves[0]))


@lru_cache(maxsize=16)
def _read_with_autoplay(game: Game, start: Position, text: str, autoplay: AutoplayName) -> Reading:
    words = standard.find(text)
    if words and isinstance(game, BuildingGame) and standard.applies_to(game.form):
        dialects = _dialects(standard.NOTATION, words, game)
        if chosen := [each for each in dialects if each.autoplay_name == autoplay]:
            return follow(game, start, chosen)
    raise InputError("'autoplay' is for moves such as '5a 18 2h', in a game like FreeCell.")


def _dialects(notation: Notation, words: list[str], game: BuildingGame) -> list[Dialect]:
    if len(words) > MOST_TYPED:
        raise InputError(f"In another program's notation, 'moves' holds at most {MOST_TYPED:,}.")
    return notation.read(words, game.form)


@lru_cache(maxsize=16)
def _read_transcript(game: Game, start: Position, text: str) -> Reading:
    own, is_legal = _in_own_notation(game, start, text)
    if is_legal:
        return own
    if (solutions := count_solutions(text)) > 1:
        return Reading([], InputError(f"'moves' holds {solutions} solutions: give one of them."))
    for notation, words in _found_in(text):
        if not isinstance(game, BuildingGame) or not notation.applies_to(game.form):
            continue
        try:
            reading = follow(game, start, _dialects(notation, words, game))
        except InputError as error:
            reading = Reading([], error)
        # `4C 2H` may be two cards of which the first cannot move, or two columns whose cards can.
        is_convincing = reading.is_won or (not reading.error and text.islower())
        if is_convincing or not all(_is_own_word(word, start) for word in words):
            return reading
        return own
    if has_board(text):
        return Reading([], InputError(ONLY_BOARDS))
    notation, words = next(_found_in(text))
    if own.error and not all(_is_own_word(word, start) for word in words):
        fault = f"That looks like {notation.name}, which {game.about.name} is not played in."
        return Reading([], InputError(f"{own.error} {fault}"))
    return own


def _in_own_notation(game: Game, start: Position, text: str) -> tuple[Reading, bool]:
    """The reading, and whether all of its moves are legal."""
    try:
        line = completed(game, start, read_moves(text))
    except InputError as error:
        return Reading([], error), False
    try:
        game.play(start, line)
    except IllegalMoveError:
        return Reading(line), False
    return Reading(line), line != []


def _is_own_word(word: str, start: Position) -> bool:
    """Whether the word is in our own notation too, as a card, a column or a place of a grid."""
    piles = max(len(start.tableau), sum(map(len, start.grid)))
    return bool(card_named(word) or (re.fullmatch("[0-9]{1,2}", word) and int(word) <= piles))
