"""Places a building game's piles on the table: as its rule file says, or else in rows."""

from collections.abc import Sequence
from math import ceil

from winnable.layouts.building.routes import routes_of
from winnable.layouts.cards import NO_CARD
from winnable.layouts.display.places import ROW, Place, columns, in_row
from winnable.layouts.moves import (
    CELL,
    FOUNDATION,
    RESERVE,
    STOCK,
    WASTE,
    column_name,
    pile_index,
    place_name,
)
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Acceptance, Form, Grid, Group
from winnable.layouts.rules.schema import Picture, ReserveRules, RuleFile

LONGEST_ROW = 10
#: From one row of columns to the next, in card heights.
SPREAD_ROW = 2.4
#: From one row of a grid to the next, which half covers it.
OVERLAPPING_ROW = 0.5
#: Left free under a stock whose top card is in play, for a button that draws. In card heights.
DRAW_BUTTON = 0.7
#: How far these kinds of reserve may spread to the right, in card widths.
RESERVE_ROOM = {"secret": 9, "locked": 1.8}


def places_of(file: RuleFile, form: Form, fresh: Position) -> list[Place]:
    """Stock, cells, foundations and any grid go at the top, then any reserve, then columns."""
    reserve = _reserve(file.reserve, fresh) if file.reserve else []
    beside_stock = _singles(CELL, "a cell", "cells", form.cells.count if form.cells else 0, fresh)
    if file.reserve and file.reserve.kind == "pile":
        beside_stock, reserve = reserve + beside_stock, []

    top_left = in_row(_stock_and_waste(form, fresh), 0, 0)
    left_width = len(top_left)
    if form.has_waste:
        left_width += 1  # for the waste to spread into
    top_left += in_row(beside_stock, left_width, 0)
    left_width += len(beside_stock)

    foundations, tableau = _foundations(form, fresh), columns(fresh)
    width = max(_row_length(len(tableau)), _row_length(len(reserve)), len(foundations), left_width)
    if form.grid:
        width = max(width, ceil(max(map(max, form.grid.offsets)) / 2) + 1)
    top_width = left_width + len(foundations)
    if top_width > max(width, LONGEST_ROW + 1):
        places = top_left + in_row(foundations, width - len(foundations), ROW)
    else:
        width = max(width, top_width)
        places = top_left + in_row(foundations, width - len(foundations), 0)

    if form.grid:
        grid = _grid(form.grid, Group.GRID in form.visibility)
        places = _beside_or_under(grid, places, form) + grid
    for group, pitch in ((reserve, ROW), (tableau, SPREAD_ROW)):
        below_all = max((place.y + _extra(place, form) + ROW for place in places), default=0)
        places += _rows(group, width, below_all, pitch)
    locks = _locks(form, fresh, places)
    places = _as_pictured(places, file.picture) if file.picture else places
    targets = _piles_that_take_cards(form)
    return [
        place.model_copy(
            update={"takes_cards": place.pile in targets, "starts_with": _first_rank(place, form)}
        )
        for place in places + locks
    ]


def _piles_that_take_cards(form: Form) -> set[str]:
    piles = {target for targets in routes_of(form).values() for target in targets}
    if form.remove_pair:
        piles.add(FOUNDATION)
    if not form.tableau.space_fillers and not any(form.tableau.parents.values()):
        piles -= set(map(column_name, range(form.tableau.columns)))
    return piles


def _first_rank(place: Place, form: Form) -> str | None:
    """The rank of all the cards that the empty place takes, if they have the same."""
    key, foundations = place.path[0], form.foundations
    if key == "tableau":
        ranks = {card[0] for card in form.tableau.space_fillers}
    elif key == "foundations" and foundations.acceptance is Acceptance.NEXT_CARD:
        piles = foundations.piles
        if foundations.are_numbered:
            piles = (piles[pile_index(place.pile)],)
        ranks = {card[0] for pile in piles for card in pile.first_cards}
    else:
        return None
    if len(ranks) != 1:
        return None
    # The form is compiled for one base rank, but the true rank depends on the position.
    if "base" in form.position_keys:
        return "base" if key == "foundations" else None
    return ranks.pop()


def _stock_and_waste(form: Form, fresh: Position) -> list[Place]:
    places, size = [], len(fresh.stock)
    if form.stock:
        hidden = max(size - 1, 0) if form.shows_top_of_stock else size
        places.append(Place(pile=STOCK, name="the stock", path=(STOCK,), dealt=size, hidden=hidden))
    if form.has_waste:
        waste = Place(pile=WASTE, name="the waste", path=(WASTE,))
        # Beside a peak there is no room for it to spread.
        fan = {} if form.grid else {"spread": "right", "room": 0.8}
        places.append(waste.model_copy(update=fan))
    if form.foundations.are_called_waste:
        places.append(Place(pile=WASTE, name="the waste", path=(WASTE,), dealt=len(fresh.waste)))
    return places


