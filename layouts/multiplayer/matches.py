"""The score of a match, round by round, in the games that keep one."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from winnable.layouts.errors import InputError, given_values, quote
from winnable.layouts.rules.options import OptionValue

Round = Mapping[str, object]


class RoundError(InputError):
    """A round is impossible. The message is a clause, and `Match.add` says which round it is."""


class Match(ABC):
    #: The keys that a round may have.
    keys: ClassVar[tuple[str, ...]]

    def __init__(self, rules: Mapping[str, OptionValue]) -> None:
        self.rules = rules
        self.totals = [0, 0]
        #: Empty while the match goes on.
        self.winners: list[int] = []
        #: The totals after each round.
        self.history: list[list[int]] = []

    def add(self, round_: Round) -> None:
        """Raises `InputError` for a round that is wrong, or that comes after the end."""
        number = len(self.history) + 1
        if self.winners:
            raise InputError(f"Round {number} comes after the end: the match was won before it.")
        try:
            self._score(given_values(round_, f"key of round {number},", self.keys))
        except RoundError as error:
            raise InputError(f"In round {number}, {error}.") from None
        self.history.append(list(self.totals))

    @property
    def must_bid(self) -> int | None:
        """The seat that may not pass in the next hand, if any."""
        return None

    @abstractmethod
    def _score(self, round_: Round) -> None: ...

    def _seats_with(self, points: int) -> list[int]:
        return [seat for seat, total in enumerate(self.totals, 1) if total >= points]


class TarotMatch(Match):
    keys = ("points",)
    GOAL = 50
    IN_PACK = 60

    def __init__(self, rules: Mapping[str, OptionValue]) -> None:
        super().__init__(rules)
        self.totals = []  # The first round tells how many seats there are.

    def _score(self, round_: Round) -> None:
        seats = range(len(self.totals), len(self.totals) + 1) if self.totals else range(2, 11)
        points = _points(round_, seats, self.IN_PACK)
        before = self.totals or [0] * len(points)
        self.totals = [total + won for total, won in zip(before, points, strict=True)]
        self.winners = self._seats_with(self.GOAL)


class ThousandMatch(Match):
    keys = ("declarer", "bid", "points", "left", "slam")
    BIDS = range(60, 121, 10)
    GOAL = 1000
    #: From this total on, a seat may stay out of the bidding.
    NEAR_GOAL = 850
    FOR_LEAVING = 60
    #: The points of all the cards and all four marriages.
    IN_PACK = 320

    @property
    def must_bid(self) -> int | None:
        near = self._seats_with(self.NEAR_GOAL)
        return _other(near[0]) if len(near) == 1 and not self.winners else None

    def makes(self, bid: int, points: int, is_slam: bool = False) -> bool:
        """Whether a declarer with these points gains the bid."""
        if is_slam and self.rules["slam_talon"] and bid == self.BIDS[-1]:
            return True
        return (_rounded(points) if self.rules["round_declarer"] else points) >= bid

    def _score(self, round_: Round) -> None:
        declarer = _seat(round_, "declarer")
        declarers_gain, defenders_gain = self._gains(round_, declarer)
        self.totals[declarer - 1] += declarers_gain
        self.totals[_other(declarer) - 1] += defenders_gain
        reached = self._seats_with(self.GOAL)
        self.winners = [declarer] if len(reached) == 2 else reached

    def _gains(self, round_: Round, declarer: int) -> tuple[int, int]:
        bid, is_slam = self._bid(round_), _switch(round_, "slam")
        if _switch(round_, "left"):
            if "points" in round_ or is_slam:
                raise RoundError("the declarer left, so there can be no 'points' and no 'slam'")
            if bid is None:
                raise RoundError("the declarer left, which needs a 'bid' to lose")
            return -bid, self.FOR_LEAVING
        points = _points(round_, range(2, 3), self.IN_PACK)
        own, defenders = points[declarer - 1], points[_other(declarer) - 1]
        if is_slam and defenders:
            raise RoundError(f"'slam' leaves seat {_other(declarer)} no points, not {defenders}")
        if bid is None:
            return _rounded(own), _rounded(defenders)
        gain = bid if self.makes(bid, own, is_slam) else -bid
        return gain, _rounded(defenders)

    def _bid(self, round_: Round) -> int | None:
        bid = round_.get("bid")
        if bid is None:
            if self.must_bid:
                raise RoundError(f"there must be a 'bid', since seat {self.must_bid} may not pass")
            return None
        if type(bid) is not int or bid not in self.BIDS:
            raise RoundError(f"'bid' must be 60 to 120 in tens, or null, not {quote(bid)}")
        return bid


class GinMatch(Match):
    keys = ("knocker", "score")
    GOAL = 100
    GAME_BONUS = 100
    HAND_BONUS = 25
    #: The range is wider than these rules need, since many players use other bonuses for a hand.
    SCORES = range(-1000, 1001)

    def __init__(self, rules: Mapping[str, OptionValue]) -> None:
        super().__init__(rules)
        self._hands_won = [0, 0]

    def _score(self, round_: Round) -> None:
        knocker, score = _seat(round_, "knocker"), _needed(round_, "score")
        if type(score) is not int or score not in self.SCORES:
            raise RoundError(f"'score' must be a whole number up to 1000, not {quote(score)}")
        if score == 0:  # The stock ran out, and nobody won the hand.
            return
        winner = knocker if score > 0 else _other(knocker)
        self.totals[winner - 1] += abs(score)
        self._hands_won[winner - 1] += 1
        if self.totals[winner - 1] >= self.GOAL:
            self._end(winner)

    def _end(self, winner: int) -> None:
        self.winners = [winner]
        self.totals[winner - 1] += self.GAME_BONUS
        for index, hands in enumerate(self._hands_won):
            self.totals[index] += self.HAND_BONUS * hands
        if self._hands_won[_other(winner) - 1] == 0:
            self.totals[winner - 1] *= 2


#: By the game's id.
MATCHES: dict[str, type[Match]] = {
    "gin-rummy": GinMatch,
    "tarot": TarotMatch,
    "thousand": ThousandMatch,
}


def _other(seat: int) -> int:
    return 3 - seat


def _rounded(points: int) -> int:
    return (points + 5) // 10 * 10


def _needed(round_: Round, key: str) -> object:
    if key not in round_:
        raise RoundError(f"'{key}' is missing")
    return round_[key]


def _seat(round_: Round, key: str) -> int:
    seat = _needed(round_, key)
    if type(seat) is not int or seat not in (1, 2):
        raise RoundError(f"'{key}' must be seat 1 or 2, not {quote(seat)}")
    return seat


def _switch(round_: Round, key: str) -> bool:
    value = round_.get(key, False)
    if not isinstance(value, bool):
        raise RoundError(f"'{key}' must be true or false, not {quote(value)}")
    return value


def _points(round_: Round, seats: range, in_pack: int) -> Sequence[int]:
    points = _needed(round_, "points")
    if not isinstance(points, list | tuple) or len(points) not in seats:
        how_many = seats[0] if len(seats) == 1 else f"{seats[0]} to {seats[-1]}"
        raise RoundError(f"'points' must list {how_many} numbers, one for each seat")
    for seat, won in enumerate(points, 1):
        if type(won) is not int or not 0 <= won <= in_pack:
            raise RoundError(f"the points of seat {seat} must be 0 to {in_pack}, not {quote(won)}")
    if sum(points) > in_pack:
        raise RoundError(f"the points add up to {sum(points)}, and the pack has only {in_pack}")
    return points
