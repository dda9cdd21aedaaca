"""Writes the text of fc-solve and of PySolFC. `text` reads it."""

from winnable.layouts.position import Position

SUITS = "HCDS"


def write_fc_solve(position: Position) -> str:
    columns = [f": {column}".rstrip() for column in _columns(position)]
    return "\n".join([*_piles(position), *columns])


def write_pysol(position: Position) -> str:
    """An empty column is a blank line, so the last line needs its end."""
    return "\n".join([*_piles(position), *_columns(position), ""])


def _piles(position: Position) -> list[str]:
    lines = []
    if position.foundations:
        tops = {top.suit: top[0] for top in position.foundations}
        lines.append(["Foundations:", *(f"{suit}-{tops.get(suit, 0)}" for suit in SUITS)])
    if position.cells:
        lines.append(["Freecells:", *position.cells])
    if position.waste:
        lines.append(["Talon:", *position.waste[::-1], "==>", *position.stock, "<=="])
    elif "stock" in position.listed:
        lines.append(["Talon:", *position.stock])
    return [" ".join(line) for line in lines]


def _columns(position: Position) -> list[str]:
    return [" ".join(position.marked_column(index)) for index in range(len(position.tableau))]
