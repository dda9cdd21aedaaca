"""Recognises a solver's printout, in which boards and moves take turns."""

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
#: The sign of a board: a label, fc-solve's foundations, or Klondike-Solver's first piles.
BOARD_SIGN = re.compile(
    r'^[ \t"]*(?:foundations:|tableau 1:|0:.*\n[ \t"]*1:)|\bH-\w C-\w', re.IGNORECASE | re.MULTILINE
)
#: Solvers print the cards of a board in capitals.
BOARD_WORD = re.compile(r"(?:10|[2-9ATJQK])[CDHS]|[CDHS]-(?:10|\w)|[^\w]")


def count_solutions(text: str) -> int:
    return len(SOLVED.findall(text))


def has_board(text: str) -> bool:
    return bool(BOARD_SIGN.search(text))


def without_boards(text: str) -> str:
    if not has_board(text):
        return text
    return "\n".join(each for each in text.splitlines() if not _is_of_board(each))


def _is_of_board(text_line: str) -> bool:
    """Whether it has nothing but cards, perhaps after a label."""
    return not BOARD_WORD.sub("", text_line.rpartition(":")[2])


def up_to_first_move(text: str) -> str:
    """The part of a solution's printout that has its first board. Any other text is kept whole."""
    end = AFTER_FIRST_BOARD.search(text) if count_solutions(text) == 1 else None
    return text[: end.start()] if end and has_board(text[: end.start()]) else text
