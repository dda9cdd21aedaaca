"""Where a game's piles lie on a table, for whoever draws it."""

from collections.abc import Sequence
from math import cos, sin, tau
from typing import ClassVar, Literal

from winnable.layouts.moves import column_name, place_name
from winnable.layouts.position import Position
from winnable.layouts.structs.fields import field
from winnable.layouts.structs.struct import Struct

#: A card's height divided by its width. Both include the gap to the next card.
HEIGHT_PER_WIDTH = 1.274
#: From one row of piles to the next, in card heights.
ROW = 1.15
#: From one row of a grid to the next, in card heights.
GRID_ROW = 1.08


class Place(Struct):
    settings: ClassVar = {"extra": "ignore"}

    pile: str = field(description="The pile's name in moves.")
    name: str = field(description="The pile's name for people.")
    path: tuple[str | int, ...] = field(description="Where a position holds its card or cards.")
    rank: str | None = field(
        default=None, description="If set, only the cards of this rank lie here."
    )
    x: float = field(default=0, description="From the left, in card widths.")
    y: float = field(default=0, description="From the top, in card heights.")
    spread: Literal["none", "down", "right"] = "none"
    room: float | None = field(
        default=None, description="How far its cards may spread, if that is limited."
    )
    dealt: int = field(default=0, description="How many cards a deal puts here.")
    hidden: int = field(default=0, description="How many of those lie face down.")
    covered_by: tuple[str, ...] = field(
        default=(),
        description="In a grid, the places that lie on it. A face-down card turns up once "
        "they are empty.",
    )
    takes_cards: bool = field(default=False, description="Whether a player may put a card here.")
    starts_with: str | None = field(
        default=None,
        description="The only rank that it takes while empty. `base` means the position's "
        "base rank.",
    )


def columns(fresh: Position) -> list[Place]:
    """A place for each column of a fresh deal. `in_row` gives them their coordinates."""
    return [
        Place(
            pile=column_name(index),
            name=f"column {index + 1}",
            path=("tableau", index),
            spread="down",
            dealt=len(column),
            hidden=hidden,
        )
        for index, (column, hidden) in enumerate(fresh.columns_with_face_down())
    ]


def grid_places(names: Sequence[str], width: int) -> list[Place]:
    """The places of a grid, which `names` lists in reading order."""
    places = []
    for index, name in enumerate(names):
        row, column = divmod(index, width)
        places.append(
            Place(
                pile=place_name(index),
                name=name,
                path=("grid", row, column),
                x=column,
                y=GRID_ROW * row,
                dealt=1,
                takes_cards=True,
            )
        )
    return places


def in_row(places: Sequence[Place], x: float, y: float) -> list[Place]:
    """The places side by side, with the first at (x, y)."""
    return [
        place.model_copy(update={"x": x + index, "y": round(y, 2)})
        for index, place in enumerate(places)
    ]


def on_circle(count: int, centre: tuple[float, float], radius: float) -> list[tuple[float, float]]:
    """Points that run clockwise and end at the top, as hours do. The radius is in card widths."""
    centre_x, centre_y = centre
    points = []
    for number in range(1, count + 1):
        angle = tau * number / count
        x = centre_x + radius * sin(angle)
        y = centre_y - radius * cos(angle) / HEIGHT_PER_WIDTH
        points.append((round(x, 2), round(y, 2)))
    return points
