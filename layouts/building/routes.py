"""The referee's look-up table: for each pair of piles, the transfer that joins them."""

from collections.abc import Mapping
from functools import lru_cache

from winnable.layouts.moves import CELL, FOUNDATION, RESERVE, WASTE, column_name, place_name
from winnable.layouts.rules.form import Form, Group, Piles, Transfer

#: The transfers by the source's name, and then by the target's. Legal moves come in this order.
Routes = Mapping[str, Mapping[str, Transfer]]

SINGLE_PILES = {
    Group.RESERVE: RESERVE,
    Group.WASTE: WASTE,
    Group.CELLS: CELL,
}


def foundation_name(number: int) -> str:
    """What moves call a numbered foundation, which is counted here from 0."""
    return f"{FOUNDATION}{number + 1}"


def name_of_foundations(form: Form) -> str:
    """What moves call the foundations together."""
    return WASTE if form.foundations.are_called_waste else FOUNDATION


@lru_cache(maxsize=256)
def routes_of(form: Form) -> Routes:
    columns = map(column_name, range(form.tableau.columns))
    routes: dict[str, dict[str, Transfer]] = {name: {} for name in columns}
    for transfer in form.transfers:
        targets = _names(transfer.targets, form)
        for source in _names(transfer.sources, form):
            from_source = routes.setdefault(source, {})
            from_source.update((target, transfer) for target in targets if target != source)
    return routes


def _names(piles: Piles, form: Form) -> list[str]:
    if piles.group is Group.TABLEAU:
        return [column_name(number) for number in sorted(piles.numbers)]
    if piles.group is Group.GRID and form.grid:
        return [place_name(number) for number in range(len(form.grid.covers))]
    if piles.group is Group.FOUNDATIONS and form.foundations.are_numbered:
        return [foundation_name(number) for number in sorted(piles.numbers)]
    if piles.group is Group.FOUNDATIONS:
        return [name_of_foundations(form)]
    return [SINGLE_PILES[piles.group]]
