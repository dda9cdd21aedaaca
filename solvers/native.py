"""Carries positions to the C++ kernel, and its answers back."""

from functools import cache, lru_cache
from typing import cast

from winnable.layouts.building import BuildingGame
from winnable.layouts.cards import CARDS, Pile
from winnable.layouts.moves import FOUNDATION, RESERVE, STOCK, WASTE, Move, column_name
from winnable.layouts.position import Position
from winnable.solvers import _kernel
from winnable.solvers.answer import Answer
from winnable.solvers.budget import MEGABYTE, Budget, Reason

CODE_OF = {card: _kernel.make_card(card.rank, "CSDH".index(card.suit)) for card in CARDS.values()}
CARD_OF = {code: card for card, code in CODE_OF.items()}
PILE_OF = [*map(column_name, range(_kernel.MOST_COLUMNS)), RESERVE, FOUNDATION, STOCK, WASTE]


def solve(game: BuildingGame, position: Position, budget: Budget, switched_off: int = 0) -> Answer:
    """`switched_off` is a set of `_kernel.Reduction`s that the search must do without."""
    if budget.is_cancelled():  # the kernel asks only once it has run for a while
        return Answer("search", reason="cancelled")
    memory = budget.megabytes * MEGABYTE
    threads = 1 if budget.is_repeatable else budget.threads
    limits = _kernel.Limits(budget.seconds_left, budget.nodes_left, memory, threads)
    watcher = budget.is_cancelled if budget.watcher else None
    report = _kernel.solve(kernel_table(game, position), limits, switched_off, watcher)
    budget.nodes += report.nodes
    if report.stop is not None:
        return Answer(report.method, reason=cast(Reason, report.stop.name))
    codes = report.moves
    return Answer(report.method, None if codes is None else list(map(_move, codes)))


def kernel_table(game: BuildingGame, position: Position) -> _kernel.Table:
    passes = game.law.passes
    return _kernel.Table(
        _kernel_rules(game),
        [_codes(column) for column in position.tableau],
        position.face_down or [0] * len(position.tableau),
        _codes(position.reserve),
        _codes(position.stock),
        _codes(position.waste),
        _codes(position.foundations),
        None if passes is None else passes - position.pass_,
    )


@lru_cache(maxsize=256)
def _kernel_rules(game: BuildingGame) -> _kernel.Rules:
    file = game.file
    return _kernel.Rules(
        ranks=file.pack.ranks,
        copies=file.pack.copies,
        in_suit=file.tableau.build == "same-suit",
        either_way=file.tableau.direction == "up-or-down",
        groups=file.tableau.groups,
        kings_only=file.tableau.spaces == "kings",
        between_columns=file.tableau.between_columns,
        returns=file.foundations.returns,
        draw=file.stock.draw if file.stock else 1,
    )


def _codes(pile: Pile) -> list[int]:
    return [CODE_OF[card] for card in pile]


@cache
def _move(code: int) -> Move:
    source, target = PILE_OF[code >> 16], PILE_OF[code >> 8 & 0xFF]
    return Move(source, target, None if STOCK in (source, target) else CARD_OF[code & 0xFF])
