"""What an app needs to show the positions around a line, without a request for each move."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from winnable.layouts.game import Game
from winnable.layouts.lengths import runs_that_can_go
from winnable.layouts.moves import DRAW, REDEAL, Move
from winnable.layouts.position import Position
from winnable.layouts.rules.schema import Scoring
from winnable.layouts.scoring import points_for_line, score_for_cards
from winnable.layouts.structs.fields import field, when_present
from winnable.layouts.structs.struct import Struct
from winnable.layouts.unknown_cards import cards_to_name, traced
from winnable.solvers.verbs.base.fields import MoveField, MovesField, PositionField

#: How many draws and redeals are looked ahead. That is more than a player can click through while
#: the next answer is on its way.
TURNS_AHEAD = 8
#: A position with many spaces has hundreds of moves. To look ahead after all of them would take
#: more time than it saves.
MOST_MOVES_AHEAD = 60


class RunThatCanGo(Struct):
    move: MoveField = field(
        description="The move of the whole run. It names the run's most buried card."
    )
    moves: MovesField = field(description="The legal moves that carry the run, card by card.")


class CardToName(Struct):
    at: tuple[str | int, ...] = field(
        description="Where the card lies now, as a path of keys and indices into the position."
    )
    start: tuple[str | int, ...] = field(
        description="Where the card lay before the first move, as such a path."
    )


class Moment(Struct):
    moves: MovesField | None = when_present("In `ahead`: the moves that lead to this position.")
    position: PositionField
    legal_moves: MovesField
    runs: list[RunThatCanGo] | None = when_present(
        "Where cards move one at a time: the runs that can be carried card by card."
    )
    won: bool
    home: int | None = when_present("In a game that has goals: how many cards are home.")
    score: int | None = when_present("With a scoring: the score so far.")
    to_name: list[CardToName] | None = when_present(
        "Each `??` that has turned up, so that a player can name it."
    )


class ScoredPosition(NamedTuple):
    """A position on a line, and the points that the moves up to there have earned."""

    game: Game
    scoring: Scoring | None
    position: Position
    points: int = 0

    def after(self, moves: Sequence[Move]) -> "ScoredPosition":
        game, scoring, position, points = self
        if not scoring:
            return self._replace(position=game.play(position, moves))
        points, position = points_for_line(game, scoring, position, moves, points)
        return ScoredPosition(game, scoring, position, points)

    def moment(self, moves: list[Move] | None = None) -> Moment:
        game, scoring, position, points = self
        home = game.cards_home(position) if game.has_goals else None
        runs = runs_that_can_go(game, position).items()
        to_name = cards_to_name(game, position).items()
        return Moment(
            moves=moves,
            position=position,
            legal_moves=game.legal_moves(position),
            runs=[RunThatCanGo(move=move, moves=parts) for move, parts in runs] or None,
            won=game.is_won(position),
            home=home,
            score=points + score_for_cards(game, scoring, home or 0) if scoring else None,
            to_name=[CardToName(at=at, start=start) for at, start in to_name] or None,
        )


def last_positions(
    game: Game, scoring: Scoring | None, start: Position, line: Sequence[Move], count: int
) -> list[ScoredPosition]:
    """The last `count` positions of a legal line, but at least the one in which it ends."""
    skipped = max(len(line) + 1 - max(count, 1), 0)
    positions = [ScoredPosition(game, scoring, traced(start)).after(line[:skipped])]
    for move in line[skipped:]:
        positions.append(positions[-1].after([move]))
    return positions


def moments_ahead(position: ScoredPosition, now: Moment) -> Iterator[Moment]:
    """The moments after each of the next few turns of the stock, each legal move, and each run.

    `now` is the position's own moment.
    """
    turns: list[Move] = []
    turned, last = position, now
    while len(turns) < TURNS_AHEAD and (turn := _turn_of_stock(last)):
        turns, turned = [*turns, turn], turned.after([turn])
        last = turned.moment(turns)
        yield last
    lines = [[move] for move in now.legal_moves if [move] != turns[:1]]
    lines += [run.moves for run in now.runs or []]
    for line in lines[:MOST_MOVES_AHEAD]:
        yield position.after(line).moment(line)


def _turn_of_stock(moment: Moment) -> Move | None:
    return next((move for move in moment.legal_moves if move in (DRAW, REDEAL)), None)
