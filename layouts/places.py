"""Where a game's piles lie on a table, for whoever draws it."""

from collections.abc import Sequence
from math import ceil
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from winnable.layouts.moves import CELL, FOUNDATION, RESERVE, STOCK, WASTE, column_name
from winnable.layouts.position import Position

LONGEST_ROW = 10
#: From one row of piles to the next, in card heights; more where the cards are spread.
ROW, SPREAD_ROW = 1.15, 2.3


class Place(BaseModel):
    model_config = ConfigDict(frozen=True)

    pile: str = Field(description="What moves call it.")
    name: str = Field(description="What people call it.")
    path: tuple[str | int, ...] = Field(description="Where a position holds its card or cards.")
    x: float = Field(default=0, description="From the left, in card widths.")
    y: float = Field(default=0, description="From the top, in card heights.")
    spread: Literal["none", "down", "right"] = "none"
    room: float | None = Field(
        default=None, description="How far it may spread, if that is limited."
    )
    dealt: int = Field(default=0, description="How many cards a deal puts here.")
    hidden: int = Field(default=0, description="How many of those lie face down.")


def usual_places(fresh: Position, cells: int, foundations: int) -> list[Place]:
    """Stock, cells and foundations along the top, then any reserve, then the columns."""
    talon = _talon(fresh) if STOCK in fresh.listed else []
    loose = singles(CELL, "cells", cells, len(fresh.cells))
    homes = singles(FOUNDATION, "foundations", foundations, len(fresh.foundations))
    reserve = singles(RESERVE, RESERVE, len(fresh.reserve), len(fresh.reserve))
    talon_width = 3 if talon else 0
    top_width = talon_width + len(loose) + len(homes)
    width = max(top_width, _row_length(len(fresh.tableau)), _row_length(len(reserve)))
    places = [*talon, *_row(loose, talon_width, 0), *_row(homes, width - len(homes), 0)]
    places += _rows(reserve, width, ROW, ROW)
    top = max(place.y for place in places) + ROW
    return places + _rows(columns(fresh), width, top, SPREAD_ROW)


def singles(pile: str, key: str, count: int, dealt: int) -> list[Place]:
    """Places that show one card each."""
    name = f"the {key.removesuffix('s')}" if pile != CELL else "a cell"
    return [Place(pile=pile, name=name, path=(key, n), dealt=n < dealt) for n in range(count)]


def columns(fresh: Position) -> list[Place]:
    hidden = fresh.face_down or (0,) * len(fresh.tableau)
    return [
        Place(
            pile=column_name(index),
            name=f"column {index + 1}",
            path=("tableau", index),
            spread="down",
            dealt=len(column),
            hidden=hidden[index],
        )
        for index, column in enumerate(fresh.tableau)
    ]


def _talon(fresh: Position) -> list[Place]:
    size = len(fresh.stock)
    return [
        Place(pile=STOCK, name="the stock", path=(STOCK,), dealt=size, hidden=size),
        Place(pile=WASTE, name="the waste", path=(WASTE,), x=1, spread="right", room=0.8),
    ]


def _row_length(count: int) -> int:
    return ceil(count / ceil(count / LONGEST_ROW)) if count else 0


def _row(places: Sequence[Place], x: float, y: float) -> list[Place]:
    return [
        place.model_copy(update={"x": x + n, "y": round(y, 2)}) for n, place in enumerate(places)
    ]


def _rows(places: Sequence[Place], width: int, y: float, pitch: float) -> list[Place]:
    """Centred rows of equal length. All but the last have only so much room."""
    length, laid = _row_length(len(places)) or 1, []
    for number, start in enumerate(range(0, len(places), length)):
        row = places[start : start + length]
        if start + length < len(places):
            row = [place.model_copy(update={"room": round(pitch - ROW, 2)}) for place in row]
        laid += _row(row, (width - length) / 2, y + number * pitch)
    return laid
