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

#: More than a hand clicks through while an answer is on its way.
TURNS_AHEAD = 8
#: A table with many spaces has hundreds of moves, and the answer would be slower than it saves.
MOST_MOVES_AHEAD = 60


class RunThatCanGo(Struct):
    move: MoveField = field(description="Names the run's most buried card.")
    moves: MovesField = field(description="The legal moves that carry it, card by card.")


class CardToName(Struct):
    at: tuple[str | int, ...] = field(description="Where the position has it.")
    start: tuple[str | int, ...] = field(description="Where it lay before the first move.")


class Moment(Struct):
    moves: MovesField | None = when_present("In `ahead`: the moves that lead here.")
    position: PositionField
    legal_moves: MovesField
    runs: list[RunThatCanGo] | None = when_present("Where cards move singly: runs that can go.")
    won: bool
    home: int | None = when_present("In a game that has goals: how many cards are home.")
    score: int | None = when_present("With a scoring: the score so far.")
    to_name: list[CardToName] | None = when_present("Each `??` that a player can look at now.")


class Cursor(NamedTuple):
    """A position on a line, and the points that the moves up to there have earned."""

    game: Game
    scoring: Scoring | None
    position: Position
    points: int = 0

    def after(self, moves: Sequence[Move]) -> "Cursor":
        game, scoring, position, points = self
        if not scoring:
            return self._replace(position=game.play(position, moves))
        points, position = points_for_line(game, scoring, position, moves, points)
        return Cursor(game, scoring, position, points)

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


def last_cursors(
    game: Game, scoring: Scoring | None, start: Position, line: Sequence[Move], count: int
) -> list[Cursor]:
    """The last so many positions of a legal line, but at least the one in which it ends."""
    skipped = max(len(line) + 1 - max(count, 1), 0)
    cursors = [Cursor(game, scoring, traced(start)).after(line[:skipped])]
    for move in line[skipped:]:
        cursors.append(cursors[-1].after([move]))
    return cursors


def moments_ahead(cursor: Cursor, now: Moment) -> Iterator[Moment]:
    """After each of the next few turns of the stock, each legal move, and each run.

    `now` is the cursor's own moment.
    """
    turns: list[Move] = []
    turned, last = cursor, now
    while len(turns) < TURNS_AHEAD and (turn := _turn_of_stock(last)):
        turns, turned = [*turns, turn], turned.after([turn])
        last = turned.moment(turns)
        yield last
    lines = [[move] for move in now.legal_moves if [move] != turns[:1]]
    lines += [run.moves for run in now.runs or []]
    for line in lines[:MOST_MOVES_AHEAD]:
        yield cursor.after(line).moment(line)


def _turn_of_stock(moment: Moment) -> Move | None:
    return next((move for move in moment.legal_moves if move in (DRAW, REDEAL)), None)
