"""FreeCell's standard notation: `5a 18 2h` is column 5 to cell a, column 1 to 8, and 2 home.

The Solitaire Laboratory's catalogue leaves out what Microsoft's game plays by itself, and means the
longest run by a move to an empty column. fc-solve writes every move, and with `-snx` the length of
such a run, as in `18v3`.
"""

import re
from collections.abc import Iterator, Sequence

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.building.supermoves import single_moves
from winnable.layouts.lengths import RunMove
from winnable.layouts.moves import CELL, FOUNDATION, Move, cards_moved, column_name, pile_index
from winnable.layouts.notation.cells import after_move
from winnable.layouts.notation.scan import codes_in, unreadable
from winnable.layouts.notation.steps import (
    Autoplay,
    AutoplayName,
    Cells,
    Code,
    Dialect,
    Notation,
    Place,
    Step,
)
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Acceptance, Form

#: The names of the cells, as in fc-solve, which skips h, i and j.
CELL_LETTERS = "abcdefgklm"
HOME = "h"
CODE = re.compile(r"(?P<piles>(?:[a-hk-m]|\d\d?){2})(?:v(?P<size>[1-9a-d]))?")
#: fc-solve's moves between its boards, and the second field in the table of Shirl Hart's solver.
EMBEDDED = re.compile(
    r'^[ \t"]*(?:move:[ \t]*|\d+\|(?=\w+\|[^|\n]+\|[^|\n]+\|))(\w+)', re.IGNORECASE | re.MULTILINE
)
#: With more columns, `111` could be a move from column 1 or from column 11.
MOST_COLUMNS = 10

NO_LIMIT = 13
#: Microsoft's game plays a card once nothing can be built on it, and any ace or two.
MICROSOFT = (Autoplay(other_colour=1, own_colour=NO_LIMIT),)
AUTOPLAYS: dict[AutoplayName, tuple[Autoplay, ...]] = {
    "microsoft": MICROSOFT,
    "netcell": (*MICROSOFT, Autoplay(other_colour=2, own_colour=3)),
    "all": (Autoplay(NO_LIMIT, NO_LIMIT),),
}
AUTOPLAYS_IN_WORDS = {
    "none": "no card goes home by itself",
    "microsoft": "cards go home by themselves as in Microsoft FreeCell",
    "netcell": "cards go home by themselves as in NetCELL",
    "all": "cards go home by themselves whenever they fit",
}


def find(text: str) -> list[str]:
    if embedded := EMBEDDED.findall(text):
        return [code.lower() for code in embedded]
    return codes_in(text, CODE)


def applies_to(form: Form) -> bool:
    has_other_piles = form.stock or form.reserve or form.grid or form.redeal or form.remove_pair
    return not has_other_piles and not form.foundations.are_numbered


def read(words: list[str], form: Form) -> list[Dialect]:
    codes = []
    for number, word in enumerate(words, 1):
        if not (meanings := tuple(_meanings(word, form))):
            raise unreadable(number, word, f"'5a', '18' and '2h', with {form.name}'s piles")
        codes.append(Code(word, meanings))
    dialects = [Dialect(codes, _note("none"), "none")]
    if form.foundations.acceptance is Acceptance.NEXT_CARD:
        dialects += [
            Dialect(codes, _note(name), name, rules, at_start)
            for at_start in (False, True)
            for name, rules in AUTOPLAYS.items()
        ]
    return dialects


def _note(name: AutoplayName) -> str:
    return f"The moves are in standard notation, with autoplay={name}: {AUTOPLAYS_IN_WORDS[name]}."


def _meanings(word: str, form: Form) -> Iterator[Step]:
    if not (code := CODE.fullmatch(word)):
        return
    piles, size = code["piles"], int(code["size"], 16) if code["size"] else None
    for split in range(1, len(piles)):
        source, target = _place(piles[:split], form), _place(piles[split:], form)
        if source and target:
            yield Step(source, target, size)
    takes_suits = form.foundations.acceptance is Acceptance.WHOLE_SUIT
    if takes_suits and piles[:-1].isdigit() and piles[-1] == HOME:
        # For this one kind of move, fc-solve counts the columns from 0.
        yield Step(Place(column_name(int(piles[:-1]))), Place(FOUNDATION), None)


def _place(name: str, form: Form) -> Place | None:
    cells = CELL_LETTERS[: form.cells.count if form.cells else 0]
    if re.fullmatch(r"[1-9]\d?", name):
        return Place(f"t{name}") if int(name) <= form.tableau.columns else None
    if len(name) == 1 and name in cells:
        return Place(CELL, cell=cells.index(name))
    return Place(FOUNDATION) if name in (HOME, FOUNDATION) else None


def can_write(form: Form) -> bool:
    return applies_to(form) and form.tableau.columns <= MOST_COLUMNS


def write(
    game: BuildingGame, start: Position, cells: Cells, line: Sequence[Move], runs: Sequence[RunMove]
) -> str:
    """The line in standard notation. Each of the `runs` becomes one code."""
    run_from = {run.first: run for run in runs}
    position, codes, index = start, [], 0
    while index < len(line):
        run = run_from.get(index, RunMove(index, index + 1, line[index]))
        codes += _codes_for(game, position, cells, run.move)
        if index not in run_from:  # A run leaves the cells as it found them.
            cells = after_move(cells, run.move)
        position, index = game.play(position, line[index : run.end]), run.end
    return " ".join(codes)


def _codes_for(game: BuildingGame, position: Position, cells: Cells, move: Move) -> list[str]:
    source = CELL_LETTERS[cells.index(move.card)] if move.from_ == CELL else _name(move.from_)
    free_cell = CELL_LETTERS[cells.index(None)] if None in cells else ""
    target = free_cell if move.to == CELL else _name(move.to)
    if not (source.isdigit() and target.isdigit()) or position.tableau[pile_index(move.to)]:
        return [source + target]
    # Readers differ on how many cards go to an empty column, so that is not left to them.
    column = position.tableau[pile_index(move.from_)]
    size = len(cards_moved(move, column))
    has_run = len(column) > 1 and (
        column[-2] in game.form.tableau.carriers[column[-1]]
        or single_moves(game, position, move.from_, move.to, None)
    )
    if not has_run:
        return [source + target]
    if size == 1 and free_cell:
        return [source + free_cell, free_cell + target]
    return [f"{source}{target}v{size:x}"]


def _name(pile: str) -> str:
    return HOME if pile == FOUNDATION else pile.removeprefix("t")


NOTATION = Notation("FreeCell's standard notation", find, applies_to, read)
