"""Real lines for the words of a hint: whole ones that win, and short ones as a fair hint has."""

from typing import NamedTuple

from winnable.layouts.cards import UNKNOWN
from winnable.layouts.moves import REDEAL, Move
from winnable.layouts.position import Position
from winnable.solvers.advice.hints import steady_answer
from winnable.solvers.budget import Budget
from winnable.solvers.decide import decide

NODES = 100_000
LONGEST_FAIR_LINE = 30


class HintLine(NamedTuple):
    """The arguments of `reason_for`, after the game."""

    position: Position
    line: list[Move]
    seen: Position


def peek_lines(game, start, rng, count):
    """The hints of some positions on the way to a win. There are none if no win is found."""
    moves = decide(game, start, Budget(max_nodes=NODES)).moves or []
    for index in rng.sample(range(len(moves)), min(count, len(moves))):
        position = game.play(start, moves[:index])
        line = steady_answer(game, position, Budget(max_nodes=NODES)).moves or moves[index:]
        yield HintLine(position, line, game.seen(position, REDEAL in moves[:index]))


def fair_line(game, hint):
    """The hint with ?? for the unseen cards, and its line up to the move that shows one.

    It is None if the first move takes an unseen card, as in Clock.
    """
    position, line, seen = hint
    known = []
    for move in line[:LONGEST_FAIR_LINE]:
        now = game.seen(position, after_redeal=UNKNOWN not in seen.stock)
        if not {move.card, move.with_} <= {None, *now.cards_in_play(), *now.foundations}:
            break
        known.append(move)
        position = game.play(position, [move])
        if unseen_cards(game, position, hint) < unseen_cards(game, hint.position, hint):
            break
        if move == REDEAL and game.note:  # it shuffles
            break
    return HintLine(seen, known, seen) if known else None


def unseen_cards(game, position, hint):
    """How many cards the player has not seen, in a position of the hint's line."""
    seen = game.seen(position, after_redeal=UNKNOWN not in hint.seen.stock)
    return list(seen.cards_in_play()).count(UNKNOWN)
