"""Finds the moves that a text means, by playing it.

A text may leave much open: its dialect, which cells are filled at the start, and how many cards go
to an empty column. A wrong guess soon runs into an illegal move, and then the next is tried.
"""

from collections.abc import Iterator
from typing import NamedTuple

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.errors import IllegalMoveError, InputError, quote
from winnable.layouts.moves import Move
from winnable.layouts.notation.cells import arrangements, count_cells
from winnable.layouts.notation.steps import Cells, Code, Dialect
from winnable.layouts.notation.table import MisfitError, Table
from winnable.layouts.position import Position

#: No further guess is tried after this many steps, so that a wrong text is soon refused.
MOST_STEPS = 10_000
GUESSED_RUNS = "A move to an empty column takes the longest run with which the line can go on."


class Reading(NamedTuple):
    """What a text was taken to mean."""

    line: list[Move]
    #: Why the reading stopped, if `line` is not the whole text.
    error: InputError | None = None
    notes: tuple[str, ...] = ()
    #: The cards in the cells after the line, or None if the text names no cells.
    cells: Cells | None = None
    is_won: bool = False


class Trial(NamedTuple):
    """One guess, played as far as it goes."""

    dialect: Dialect
    #: The table at the start, and after each code that could be played.
    tables: list[Table]
    #: Why the next code cannot be played. None if there is no next.
    misfit: str | None
    has_guessed_runs: bool
    #: How many steps it took beyond those of the trial before.
    steps: int

    @property
    def is_won(self) -> bool:
        last = self.tables[-1]
        return not self.misfit and last.game.is_won(last.position)


def follow(game: BuildingGame, start: Position, dialects: list[Dialect]) -> Reading:
    """The first reading that wins. Failing that, the first legal one, or else the longest."""
    searches = [
        _trials(dialect, Table(game, start, cells))
        for cells in arrangements(start.cells, count_cells(game), dialects[0].codes)
        for dialect in dialects
    ]
    best, steps = next(searches[0]), 0
    turn = searches[1:]
    # The searches take turns, so that none uses up the steps while another needs only a few.
    while searches and not best.is_won and steps < MOST_STEPS:
        if not turn and not best.misfit:
            break
        search, *turn = turn or searches
        if trial := next(search, None):
            steps += trial.steps
            best = max(best, trial, key=lambda each: (each.is_won, len(each.tables)))
        else:
            searches.remove(search)
    return _reading(best)


def _trials(dialect: Dialect, start: Table) -> Iterator[Trial]:
    """Searches depth first through the meanings of the codes, and yields a trial at each leaf."""
    if dialect.autoplays_at_start:
        start = start.after_autoplay(dialect.autoplay)
    tables: list[Table] = []
    #: Each table that is still to be tried, with the number of codes that have led to it.
    untried = [(0, start)]
    has_guessed_runs = False
    while untried:
        done, table = untried.pop()
        tables, misfit = [*tables[:done], table], None
        for number, code in enumerate(dialect.codes[done:], done + 1):
            try:
                first, *others = _after_code(tables[-1], code, dialect)
            except MisfitError as error:
                misfit = str(error)
                break
            tables.append(first)
            untried += [(number, other) for other in reversed(others)]
            has_guessed_runs |= others != [] and len(code.meanings) == 1
        yield Trial(dialect, tables, misfit, has_guessed_runs, len(tables) - done)


def _after_code(table: Table, code: Code, dialect: Dialect) -> list[Table]:
    tables, reasons = [], []
    for step in code.meanings:
        try:
            tables += table.after(step)
        except MisfitError as misfit:
            reasons.append(misfit)
    if not tables:
        raise reasons[0]
    return [each.after_autoplay(dialect.autoplay) for each in tables]


def _reading(trial: Trial) -> Reading:
    line = [move for table in trial.tables for move in table.moves]
    notes = [trial.dialect.note] if trial.dialect.note else []
    if trial.has_guessed_runs:
        notes.append(GUESSED_RUNS)
    if not trial.misfit:
        return Reading(line, None, tuple(notes), trial.tables[-1].cells, trial.is_won)
    number, index = len(trial.tables), len(line) + 1
    text = trial.dialect.codes[number - 1].text
    if number != index:
        notes.append(f"Move {index} is number {number} as they are written: {quote(text)}.")
        text += f", number {number} as written"
    return Reading(line, IllegalMoveError(index, text, trial.misfit), tuple(notes))
