"""Compiles a rule file of format 1 to the normal form."""

from winnable.layouts.rules.actions import compile_actions, compile_triggers
from winnable.layouts.rules.counting import cards_for_stock, copies_of_each_card, pack_of, ranks_of
from winnable.layouts.rules.form import (
    Cells,
    Exposure,
    Form,
    Goal,
    Grid,
    Group,
    Pack,
    Reserve,
    Stock,
    Visibility,
)
from winnable.layouts.rules.foundations import compile_foundations
from winnable.layouts.rules.schema import GridRules, ReserveRules, RuleFile
from winnable.layouts.rules.tableau import compile_tableau


def compile_rules(file: RuleFile, base: str = "", direction: str = "", suits: str = "") -> Form:
    """`base`, `direction` and `suits` are those of a position, in the games where they vary."""
    pack = _pack(file, base, suits)
    foundations = compile_foundations(file, pack, direction)
    return Form(
        pack=pack,
        tableau=compile_tableau(file, pack),
        grid=_grid(file.grid) if file.grid else None,
        reserve=_reserve(file.reserve) if file.reserve else None,
        cells=Cells(file.cells.count) if file.cells else None,
        stock=Stock(cards_for_stock(file)) if file.stock else None,
        foundations=foundations,
        actions=tuple(compile_actions(file, pack, foundations)),
        triggers=tuple(compile_triggers(file, direction)),
        goal=_goal(file, pack),
        visibility=_visibility(file),
        name=file.name,
        position_keys=_position_keys(file),
    )


def _pack(file: RuleFile, base: str, suits: str) -> Pack:
    ranks = ranks_of(file)
    start = ranks.index(base or file.foundations.base_rank or ranks[0])
    return Pack(
        ranks=len(ranks),
        suits=file.pack.suits,
        copies=copies_of_each_card(file),
        order=ranks[start:] + ranks[:start],
        cards=pack_of(file, suits),
    )


def _grid(rules: GridRules) -> Grid:
    """A place is covered by those of the next row that lie within half a card to either side."""
    places = [(row, offset) for row, offsets in enumerate(rules.offsets) for offset in offsets]
    covers = tuple(
        frozenset(
            number
            for number, (other_row, other_offset) in enumerate(places)
            if other_row == row + 1 and abs(other_offset - offset) <= 1
        )
        for row, offset in places
    )
    return Grid(covers, rules.offsets)


def _reserve(rules: ReserveRules) -> Reserve:
    exposure = Exposure.TOP if rules.kind == "pile" else Exposure.ALL
    return Reserve(exposure, most_cards=None if rules.kind == "secret" else rules.cards)


def _goal(file: RuleFile, pack: Pack) -> Goal:
    if file.stock and file.stock.may_remain:
        return Goal(dict.fromkeys((Group.STOCK, Group.WASTE), frozenset(pack.cards)))
    if file.foundations.build != "discard":
        return Goal({})
    unbeatable = frozenset(card for card in pack.cards if card[0] == pack.order[-1])
    return Goal({Group.TABLEAU: unbeatable})


def _visibility(file: RuleFile) -> dict[Group, Visibility]:
    undrawn = Visibility.HIDDEN_IN_THE_FIRST_PASS
    if _shuffles(file):
        undrawn = Visibility.HIDDEN_WHILE_STOCK_LASTS
    visibility = {Group.STOCK: undrawn, Group.LOCKED: Visibility.HIDDEN}
    if file.grid and file.grid.hidden:
        visibility[Group.GRID] = Visibility.HIDDEN_WHILE_COVERED
    if file.reserve and file.reserve.kind == "pile":
        visibility[Group.RESERVE] = Visibility.HIDDEN_BELOW_THE_TOP
    if file.reserve and file.reserve.kind == "secret":
        visibility[Group.RESERVE] = undrawn
    return visibility


def _position_keys(file: RuleFile) -> tuple[str, ...]:
    foundations = file.foundations
    has_waste = file.stock is not None and file.stock.to == "waste"
    limits_passes = file.stock is not None and has_waste and file.stock.passes is not None
    limits_redeals = file.gather is not None and file.gather.redeals is not None
    matters = {
        "grid": file.grid is not None,
        "stock": file.stock is not None,
        "waste": has_waste or foundations.is_waste,
        "pass": limits_redeals or limits_passes,
        "reserve": file.reserve is not None,
        "locked": file.locked_cards > 0,
        "cells": file.cells is not None,
        "foundations": foundations.build not in ("discard", "pairs") and not foundations.is_waste,
        "base": foundations.base == "dealt" and foundations.build in ("up", "up-or-down"),
        "direction": foundations.build == "up-or-down",
        "seed": _shuffles(file),
    }
    return tuple(key for key, does_matter in matters.items() if does_matter)


def _shuffles(file: RuleFile) -> bool:
    return file.gather is not None and file.gather.order == "shuffled"
