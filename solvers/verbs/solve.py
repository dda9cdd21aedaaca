"""`solve`: can the position be won, and how?"""

from winnable.layouts.structs.fields import field, when_present
from winnable.solvers.advice.known_lines import remember_if_costly
from winnable.solvers.answer import Verdict
from winnable.solvers.budget import Reason, Watcher
from winnable.solvers.decide import decide, shorten
from winnable.solvers.verbs.base.fields import (
    MovesField,
    PositionField,
    ReductionsField,
    reductions_field,
)
from winnable.solvers.verbs.base.requests import KnownPositionRequest
from winnable.solvers.verbs.base.results import PositionResult, Standing, Stats
from winnable.solvers.verbs.base.verb import Verb


class SolveRequest(KnownPositionRequest):
    shortest: bool = field(False, description="Go on shortening the line until the budget ends.")
    reductions: ReductionsField = reductions_field()


class SolveResult(PositionResult):
    verdict: Verdict
    reason: Reason | None = when_present("Which budget ran out, when the verdict is unknown.")
    position: PositionField = field(description="The position as it was read, before any moves.")
    moves: MovesField | None = when_present("The rest of a winning line, when there is one.")
    shortest: bool = field(description="Whether it is proved that no line is shorter.")
    lower_bound: int | None = when_present("With `shortest`: no winning line has fewer moves.")
    stats: Stats

    @property
    def standing(self) -> Standing:
        if self.lower_bound is not None:
            return Standing.SETTLED.provisional_if(not self.shortest)
        is_plain_win = self.moves is not None and not self.shortest
        return Standing.WIN if is_plain_win else super().standing


def solve(request: SolveRequest, watcher: Watcher | None) -> SolveResult:
    budget = request.budget(watcher)
    game, start, _, now = request.situation()
    answer = decide(game, now, budget, request.reductions)
    lower_bound = None
    if request.shortest and answer.moves is not None:
        answer, lower_bound = shorten(game, now, answer, budget)
    if answer.moves:
        remember_if_costly(game, now, answer.moves, budget)
    return SolveResult(
        **request.heading(game),
        verdict=answer.verdict,
        reason=answer.reason,
        position=start,
        moves=answer.moves,
        shortest=answer.shortest,
        lower_bound=lower_bound,
        stats=Stats.of(budget, answer.method),
    )


SOLVE = Verb(
    "solve",
    "Decide whether a deal can be won, and find a winning line.",
    SolveRequest,
    SolveResult,
    solve,
    example={"game": "klondike", "deal": 42, "rules": {"draw": 1}},
)
