"""A survey's rows in a file as they come, so that an interrupted survey can go on.

The file has a heading that names the survey and the solver's version, and then a row of CSV for
each deal. Another version of the solver adds a heading of its own, and starts again from the first
deal. It takes over the earlier wins, which hold for ever, and solves the other deals again.
"""

import fcntl
import json
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeGuard, cast, get_args

from winnable.layouts.errors import InputError, quote
from winnable.layouts.text.english import join_words
from winnable.solvers.answer import Verdict
from winnable.solvers.survey.run import Row
from winnable.solvers.version import solver_version

HEADING = b"winnable survey journal, format 1:"
LONGEST_HEADING = 1000
#: The number of a row's own columns. With `versus`, as many follow again. A row that an older
#: release wrote may have fewer.
COLUMNS = len(Row._fields) - 1
#: A heading has only digests for these keys, so an error says in words what differs.
DIGESTS = {
    "game": "another game, other rules or another goal",
    "versus": "another 'versus'",
    "deals": "another list of 'deals'",
}


def is_kept(path: Path | None) -> TypeGuard[Path]:
    """To name the null device is to ask for no journal."""
    return path is not None and os.path.realpath(path) != os.devnull


def open_journal(
    path: Path | None, survey: dict[str, Any]
) -> "AbstractContextManager[Journal | None]":
    return Journal(path, survey) if is_kept(path) else nullcontext()


class Heading(NamedTuple):
    survey: dict[str, Any]
    #: The version of the solver that found the rows under it.
    solver: str


class Journal:
    """An open journal, which is locked against other processes until it is closed."""

    def __init__(self, path: Path, survey: dict[str, Any]) -> None:
        self._path = path
        self._subject = f"The journal {quote(path.name)}"
        #: The offset of the first row under each heading. The last heading is this solver's.
        self._starts: list[int] = []
        try:
            if path.exists() and not path.is_file():
                raise InputError(f"{self._subject} must be an ordinary file, to be read again.")
            self._file = path.open("a+b")
        except OSError as error:
            raise InputError(f"{self._subject} cannot be opened: {error.strerror}.") from None
        try:
            self._lock()
            self._prepare(survey)
        except InputError:
            self.__exit__()
            raise

    def _lock(self) -> None:
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"{self._subject} is in use: the same survey is running.") from None

    def _prepare(self, survey: dict[str, Any]) -> None:
        """Finds the headings, drops a cut-off last row, and adds a heading if one is due."""
        self._file.seek(0)
        solver = None
        offset = 0
        while text_line := self._file.readline(LONGEST_HEADING):
            heading = _read_heading(text_line)
            if heading and heading.survey == survey:
                solver = heading.solver
                self._starts.append(self._file.tell())
            elif not solver:
                raise self._refusal(heading, survey)
            elif not text_line.endswith(b"\n"):
                self._file.truncate(offset)
                break
            offset += len(text_line)
        if solver != solver_version():
            about = json.dumps(survey | {"solver": solver_version()})
            self._append(b"%s %s\n" % (HEADING, about.encode()))
            self._starts.append(self._file.tell())

    def _refusal(self, heading: Heading | None, survey: dict[str, Any]) -> InputError:
        why = "it does not start as a journal does"
        if heading:
            why = f"it was written with {join_words(_differences(heading.survey, survey))}"
        return InputError(f"{self._subject} is not of this survey: {why}. Name another file.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        with suppress(OSError):  # closing repeats a failed write, which was already reported
            self._file.close()

    def rows(self, deals: range) -> Iterator[Row]:
        """This solver's rows. If one is damaged, it and all later ones are cut from the file."""
        self._file.seek(self._starts[-1])
        for deal in deals:
            offset = self._file.tell()
            row = _read_row(self._file.readline())
            if row is None or row.deal != deal:
                self._file.truncate(offset)
                return
            yield row

    def earlier_wins(self) -> Iterator[Row]:
        """The wins that other solvers found, in the order of their deals."""
        earlier_solvers = [self._rows_from(start) for start in self._starts[:-1]]
        # Every solver starts from the same deal, so their rows can be read side by side.
        for rows_of_deal in zip_longest(*earlier_solvers):
            for row in filter(None, rows_of_deal):
                if _is_won_under_all_rules(row):
                    yield row
                    break

    def _rows_from(self, start: int) -> Iterator[Row]:
        with self._path.open("rb") as file:
            file.seek(start)
            while row := _read_row(file.readline()):
                yield row

    def add(self, row: Row) -> None:
        values = [*row[:COLUMNS], *(row.versus[:COLUMNS] if row.versus else ())]
        texts = ["" if value is None else str(value) for value in values]
        self._append(f"{','.join(texts)}\n".encode())

    def _append(self, text_line: bytes) -> None:
        try:
            self._file.write(text_line)
            self._file.flush()
        except OSError as error:
            raise InputError(f"{self._subject} cannot be written: {error.strerror}.") from None


def _is_won_under_all_rules(row: Row) -> bool:
    return row.verdict == "solvable" and (row.versus is None or row.versus.verdict == "solvable")


def _read_heading(text_line: bytes) -> Heading | None:
    """None if the text line is damaged, cut off, or no heading at all."""
    if text_line.startswith(HEADING) and text_line.endswith(b"\n"):
        with suppress(ValueError, KeyError, TypeError):
            about = dict(json.loads(text_line.removeprefix(HEADING)))
            solver = str(about.pop("solver"))
            return Heading(about, solver)
    return None


def _differences(written: dict[str, Any], wanted: dict[str, Any]) -> Iterator[str]:
    """What a journal's survey has in place of the wanted one's keys."""

    def in_words(value: object) -> str:
        return "the default" if value is None else quote(value)

    for key in wanted | written:
        old, new = written.get(key), wanted.get(key)
        if old != new:
            yield DIGESTS.get(key) or f"{quote(key)} as {in_words(old)} (now {in_words(new)})"


def _read_row(text_line: bytes) -> Row | None:
    """None if the text line is damaged, cut off, or no row at all."""
    try:
        texts = text_line.decode().removesuffix("\n").split(",")
        row = _row_of(texts[:COLUMNS])
        if texts[COLUMNS:]:
            row = row._replace(versus=_row_of(texts[COLUMNS:]))
    except ValueError:
        return None
    return row if text_line.endswith(b"\n") else None


def _row_of(texts: list[str]) -> Row:
    deal, verdict, nodes, seconds, *counts, method = texts + [""] * (COLUMNS - len(texts))
    home, upper_bound, length = (int(text) if text else None for text in counts)
    if verdict not in get_args(Verdict) or (home is None) != (upper_bound is None):
        raise ValueError("The row is damaged.")
    cost = int(nodes), float(seconds)
    return Row(int(deal), cast(Verdict, verdict), *cost, home, upper_bound, length, method or None)
