"""Says what the first move of a line is for.

`reason_for` asks the game's engine for a purpose and an instruction. In a building game:
1. `replay.py` plays the line, and makes a `Step` of each move.
2. `links.py` finds the later moves that depend on the first, and `chain.py` follows them to a gain.
3. `building.py` chooses the purpose of a move of cards, and `draws.py` that of a draw. They use
   `chain_purpose.py`, `places.py` and `by_itself.py`.

`special.py` chooses the purpose in the other games. `instruction.py` and `purpose.py` have the
words.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from winnable.layouts.errors import IllegalMoveError
from winnable.layouts.game import Game, hidden_columns
from winnable.layouts.moves import Move
from winnable.layouts.position import Position
from winnable.solvers.advice.reasons.purpose import Purpose, clause, purpose_of
from winnable.solvers.engines.registry import engine_for

__all__ = ["HintReason", "Purpose", "reason_for"]

#: If the move is the only legal one, saying so tells the player more than these purposes do.
VAGUE_CODES = ("new-cards", "play-on")


class HintReason(NamedTuple):
    purpose: Purpose
    text: str


def reason_for(game: Game, position: Position, line: Sequence[Move], seen: Position) -> HintReason:
    """Tells the player to make the line's first move, and why.

    `seen` is the position with `??` for each card that the player has not seen. No such card is
    named, and no card that lies face down.
    """
    engine, seen = engine_for(game), replace(seen, tableau=hidden_columns(seen))
    if len(line) == 1 and _wins(game, position, line[0]):
        purpose, moves = purpose_of("win"), line
    else:
        purpose, moves = engine.purpose(position, line, seen)
    if purpose.code in VAGUE_CODES and game.legal_moves(position) == [line[0]]:
        purpose = purpose_of("only-move")
    return HintReason(purpose, f"{engine.instruction(seen, moves)}: {clause(purpose)}.")


def _wins(game: Game, position: Position, move: Move) -> bool:
    try:
        return game.is_won(game.play(position, [move]))
    except IllegalMoveError:  # the rules neither shuffle nor move a card that is unknown
        return False
