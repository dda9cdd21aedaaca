"""`deal`: the position after some moves, and what can be done next."""

from typing import Annotated

from winnable.layouts.cards import UNKNOWN
from winnable.layouts.errors import InputError
from winnable.layouts.game import Game
from winnable.layouts.position import Position
from winnable.layouts.structs.fields import field, when_present
from winnable.layouts.text.board_options import Format
from winnable.layouts.unknown_cards import HidingPile, unseen_cards, with_rest_unknown
from winnable.solvers.budget import Watcher
from winnable.solvers.verbs.base.challenges import GoalRequest, ScoredRequest
from winnable.solvers.verbs.base.fields import MovesField, PositionField, any_spelling
from winnable.solvers.verbs.base.moments import Moment, last_positions, moments_ahead
from winnable.solvers.verbs.base.requests import PositionRequest
from winnable.solvers.verbs.base.results import PositionResult
from winnable.solvers.verbs.base.verb import Verb

LONGEST_HISTORY = 250


class DealRequest(ScoredRequest, GoalRequest, PositionRequest):
    format: Annotated[Format, any_spelling("format", Format)] | None = field(
        None, description="Also write the position as a board in this format."
    )
    history: int = field(
        0, ge=0, le=LONGEST_HISTORY, description="Also give this many of the line's last positions."
    )
    ahead: bool = field(
        False, description="Also give the positions that the next move may lead to."
    )
    rest_unknown: Annotated[HidingPile, any_spelling("rest_unknown", HidingPile)] | None = field(
        None, description="Put the cards that `position` lacks under this pile, as unseen cards."
    )

    def check_keys_together(self) -> None:
        super().check_keys_together()
        if self.rest_unknown and not self.position:
            raise InputError("'rest_unknown' completes a 'position', and the request has none.")

    def checked(self, game: Game, position: Position) -> Position:
        if self.rest_unknown:
            return with_rest_unknown(game, position, self.rest_unknown)
        return super().checked(game, position)


class DealResult(PositionResult):
    position: PositionField = field(description="The position after the moves.")
    legal_moves: MovesField
    won: bool = field(description="Whether the game is won or, with a `goal`, whether that is met.")
    score: int | None = when_present("With a scoring: the score after the moves.")
    board: str | None = when_present("With `format`: the position in that format.")
    history: list[Moment] | None = when_present(
        "With `history`: the line's last positions, ending with `position`."
    )
    ahead: list[Moment] | None = when_present(
        "With `ahead`: the positions that the next move, or the next few draws, may lead to."
    )
    unseen: list[str] | None = when_present(
        "The cards that a `??` of the starting position may stand for."
    )


def deal(request: DealRequest, _watcher: Watcher | None) -> DealResult:
    game, start, moves, now = request.situation()
    board = history = ahead = None
    if request.format:
        from winnable.layouts.formats import write_board  # slow to import

        board = write_board(game, now, request.format)
    if request.history or request.ahead:
        scoring = request.find_scoring(game)
        positions = last_positions(game, scoring, start, moves, request.history)
        moments = [position.moment() for position in positions]
        history = moments if request.history else None
        ahead = list(moments_ahead(positions[-1], moments[-1])) if request.ahead else None
    return DealResult(
        **request.heading(game),
        position=now,
        legal_moves=game.legal_moves(now),
        won=game.is_won(now),
        score=request.score(game, start, moves),
        board=board,
        history=history,
        ahead=ahead,
        unseen=unseen_cards(game, start) if UNKNOWN in start.cards_in_play() else None,
    )


DEAL = Verb(
    "deal",
    "Show a position and its legal moves.",
    DealRequest,
    DealResult,
    deal,
    example={"game": "klondike", "deal": 1, "moves": [{"from": "t7", "to": "f", "card": "AS"}]},
    searches=False,
)
