"""`deal`: the position after some moves, and what can be done next."""

from pydantic import Field

from winnable.solvers.budget import Watcher
from winnable.solvers.verbs.fields import MovesField, PositionField
from winnable.solvers.verbs.models import PositionRequest, PositionResult
from winnable.solvers.verbs.verb import Verb


class DealResult(PositionResult):
    position: PositionField = Field(description="The position after the moves.")
    legal_moves: MovesField
    won: bool


def deal(request: PositionRequest, _watcher: Watcher | None) -> DealResult:
    game, _, now = request.setting()
    return DealResult.model_construct(
        **request.heading(game),
        position=now,
        legal_moves=game.legal_moves(now),
        won=game.is_won(now),
    )


DEAL = Verb(
    "deal",
    "Show a position and its legal moves.",
    PositionRequest,
    DealResult,
    deal,
    example={"game": "klondike", "deal": 1, "moves": [{"from": "t7", "to": "f", "card": "AS"}]},
    searches=False,
)
