"""What a search found out about one position."""

from dataclasses import dataclass
from typing import Literal

from winnable.layouts.moves import Move
from winnable.solvers.budget import Reason

Verdict = Literal["solvable", "unsolvable", "unknown"]


@dataclass(frozen=True, slots=True)
class Answer:
    method: str
    #: A winning line. With neither this nor a `reason`, the position is proved lost.
    moves: list[Move] | None = None
    reason: Reason | None = None
    #: Whether no winning line is shorter.
    shortest: bool = False

    @property
    def verdict(self) -> Verdict:
        if self.moves is not None:
            return "solvable"
        return "unknown" if self.reason else "unsolvable"
