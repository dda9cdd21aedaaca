"""Reads a board's text: the form that a position prints, or its JSON."""

import re
from typing import Any

from winnable.layouts.cards import read_card
from winnable.layouts.errors import InputError, quote, unknown_name
from winnable.layouts.json_text import read_json
from winnable.layouts.moves import column_name
from winnable.layouts.position import PILE_KEYS, Position, read_position

COUNT_KEYS = ("pass", "swaps")


def read_board(text: str) -> Position:
    """The position that `text` shows. Piles stand on lines of their own or between bars."""
    if not text.strip():
        raise InputError("The board is empty.")
    if text.lstrip().startswith("{"):
        return read_position(read_json(text, "The board"))
    data: dict[str, Any] = {"tableau": [], "face_down": [], "grid": []}
    for number, line in enumerate(re.split(r"[\n|]", text), 1):
        if line.strip():
            _read_line(line, f"line {number}", data)
    return read_position(data)


def _read_line(line: str, where: str, data: dict[str, Any]) -> None:
    label, _, rest = line.partition(":")
    label, tokens = label.strip(), rest.split()
    next_column = column_name(len(data["tableau"]))
    cards = [] if label in COUNT_KEYS else [read_card(t.strip("<>"), where) for t in tokens]
    if label == next_column:
        hidden = sum(token.startswith("<") for token in tokens)
        if not all(token.startswith("<") for token in tokens[:hidden]):
            raise InputError(f"On {where} a face-down card lies on a face-up one.")
        data["tableau"].append(cards)
        data["face_down"].append(hidden)
    elif label == "row":
        data["grid"].append(cards)
    elif label not in (*PILE_KEYS, *COUNT_KEYS):
        raise unknown_name(f"pile on {where}", label, (next_column, "row", *PILE_KEYS, *COUNT_KEYS))
    elif label in data:
        raise InputError(f"On {where} the {label} is given a second time.")
    elif label in PILE_KEYS:
        data[label] = cards
    elif re.fullmatch(r"[0-9]{1,9}", rest.strip()):
        data[label] = int(rest)
    else:
        raise InputError(f"On {where}, {label} must be a number, not {quote(rest.strip())}.")