def _extra(place: Place, form: Form) -> float:
    """How much more than a card's height the place needs."""
    return DRAW_BUTTON if place.pile == STOCK and form.shows_top_of_stock else 0


def _beside_or_under(grid: list[Place], piles: list[Place], form: Form) -> list[Place]:
    """The piles stay in the corners if the grid leaves those free, as a single peak does."""
    if not any(
        abs(pile.x - place.x) < 1 and place.y < pile.y + 1 + _extra(pile, form)
        for pile in piles
        for place in grid
    ):
        return piles
    width = max(place.x for place in grid) + 1
    return in_row(piles, max(width - len(piles), 0) / 2, grid[-1].y + ROW)


def _grid(grid: Grid, hides_covered_cards: bool) -> list[Place]:
    places: list[Place] = []
    for row, offsets in enumerate(grid.offsets):
        for index, offset in enumerate(offsets):
            number = len(places)
            covers = sorted(grid.covers[number])
            places.append(
                Place(
                    pile=place_name(number),
                    name=f"place {number + 1}",
                    path=("grid", row, index),
                    x=offset / 2,
                    y=OVERLAPPING_ROW * row,
                    dealt=1,
                    hidden=1 if covers and hides_covered_cards else 0,
                    covered_by=tuple(map(place_name, covers)),
                )
            )
    return places


def _foundations(form: Form, fresh: Position) -> list[Place]:
    if form.foundations.are_called_waste:
        return []
    if not form.foundations.piles:
        return [Place(pile=FOUNDATION, name="the discards", path=("foundations",))]
    places = _singles(FOUNDATION, "the foundation", "foundations", form.foundations.count, fresh)
    if not form.foundations.are_numbered:
        return places
    return [
        place.model_copy(update={"pile": f"{FOUNDATION}{number}", "name": f"foundation {number}"})
        for number, place in enumerate(places, 1)
    ]


def _reserve(rules: ReserveRules, fresh: Position) -> list[Place]:
    if rules.kind == "open":
        return _singles(RESERVE, "the reserve", RESERVE, rules.cards, fresh)
    place = Place(pile=RESERVE, name="the reserve", path=(RESERVE,), dealt=len(fresh.reserve))
    if rules.kind == "secret":  # until the stock is empty
        place = place.model_copy(update={"hidden": place.dealt})
    if rules.kind in RESERVE_ROOM:
        place = place.model_copy(update={"spread": "right", "room": RESERVE_ROOM[rules.kind]})
    return [place]


def _locks(form: Form, fresh: Position, places: list[Place]) -> list[Place]:
    """A locked card lies below its foundation."""
    foundations = [place for place in places if place.path[0] == "foundations"]
    locks = _singles("locked", "a locked card", "locked", form.locked_cards, fresh)
    return [
        lock.model_copy(update={"x": foundation.x, "y": foundation.y + ROW, "hidden": 1})
        for lock, foundation in zip(locks, foundations, strict=False)
    ]


def _singles(pile: str, name: str, key: str, count: int, fresh: Position) -> list[Place]:
    """Places that show one card each."""
    filled = {index for index, card in enumerate(getattr(fresh, key)) if card != NO_CARD}
    return [
        Place(pile=pile, name=name, path=(key, index), dealt=1 if index in filled else 0)
        for index in range(count)
    ]


def _row_length(count: int) -> int:
    """How many piles go in a row, so that the fewest rows are needed and they are about equal."""
    if count == 0:
        return 0
    rows = ceil(count / LONGEST_ROW)
    return ceil(count / rows)


def _rows(places: Sequence[Place], width: int, y: float, pitch: float) -> list[Place]:
    """Lays the piles out in centred rows. Only those of the last row may spread without limit."""
    length = max(_row_length(len(places)), 1)
    laid = []
    for number, start in enumerate(range(0, len(places), length)):
        row = places[start : start + length]
        if start + length < len(places):
            row = [place.model_copy(update={"room": round(pitch - ROW, 2)}) for place in row]
        x = 0 if row[0].spread == "right" else (width - length) / 2
        laid += in_row(row, x, y + number * pitch)
    return laid


def _as_pictured(places: list[Place], picture: Picture) -> list[Place]:
    spots = {str(key): list(each) for key, each in picture.spots.items()}
    moved = []
    for place in places:
        key = str(place.path[0])
        changes: dict[str, object] = {}
        if spots.get(key):
            changes["x"], changes["y"] = spots[key].pop(0)
        if key == "tableau":
            changes |= {"spread": picture.spread, "room": picture.room}
        moved.append(place.model_copy(update=changes))
    return moved
