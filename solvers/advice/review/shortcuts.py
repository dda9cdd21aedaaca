"""Finds wasted moves by showing a legal shortcut. The length of a solver's line plays no part.

It goes through the played moves from the last to the first, and keeps the shortest known way from
the current position to the end. A move is wasteful if that way can be made shorter by not starting
with it. So no lost move is counted twice: all the shortcuts together shorten the game by exactly
the sum of their savings.
"""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from winnable.layouts.errors import IllegalMoveError
from winnable.layouts.moves import DRAW, REDEAL, WASTE, Move, column_name
from winnable.layouts.position import Position
from winnable.solvers.advice.review.played_game import PlayedGame
from winnable.solvers.advice.review.waste import Cause, Finding, Waste
from winnable.solvers.budget import Budget
from winnable.solvers.decide import wins
from winnable.solvers.engines.registry import engine_for

#: Two moves that are further apart than this are not joined into one, since a player could not have
#: foreseen the second.
FURTHEST_JOIN = 30
#: A pass through the stock, with the other moves that are made during it, is seldom longer.
LONGEST_PASS = 150


class _Step(NamedTuple):
    move: Move
    #: The `_key` of the position after it.
    key: int
    #: The number of the played move that led to that position, from 1. It is None in the middle of
    #: a shortcut.
    number: int | None


class _Candidate(NamedTuple):
    """Moves that may stand in for the first `replaced` steps of the way."""

    cause: Cause
    moves: list[Move]
    replaced: int


def find_shortcuts(
    played: PlayedGame, first: int, last: int, win: list[Move] | None, budget: Budget
) -> Iterator[Finding]:
    """The wasted moves between two positions, the latest first. Raises `OutOfBudgetError`.

    If a `win` from the last position is given, the rules replay a win after each better move.
    """
    way = _Way(played, win)
    for made in range(first, last + 1):
        budget.check()
        # Each position is played out from the one before, so they are first asked for in order.
        played.position(made)
    for made in reversed(range(first, last)):
        budget.check()
        if finding := way.extend_back_to(made):
            yield finding


