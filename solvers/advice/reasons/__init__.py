"""Says what the first move of a line is for."""

from collections.abc import Sequence
from typing import NamedTuple

from winnable.layouts.game import Game
from winnable.layouts.moves import REDEAL, Move
from winnable.layouts.position import Position
from winnable.solvers.advice.hint_text import hint_sentence
from winnable.solvers.advice.reasons.purpose import Purpose

__all__ = ["HintReason", "Purpose", "reason_for"]


class HintReason(NamedTuple):
    purpose: Purpose
    text: str


def reason_for(game: Game, position: Position, line: Sequence[Move], seen: Position) -> HintReason:
    """Tells the player to make the line's first move, and why.

    `seen` is the position with `??` for each card that the player has not seen.
    """
    wins = line[0] != REDEAL and game.is_won(game.play(position, line[:1]))
    purpose = Purpose(code="win" if wins else "play_on", cards=[])
    return HintReason(purpose, hint_sentence(game, position, line))
