"""Finds the text line of a key in a rule file. Neither TOML's parser nor JSON's tells it."""

import re
from collections.abc import Callable, Iterator

from winnable.layouts.rules.faults import KeyPath
from winnable.layouts.text.normalise import bare_name

MARK = "_at_line_"


def line_of(key: KeyPath, text: str, parse: Callable[[str], object]) -> int | None:
    """The line of the key or, if the file lacks it, that of the nearest table around it.

    Wherever the key's name is written, the number of that line is appended to it, and the text is
    parsed again. The parser thus shows which occurrence is the key, and not a comment or a
    namesake.
    """
    for length in range(len(key), 0, -1):
        name = key[length - 1]
        if isinstance(name, int):
            continue
        letters = r"[ _-]?".join(map(re.escape, bare_name(name)))
        pattern = re.compile(rf"""(?<![\w-]){letters}(?=["']?\s*[=:.\]])""", re.IGNORECASE)
        lines = enumerate(text.split("\n"), 1)
        marked = [pattern.sub(rf"\g<0>{MARK}{number}", line) for number, line in lines]
        try:
            data = parse("\n".join(marked))
        except ValueError:
            continue
        if numbers := list(_marks_at(key[:length], data)):
            return min(numbers)
    return None


def _marks_at(key: KeyPath, data: object) -> Iterator[int]:
    first, rest = key[0], key[1:]
    if isinstance(data, list) and isinstance(first, int) and first < len(data):
        yield from _marks_at(rest, data[first])
    if not isinstance(data, dict):
        return
    for marked_name, value in data.items():
        name, _, number = marked_name.partition(MARK)
        if bare_name(name) != bare_name(str(first)):
            continue
        if rest:
            yield from _marks_at(rest, value)
        elif number.isdigit():
            yield int(number)
