"""`review`: which move lost the game, and how good was each?"""

from typing import Any

from winnable.layouts.structs.fields import field, when_present
from winnable.layouts.text.describe import move_in_words
from winnable.solvers.advice.reasons import reason_for
from winnable.solvers.advice.review import wording
from winnable.solvers.advice.review.analysis import JudgedMove, ReviewSummary, analyse
from winnable.solvers.advice.review.played_game import PlayedGame
from winnable.solvers.advice.review.verdicts import find_verdicts, line_to_teach
from winnable.solvers.answer import Verdict
from winnable.solvers.budget import Reason, Watcher
from winnable.solvers.verbs.base.challenges import ChallengeRequest, ChallengeResult
from winnable.solvers.verbs.base.fields import MoveField
from winnable.solvers.verbs.base.requests import KnownPositionRequest
from winnable.solvers.verbs.base.results import PositionResult, Standing, Stats
from winnable.solvers.verbs.base.verb import Verb


class ReviewRequest(ChallengeRequest, KnownPositionRequest):
    all: bool = field(False, description="Also judge every move that was played.")


class ReviewResult(ChallengeResult, PositionResult):
    verdict: Verdict = field(description="The verdict of the position after the last move.")
    losing_move: int | None = field(
        description="The number of the move that turned a won game into a lost one, counted from 1."
    )
    instead: MoveField | None = field(description="A move that would have kept the win.")
    losing_range: tuple[int, int] | None = when_present(
        "If the budget ran out: the numbers of the first and the last move that may be the "
        "losing one."
    )
    text: str
    analysis: list[JudgedMove] | None = when_present(
        "With `all`: the judgement of each move that was played."
    )
    summary: ReviewSummary | None = when_present("With `all`: how many moves got each judgement.")
    reason: Reason | None = when_present(
        "With `all`: which budget ran out, if wasted moves may have been missed."
    )
    stats: Stats

    @property
    def standing(self) -> Standing:
        return super().standing.provisional_if(bool(self.losing_range))


def review(request: ReviewRequest, watcher: Watcher | None) -> ReviewResult:
    budget = request.budget(watcher)
    played = PlayedGame(request.attempt(request.situation()))
    game, moves = played.game, played.moves
    verdicts = find_verdicts(played, budget)
    last_won, first_lost = verdicts.last_won, verdicts.first_lost
    # The losing move is known if a won position is directly followed by a lost one.
    was_thrown_away = last_won >= 0 and first_lost == last_won + 1 and first_lost <= len(moves)
    win = line_to_teach(played, verdicts, budget) if was_thrown_away or request.all else []
    fields: dict[str, Any] = {"losing_move": None, "instead": None}
    advice = None
    if last_won == len(moves):
        text = wording.STILL_WON if verdicts.win else wording.WON
    elif first_lost == 0:
        text = wording.LOST_FROM_THE_START
    elif was_thrown_away:
        fields["losing_move"] = first_lost
        if win:
            fields["instead"] = win[0]
            advice = reason_for(game, played.position(last_won), win, played.seen(last_won))
        words = move_in_words(moves[last_won])
        text = f"Move {first_lost} ({words}) lost the game. {wording.instead(advice)}"
    else:
        if moves:
            fields["losing_range"] = (max(last_won, 0) + 1, min(first_lost, len(moves)))
        text = wording.losing_range(verdicts, len(moves))
    if request.all:
        judged, summary, reason = analyse(played, verdicts, win, advice, budget)
        fields |= {"analysis": judged, "summary": summary, "reason": reason}
    verdict = verdicts.of(len(moves))
    return ReviewResult(
        **request.heading_for(game, verdict),
        **fields,
        verdict=verdict,
        text=text,
        stats=Stats.of(budget, verdicts.method),
    )


REVIEW = Verb(
    "review",
    "Find the move that turned a won game into a lost one, or judge every move.",
    ReviewRequest,
    ReviewResult,
    review,
    example={"game": "klondike", "deal": 1, "rules": {"passes": 3}, "moves": ["draw"] * 8},
)
