"""The table of `review --all`: a row for each move, and under a bad move what is wrong with it."""

from __future__ import annotations

from itertools import groupby
from textwrap import fill
from typing import TYPE_CHECKING

from winnable.cli.drawing import styled
from winnable.layouts.moves import DRAW
from winnable.layouts.text.describe import draws_in_words, move_in_words

if TYPE_CHECKING:  # A command imports only its own verb.
    from winnable.solvers.advice.review.analysis import JudgedMove

COLOURS = {"safe": "green", "wasteful": "yellow", "losing": "red"}
INDENT = " " * 8


def analysis_table(analysis: list[JudgedMove], width: int) -> str:
    rows = []
    for _, group in groupby(analysis, key=_row_of):
        first, *others = group
        words = draws_in_words(1 + len(others)) if others else move_in_words(first.move)
        label = first.judgement.replace("_", " ").capitalize()
        if first.judgement in COLOURS:
            label = styled(label, fg=COLOURS[first.judgement])
        rows.append(f"{first.number:>4}. {words:<44}{label}")
        if first.judgement in ("wasteful", "losing"):
            rows.append(fill(first.text, width, initial_indent=INDENT, subsequent_indent=INDENT))
    return "\n".join(rows)


def _row_of(entry: JudgedMove) -> int | str:
    """A key that is equal for consecutive moves that share a row. Only plain draws do."""
    is_plain_draw = entry.move == DRAW and not entry.waste
    return entry.judgement if is_plain_draw else entry.number
