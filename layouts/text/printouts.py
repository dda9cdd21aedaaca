"""Knows a solver's printout, in which boards and moves take turns."""

import re

#: What each of the solvers prints once for a deal that it has solved.
SOLVED = re.compile(
    r"^[ \t\"]*(?:-=-=-=|Solved!|Success!|Minimal solution in \d|Solved in \d)", re.I | re.MULTILINE
)
#: What follows the first board of a solution.
AFTER_FIRST_BOARD = re.compile(
    r"^[ \t\"]*(?:={20}|==[ \t]*$|\[END BOARD\]|Minimal solution in \d|Solved in \d)",
    re.IGNORECASE | re.MULTILINE,
)
BOARD_LINE = re.compile(
    r"^[ \t\"]*(?:foundations:|tableau 1:|1: )|\bH-\w C-\w", re.I | re.MULTILINE
)


def count_solutions(text: str) -> int:
    return len(SOLVED.findall(text))


def has_board(text: str) -> bool:
    return bool(BOARD_LINE.search(text))


def up_to_first_move(text: str) -> str:
    """Of the printout of one solution, the part with its first board. Any other text is whole."""
    end = AFTER_FIRST_BOARD.search(text) if count_solutions(text) == 1 else None
    return text[: end.start()] if end and has_board(text[: end.start()]) else text
