"""The codes of KSolve and Klondike-Solver: `DR2 W5 51-3 F5 NEW 4C`.

That is: draw, the waste to column 5, three cards from column 5 to 1, a card turns up in column 5,
redeal, and column 4 to the clubs' foundation. After `DR`, KSolve counts cards, and Klondike-Solver
counts draws.
"""

import re
from collections.abc import Sequence
from itertools import groupby
from math import ceil

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.errors import InputError
from winnable.layouts.moves import (
    DRAW,
    FOUNDATION,
    REDEAL,
    STOCK,
    WASTE,
    Move,
    cards_moved,
    pile_index,
)
from winnable.layouts.notation.scan import codes_in, unreadable
from winnable.layouts.notation.steps import Code, Dialect, Notation, Place, Step
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Acceptance, Form

CODE = re.compile(
    r"dr(?P<drawn>\d\d?)|new|f[1-9]"
    r"|(?P<source>[1-9wcdhs])(?P<target>[1-9cdhs])(?:-(?P<size>[1-9]\d?))?"
)
MOST_COLUMNS = 9
#: KSolve's files of problems keep a solution in comments, under the board.
COMMENTED_CODES = re.compile(r"^#[ \t]*((?:(?:[\dWCDHSF]{2}(?:-\d+)?|DR\d+|NEW)\b[ \t]*)+)$", re.M)


def find(text: str) -> list[str]:
    commented = " ".join(COMMENTED_CODES.findall(text))
    is_commented_out = "DR" in commented and not re.search(r"^[^#\n]*DR\d", text, re.MULTILINE)
    return codes_in(commented if is_commented_out else text, CODE)


def applies_to(form: Form) -> bool:
    foundations = form.foundations
    go_by_suit = foundations.acceptance is Acceptance.NEXT_CARD and not foundations.are_numbered
    has_other_piles = form.reserve or form.cells or form.grid
    has_columns = 0 < form.tableau.columns <= MOST_COLUMNS
    return form.has_waste and has_columns and go_by_suit and not has_other_piles


def read(words: list[str], form: Form) -> list[Dialect]:
    assert form.draw
    per_draw = form.draw.cards
    by_cards, by_draws = [], []
    for number, word in enumerate(words, 1):
        if not (code := CODE.fullmatch(word)):
            raise unreadable(number, word, "'DR2', 'W5', '51-3', 'F5', 'NEW' and '4C'")
        if word.startswith("f"):  # A card turns up by itself.
            continue
        step = other = _step(code)
        if code["drawn"]:
            count = int(code["drawn"])
            step = step._replace(size=count, draws=ceil(count / per_draw))
            other = other._replace(draws=count)
        by_cards.append(Code(word.upper(), (step,)))
        by_draws.append(Code(word.upper(), (other,)))
    if not by_draws:
        raise InputError("A code such as F5 only follows a move, as the card that it turns up.")
    if per_draw == 1 or by_cards == by_draws:
        return [Dialect(by_draws)]
    return [
        Dialect(by_cards, "The number after DR counts cards, as in KSolve."),
        Dialect(by_draws, "The number after DR counts draws, as in Klondike-Solver."),
    ]


def _step(code: re.Match[str]) -> Step:
    if code["drawn"]:
        return Step(Place(STOCK), Place(WASTE), size=None)
    if code[0] == "new":
        return Step(Place(WASTE), Place(STOCK), size=None)
    return Step(_place(code["source"]), _place(code["target"]), int(code["size"] or 1))


def _place(name: str) -> Place:
    if name.isdigit():
        return Place(f"t{name}")
    return Place(WASTE) if name == "w" else Place(FOUNDATION, suit=name.upper())


def write(game: BuildingGame, start: Position, line: Sequence[Move]) -> str:
    position, codes = start, []
    for is_draw, group in groupby(line, DRAW.__eq__):
        moves = list(group)
        if is_draw:
            before, position = position, game.play(position, moves)
            codes.append(f"DR{len(before.stock) - len(position.stock)}")
            continue
        for move in moves:
            before, position = position, game.play(position, [move])
            codes += ["NEW"] if move == REDEAL else _codes_for(move, before, position)
    return " ".join(codes)


def _codes_for(move: Move, before: Position, after: Position) -> list[str]:
    assert move.card
    names = {FOUNDATION: move.card.suit, WASTE: "W"}
    source, target = (names.get(pile, pile.removeprefix("t")) for pile in (move.from_, move.to))
    if not source.isdigit():
        return [source + target]
    index = pile_index(move.from_)
    size = len(cards_moved(move, before.tableau[index]))
    code = f"{source}{target}-{size}" if size > 1 else source + target
    return [code, f"F{source}"] if before.face_down != after.face_down else [code]


NOTATION = Notation("the codes of KSolve and Klondike-Solver", find, applies_to, read)
