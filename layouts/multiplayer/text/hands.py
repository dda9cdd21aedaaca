"""Several hands as text: one on each line, or between slashes, with or without the seats' names."""

import re
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from winnable.layouts.errors import InputError, quote
from winnable.layouts.multiplayer.gin import HAND_SIZE
from winnable.layouts.multiplayer.position import TrickPosition, read_trick_position
from winnable.layouts.multiplayer.text.cards import DOTTED_HAND, read_cards, seat_named, words_of
from winnable.layouts.multiplayer.text.pbn import is_pbn, read_pbn
from winnable.layouts.text.normalise import bare_name, normalised
from winnable.layouts.text.parse_json import read_json

SEAT = r"north|east|south|west|(?:seat|player|hand) ?[0-9]+"
#: Names of a seat in a game for two.
ROLES = {"hand": 1, "knocker": 1, "me": 1, "opponent": 2, "defender": 2}
KEYS = {"trump": "trump", "trumps": "trump", "leader": "leader", "trick": "trick", "aside": "aside"}
#: A name that is a whole word needs no colon.
LABEL = re.compile(
    rf"""(?P<label> (?:taken(?:\ by)?\ )?(?:{SEAT}) | taken\ ?[0-9]+ | {"|".join([*ROLES, *KEYS])}
                  | (?:[new]|[0-9]+)(?=\s*[:,;\t]) | [0-9]+(?=[.)]\s) ) \b["\s:=,;.)]*""",
    re.IGNORECASE | re.VERBOSE,
)
#: `S:` is South only beside the other points of the compass. Elsewhere it is spades.
COMPASS_LETTER = re.compile(r'^\s*"?[new]"?\s*[:,;\t]', re.IGNORECASE | re.MULTILINE)
SOUTH_LETTER = re.compile(r'^\s*"?s"?\s*[:,;\t]', re.IGNORECASE | re.MULTILINE)
CELL_SEPARATOR = re.compile("[,;\t|]")
MOST_LINES = 200


class TypedHands(NamedTuple):
    position: TrickPosition
    #: Whether the text says what trumps are, if only that there are none.
    names_trump: bool
    #: What the text left open, and how it was read.
    assumed: list[str]


def read_hands(text: str, pbn_board: int | None = None) -> TypedHands:
    text = normalised(text).strip()
    if text.startswith("{"):
        data = read_json(text, "The board")
        return TypedHands(read_trick_position(data.get("position", data)), True, [])
    if is_pbn(text):
        data, assumed = read_pbn(text, pbn_board)
    else:
        reader = _Reader()
        for line in _lines_of(text):
            reader.read(line)
        data, assumed = reader.position(), reader.assumed
    return TypedHands(read_trick_position(data), "trump" in data, assumed)


def _lines_of(text: str) -> list[str]:
    """One for each hand or key, however the text sets them apart."""
    lines = [line for line in text.splitlines() if words_of(line) and not line.startswith("#")]
    if len(lines) > MOST_LINES:
        raise InputError(f"The hands have {len(lines):,} lines, and the limit is {MOST_LINES}.")
    lines = _with_columns_as_rows(lines)
    if len(lines) == 1 and any(len(words_of(part)) > 1 for part in lines[0].split(";")):
        lines = lines[0].split(";")
    text = "\n".join(part for line in lines for part in _hands_in(line))
    if COMPASS_LETTER.search(text):
        text = SOUTH_LETTER.sub("South:", text)
    return [line.strip(' \t"') for line in text.splitlines() if words_of(line)]


def _hands_in(line: str) -> list[str]:
    words = words_of(line)
    if len(words) > 1 and all(map(DOTTED_HAND.fullmatch, words)):
        return words
    return re.split("[/|]", line)


def _with_columns_as_rows(lines: list[str]) -> list[str]:
    """A spreadsheet may have a hand in each column, under a row of the seats' names."""
    for index, line in enumerate(lines):
        names = [cell.strip(' "') for cell in CELL_SEPARATOR.split(line.rstrip(",;\t|"))]
        if len(names) > 1 and all(seat_named(name) or bare_name(name) in ROLES for name in names):
            rows = [CELL_SEPARATOR.split(row) for row in lines[index + 1 :]]
            columns = zip_longest(names, *rows, fillvalue="")
            return lines[:index] + [
                f"{name}: {' '.join(cells)}" for name, *cells in columns if name
            ]
    return lines


@dataclass
class _Reader:
    hands: dict[int, str] = field(default_factory=dict)
    taken: dict[int, str] = field(default_factory=dict)
    keys: dict[str, str] = field(default_factory=dict)
    assumed: list[str] = field(default_factory=list)
    #: The seat that was named last. A line without a name goes on with its hand.
    named_seat: int | None = None

    def read(self, line: str) -> None:
        match = LABEL.match(line)
        rest = line[match.end() :] if match else line
        name = bare_name(match["label"]) if match else ""
        if name in KEYS:
            self.keys[KEYS[name]] = rest.strip(' ,;"')
        elif not self.hands and _is_title(rest):
            self.assumed.append(f"The line {quote(line)} was taken for a title.")
        elif name.startswith("taken"):
            self.taken[_seat_of(name.removeprefix("taken").removeprefix("by"))] = rest
        elif name:
            self.named_seat = ROLES.get(name) or _seat_of(name)
            if self.named_seat in self.hands:
                raise InputError(f"There are two hands for seat {self.named_seat}.")
            self.hands[self.named_seat] = rest
        elif self.named_seat:
            self.hands[self.named_seat] += f" {line}"
        else:
            self.hands[len(self.hands) + 1] = line

    def position(self) -> dict[str, object]:
        if not self.hands:
            raise InputError(
                "There are no hands in the text: write them as in AS KS 10H / QS 2H 3H."
            )
        seats = range(1, max([*self.hands, *self.taken]) + 1)
        for seat in seats:
            if seat not in self.hands:
                raise InputError(f"There is no hand for seat {seat}.")
        hands = [self.hands[seat] for seat in seats]
        taken = [self.taken.get(seat, "") for seat in seats] if self.taken else []
        is_bare_list = not self.named_seat and not self.keys and len(hands) >= HAND_SIZE
        if is_bare_list and all(len(read_cards(hand, "a hand")) == 1 for hand in hands):
            hands = [" ".join(hands)]  # It is a hand of Gin rummy, with a card on each line.
        return {"hands": hands, "taken": taken, **self.keys}


def _seat_of(name: str) -> int:
    seat = seat_named(name)
    if seat is None:
        raise InputError(f"{quote(name)} is no seat: they count from 1 to at most 10.")
    return seat


def _is_title(line: str) -> bool:
    """A hand with a slip in it must not pass for a title, so most words must be no cards."""
    try:
        read_cards(line, "a line")
    except InputError:
        words = words_of(line)
        return 2 * sum(map(_is_cards, words)) < len(words) and line.count(".") < 3
    return False


def _is_cards(word: str) -> bool:
    try:
        read_cards(f"S {word}", "a line")
    except InputError:
        return False
    return not word.isdigit() and word.lower() != "a"
