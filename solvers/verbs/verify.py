"""`verify`: are these moves legal, and do they win?"""

from winnable.layouts.errors import IllegalMoveError
from winnable.layouts.lengths import length_of
from winnable.layouts.structs.fields import field, when_present
from winnable.solvers.budget import Watcher
from winnable.solvers.verbs.base import requests
from winnable.solvers.verbs.base.challenges import ChallengeRequest, ChallengeResult, ScoredRequest
from winnable.solvers.verbs.base.results import PositionResult
from winnable.solvers.verbs.base.verb import Verb


# Clients that are generated from the API's description know the request by this name.
class PositionRequest(ScoredRequest, ChallengeRequest, requests.PositionRequest):
    """A request about one position."""


class VerifyResult(ChallengeResult, PositionResult):
    legal: bool
    won: bool = field(
        description="Whether the moves end in a win, and keep to `max_moves` if that is given."
    )
    index: int | None = when_present("The number of the first illegal move, counted from 1.")
    why: str | None = when_present("The rule that the illegal move breaks.")
    length: int | None = when_present(
        "With `max_moves` or `counting`: the length of the moves, as the request counts it."
    )
    score: int | None = when_present("With a scoring: the score after the moves.")


def verify(request: PositionRequest, _watcher: Watcher | None) -> VerifyResult:
    game = request.find_game()
    start = request.start(game)
    heading = request.heading(game)
    try:
        line = request.line(game, start)
        won = game.is_won(game.play(start, line))
    except IllegalMoveError as error:
        return VerifyResult(**heading, legal=False, won=False, index=error.index, why=error.why)
    length = length_of(game, start, line, request.counting)
    is_in_time = request.max_moves is None or length <= request.max_moves
    return VerifyResult(
        **heading,
        legal=True,
        won=won and is_in_time,
        length=length if request.asks_for_length else None,
        score=request.score(game, start, line),
    )


VERIFY = Verb(
    "verify",
    "Check that moves are legal, and whether they win.",
    PositionRequest,
    VerifyResult,
    verify,
    example={"game": "klondike", "deal": 1, "moves": [{"from": "stock", "to": "waste"}]},
    searches=False,
)
