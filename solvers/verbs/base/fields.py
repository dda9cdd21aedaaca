"""Positions, moves and deal numbers as fields of requests and results."""

from collections.abc import Mapping
from typing import Annotated, Any, NotRequired, get_args

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator
from typing_extensions import TypedDict

from winnable.layouts.deals.numbers import DealNumber, read_deal_number
from winnable.layouts.errors import InputError, quote
from winnable.layouts.moves import Move, read_move
from winnable.layouts.position import Position, read_position
from winnable.layouts.text.normalise import find_name
from winnable.layouts.text.parse_moves import TypedMove, read_moves
from winnable.solvers.difficulty.bands import Difficulty

MoveJson = TypedDict(
    "MoveJson", {"from": str, "to": str, "card": NotRequired[str], "with": NotRequired[str]}
)
PositionJson = TypedDict(
    "PositionJson",
    {
        "tableau": list[list[str]],
        "face_down": list[int],
        "stock": list[str],
        "waste": list[str],
        "reserve": list[str],
        "locked": list[str],
        "cells": list[str],
        "foundations": list[str],
        "pass": int,
        "grid": list[list[str]],
        "swaps": int,
        "seed": int,
        "base": str,
        "direction": str,
    },
    total=False,
)


def read_line(given: object) -> list[Move]:
    """Moves that are written in full, as in a result."""
    if not isinstance(given, list | tuple):
        raise InputError(f"'moves' must be a list, not {quote(given)}.")
    return [read_move(move, f"move {index}") for index, move in enumerate(given, 1)]


def _write_moves(moves: list[Move]) -> list[dict[str, str]]:
    return [move.to_json() for move in moves]


def any_spelling(kind: str, names: Any) -> BeforeValidator:
    """A validator that accepts any spelling of one of the names in a `Literal`."""
    return BeforeValidator(lambda given: find_name(kind, given, get_args(names)))


def _read_game(given: object) -> object:
    if not isinstance(given, str | Mapping):
        raise InputError(f"'game' must be a game's id or an object of rules, not {quote(given)}.")
    return given


def when_present(description: str) -> Any:
    """A field that the JSON form leaves out when it is None."""
    return Field(None, description=description, exclude_if=lambda value: value is None)


GameField = Annotated[
    str | dict[str, Any], PlainValidator(_read_game, json_schema_input_type=str | dict[str, Any])
]
PositionField = Annotated[
    Position,
    PlainValidator(read_position, json_schema_input_type=PositionJson),
    PlainSerializer(Position.to_json, return_type=PositionJson),
]
MoveField = Annotated[
    Move,
    PlainValidator(lambda given: read_move(given), json_schema_input_type=MoveJson),
    PlainSerializer(lambda move: move.to_json(), return_type=MoveJson),
]
MovesField = Annotated[
    list[Move],
    PlainValidator(read_line, json_schema_input_type=list[MoveJson]),
    PlainSerializer(_write_moves, return_type=list[MoveJson]),
]
TypedMovesField = Annotated[
    list[Move | TypedMove],
    PlainValidator(read_moves, json_schema_input_type=list[MoveJson | str] | str),
    PlainSerializer(lambda moves: list(map(str, moves)), return_type=list[str]),
]
MegabytesField = Annotated[
    int, Field(ge=1, le=2**20, description="Megabytes that the search may use.")
]
DifficultyField = Annotated[Difficulty, any_spelling("difficulty", Difficulty)]
DealField = Annotated[
    DealNumber,
    PlainValidator(read_deal_number, json_schema_input_type=int | str),
    PlainSerializer(str, return_type=str),
]
