"""Writes the text of fc-solve and of PySolFC. `plain_text` reads both."""

from winnable.layouts.position import Position

#: The order in which fc-solve lists the foundations.
SUITS = "HCDS"


def write_fc_solve(position: Position) -> str:
    columns = [f": {column}".rstrip() for column in _columns(position)]
    return "\n".join([*_piles(position), *columns])


def write_pysol(position: Position) -> str:
    """The text ends in a newline, since an empty last column is only a blank text line."""
    return "\n".join([*_piles(position), *_columns(position), ""])


def _piles(position: Position) -> list[str]:
    """A text line for each pile that is not a column."""
    piles = []
    if position.foundations:
        piles.append(["Foundations:", *(top for suit in SUITS for top in _tops(position, suit))])
    if position.cells:
        piles.append(["Freecells:", *position.cells])
    if position.waste:
        piles.append(["Talon:", *reversed(position.waste), "==>", *position.stock, "<=="])
    elif "stock" in position.listed:
        piles.append(["Talon:", *position.stock])
    return [" ".join(words) for words in piles]


def _tops(position: Position, suit: str) -> list[str]:
    """With two packs, a suit may have two foundations."""
    ranks = [top[0] for top in position.foundations if top.suit == suit]
    return [f"{suit}-{rank}" for rank in ranks or ["0"]]


def _columns(position: Position) -> list[str]:
    return [" ".join(position.marked_column(index)) for index in range(len(position.tableau))]
