"""`rate`: how hard is this deal for a player?"""

from typing import Any

from winnable.layouts.structs.fields import field
from winnable.solvers.answer import Verdict
from winnable.solvers.budget import OutOfBudgetError, Reason, Watcher
from winnable.solvers.decide import decide
from winnable.solvers.difficulty.bands import Difficulty, bands_of
from winnable.solvers.engines.base import ANY_SCORE
from winnable.solvers.engines.registry import engine_for
from winnable.solvers.verbs.base.fields import reason_field
from winnable.solvers.verbs.base.requests import KnownPositionRequest
from winnable.solvers.verbs.base.results import PositionResult, Standing, Stats
from winnable.solvers.verbs.base.verb import Verb


class RateResult(PositionResult):
    verdict: Verdict
    reason: Reason | None = reason_field()
    score: float | None = field(
        None,
        description="How hard a solvable deal is, from 0 to 100. In Puzzle it is the fewest "
        "swaps that win.",
    )
    difficulty: Difficulty | None = field(
        None,
        description="The band that the score lies in, among the solvable deals of these rules.",
    )
    stats: Stats

    @property
    def is_unknown(self) -> bool:
        return self.reason is not None

    @property
    def standing(self) -> Standing:
        """A measurement of bands goes on where it stopped, so asking again may get further."""
        is_measuring = self.score is not None and self.reason == "time"
        return Standing.VOID if is_measuring else super().standing


def rate(request: KnownPositionRequest, watcher: Watcher | None) -> RateResult:
    budget = request.budget(watcher)
    # The score depends on the winning line, and several threads may find any of several lines.
    budget.threads = 1
    game, *_, now = request.situation()
    answer = decide(game, now, budget)
    fields: dict[str, Any] = {"verdict": answer.verdict, "reason": answer.reason}
    if answer.moves is not None and game.has_choices:
        try:
            score = engine_for(game).score(now, answer.moves, budget.nodes, budget, ANY_SCORE)
            fields["score"] = score or 0.0
            fields["difficulty"] = bands_of(game, budget).difficulty(fields["score"])
        except OutOfBudgetError as spent:
            fields["reason"] = spent.reason
    heading = request.heading_for(game, answer.verdict)
    return RateResult(**heading, **fields, stats=Stats.of(budget, answer.method))


RATE = Verb(
    "rate",
    "Score how hard a deal is for a player: easy, medium, hard or expert.",
    KnownPositionRequest,
    RateResult,
    rate,
    example={"game": "klondike", "deal": 1},
)
