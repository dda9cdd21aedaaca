"""Positions, moves and deal numbers as fields of requests and results."""

from collections.abc import Mapping
from typing import Annotated, Any, NotRequired, TypedDict, get_args

from winnable.layouts.deals.numbers import DealNumber, read_deal_number
from winnable.layouts.errors import InputError, quote
from winnable.layouts.goal import Goal, read_goal
from winnable.layouts.lengths import Counting
from winnable.layouts.moves import Move, read_move
from winnable.layouts.notation.steps import NotationName, Transcript
from winnable.layouts.position import Position, read_position
from winnable.layouts.structs.fields import Codec, Prepared, field, when_present
from winnable.layouts.text.move_words import TypedMove
from winnable.layouts.text.normalise import find_name
from winnable.solvers.answer import Reductions
from winnable.solvers.budget import DEFAULT_MEGABYTES

MoveJson = TypedDict(
    "MoveJson",
    {
        "from": str,
        "to": str,
        "card": NotRequired[str],
        "with": NotRequired[str],
        "copy": NotRequired[int],
    },
)


class GoalJson(TypedDict, total=False):
    home: int
    cards: list[str]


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


def _read_typed_moves(given: object) -> object:
    from winnable.layouts.notation.read import read_written  # slow to import

    return read_written(given)


def any_spelling(kind: str, names: Any) -> Prepared:
    """A marker for a field that accepts any spelling of one of the names in a `Literal`."""
    return Prepared(lambda given: find_name(kind, given, get_args(names)))


def _read_game(given: object) -> object:
    if not isinstance(given, str | Mapping):
        raise InputError(f"'game' must be a game's id or an object of rules, not {quote(given)}.")
    return given


def counting_field() -> Any:
    return field(
        "actions",
        description="How moves are counted: `actions` counts each, `free-redeals` leaves out "
        "redeals, and `runs` counts a run that is carried card by card as one move.",
    )


def max_memory_field() -> Any:
    return field(
        DEFAULT_MEGABYTES,
        ge=1,
        le=2**20,
        description="The most memory that the search may use, in megabytes.",
    )


def reductions_field() -> Any:
    return field(
        "all",
        description="The shortcuts that the proof of a loss may use: all of them, only those "
        "with a published proof, or none.",
    )


def notation_field() -> Any:
    return field(
        None,
        description="Also write the winning line in FreeCell's standard notation, or in KSolve's.",
    )


def reason_field() -> Any:
    return when_present("Which budget ran out, if one did.")


ReductionsField = Annotated[Reductions, any_spelling("reductions", Reductions)]
GameField = Annotated[str | dict[str, Any], Codec(_read_game, str | dict[str, Any])]
PositionField = Annotated[
    Position, Codec(read_position, PositionJson, Position.to_json, PositionJson)
]
MoveField = Annotated[
    Move, Codec(lambda given: read_move(given), MoveJson, lambda move: move.to_json(), MoveJson)
]
MovesField = Annotated[
    list[Move],
    Codec(read_line, list[MoveJson], _write_moves, list[MoveJson], is_known_to_json_text=True),
]
TypedMovesField = Annotated[
    list[Move | TypedMove | Transcript],
    Codec(
        _read_typed_moves,
        list[MoveJson | str] | str,
        lambda moves: list(map(str, moves)),
        list[str],
    ),
]
GoalField = Annotated[Goal, Codec(read_goal, GoalJson, Goal.to_json, GoalJson)]
CountingField = Annotated[Counting, any_spelling("counting", Counting)]
NotationField = Annotated[NotationName, any_spelling("notation", NotationName)]
DealField = Annotated[DealNumber, Codec(read_deal_number, int | str, str, str)]
