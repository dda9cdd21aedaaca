"""What each card is worth with hands unseen: its mean over deals that are played open."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from winnable.layouts.cards import UNKNOWN, Card
from winnable.layouts.multiplayer.position import TrickPosition
from winnable.layouts.multiplayer.tricks import TrickGame
from winnable.solvers import _kernel
from winnable.solvers.budget import Budget, Reason
from winnable.solvers.multiplayer.open_hands import OpenHands

#: This many standard errors on each side make a 95% interval.
NORMAL_QUANTILE = 1.96


class Mean(NamedTuple):
    points: float
    #: Half the width of the mean's 95% interval. It is None if there is only one sample.
    margin: float | None

    @classmethod
    def of(cls, values: Sequence[int]) -> "Mean":
        if len(values) == 1:
            return cls(float(values[0]), None)
        margin = NORMAL_QUANTILE * stdev(values) / math.sqrt(len(values))
        return cls(round(fmean(values), 3), round(margin, 3))


class CardEstimate(NamedTuple):
    card: Card
    mean: Mean
    #: The share of the samples in which no card was better.
    best_in: float


class Estimate(NamedTuple):
    samples: int
    #: The mean of the best card. It is None if there are no samples.
    mean: Mean | None
    #: The cards, with the best first. There are none if the hand that is to play is not known.
    cards: list[CardEstimate]
    reason: Reason | None


def estimate(
    game: TrickGame,
    position: TrickPosition,
    seat: int,
    deals: Iterable[TrickPosition],
    budget: Budget,
) -> Estimate:
    search = OpenHands(game, position, seat)
    is_hand_known = UNKNOWN not in position.hands[position.seat_at(len(position.trick)) - 1]
    points: dict[Card, list[int]] = {}
    aim = _kernel.TrickAim.best_card
    if is_hand_known:
        points = {card: [] for card in game.legal_actions(position)}
        aim = _kernel.TrickAim.each_card

    bests: list[int] = []
    reason = None
    for deal in deals:
        values = search.run(deal, aim, budget)
        if reason := values.reason:
            break
        bests.append(values.best.low)
        for card, of_card in points.items():
            of_card.append(values.cards[card].low)
        budget.notes["samples"] = len(bests)
        if reason := budget.interruption():
            break
    if not bests:
        return Estimate(0, None, [], reason)

    cards = [_card_estimate(card, of_card, bests) for card, of_card in points.items()]
    cards.sort(key=lambda each: each.mean.points, reverse=search.is_own_turn)
    return Estimate(len(bests), cards[0].mean if cards else Mean.of(bests), cards, reason)


def _card_estimate(card: Card, points: list[int], bests: list[int]) -> CardEstimate:
    times_best = sum(own == best for own, best in zip(points, bests, strict=True))
    return CardEstimate(card, Mean.of(points), round(times_best / len(bests), 3))
