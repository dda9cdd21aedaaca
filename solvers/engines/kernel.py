"""Calls the C++ kernel on positions, and translates its answers.

The paths in these docstrings are relative to solvers/kernel/.
"""

from collections.abc import Callable, Iterable

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import Card
from winnable.layouts.lengths import Counting
from winnable.layouts.moves import Move
from winnable.layouts.position import Position
from winnable.solvers import _kernel
from winnable.solvers.answer import Aim, Answer, Shortening
from winnable.solvers.budget import Budget, Reason
from winnable.solvers.engines.kernel_budget import charge, charge_or_raise, limits_of
from winnable.solvers.engines.kernel_encoding import encoding_for, kernel_position

#: The kernel gives shares in thousandths, so this stands for all.
WHOLE = 1000
#: A set of reductions has a bit for each.
EVERY_REDUCTION = 2**64 - 1
#: The best-first search and the prover try every move that they are given, so they are not
#: shortcuts themselves.
EVERY_SHORTCUT = EVERY_REDUCTION ^ int(_kernel.Reduction.best_first | _kernel.Reduction.prover)
#: The kernel calls its watcher only once it has run for a while. So a search that is cancelled
#: already is not started, and has this answer.
CANCELLED = Answer("search", reason="cancelled")

LineSearch = Callable[[_kernel.Position, _kernel.Limits, Callable[[int], bool]], _kernel.LineReport]
GoalSearch = Callable[
    [_kernel.Position, _kernel.Limits, int, Callable[[int], bool]], _kernel.GoalReport
]


def has_traits(game: BuildingGame, position: Position, needs: _kernel.Trait) -> bool:
    """Whether the rules have all these traits. Of the position, only base and direction count."""
    return needs in encoding_for(game, position).traits


def has_klondike_shape(game: BuildingGame, position: Position) -> bool:
    """Whether the Klondike search can take the position. See search/klondike/applies.hpp."""
    return _kernel.has_klondike_shape(kernel_position(game, position))


def unpublished_reductions(game: BuildingGame, position: Position) -> int:
    """The reductions that no published proof covers here. See search/published.hpp."""
    return EVERY_SHORTCUT & ~_kernel.published_reductions(kernel_position(game, position))


def solve(game: BuildingGame, position: Position, budget: Budget, switched_off: int = 0) -> Answer:
    """`switched_off` is a set of `_kernel.Reduction`s that the search must do without."""
    if budget.is_cancelled():
        return CANCELLED
    encoding = encoding_for(game, position)
    start = encoding.position(position)
    report = _kernel.solve(start, limits_of(budget), switched_off, budget.is_cancelled)
    return _answer(report, encoding.decoder(position).line(report), budget)


def solve_special(
    search: Callable[[_kernel.Limits, Callable[[int], bool]], _kernel.LineReport],
    line_of: Callable[[list[int]], list[Move]],
    budget: Budget,
) -> Answer:
    """Like `solve`, for a game that has a model of its own. See python/special_games.cpp."""
    if budget.is_cancelled():
        return CANCELLED
    report = search(limits_of(budget), budget.is_cancelled)
    line = None if report.moves is None else line_of(report.moves)
    return _answer(report, line, budget)


def steady_line(game: BuildingGame, position: Position, budget: Budget) -> Answer:
    """Like `solve`, but the line starts with a hint. See advice/hint.hpp."""
    if budget.is_cancelled():
        return CANCELLED
    return _search(_kernel.steady_line, game, position, budget)


def steady_guess(game: BuildingGame, position: Position, budget: Budget) -> list[Move]:
    """A short line to the greatest progress that is close at hand. See advice/steady_guess.hpp."""
    return _search(_kernel.steady_guess, game, position, budget).moves or []


def furthest_line(game: BuildingGame, position: Position, budget: Budget) -> list[Move]:
    """The line that takes the most cards out of play, of those met within the budget."""
    return _search(_kernel.furthest_line, game, position, budget).moves or []