class _Way:
    """The shortest known way from the current position to the end. It grows backwards."""

    def __init__(self, played: PlayedGame, win: list[Move] | None) -> None:
        self._played, self._game, self._win = played, played.game, win
        self._engine = engine_for(played.game)
        self._steps: list[_Step] = []
        self._keys: dict[Hashable, int] = {}

    def extend_back_to(self, made: int) -> Finding | None:
        played = self._played
        after = self._key(played.position(made + 1))
        self._steps.insert(0, _Step(played.moves[made], after, made + 1))
        position = played.position(made)
        candidates = [
            *self._circle(position),
            *self._joins(),
            *self._idle_pass(position),
            *self._jumps(position),
        ]
        candidates.sort(key=lambda candidate: len(candidate.moves) - candidate.replaced)
        for candidate in candidates:
            with suppress(IllegalMoveError):
                if waste := self._take(made, candidate):
                    return self._blame(made, waste)
        return None

    def _key(self, position: Position) -> int:
        """A number for the position that ignores its counters and the order of alike columns."""
        cards = self._engine.equivalence_class(replace(position, pass_=1, swaps=0))
        return self._keys.setdefault(cards, len(self._keys))

    def _moves(self, most: int | None = None) -> list[Move]:
        return [step.move for step in self._steps[:most]]

    def _steps_to(self, position: Position) -> int:
        """The number of steps after which the way is last in this position, or 0 if never."""
        key = self._key(position)
        counts = (count for count, step in enumerate(self._steps, 1) if step.key == key)
        return max(counts, default=0)

    def _circle(self, position: Position) -> Iterator[_Candidate]:
        """The game came back to this position."""
        if count := self._steps_to(position):
            moves = self._moves(count)
            if all(move in (DRAW, REDEAL) for move in moves):
                yield _Candidate("idle_pass", [], count)
            else:
                is_undone = count == 2 and moves[0].card == moves[1].card
                yield _Candidate("undone" if is_undone else "circle", [], count)

    def _joins(self) -> Iterator[_Candidate]:
        """Replaces the first move, and the next move of the same card, with one move or none."""
        first, *later = self._moves(FURTHEST_JOIN)
        moves_it_on = (move.card == first.card and move.from_ == first.to for move in later)
        gap = next((index for index, found in enumerate(moves_it_on) if found), None)
        if first.card is None or gap is None:
            return
        between, target, replaced = later[:gap], later[gap].to, gap + 2
        direct = first._replace(to=target)
        if target == first.from_:
            yield _Candidate("undone", between, replaced)
            return
        yield _Candidate("two_steps", [direct, *between], replaced)
        # To leave a card in the waste and draw on is a gamble, even if it would have paid.
        if between and not (first.from_ == WASTE and DRAW in between):
            yield _Candidate("two_steps", [*between, direct], replaced)

    def _idle_pass(self, position: Position) -> Iterator[_Candidate]:
        """The moves of a pass in which no card left the waste, without its draws and redeal."""
        if self._steps[0].move not in (DRAW, REDEAL):
            return
        moves = self._moves(LONGEST_PASS)
        moves = list(takewhile(lambda move: move == REDEAL or move.from_ != WASTE, moves))
        if REDEAL not in moves:
            return
        others: list[Move] = []
        turned = position
        for count, move in enumerate(moves, 1):
            if move not in (DRAW, REDEAL):
                others.append(move)
                continue
            try:
                turned = self._game.play(turned, [move])
            except IllegalMoveError:
                return
            if (turned.stock, turned.waste) == (position.stock, position.waste):
                yield _Candidate("idle_pass", others, count)
                return

    def _jumps(self, position: Position) -> Iterator[_Candidate]:
        """One move straight to a later position, as where a run was moved card by card."""
        ends = {(move.card, move.to) for move in self._moves(FURTHEST_JOIN)[1:]}
        for move in self._game.legal_moves(position):
            if (move.card, move.to) in ends and move != self._steps[0].move:
                count = self._steps_to(self._game.play(position, [move]))
                if count > 1:
                    yield _Candidate("detour", [move], count)

    def _take(self, made: int, candidate: _Candidate) -> Waste | None:
        """Puts the candidate into the way, if the rules agree. May raise `IllegalMoveError`."""
        game, position = self._game, self._played.position(made)
        cause, moves, replaced = candidate
        joint, rest = self._steps[replaced - 1], self._steps[replaced:]
        reached = game.play(position, moves)
        if self._key(reached) != joint.key:
            return None
        names = _new_column_names(game.play(position, self._moves(replaced)), reached)
        rest = [step._replace(move=_renamed(step.move, names)) for step in rest] if names else rest
        rest_moves = [step.move for step in rest]
        # The keys ignore the counters, and a few rules differ from pass to pass. So the rest of the
        # way must be replayed.
        if self._win is None:
            game.play(reached, rest_moves)
        else:
            win = [_renamed(move, names) for move in self._win]
            if not wins(game, position, [*moves, *rest_moves, *win]):
                return None
            self._win = win
        self._steps = [*self._steps_of(position, moves, joint.number), *rest]
        shortcut, last = list(moves), joint.number
        for step in rest:
            if last is not None:
                break
            # The shortcut ends in the middle of a later one, so it goes on to the end of that.
            cause, last = "detour", step.number
            shortcut.append(step.move)
        assert last is not None
        lost = replaced - len(moves)
        return Waste(cause=cause, moves_lost=lost, first=made + 1, last=last, shortcut=shortcut)

    def _steps_of(
        self, position: Position, moves: Sequence[Move], number: int | None
    ) -> list[_Step]:
        steps = []
        for count, move in enumerate(moves, 1):
            position = self._game.play(position, [move])
            steps.append(_Step(move, self._key(position), number if count == len(moves) else None))
        return steps

    def _blame(self, made: int, waste: Waste) -> Finding:
        """Blames the first move in which the player left the shorter way.

        That is the move at `made`, unless the game ends in a circle and the win starts along it.
        """
        played, line = self._played, [*self._moves(), *(self._win or [])]
        for better in line:
            reached = self._game.essence(self._game.play(played.position(made), [better]))
            if reached != self._game.essence(played.position(made + 1)):
                return Finding(made, better, waste)
            if made + 1 == waste.last:
                break
            made += 1
            if waste.cause == "undone":  # It is no longer the first move that is to blame.
                waste = waste.model_copy(update={"cause": "circle"})
        return Finding(made, None, waste)


def _new_column_names(old: Position, new: Position) -> dict[str, str]:
    """For positions that differ only in the order of their columns: each column's new name."""
    pairs = list(
        enumerate(zip(old.columns_with_face_down(), new.columns_with_face_down(), strict=True))
    )
    unmatched = {index: after for index, (before, after) in pairs if before != after}
    names = {}
    for index, (before, after) in pairs:
        if before != after:
            match = next(other for other, column in unmatched.items() if column == before)
            names[column_name(index)] = column_name(match)
            del unmatched[match]
    return names


def _renamed(move: Move, names: dict[str, str]) -> Move:
    if move.from_ not in names and move.to not in names:
        return move
    return move._replace(from_=names.get(move.from_, move.from_), to=names.get(move.to, move.to))
