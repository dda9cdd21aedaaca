"""Advice for a declarer in Thousand: how high to bid, and which trumps and cards to lay away."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice
from random import Random
from statistics import fmean
from typing import NamedTuple

from winnable.layouts.cards import SUITS, Card, Pile
from winnable.layouts.multiplayer.matches import ThousandMatch
from winnable.layouts.multiplayer.position import TrickPosition
from winnable.layouts.multiplayer.tricks import Play, TrickGame, with_entry
from winnable.solvers import _kernel
from winnable.solvers.budget import Budget, OutOfBudgetError, Reason
from winnable.solvers.multiplayer.open_hands import OpenHands
from winnable.solvers.multiplayer.sampling import Sampler

#: The contracts are first compared on this many samples. Each later stage has `GROWTH` times the
#: samples, and keeps one contract in `GROWTH`, but at least `FEWEST_KEPT`.
FIRST_SAMPLES = 4
GROWTH = 3
FEWEST_KEPT = 8
#: Before the bidding each sample needs a contract of its own, so far fewer are compared.
LIKELY_TRUMPS = 2
LIKELY_CARDS = 3
SAMPLES_FOR_A_QUICK_CHOICE = 4


class Contract(NamedTuple):
    trump: str
    lay_away: Pile


class Trial(NamedTuple):
    #: It is None before the bidding, when each sample has a contract of its own.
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

        Each sample's contract is chosen on other deals, so that the choice cannot depend on the
        defender's cards.
        """
        trial = Trial(None, [])
        try:
            for deal in deals:
                named = deal.named_cards()
                talon = [card for card in self._game.pack if card not in named]
                taken_up = random.sample(talon, self._game.play.exchange)
                hand = (*deal.hands[self._seat - 1], *taken_up)
                deal = replace(deal, hands=with_entry(deal.hands, self._seat, hand))
                trial.points.append(self._points(deal, self._quick_choice(hand, random)))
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

    def _quick_choice(self, hand: Pile, random: Random) -> Contract:
        """The best of the likely contracts, on a few deals that use only what the seat has seen."""
        known = self._game.observation(self._position, self._seat)
        known = replace(known, hands=with_entry(known.hands, self._seat, hand))
        deals = list(islice(Sampler(self._game, known).deals(random), SAMPLES_FOR_A_QUICK_CHOICE))
        return max(
            _likely_contracts(self._game.play, hand),
            key=lambda contract: sum(self._points(deal, contract) for deal in deals),
        )


def _likely_contracts(play: Play, hand: Pile) -> Iterator[Contract]:
    """A long suit is trumps, and the cards that go are cheap ones, or those of a short suit."""

    def points_of(card: Card) -> int:
        return play.points.get(card[0], 0)

    def strength(suit: str) -> tuple[int, int]:
        return lengths[suit], sum(points_of(card) for card in hand if card.suit == suit)

    lengths = Counter(card.suit for card in hand)
    strongest = sorted(lengths, key=strength, reverse=True)
    for trump in strongest[:LIKELY_TRUMPS]:
        others = [card for card in hand if card.suit != trump]
        others.sort(key=lambda card: (points_of(card), lengths[card.suit]))
        for cards in combinations(others[:LIKELY_CARDS], play.exchange):
            yield Contract(trump, cards)
        others.sort(key=lambda card: (card[0] == play.order[0], lengths[card.suit]))
        yield Contract(trump, tuple(others[: play.exchange]))