def shorten(
    game: BuildingGame,
    position: Position,
    length_to_beat: int,
    counting: Counting,
    aim: Aim,
    budget: Budget,
    switched_off: int = 0,
) -> Shortening:
    """See search/shortest/shorten.hpp."""
    if budget.is_cancelled():
        return Shortening(None, 0, "cancelled")

    def watch(nodes: int, length: int, lower_bound: int) -> bool:
        budget.notes = {"length": length, "lower_bound": lower_bound} if aim == "shortest" else {}
        return budget.is_cancelled(nodes)

    encoding = encoding_for(game, position)
    task = _kernel.Task(
        _kernel.Counting[counting.replace("-", "_")], _kernel.Aim[aim], switched_off
    )
    start = encoding.position(position)
    report = _kernel.shorten(start, limits_of(budget), length_to_beat, task, watch)
    line = encoding.decoder(position).line(report)
    return Shortening(line, report.lower_bound, charge(report, budget))


def fair_advice(
    view: _kernel.View,
    network: _kernel.Network | None,
    effort: tuple[int, int, int, int, int, float],
    budget: Budget,
) -> tuple[_kernel.FairReport, Reason | None]:
    """A plan, and which limit stopped the work, if one did. See fair/adviser.hpp."""
    limits, work = limits_of(budget), _kernel.Effort(*effort)
    report = _kernel.fair_advice(view, limits, network, work, budget.is_cancelled)
    return report, charge(report, budget)


def klondike_sampling(
    view: _kernel.View, effort: int, budget: Budget
) -> tuple[_kernel.FairReport, Reason | None]:
    """Like `fair_advice`, for Klondike with free redeals. See fair/klondike_sampling.hpp."""
    report = _kernel.klondike_sampling(view, limits_of(budget), effort, budget.is_cancelled)
    return report, charge(report, budget)


def is_stuck(view: _kernel.View, budget: Budget) -> bool:
    """See fair/progress.hpp."""
    report = _kernel.is_stuck(view, limits_of(budget), budget.is_cancelled)
    charge_or_raise(report, budget)
    return bool(report.is_stuck)


def sweep(game: BuildingGame, position: Position, budget: Budget) -> _kernel.Sweep | None:
    """What no line achieves, or None if the budget ends first. See explain/sweep.hpp."""
    report = _kernel.sweep(kernel_position(game, position), limits_of(budget), budget.is_cancelled)
    charge(report, budget)
    return report.sweep


def ask(
    search: GoalSearch,
    cards: Iterable[Card],
    game: BuildingGame,
    position: Position,
    budget: Budget,
) -> bool | None:
    """Whether the search reaches its goal for these cards, or None if the budget ends first."""
    if budget.interruption():
        return None
    encoding = encoding_for(game, position)
    start = encoding.position(position)
    report = search(start, limits_of(budget), encoding.mask(cards), budget.is_cancelled)
    return None if charge(report, budget) else not report.is_out_of_reach


def players_losses(
    game: BuildingGame, position: Position, fewest: int, most: int, budget: Budget
) -> int | None:
    """The thousandths of their games that the simulated players lose.

    It is None if that is not from `fewest` to `most`. See difficulty/players_v1/.
    """
    start = kernel_position(game, position)
    report = _kernel.try_players(start, limits_of(budget), fewest, most, False, budget.is_cancelled)
    charge_or_raise(report, budget)
    return report.losses


def players_win(
    game: BuildingGame, position: Position, budget: Budget
) -> tuple[list[Move] | None, float]:
    """A line by which one of the players won, and the thousandths of games that they lost."""
    encoding = encoding_for(game, position)
    start = encoding.position(position)
    report = _kernel.try_players(start, limits_of(budget), 0, WHOLE, True, budget.is_cancelled)
    charge_or_raise(report, budget)
    assert report.losses is not None
    return encoding.decoder(position).line(report), float(report.losses)


def count_traps(
    game: BuildingGame, position: Position, win: list[Move], nodes: int, budget: Budget
) -> int:
    """The thousandths of natural-looking moves that lose. See difficulty/traps.hpp."""
    encoding = encoding_for(game, position)
    start, codes = encoding.position(position), list(map(encoding.move_code, win))
    report = _kernel.count_traps(start, limits_of(budget), codes, nodes, budget.is_cancelled)
    charge_or_raise(report, budget)
    return report.traps


def _search(search: LineSearch, game: BuildingGame, position: Position, budget: Budget) -> Answer:
    encoding = encoding_for(game, position)
    report = search(encoding.position(position), limits_of(budget), budget.is_cancelled)
    return _answer(report, encoding.decoder(position).line(report), budget)


def _answer(report: _kernel.LineReport, line: list[Move] | None, budget: Budget) -> Answer:
    return Answer(report.method, line, charge(report, budget), shortest=report.is_shortest)
