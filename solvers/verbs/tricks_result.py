"""The result of `tricks`."""

from winnable.layouts.structs.fields import field, when_present
from winnable.layouts.structs.struct import Struct
from winnable.solvers.budget import Reason
from winnable.solvers.multiplayer.play_out import Outcome
from winnable.solvers.verbs.base.results import PositionResult, Stats
from winnable.solvers.verbs.base.table import CardField, CardsField, TrickPositionField


class CardValue(Struct):
    card: CardField
    points: int | float | None = field(
        description="The points of `seat` if this card is played. Null if only bounds are proved."
    )
    low: int | None = when_present("Without `points`: they are at least this.")
    high: int | None = when_present("Without `points`: they are at most this.")
    margin: float | None = when_present("In an estimate: half the width of its 95% interval.")
    best_in: float | None = when_present("The share of the samples in which no card was better.")


class BidValue(Struct):
    bid: int
    chance: float = field(description="The share of the samples in which it is made.")
    gain: float = field(description="The mean that the declarer gains, or loses.")


class ContractValue(Struct):
    trump: str
    lay_away: CardsField
    points: float = field(description="The declarer's mean.")
    chance: float | None = when_present("With a `bid`: the share of the samples that make it.")


class Advice(Struct):
    """For a declarer in Thousand."""

    bid: int | None = field(description="The bid that gains most. Null if each of them loses.")
    highest_bid: int | None = field(description="The highest that gains more than it loses.")
    bids: list[BidValue]
    trump: str | None = when_present("For a hand of 12 cards: the best trumps.")
    lay_away: CardsField | None = when_present("For a hand of 12 cards: the two to lay away.")
    contracts: list[ContractValue] | None = when_present("The best few of those choices.")


class TricksResult(PositionResult):
    position: TrickPositionField = field(description="After the request's moves.")
    exact: bool = field(description="Whether all its values are proved.")
    estimate: bool = field(False, description="Whether they are means over sampled deals.")
    seat: int | None = field(None, description="The seat whose points these are.")
    to_play: int | None = None
    points: int | float | None = field(
        None, description="What the seat is sure to hold at the end, with what it has taken."
    )
    low: int | None = when_present("Without `points`: they are at least this.")
    high: int | None = when_present("Without `points`: they are at most this.")
    margin: float | None = when_present("In an estimate: half the width of its 95% interval.")
    samples: int | None = when_present("In an estimate: how many deals were played.")
    options: list[CardValue] = field(
        default_factory=list,
        description="Each legal card, in the hand's order. In an estimate, the best is first.",
    )
    line: CardsField | None = when_present("Best play to the end, which the rules replayed.")
    advice: Advice | None = when_present("In Thousand, before the play.")
    outcome: Outcome | None = field(None, description="How a game of Drunkard ends.")
    winner: int | None = field(None, description="In Drunkard: the seat that wins.")
    tricks: int | None = field(
        None, description="In Drunkard: the tricks to the end, or to the start of the cycle."
    )
    cycle: int | None = field(None, description="In Drunkard: the tricks after which it repeats.")
    reason: Reason | None = when_present("Which budget ran out, if one did.")
    stats: Stats

    @property
    def is_unknown(self) -> bool:
        return not self.exact and not self.samples
