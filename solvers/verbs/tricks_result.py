"""The result of `tricks`."""

from winnable.layouts.structs.fields import field, when_present
from winnable.layouts.structs.struct import Struct
from winnable.solvers.budget import Reason
from winnable.solvers.multiplayer.play_out import Outcome
from winnable.solvers.verbs.base.fields import reason_field
from winnable.solvers.verbs.base.results import PositionResult, Stats
from winnable.solvers.verbs.base.table import CardField, CardsField, TrickPositionField


class CardValue(Struct):
    card: CardField
    points: int | float | None = field(
        description="The points that `seat` ends with if this card is played. It is null if only "
        "bounds are proved."
    )
    low: int | None = when_present("If `points` is null: a proved lower bound on them.")
    high: int | None = when_present("If `points` is null: a proved upper bound on them.")
    margin: float | None = when_present("In an estimate: half the width of its 95% interval.")
    best_in: float | None = when_present(
        "In an estimate: the share of the samples in which no card was better."
    )


class BidValue(Struct):
    bid: int
    chance: float = field(description="The share of the samples in which the bid is made.")
    gain: float = field(
        description="What the declarer gains by this bid, on average. A loss is negative."
    )


class ContractValue(Struct):
    trump: str
    lay_away: CardsField
    points: float = field(description="The declarer's points, on average.")
    chance: float | None = when_present(
        "With a `bid`: the share of the samples in which it is made."
    )


class Advice(Struct):
    """Advice for a declarer in Thousand."""

    bid: int | None = field(description="The bid that gains most. It is null if every bid loses.")
    highest_bid: int | None = field(description="The highest bid that gains more than it loses.")
    bids: list[BidValue]
    trump: str | None = when_present("For a hand of 12 cards: the best trump suit.")
    lay_away: CardsField | None = when_present("For a hand of 12 cards: the two cards to lay away.")
    contracts: list[ContractValue] | None = when_present(
        "For a hand of 12 cards: the best few choices of trumps and of cards to lay away."
    )


class TricksResult(PositionResult):
    position: TrickPositionField = field(description="The position after the request's moves.")
    exact: bool = field(description="Whether all the values in this result are proved.")
    estimate: bool = field(False, description="Whether the values are averages over sampled deals.")
    seat: int | None = field(None, description="The seat whose points these are.")
    to_play: int | None = None
    points: int | float | None = field(
        None,
        description="The points that the seat can be sure to end with, including those that it "
        "has taken.",
    )
    low: int | None = when_present("If `points` is null: a proved lower bound on them.")
    high: int | None = when_present("If `points` is null: a proved upper bound on them.")
    margin: float | None = when_present("In an estimate: half the width of its 95% interval.")
    samples: int | None = when_present("In an estimate: how many deals were played.")
    options: list[CardValue] = field(
        default_factory=list,
        description="Each legal card, in the hand's order. In an estimate, the best is first.",
    )
    line: CardsField | None = when_present(
        "A line of best play to the end. The rules have replayed it."
    )
    advice: Advice | None = when_present(
        "In Thousand, before the play: what to bid and what to lay away."
    )
    outcome: Outcome | None = field(None, description="How a game of Drunkard ends.")
    winner: int | None = field(None, description="In Drunkard: the seat that wins.")
    tricks: int | None = field(
        None,
        description="In Drunkard: how many tricks are played before the game ends, or before its "
        "cycle starts.",
    )
    cycle: int | None = field(
        None, description="In an endless game of Drunkard: the length of the cycle, in tricks."
    )
    reason: Reason | None = reason_field()
    stats: Stats

    @property
    def is_unknown(self) -> bool:
        return not self.exact and not self.samples
