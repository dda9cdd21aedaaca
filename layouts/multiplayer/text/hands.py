"""Several hands as text: one on each line, or between slashes, with or without the seats' names."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from winnable.layouts.errors import InputError, quote
from winnable.layouts.multiplayer.gin import HAND_SIZE
from winnable.layouts.multiplayer.position import TrickPosition, read_trick_position
from winnable.layouts.multiplayer.text.cards import DOTTED_HAND, has_cards, read_cards, words_of
from winnable.layouts.multiplayer.text.cells import lines_of
from winnable.layouts.multiplayer.text.columns import with_a_line_for_each_hand
from winnable.layouts.multiplayer.text.labels import KEYS, label_of, seat_of_label
from winnable.layouts.multiplayer.text.pbn import has_tags, is_deal, read_deal, read_pbn
from winnable.layouts.text.normalise import normalised
from winnable.layouts.text.parse_json import read_json

#: `S:` is South only beside the other points of the compass. Elsewhere it is spades.
COMPASS_LETTER = re.compile(r'"?[new]"? ?[:,;\t]', re.IGNORECASE)
SOUTH_LETTER = re.compile(r'^"?s"? ?[:,;\t]', re.IGNORECASE)
#: The most characters in a PBN file, which may hold a whole tournament, and in any other text.
LONGEST_FILE = 2**20
LONGEST_TEXT = 10_000


class TypedHands(NamedTuple):
    position: TrickPosition
    #: Whether the text says what trumps are, if only that there are none.
    names_trump: bool
    #: What the text left open, and how it was read.
    assumed: list[str]


@lru_cache(maxsize=4)  # A request asks for its notes and its position separately.
def read_hands(text: str, pbn_board: int | None = None) -> TypedHands:
    text = normalised(text).strip()
    if has_tags(text):
        data, assumed = read_pbn(text, pbn_board)
    elif len(text) > LONGEST_TEXT:
        raise InputError(f"The text of the hands is over {LONGEST_TEXT:,} characters.")
    elif text.startswith("{"):
        data = read_json(text, "The board")
        return TypedHands(read_trick_position(data.get("position", data)), True, [])
    else:
        reader = _Reader()
        for line in _parts_of(text):
            reader.read(line)
        data, assumed = reader.position(), reader.assumed
    return TypedHands(read_trick_position(data), "trump" in data, assumed)


def _parts_of(text: str) -> list[str]:
    """Splits the text into one part for each hand or key, however it separates them."""
    lines = with_a_line_for_each_hand([line for line in lines_of(text) if line[0] != "#"])
    if len(lines) == 1 and any(len(words_of(part)) > 1 for part in lines[0].split(";")):
        lines = lines[0].split(";")
    parts = [part.strip() for line in lines for part in _hands_in(line) if words_of(part)]
    if any(map(COMPASS_LETTER.match, parts)):
        return [part if is_deal(part) else SOUTH_LETTER.sub("South:", part) for part in parts]
    return parts


def _hands_in(line: str) -> list[str]:
    if is_deal(line):
        return [line]
    words = words_of(line)
    if len(words) > 1 and all(map(DOTTED_HAND.fullmatch, words)):
        return words
    return re.split("[/|]", line)


@dataclass
class _Reader:
    hands: dict[int, str] = field(default_factory=dict)
    taken: dict[int, str] = field(default_factory=dict)
    keys: dict[str, object] = field(default_factory=dict)
    assumed: list[str] = field(default_factory=list)
    #: The seat that was named last. A line without a name goes on with its hand.
    named_seat: int | None = None
    #: The seat with which a PBN deal starts. It leads, unless the text says otherwise.
    first_seat: int | None = None

    def read(self, line: str) -> None:
        name, rest = label_of(line) or ("", line)
        if is_deal(line):
            hands, first = read_deal(line)
            for seat, hand in enumerate(hands, 1):
                self._add(seat, " ".join(hand))
            self.first_seat = first
        elif name in KEYS:
            if KEYS[name] in self.keys:
                raise InputError(f"The text gives '{KEYS[name]}' twice.")
            self.keys[KEYS[name]] = rest.strip(' ,;"')
        elif name.startswith("taken"):
            self.taken[_seat_of(name.removeprefix("taken").removeprefix("by"))] = rest
        elif not self.hands and words_of(rest) and not has_cards(rest):
            self.assumed.append(f"The line {quote(line)} was taken for a title.")
        elif name:
            self.named_seat = _seat_of(name)
            self._add(self.named_seat, rest)
        elif self.named_seat:
            self.hands[self.named_seat] += f" {line}"
        else:
            self._add(len(self.hands) + 1, line)

    def position(self) -> dict[str, object]:
        if not self.hands:
            raise InputError("There are no hands in the text: write them as in AS 10H / QS 2H.")
        seats = range(1, max([*self.hands, *self.taken]) + 1)
        for seat in seats:
            if seat not in self.hands:
                raise InputError(f"There is no hand for seat {seat}.")
        hands = [self.hands[seat] for seat in seats]
        taken = [self.taken.get(seat, "") for seat in seats] if self.taken else []
        is_bare_list = not self.named_seat and not self.keys and len(hands) >= HAND_SIZE
        if is_bare_list and all(len(read_cards(hand, "a hand")) == 1 for hand in hands):
            hands = [" ".join(hands)]  # It is a hand of Gin rummy, with a card on each line.
        return {"hands": hands, "taken": taken, "leader": self.first_seat, **self.keys}

    def _add(self, seat: int, cards: str) -> None:
        if seat in self.hands:
            raise InputError(f"There are two hands for seat {seat}.")
        self.hands[seat] = cards


def _seat_of(name: str) -> int:
    seat = seat_of_label(name)
    if seat is None:
        raise InputError(f"{quote(name)} is no seat: they count from 1 to at most 10.")
    return seat
