"""Positions, moves and deal numbers as fields of requests and results."""

from typing import Annotated, Any, NotRequired

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator
from typing_extensions import TypedDict

from winnable.layouts.deal_numbers import DealNumber, read_deal_number
from winnable.layouts.errors import InputError, quote, unknown_name
from winnable.layouts.moves import Move, read_move
from winnable.layouts.position import Position, read_position
from winnable.solvers.bands import DIFFICULTIES, Difficulty

MOST_MOVES = 100_000

MoveJson = TypedDict("MoveJson", {"from": str, "to": str, "card": NotRequired[str]})
PositionJson = TypedDict(
    "PositionJson",
    {
        "tableau": list[list[str]],
        "face_down": list[int],
        "stock": list[str],
        "waste": list[str],
        "reserve": list[str],
        "cells": list[str],
        "foundations": list[str],
        "pass": int,
        "grid": list[list[str]],
        "swaps": int,
    },
    total=False,
)


def read_moves(given: object) -> list[Move]:
    if not isinstance(given, list | tuple):
        raise InputError(f"'moves' must be a list, not {quote(given)}.")
    if len(given) > MOST_MOVES:
        raise InputError(f"'moves' holds at most {MOST_MOVES:,} moves, not {len(given):,}.")
    return [read_move(move, f"move {index}") for index, move in enumerate(given, 1)]


def _write_moves(moves: list[Move]) -> list[dict[str, str]]:
    return [move.to_json() for move in moves]


def _read_difficulty(given: object) -> object:
    name = given.strip().lower() if isinstance(given, str) else given
    if name not in DIFFICULTIES:
        raise unknown_name("difficulty", given, DIFFICULTIES)
    return name


def when_present(description: str) -> Any:
    """A field that the JSON form leaves out when it is None."""
    return Field(None, description=description, exclude_if=lambda value: value is None)


PositionField = Annotated[
    Position,
    PlainValidator(read_position, json_schema_input_type=PositionJson),
    PlainSerializer(Position.to_json, return_type=PositionJson),
]
MoveField = Annotated[
    Move,
    PlainValidator(lambda given: read_move(given), json_schema_input_type=MoveJson),
    PlainSerializer(Move.to_json, return_type=MoveJson),
]
MovesField = Annotated[
    list[Move],
    PlainValidator(read_moves, json_schema_input_type=list[MoveJson | str]),
    PlainSerializer(_write_moves, return_type=list[MoveJson]),
]
DifficultyField = Annotated[Difficulty, BeforeValidator(_read_difficulty)]
DealField = Annotated[
    DealNumber,
    PlainValidator(read_deal_number, json_schema_input_type=int | str),
    PlainSerializer(str, return_type=str),
]
