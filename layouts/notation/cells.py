"""Which card is in which cell. The rules do not care, but notations name the cells."""

from collections.abc import Sequence
from itertools import combinations

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import Pile
from winnable.layouts.game import Game
from winnable.layouts.moves import CELL, Move
from winnable.layouts.notation.steps import Cells, Code

MOST_ARRANGEMENTS = 4


def count_cells(game: Game) -> int:
    return game.form.cells.count if isinstance(game, BuildingGame) and game.form.cells else 0


def after_move(cells: Cells, move: Move, chosen: int | None = None) -> Cells:
    """A card goes to the `chosen` cell, or else to the first that is free."""
    changed = list(cells)
    if move.from_ == CELL:
        changed[cells.index(move.card) if chosen is None else chosen] = None
    if move.to == CELL:
        changed[cells.index(None) if chosen is None else chosen] = move.card
    return tuple(changed)


def arrangements(cards: Pile, count: int, codes: Sequence[Code]) -> list[Cells]:
    """The likeliest ways in which the cards, in their order, lie in the cells at the start.

    Programs may leave empty cells between the cards. If the line's first use of a cell takes a card
    from it, it was full. If that puts a card into it, it was empty, unless its card was autoplayed.
    """
    starts_full: dict[int | None, bool] = {}
    for code in codes:
        step = code.meanings[0]
        starts_full.setdefault(step.source.cell, True)
        starts_full.setdefault(step.target.cell, False)

    def conflicts(chosen: tuple[int, ...]) -> tuple[int, int]:
        lacking = [cell for cell in range(count) if starts_full.get(cell) and cell not in chosen]
        return len(lacking), sum(starts_full.get(cell) is False for cell in chosen)

    likeliest = sorted(combinations(range(count), len(cards)), key=conflicts)[:MOST_ARRANGEMENTS]
    return [
        tuple(cards[chosen.index(cell)] if cell in chosen else None for cell in range(count))
        for chosen in likeliest
    ]
