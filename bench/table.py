"""A table of measured figures, and its place in the manual."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

DOCS = Path(__file__).parents[1] / "docs"

#: The first cell is the row's title.
Row = list[str]


@dataclass(frozen=True)
class Run:
    """What the command line asks of a table."""

    #: The share of the usual number of deals to measure.
    scale: float = 1
    #: The command that starts the peer, or nothing if there is none.
    peer: list[str] = field(default_factory=list)
    #: If there are any, only the rows whose title contains one of them are measured.
    only: Sequence[str] = ()
    #: Whether the manual is being rewritten, and with it any picture that belongs to the table.
    writes: bool = False

    def count(self, usual: int) -> int:
        return max(1, round(usual * self.scale))

    def wants(self, title: str) -> bool:
        return not self.only or any(part.lower() in title.lower() for part in self.only)


class Table(NamedTuple):
    name: str
    columns: Sequence[str]
    rows: Callable[[Run], Iterator[Row]]
    #: Whether it compares with a solver that speaks the peer protocol.
    needs_peer: bool = False
    page: Path = DOCS / "benchmarks.md"

    def heading(self) -> list[str]:
        return [text_of(self.columns), "|---" * len(self.columns) + "|"]


def text_of(row: Sequence[str]) -> str:
    return f"| {' | '.join(row)} |"


def place_in(page: str, table: Table) -> re.Match[str]:
    """A table's place is that of the first table after the command that makes it."""
    pattern = rf"make bench TABLE={table.name}[ `].*?^(?P<table>(?:\|[^\n]*\n)+)"
    place = re.search(pattern, page, re.DOTALL | re.MULTILINE)
    if not place:
        raise LookupError(f"{table.page.name} has no table after `make bench TABLE={table.name}`")
    return place


def write_rows(table: Table, rows: list[Row], keep_others: bool) -> None:
    """Puts the rows into the manual. A row replaces the one with the same title."""
    page = table.page.read_text("utf-8")
    place = place_in(page, table)
    old_lines = place["table"].splitlines()[2:] if keep_others else []
    by_title = {line.split("|")[1].strip(): line for line in old_lines}
    by_title |= {row[0]: text_of(row) for row in rows}
    text = "\n".join([*table.heading(), *by_title.values()]) + "\n"
    table.page.write_text(page[: place.start("table")] + text + page[place.end("table") :], "utf-8")
