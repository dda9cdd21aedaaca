"""`solve`: can the position be won, and how?"""

from dataclasses import replace
from typing import Any

from winnable.layouts.lengths import length_of
from winnable.layouts.moves import Move
from winnable.layouts.notation.steps import Cells
from winnable.layouts.structs.fields import field, when_present
from winnable.solvers.advice.known_lines import remember_if_costly
from winnable.solvers.answer import Verdict
from winnable.solvers.attempt import Attempt
from winnable.solvers.best import find_best, for_cards_home
from winnable.solvers.budget import Reason, Watcher
from winnable.solvers.verbs.base.challenges import (
    BestRequest,
    BestResult,
    CarriedRun,
    ScoredRequest,
)
from winnable.solvers.verbs.base.fields import (
    MovesField,
    NotationField,
    PositionField,
    ReductionsField,
    notation_field,
    reductions_field,
)
from winnable.solvers.verbs.base.requests import KnownPositionRequest
from winnable.solvers.verbs.base.results import PositionResult, Standing, Stats
from winnable.solvers.verbs.base.verb import Verb


class SolveRequest(ScoredRequest, BestRequest, KnownPositionRequest):
    shortest: bool = field(
        False,
        description="Keep shortening the winning line until it is proved shortest or the budget "
        "ends.",
    )
    par: bool = field(
        False, description="Spend a small, fixed effort on shortening the winning line."
    )
    reductions: ReductionsField = reductions_field()
    notation: NotationField | None = notation_field()

    def check_keys_together(self) -> None:
        super().check_keys_together()
        if self.notation:
            self.write([])  # raises if the game has no such notation

    def identity(self) -> dict[str, Any]:
        keys = super().identity()
        return keys | {"cells": self._cells()} if self.notation else keys

    def write(self, line: list[Move]) -> str | None:
        """The line, which goes on from the request's moves, in the request's notation."""
        if not self.notation:
            return None
        from winnable.layouts.notation.write import write_line  # slow to import

        game, *_, now = self.situation()
        return write_line(game, now, line, self.notation, self.counting, self._cells())

    def _cells(self) -> Cells:
        """The line must call each cell what the request's moves have called it."""
        from winnable.layouts.notation.write import cells_after  # slow to import

        game, start, moves, _ = self.situation()
        return self.reading(game, start).cells or cells_after(game, start, moves)


class SolveResult(BestResult, PositionResult):
    verdict: Verdict
    reason: Reason | None = when_present(
        "Which budget ran out, if the verdict is unknown, or if `best` or `par` was cut short."
    )
    position: PositionField = field(description="The position as it was read, before any moves.")
    moves: MovesField | None = when_present(
        "A winning line that goes on from the request's moves. With `best`, it is the best line "
        "that was found."
    )
    notation: str | None = when_present("With `notation`: the line, written in that notation.")
    shortest: bool = field(description="Whether it is proved that no line is shorter.")
    length: int | None = when_present(
        "With `shortest`, `par`, `max_moves` or `counting`: the length of `moves`, as the "
        "request counts it."
    )
    lower_bound: int | None = when_present(
        "With `shortest`: it is proved that no winning line has fewer moves than this."
    )
    runs: list[CarriedRun] | None = when_present(
        "With `length`: the runs that `moves` carries card by card."
    )
    score: int | None = when_present(
        "With a scoring: the score after the request's moves and the result's."
    )
    stats: Stats

    @property
    def standing(self) -> Standing:
        if self.lower_bound is not None:
            return super().standing.provisional_if(not self.shortest)
        is_plain_win = self.verdict == "solvable" and not self.shortest and self.length is None
        return Standing.WIN if is_plain_win else super().standing


def solve(request: SolveRequest, watcher: Watcher | None) -> SolveResult:
    budget = request.budget(watcher)
    attempt = request.attempt(request.situation())
    game = attempt.game
    fields: dict[str, Any] = {}
    if request.best:
        best = find_best(attempt, budget, request.reductions)
        fields |= BestResult.fields_of(best)
        answer = best.answer
        # A best line that does not win is the win of a game with a lesser goal.
        win = replace(answer, moves=best.line, reason=best.reason or answer.reason)
        if answer.moves is None:
            attempt = for_cards_home(attempt, best.home)
    else:
        win = answer = attempt.decide(budget, request.reductions)
    if win.moves is not None and request.shortest:
        shorter, fields["lower_bound"] = attempt.shorten(win, request.counting, "shortest", budget)
        # The result's `shortest` says whether the budget was enough, so this adds no reason.
        win = replace(shorter, reason=win.reason)
    elif win.moves is not None and request.par:
        shorter, _ = attempt.shorten(win, request.counting, "par", budget)
        win = replace(shorter, reason=win.reason or shorter.reason)
    if win.moves is not None:
        fields |= _measures(request, attempt, win.moves)
        if answer.moves:
            remember_if_costly(game, attempt.now, win.moves, budget)
    return SolveResult(
        **request.heading_for(game, answer.verdict),
        **fields,
        verdict=answer.verdict,
        reason=win.reason,
        position=attempt.start,
        moves=win.moves,
        notation=None if win.moves is None else request.write(win.moves),
        shortest=win.shortest,
        stats=Stats.of(budget, answer.method),
    )


def _measures(request: SolveRequest, attempt: Attempt, line: list[Move]) -> dict[str, Any]:
    game, start, played, now, _ = attempt
    fields: dict[str, Any] = {"score": request.score(game, start, [*played, *line])}
    if request.shortest or request.par or request.asks_for_length:
        fields["length"] = length_of(game, now, line, request.counting)
        fields["runs"] = CarriedRun.all_in(game, now, line)
    return fields


SOLVE = Verb(
    "solve",
    "Decide whether a deal can be won, and find a winning line.",
    SolveRequest,
    SolveResult,
    solve,
    example={"game": "klondike", "deal": 42},
)
