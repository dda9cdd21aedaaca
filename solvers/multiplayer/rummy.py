"""Gin rummy: what each discard leaves and hopes for, and the best knock."""

from collections.abc import Collection
from typing import NamedTuple

from winnable.layouts.cards import CARDS, SUITS, Card, Pile
from winnable.layouts.multiplayer.gin import HAND_SIZE, Gin, Showdown
from winnable.layouts.multiplayer.melds import POINTS
from winnable.solvers import _kernel

#: Each card's number, as kernel/rummy/deadwood.hpp has it.
CODES = {card: 16 * SUITS.index(card.suit) + card.rank for card in CARDS.values()}


class Prospect(NamedTuple):
    """The deadwood of ten cards, and how one more turn can lower it."""

    deadwood: int
    #: Each draw that lowers the deadwood, with the deadwood after the next discard. The best draw
    #: is first.
    improves: dict[str, int]
    #: Those of the draws that do so by going into a meld.
    outs: list[Card]

    @property
    def merit(self) -> tuple[int, int]:
        """Less deadwood is better, and then more to gain from a draw."""
        return -self.deadwood, self.deadwood * len(self.improves) - sum(self.improves.values())


def prospects(hand: Pile, gone: Collection[Card]) -> dict[Card | None, Prospect]:
    """The prospect after each discard from 11 cards, with the best first.

    A hand of 10 cards has only one, under the key None. The cards that are `gone` cannot be drawn.
    """
    whole = sum([1 << CODES[card] for card in hand])
    unavailable = {*hand, *gone}
    draws = [card for card in CODES if card not in unavailable]
    codes = [CODES[card] for card in draws]
    if len(hand) == HAND_SIZE:
        return {None: _prospect(whole, draws, codes)}
    found = {card: _prospect(whole ^ (1 << CODES[card]), draws, codes) for card in hand}
    return {card: found[card] for card in sorted(hand, key=lambda c: found[c].merit, reverse=True)}


def _prospect(hand: int, draws: list[Card], codes: list[int]) -> Prospect:
    deadwood = _kernel.least_deadwood(hand, 0)
    after = _kernel.deadwood_after_draws(hand, codes)
    better = sorted([pair for pair in zip(after, draws, strict=True) if pair[0] < deadwood])
    # A draw that melds with nothing only takes the place of another card.
    of_nine = _kernel.least_deadwood(hand, 1)
    outs = [card for points, card in better if points < of_nine + POINTS[card]]
    return Prospect(deadwood, {card: points for points, card in better}, outs)


def best_showdown(game: Gin, start: Showdown) -> Showdown | None:
    """The end of the hand after the knock that scores best, or None if there is no knock.

    Every legal reply has the same deadwood, so the first will do.
    """
    ends = []
    for knock in game.legal_actions(start):
        knocked = start._replace(knock=knock)
        ends.append(knocked._replace(reply=game.legal_actions(knocked)[0]))
    return max(ends, key=lambda end: knockers_score(game, end), default=None)


def knockers_score(game: Gin, end: Showdown) -> int:
    """It is negative if the defender scores."""
    knockers, defenders = game.returns(end)
    return knockers - defenders
