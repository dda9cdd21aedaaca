"""Advice for a declarer in Thousand: how high to bid, and which trumps and cards to lay away."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random
from statistics import fmean
from typing import NamedTuple

from winnable.layouts.cards import SUITS, Pile
from winnable.layouts.multiplayer.matches import ThousandMatch
from winnable.layouts.multiplayer.position import TrickPosition
from winnable.layouts.multiplayer.tricks import TrickGame, with_entry
from winnable.solvers import _kernel
from winnable.solvers.budget import Budget, OutOfBudgetError, Reason
from winnable.solvers.multiplayer.open_hands import OpenHands

#: The contracts are compared on so many samples, and then on `GROWTH` times as many, and so on.
#: After each stage, one in `GROWTH` goes on.
FIRST_SAMPLES = 4
GROWTH = 3
FEWEST_KEPT = 8


class Contract(NamedTuple):
    trump: str
    lay_away: Pile


class Trial(NamedTuple):
    #: None before the bidding, when each sample has its own.
    contract: Contract | None
    #: The declarer's points in each sample.
    points: list[int]


class Declarer:
    """Plays sampled deals with open hands, for the seat that declares."""

    def __init__(self, game: TrickGame, position: TrickPosition, seat: int, budget: Budget) -> None:
        self._game, self._position, self._seat, self._budget = game, position, seat, budget
        self._match = ThousandMatch(game.rules)
        self._searches = {
            suit: OpenHands(game, replace(position, trump=suit, leader=seat), seat)
            for suit in SUITS
        }
        #: Why the last piece of advice has fewer samples than were asked for, if it has.
        self.reason: Reason | None = None

    def chance(self, bid: int, points: Sequence[int]) -> float:
        return fmean(self._match.makes(bid, each) for each in points)

    def try_bidding(self, deals: Iterable[TrickPosition], random: Random) -> list[Trial]:
        """One trial, or none if the budget allows no sample.

        The contract is chosen by rule of thumb, since a search would see the defender's hand.
        """
        trial = Trial(None, [])
        try:
            for deal in deals:
                named = deal.named_cards()
                talon = [card for card in self._game.pack if card not in named]
                hand = (
                    *deal.hands[self._seat - 1],
                    *random.sample(talon, self._game.play.exchange),
                )
                deal = replace(deal, hands=with_entry(deal.hands, self._seat, hand))
                trial.points.append(self._points(deal, self._by_rule_of_thumb(hand)))
        except OutOfBudgetError as spent:
            self.reason = spent.reason
        return [trial] if trial.points else []

    def try_exchanges(self, deals: Sequence[TrickPosition], bid: int | None) -> list[Trial]:
        """The trials of the last stage that was finished, the best first.

        All contracts meet the same deals, so that luck favours none of them.
        """

        def merit(trial: Trial) -> tuple[float, float]:
            return self.chance(bid, trial.points) if bid else 0, fmean(trial.points)

        finished: list[Trial] = []
        contenders = {contract: list[int]() for contract in self._contracts()}
        done, goal = 0, FIRST_SAMPLES
        try:
            while done < len(deals):
                for contract, points in contenders.items():
                    points += [self._points(deal, contract) for deal in deals[done:goal]]
                ranked = sorted(
                    contenders.items(), key=lambda each: merit(Trial(*each)), reverse=True
                )
                finished = [Trial(contract, list(points)) for contract, points in ranked]
                contenders = dict(ranked[: max(len(ranked) // GROWTH, FEWEST_KEPT)])
                done, goal = goal, goal * GROWTH
        except OutOfBudgetError as spent:
            self.reason = spent.reason
        return finished

    def _contracts(self) -> Iterator[Contract]:
        hand = self._position.hands[self._seat - 1]
        for trump in self._position.trump or SUITS:
            for cards in combinations(hand, self._game.play.exchange):
                yield Contract(trump, cards)

    def _points(self, deal: TrickPosition, contract: Contract) -> int:
        self._budget.check()
        hand = tuple(card for card in deal.hands[self._seat - 1] if card not in contract.lay_away)
        hands = with_entry(deal.hands, self._seat, hand)
        start = replace(deal, hands=hands, trump=contract.trump, leader=self._seat)
        values = self._searches[contract.trump].run(start, _kernel.TrickAim.best_card, self._budget)
        if values.reason:
            raise OutOfBudgetError(values.reason)
        return values.best.low

    def _by_rule_of_thumb(self, hand: Pile) -> Contract:
        """The longest suit is trumps. The cards that go are those of least use in the others."""
        play = self._game.play
        suits = {suit: [card for card in hand if card.suit == suit] for suit in SUITS}
        trump = max(
            SUITS,
            key=lambda suit: (len(suits[suit]), sum(play.points.get(c[0], 0) for c in suits[suit])),
        )
        married = play.marriage.ranks if play.marriage else ""
        by_use = sorted(
            hand,
            key=lambda card: (
                card.suit == trump,
                card[0] == play.order[0],
                card[0] in married,
                len(suits[card.suit]),
                play.points.get(card[0], 0),
            ),
        )
        return Contract(trump, tuple(by_use[: play.exchange]))
