"""A survey's rows in a file as they come, so that an interrupted survey can go on."""

import fcntl
from collections.abc import Iterator
from pathlib import Path
from typing import Self, cast, get_args

from winnable.layouts.errors import InputError, quote
from winnable.solvers.answer import Verdict
from winnable.solvers.surveying import Row

HEADING = "winnable survey journal, format 1:"


class Journal:
    """A heading that says which survey it is, and then a line of CSV for each deal."""

    def __init__(self, path: Path, survey: str) -> None:
        self._subject = f"The journal {quote(path.name)}"
        heading = f"{HEADING} {survey}\n".encode()
        try:
            self._file = path.open("a+b")
        except OSError as error:
            raise InputError(f"{self._subject} cannot be opened: {error.strerror}.") from None
        try:
            self._begin(heading)
        except InputError:
            self._file.close()
            raise

    def _begin(self, heading: bytes) -> None:
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"{self._subject} is in use: the same survey is running.") from None
        self._file.seek(0)
        found = self._file.readline(len(heading))
        if found and found != heading:
            raise InputError(
                f"{self._subject} is not of this survey and this version of winnable: "
                "name another file."
            )
        if not found:
            self._append(heading)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._file.close()

    def rows(self, deals: range) -> Iterator[Row]:
        """The rows that it holds. One that was cut off or damaged is dropped, with all after it."""
        for deal in deals:
            offset = self._file.tell()
            if not (row := _read_row(self._file.readline())) or row.deal != deal:
                self._file.truncate(offset)
                return
            yield row

    def add(self, row: Row) -> None:
        self._append(f"{','.join(map(str, row))}\n".encode())

    def _append(self, line: bytes) -> None:
        try:
            self._file.write(line)
            self._file.flush()
        except OSError as error:
            raise InputError(f"{self._subject} cannot be written: {error.strerror}.") from None


def _read_row(line: bytes) -> Row | None:
    try:
        deal, verdict, nodes, seconds = line.decode().split(",")
        row = Row(int(deal), cast(Verdict, verdict), int(nodes), float(seconds))
    except ValueError:
        return None
    return row if line.endswith(b"\n") and verdict in get_args(Verdict) else None
