"""What a line of a text of hands may start with: a seat, or another key of the position."""

import re
from typing import NamedTuple

from winnable.layouts.multiplayer.text.cards import seat_named
from winnable.layouts.text.normalise import bare_name

SEAT = r"north|east|south|west|(?:seat|player|hand)\s?[0-9]+"
#: Names of a seat in a game for two.
ROLES = {"hand": 1, "knocker": 1, "me": 1, "opponent": 2, "defender": 2}
#: The key of the position that each word stands for.
KEYS = {key: key for key in ("trump", "leader", "trick", "aside")}
KEYS |= {"trumps": "trump", "seen": "aside"}
#: A name that is a whole word needs no colon.
LABEL = re.compile(
    rf"""[\s"]* (?P<name> (?:taken(?:\ by)?\ )?(?:{SEAT}) | taken\ ?[0-9]+
                        | {"|".join([*ROLES, *KEYS])}
                        | (?:[new]|[0-9]+)(?="?\s*[:,;\t]) | [0-9]+(?=[.)]\s) )
        \b (?:[.)](?=\s))? ["\s:=,;]*""",
    re.IGNORECASE | re.VERBOSE,
)


class Label(NamedTuple):
    #: In lower case, without spaces.
    name: str
    rest: str


def label_of(line: str) -> Label | None:
    match = LABEL.match(line)
    return Label(bare_name(match["name"]), line[match.end() :]) if match else None


def seat_of_label(name: str) -> int | None:
    return ROLES.get(bare_name(name)) or seat_named(name)


def is_key(line: str) -> bool:
    """Whether the line gives anything but a hand."""
    label = label_of(line)
    return label is not None and (label.name in KEYS or label.name.startswith("taken"))
