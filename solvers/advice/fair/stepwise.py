"""Fair hints in the games that are written in Python, one move at a time."""

import heapq
from dataclasses import replace
from itertools import count

from winnable.layouts.cards import UNKNOWN, Pile
from winnable.layouts.errors import InputError
from winnable.layouts.game import Game
from winnable.layouts.moves import REDEAL, Move
from winnable.layouts.position import Position
from winnable.layouts.special.base import StepwiseGame
from winnable.solvers.budget import Budget

#: Once the search for a plan has found one, it ends after this many positions.
MOST_POSITIONS = 1500


def require_all_named(game: Game, seen: Position) -> None:
    if UNKNOWN in seen.cards_in_play():
        raise InputError(
            f"Every card of {game.about.name} is face up, so name each in place of ??."
        )


def only_move(game: StepwiseGame, seen: Position) -> list[Move]:
    """The move of a game without choices. It names no card, since that may be face down.

    Which move it is never depends on the unseen cards, so any card can stand in for them.
    """

    def filled(pile: Pile) -> Pile:
        return tuple(game.pack[0] if card == UNKNOWN else card for card in pile)

    position = replace(seen, tableau=tuple(map(filled, seen.tableau)), stock=filled(seen.stock))
    return [Move(move.from_, move.to) for move in game.legal_moves(position)]


def plays_out_to_progress(game: StepwiseGame, seen: Position, budget: Budget) -> bool:
    """Whether a game goes on to show a card, to remove one, or to a win.

    Only one line is played. So the answer is also true if the player comes to a choice.
    """
    if game.has_unseen_cards(seen):
        return bool(only_move(game, seen))
    cards, met, position = len(list(seen.cards_in_play())), set(), seen
    while position not in met and (moves := game.legal_moves(position)):
        budget.spend_node()
        if len(moves) > 1:
            return True
        met.add(position)
        position = game.after(position, moves[0])
        if game.is_won(position) or len(list(position.cards_in_play())) < cards:
            return True
    return False


def line_to_progress(
    game: StepwiseGame, start: Position, budget: Budget, positions: int = MOST_POSITIONS
) -> list[Move]:
    """Of the lines that make progress, the one after which the game's `heuristic` is lowest.

    A line makes progress if it wins, or ends in a redeal, which shuffles. With no redeal left, it
    also does if it lowers the heuristic. The search goes on until it has found such a line, so an
    empty result means that the game is stuck.
    """
    met, order = {game.essence(start)}, count()
    frontier: list[tuple[int, int, Position, list[Move]]] = [
        (game.heuristic(start), next(order), start, [])
    ]
    best: list[Move] = []
    lowest = game.heuristic(start)
    for searched in count():
        if not frontier or (best and searched >= positions):
            break
        budget.spend_node()
        value, _, position, line = heapq.heappop(frontier)
        if game.is_won(position):
            return line
        moves = game.legal_moves(position)
        if REDEAL in moves and (value < lowest or not best):
            best, lowest = [*line, REDEAL], value
        elif value < lowest and not game.has_unseen_cards(position):
            best, lowest = line, value
        for move in moves:
            if move != REDEAL and (child := game.essence(game.after(position, move))) not in met:
                met.add(child)
                heapq.heappush(frontier, (game.heuristic(child), next(order), child, [*line, move]))
    return best
