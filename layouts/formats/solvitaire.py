"""The JSON of Solvitaire and of lonelybot. Every list runs from the bottom of its pile up."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from winnable.layouts.cards import ACE, NO_CARD, UNKNOWN, Card, card_of
from winnable.layouts.errors import InputError, quote, unknown_name
from winnable.layouts.formats.context import Context, Token, cards_of
from winnable.layouts.formats.face_down import Author, count_face_down
from winnable.layouts.position import Position, read_list, read_position
from winnable.layouts.text.parse_cards import read_card

COLUMNS = "tableau piles"
PILES = ("stock", "waste", "reserve", "cells")
#: Solvitaire's key, and lonelybot's.
FOUNDATION_KEYS = ("foundations", "foundation")
#: The top card of the only foundation, in Black Hole and Golf.
HOLE = "hole"
KEYS = (COLUMNS, *PILES, *FOUNDATION_KEYS, HOLE)
#: The rows of Gaps, and the one row of Accordion. Either is all that its file holds.
SEQUENCES, ACCORDION = "sequences", "accordion"
LONELYBOT_SUITS = "HDCS"


def read(data: Mapping[str, Any], context: Context) -> Position:
    for key in data:
        if key not in KEYS:
            raise unknown_name(f"key beside '{COLUMNS}'", key, KEYS)
    lower_case_is_face_down = not context.game or any(context.fresh_deal.face_down)
    columns = []
    for number, pile in enumerate(read_list(data[COLUMNS], COLUMNS), 1):
        tokens = _tokens(pile, f"column {number}")
        if lower_case_is_face_down:
            tokens = [token._replace(is_marked=token.has_lower_case_suit) for token in tokens]
        columns.append(tokens)
    piles = {key: cards_of(_tokens(data.get(key) or [], key)) for key in (*PILES, *FOUNDATION_KEYS)}
    hole = cards_of(_tokens([data.get(HOLE)], HOLE))
    position = read_position(
        {
            "tableau": [cards_of(column) for column in columns],
            "stock": piles["stock"][::-1],
            "waste": piles["waste"],
            "reserve": piles["reserve"],
            "cells": piles["cells"],
            "foundations": _tops(piles["foundations"] + piles["foundation"]) + hole[-1:],
        }
    )
    return count_face_down(position, columns, context, Author.PROGRAM)


def read_grid(data: Mapping[str, Any]) -> Position:
    """A gap is blank in a deal file, but Solvitaire prints it as the ace of spades."""
    key = SEQUENCES if SEQUENCES in data else ACCORDION
    if others := [other for other in data if other != key]:
        raise InputError(f"A board with '{key}' has no other key, such as {quote(others[0])}.")
    if key == ACCORDION:
        return Position(grid=(tuple(cards_of(_tokens(data[key], key))),))
    rows = []
    for number, row in enumerate(read_list(data[key], key), 1):
        where = f"row {number}"
        cards = [
            NO_CARD if text == "" else read_card(text, where, "numbers")
            for text in read_list(row, where)
        ]
        rows.append(tuple(NO_CARD if card.rank == ACE else card for card in cards))
    return Position(grid=tuple(rows))


def write_solvitaire(position: Position) -> str:
    data = _piles(position)
    if on_foundations := [card for top in position.foundations for card in _up_to(top)]:
        data["foundations"] = _names(on_foundations)
    return _dump(data)


def write_lonelybot(position: Position) -> str:
    by_suit = {top.suit: _up_to(top) for top in position.foundations}
    foundations = [_names(by_suit.get(suit, [])) for suit in LONELYBOT_SUITS]
    return _dump(_piles(position) | {"waste": _names(position.waste), "foundation": foundations})


def _tokens(given: object, where: str) -> list[Token]:
    """Solvitaire nests each loose card in a list of its own, and leaves an empty pile blank."""
    if given == "":
        return []
    tokens = []
    for entry in read_list(given, where):
        texts = read_list(entry, where) if isinstance(entry, list) else [entry]
        for text in texts:
            if text not in ("", None):
                card = read_card(text, where, "numbers")
                tokens.append(Token(card, where, str(text)))
    return tokens


def _tops(on_foundations: list[Card]) -> list[Card]:
    """The top card of each foundation: those that no card of the next rank covers."""
    if UNKNOWN in on_foundations:
        raise InputError(f"A foundation cannot hold the unknown card {quote(UNKNOWN)}.")
    covered = [card_of(card.rank - 1, card.suit) for card in on_foundations if card.rank > ACE]
    return list((Counter(on_foundations) - Counter(covered)).elements())


def _up_to(top: Card) -> list[Card]:
    return [card_of(rank, top.suit) for rank in range(ACE, top.rank + 1)]


def _names(cards: Iterable[Card]) -> list[str]:
    return ["##" if card == UNKNOWN else card.replace("T", "10") for card in cards]


def _piles(position: Position) -> dict[str, Any]:
    columns = [_names(column) for column in position.tableau]
    for column, hidden in zip(columns, position.face_down, strict=False):
        column[:hidden] = map(_with_lower_case_suit, column[:hidden])
    piles = {key: _names(getattr(position, key)) for key in PILES if getattr(position, key)}
    if "stock" in position.listed:
        piles["stock"] = _names(position.stock[::-1])
    return {COLUMNS: columns, **piles}


def _with_lower_case_suit(name: str) -> str:
    rank, suit = name[:-1], name[-1]
    return rank + suit.lower()


def _dump(data: dict[str, Any]) -> str:
    """JSON with a text line for each key, and for each column. The columns are the first key."""
    text = ",\n ".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in data.items())
    breaks_between_columns = len(data[COLUMNS]) - 1
    return "{" + text.replace("], [", "],\n  [", breaks_between_columns) + "}"
