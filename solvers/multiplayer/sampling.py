"""Deals the unseen cards, such that all deals that agree with the play are equally likely."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, product
from math import comb, factorial, prod
from random import Random
from typing import NamedTuple, TypeVar

from winnable.layouts.cards import SUIT_NAMES, SUITS, UNKNOWN, Card
from winnable.layouts.errors import InputError
from winnable.layouts.multiplayer.position import TrickPosition
from winnable.layouts.multiplayer.tricks import TrickGame, with_entry
from winnable.layouts.text.english import join_words
from winnable.solvers.budget import Budget

Choice = TypeVar("Choice")
#: A number of cards for each suit, in the order of `SUITS`.
Counts = tuple[int, ...]


class Holder(NamedTuple):
    """A seat with unseen cards."""

    seat: int
    #: How many unseen cards it holds, and the suits that it is known to lack.
    room: int
    voids: str


class Sampler:
    """Draws deals that agree with a position. Raises `InputError` if there is none.

    Counting the deals is slow only if many seats have voids. The count keeps to the budget, and so
    may raise `OutOfBudgetError`.
    """

    def __init__(
        self, game: TrickGame, position: TrickPosition, budget: Budget | None = None
    ) -> None:
        named = position.named_cards()
        pool = [card for card in game.pack if card not in named]
        ace = game.freeing_card(position)
        if ace in pool and position.voids:
            # A seat that holds this ace may play any card, so its play has not shown any void. Each
            # place of the ace is therefore counted as a case of its own.
            pool.remove(ace)
            cases = _with_ace_placed(position, ace)
        else:
            cases = [position]
        self._cases = [_Case(case, pool, budget or Budget()) for case in cases]
        if not any(case.deals for case in self._cases):
            shown = [
                f"seat {seat} has no {join_words(map(SUIT_NAMES.get, suits), 'or')}"
                for seat in position.seats
                if (suits := position.voids_of(seat))
            ]
            raise InputError(f"The unseen cards cannot be dealt so that {join_words(shown)}.")

    def deals(self, random: Random) -> Iterator[TrickPosition]:
        while True:
            yield _weighted(random, self._cases, [case.deals for case in self._cases]).deal(random)


def _with_ace_placed(position: TrickPosition, ace: Card) -> list[TrickPosition]:
    """The ace is out of play in the first, and in one of the hands in each of the others."""
    cases = [position]
    for seat, hand in enumerate(position.hands, 1):
        if UNKNOWN in hand:
            place = hand.index(UNKNOWN)
            hands = with_entry(position.hands, seat, (*hand[:place], ace, *hand[place + 1 :]))
            cases.append(replace(position, hands=hands, voids=position.voids_with(seat, "")))
    return cases


class _Case:
    """Counts the deals of a pool, by how many cards of each suit the seats with voids get."""

    def __init__(self, position: TrickPosition, pool: list[Card], budget: Budget) -> None:
        self._position, self._budget = position, budget
        self._suits = [[card for card in pool if card.suit == suit] for suit in SUITS]
        holders = [
            Holder(seat, hand.count(UNKNOWN), position.voids_of(seat))
            for seat, hand in enumerate(position.hands, 1)
            if UNKNOWN in hand
        ]
        self._bound = [holder for holder in holders if holder.voids]
        self._free = [holder for holder in holders if not holder.voids]
        self._known_shares: dict[tuple[int, Counts], dict[Counts, int]] = {}
        #: How many deals there are.
        self.deals = self._ways(0, tuple(map(len, self._suits)))

    def deal(self, random: Random) -> TrickPosition:
        suits = [random.sample(cards, len(cards)) for cards in self._suits]
        dealt: dict[int, list[Card]] = {}
        for index, holder in enumerate(self._bound):
            shares = self._shares(index, tuple(map(len, suits)))
            share = _weighted(random, list(shares), list(shares.values()))
            pairs = zip(suits, share, strict=True)
            dealt[holder.seat] = [cards.pop() for cards, count in pairs for _ in range(count)]
        rest = [card for cards in suits for card in cards]
        random.shuffle(rest)
        for holder in self._free:
            dealt[holder.seat] = [rest.pop() for _ in range(holder.room)]
        hands = tuple(
            tuple([dealt[seat].pop() if card is UNKNOWN else card for card in hand])
            for seat, hand in enumerate(self._position.hands, 1)
        )
        return replace(self._position, hands=hands, voids=frozenset())

    def _ways(self, index: int, left: Counts) -> int:
        """How many deals there are of these cards, to the seats with voids from `index` on."""
        if index < len(self._bound):
            return sum(self._shares(index, left).values())
        rooms = [holder.room for holder in self._free]
        out_of_play = sum(left) - sum(rooms)
        if out_of_play < 0:
            return 0
        return factorial(sum(left)) // prod(map(factorial, [*rooms, out_of_play]))

    def _shares(self, index: int, left: Counts) -> dict[Counts, int]:
        """Each share of the suits that this seat can get, and in how many deals it does."""
        if (index, left) in self._known_shares:
            return self._known_shares[index, left]
        self._budget.check()
        _, room, voids = self._bound[index]
        most = [
            0 if suit in voids else min(room, count)
            for suit, count in zip(SUITS, left, strict=True)
        ]
        shares = {}
        for share in product(*(range(count + 1) for count in most)):
            if sum(share) == room:
                rest = tuple(count - taken for count, taken in zip(left, share, strict=True))
                shares[share] = prod(map(comb, left, share)) * self._ways(index + 1, rest)
        self._known_shares[index, left] = shares
        return shares


def _weighted(random: Random, choices: list[Choice], weights: list[int]) -> Choice:
    """A weighted choice in integers. `random.choices` uses floats, and can pick a weight of 0."""
    ticket = random.randrange(sum(weights))
    ends = accumulate(weights)
    return next(choice for choice, end in zip(choices, ends, strict=True) if ticket < end)
