"""Picks the moves out of a text, which may also hold titles, boards and a solver's remarks.

Whatever may be meant as a move is kept, so that a slip is reported and never passed over.
"""

import re
from collections.abc import Callable
from functools import lru_cache

from winnable.layouts.errors import InputError, quote
from winnable.layouts.moves import column_name
from winnable.layouts.notation.steps import Place
from winnable.layouts.text.parse_moves import read_moves
from winnable.layouts.text.printouts import without_boards

LONGEST_SENTENCE = 80
#: A comment, or a remark in brackets. After `#`, a number with a colon is a deal's.
COMMENT = re.compile(r"(?:#(?!\d+:)|//).*|\([^()\n]*\)")
#: Spreadsheets and lists add these, and they mean nothing.
SEPARATORS = re.compile(r"""[,;|"'\[\]]""")
#: The numbers of a numbered list, and words that only draw a stroke.
FILLER = re.compile(r"(?<!\S)(?:\d{1,4}[.)]|[^\w\s]+)(?!\S)")
#: What solvers print beside their moves. KSolve and Klondike-Solver may also say each in words.
SOLVERS_REMARK = re.compile(
    r"solved|minimal solution|minimum moves|took \d|this game is|total number|this scan|iteration"
    r"|start board|end board|starting file|end of file|at most|(?:\d+: )?(?:move|draw|recycle) .*"
    r"(?:tableau|waste|stock pile)"
)
#: A code such as `5a` is surely a move, while `18` or `ah` could be part of a title.
LETTER_AND_DIGIT = re.compile(r"[a-z]\d|\d[a-z]")


@lru_cache(maxsize=2)  # Each notation asks in turn.
def _plain_lines(text: str) -> list[str]:
    """The text lines in lower case and with single spaces, without boards and solvers' remarks."""
    spaced = SEPARATORS.sub(" ", COMMENT.sub(" ", without_boards(text).lower()))
    text_lines = [" ".join(each.split()) for each in FILLER.sub("", spaced).splitlines() if each]
    return [each for each in text_lines if each and not SOLVERS_REMARK.match(each)]


def lines_of_moves(text: str, is_move: Callable[[str], object]) -> list[str]:
    """The text lines from the first move to the last, with any move of ours at either end."""
    text_lines = _plain_lines(text)
    moves = [index for index, each in enumerate(text_lines) if is_move(each)]
    if not moves:
        return []
    first, last = moves[0], moves[-1]
    beside = [index for index in (first - 1, last + 1) if 0 <= index < len(text_lines)]
    ends = [first, last, *(index for index in beside if _is_own_move(text_lines[index]))]
    return text_lines[min(ends) : max(ends) + 1]


def _is_own_move(text_line: str) -> bool:
    """Whether it is a move in our own notation. A number alone is taken for a deal number."""
    try:
        return not text_line.isdigit() and read_moves(text_line) != []
    except InputError:
        return False


def codes_in(text: str, code: re.Pattern[str]) -> list[str]:
    """The words of the text lines that have codes. Empty unless most of the words are codes."""

    def words_of(text_line: str) -> list[str]:
        label, _, rest = text_line.rpartition(":")
        is_label = not any(map(is_sure, label.split()))
        return [word.rstrip(".") for word in (rest if is_label else text_line).split()]

    def is_sure(word: str) -> object:
        return code.fullmatch(word) and LETTER_AND_DIGIT.search(word)

    def has_codes(text_line: str) -> bool:
        words = words_of(text_line)
        is_title = ":" in text_line and len(words) == 1 and words[0].isdigit()  # `Deal: 24`
        return (
            words != []
            and not is_title
            and bool(code.fullmatch(words[0]) or any(map(is_sure, words)))
        )

    words = [word for text_line in lines_of_moves(text, has_codes) for word in words_of(text_line)]
    codes = sum(1 for word in words if code.fullmatch(word))
    return words if codes * 2 > len(words) else []


def unreadable(number: int, text: str, examples: str) -> InputError:
    return InputError(
        f"Cannot read move {number} at {quote(text, LONGEST_SENTENCE)}: the others are like "
        f"{examples}. If it is a remark, put # before it."
    )


def column_from_zero(digits: str) -> Place:
    return Place(column_name(int(digits)))
