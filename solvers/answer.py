"""What a search found out about one position."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from winnable.layouts.cards import Card
from winnable.layouts.lengths import Counting
from winnable.layouts.moves import Move
from winnable.layouts.position import Position
from winnable.solvers.budget import Reason

Verdict = Literal["solvable", "unsolvable", "unknown"]
#: The shortcuts on which a loss may rest: any, those with a published proof, or none.
Reductions = Literal["all", "published", "none"]
#: What a search for a short line aims at: the best line that a fixed effort finds, any line that is
#: short enough, or a shortest line.
Aim = Literal["par", "any_line", "shortest"]
ProofKind = Literal["deadlock", "constraints", "search"]
#: The most sentences that the summary of an explanation may have.
MOST_SENTENCES = 3
#: A card, a card that blocks it, and the name of what the blocker keeps from it.
Edge = tuple[Card, Card, str]


@dataclass(frozen=True, slots=True)
class Answer:
    #: The stage of the search that gave the answer.
    method: str
    #: A winning line. If there is neither a line nor a `reason`, the position is proved lost.
    moves: list[Move] | None = None
    reason: Reason | None = None
    #: Whether no winning line is shorter.
    shortest: bool = False

    @property
    def verdict(self) -> Verdict:
        if self.moves is not None:
            return "solvable"
        return "unknown" if self.reason else "unsolvable"


class ShorteningTask(NamedTuple):
    """Asks for a win that has fewer moves than `length_to_beat`."""

    length_to_beat: int
    counting: Counting
    aim: Aim
    reductions: Reductions = "all"


class Shortening(NamedTuple):
    """What a search found out about a `ShorteningTask`."""

    line: list[Move] | None
    #: No win is shorter than this. It is never above the length that was to be beaten.
    lower_bound: int
    reason: Reason | None


class Knowledge(NamedTuple):
    """What a player knows.

    Only `seen` may be used to tell where a card lies. `start` and `now` may be used only to tell
    which cards have left play, which a player can remember.
    """

    start: Position
    now: Position
    #: The same as `now`, with ?? for each card that the player has not seen, and without a seed.
    seen: Position


class Advice(NamedTuple):
    """A hint for a player who has not seen every card."""

    #: The moves up to the next one that shows a card. The list is empty if the game is stuck, or if
    #: the budget ended before any move was found.
    plan: list[Move]
    #: The chance of winning by following the hints, or None if there is no reliable estimate.
    win_chance: float | None
    samples: int
    #: If the budget ended, the plan is the best so far.
    reason: Reason | None
    #: True if the game is proved lost wherever the unseen cards lie. It is never false.
    lost: bool | None = None

    @property
    def is_stuck(self) -> bool:
        return not self.plan and not self.reason

    def as_lost(self) -> "Advice":
        return self._replace(lost=True, win_chance=0.0)


class LossProof(NamedTuple):
    """Cards that cannot all leave play, and why."""

    kind: ProofKind
    cards: list[Card]
    #: At most `MOST_SENTENCES` short sentences.
    summary: list[str]
    #: The rest of the argument.
    steps: list[str]
    edges: list[Edge]

    @classmethod
    def without_cards(cls, *summary: str) -> "LossProof":
        return cls("search", [], list(summary), [], [])

    @property
    def text(self) -> str:
        return " ".join(self.summary)

    def after(self, opening: str) -> "LossProof":
        """The proof with one more sentence at its start.

        If the summary grows too long, its last sentence is dropped. That sentence becomes the steps
        if the proof has none.
        """
        sentences = [opening, *self.summary]
        steps = self.steps or sentences[MOST_SENTENCES:]
        return self._replace(summary=sentences[:MOST_SENTENCES], steps=steps)


class SearchPlan(NamedTuple):
    """How a position is searched, for the author of its rules."""

    engine: str
    text: str
    reductions: tuple[str, ...] = ()
    #: The reductions that come into use once a mechanism is spent, such as a dealt stock.
    later_reductions: tuple[str, ...] = ()
