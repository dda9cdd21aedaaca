"""What each card is worth when all hands are seen. The search is in kernel/tricks/."""

from typing import NamedTuple

from winnable.layouts.cards import SUITS, Card
from winnable.layouts.multiplayer.check_position import before_trick
from winnable.layouts.multiplayer.game import IllegalActionError
from winnable.layouts.multiplayer.position import TrickPosition
from winnable.layouts.multiplayer.tricks import TrickGame
from winnable.solvers import _kernel
from winnable.solvers.budget import Budget, Reason
from winnable.solvers.decide import InternalError
from winnable.solvers.engines.kernel_budget import charge, limits_of

#: In the kernel's sets of cards, each suit has this many bits.
LANE_BITS = 16
#: If this share of a budget has not given exact values, the rest goes to narrowing their bounds.
SHARE_FOR_EXACT_VALUES = 0.95


class Range(NamedTuple):
    """Proved bounds on a seat's points at the end."""

    low: int
    high: int

    @property
    def is_exact(self) -> bool:
        return self.low == self.high


class Values(NamedTuple):
    #: The value of the position, which is that of its best card.
    best: Range
    #: The value of each legal card.
    cards: dict[Card, Range]
    #: Best play to the end, if it was asked for and found.
    line: list[Card] | None = None
    reason: Reason | None = None


def analyse(game: TrickGame, position: TrickPosition, seat: int, budget: Budget) -> Values:
    """Exact values and a line that the rules have replayed, or else the bounds that were proved."""
    search = OpenHands(game, position, seat)
    with budget.share(SHARE_FOR_EXACT_VALUES):
        values = search.run(position, _kernel.TrickAim.line, budget)
    if values.line is not None:
        _replay(game, position, seat, values.line, values.best.low)
    is_exact = all(bounds.is_exact for bounds in values.cards.values())
    if is_exact or values.reason == "cancelled":
        return values
    more = search.run(position, _kernel.TrickAim.narrowing, budget)
    cards = {
        card: Range(max(low, more.cards[card].low), min(high, more.cards[card].high))
        for card, (low, high) in values.cards.items()
    }
    return Values(search.best_of(cards), cards, reason=more.reason or values.reason)


class OpenHands:
    """The search for one seat, in positions that differ only in their hands."""

    def __init__(self, game: TrickGame, position: TrickPosition, seat: int) -> None:
        self._game = game
        self._already_won = game.returns(position)[seat - 1]
        self._side = game.side_of(seat)
        #: Whether the seat to play is on this seat's side, and so wants the value to be high.
        self.is_own_turn = game.to_move(position) in self._side
        order = game.play.order
        self._codes = {c: LANE_BITS * SUITS.index(c.suit) + order.index(c[0]) for c in game.pack}
        self._cards = {code: card for card, code in self._codes.items()}
        self._rules = self._kernel_rules(position)

    def run(self, position: TrickPosition, aim: _kernel.TrickAim, budget: Budget) -> Values:
        won = self._already_won
        if self._game.to_move(position) is None:
            return Values(Range(won, won), {}, [])
        start = before_trick(position)
        in_play = {card for hand in start.hands for card in hand}
        self._rules.marriage_points = self._open_marriages(position, in_play)
        report = _kernel.analyse_tricks(
            self._rules,
            [sum([1 << self._codes[card] for card in hand]) for hand in start.hands],
            position.seat_at(0) - 1,
            [self._codes[card] for card in position.trick],
            aim,
            limits_of(budget),
            budget.is_cancelled,
        )
        cards = {
            self._cards[code]: Range(won + low, won + high) for code, low, high in report.cards
        }
        line = [self._cards[code] for code in report.line] or None
        return Values(self.best_of(cards), cards, line, charge(report, budget))

    def best_of(self, cards: dict[Card, Range]) -> Range:
        choose = max if self.is_own_turn else min
        lows, highs = zip(*cards.values(), strict=True)
        return Range(choose(lows), choose(highs))

    def _kernel_rules(self, position: TrickPosition) -> _kernel.TrickRules:
        play, rules = self._game.play, _kernel.TrickRules()
        rules.seats = len(position.hands)
        rules.our_seats = sum(1 << (seat - 1) for seat in self._side)
        if position.trump:
            rules.trumps = (2**LANE_BITS - 1) << (LANE_BITS * SUITS.index(position.trump))
        rules.must_trump = play.must_trump
        rules.ace_frees = play.ace_frees
        rules.trick_points = play.trick_points
        counting = play.order[: _kernel.COUNTING_RANKS]
        assert play.points.keys() <= set(counting), "Only the top ranks may count."
        rules.rank_points = [play.points.get(rank, 0) for rank in counting]
        if play.marriage:
            assert not play.partners, "The kernel would let partners share a marriage."
            rules.marriage_ranks = sum(1 << play.order.index(rank) for rank in play.marriage.ranks)
        return rules

    def _open_marriages(self, position: TrickPosition, in_play: set[Card]) -> list[int]:
        """The points of each suit's marriage, or 0 if the seat has it or can no longer get it."""
        won = position.taken[self._side[0] - 1]
        points = [0] * len(SUITS)
        for suit, (couple, bonus) in enumerate(self._game.marriages(position.trump)):
            lacking = couple.difference(won)
            if lacking and lacking <= in_play:
                points[suit] = bonus
        return points


def _replay(
    game: TrickGame, start: TrickPosition, seat: int, line: list[Card], points: int
) -> None:
    position = start
    try:
        for card in line:
            position = game.apply(position, card)
    except IllegalActionError as error:
        raise InternalError(f"The best line from {start.to_json()} is illegal: {error}.") from None
    if game.to_move(position) or game.returns(position)[seat - 1] != points:
        raise InternalError(f"The best line from {start.to_json()} does not give {points} points.")
