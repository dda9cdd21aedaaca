"""Rummy's melds and lay-offs, and the ways to put some of them together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from winnable.layouts.cards import CARDS, RANKS, Card, Pile, card_of

SHORTEST_MELD = 3
#: What each card counts as deadwood.
POINTS = {card: min(card.rank, 10) for card in CARDS.values()}
#: The next card of each card's suit, upwards and downwards. The ace is only low.
HIGHER = {card: card_of(card.rank + 1, card.suit) for card in POINTS if card.rank < len(RANKS)}
LOWER = {higher: card for card, higher in HIGHER.items()}


class Arrangement(NamedTuple):
    """Groups of cards that have no card in common, and the cards that are left over."""

    groups: tuple[Pile, ...]
    left_over: frozenset[Card]


def points_of(cards: Iterable[Card]) -> int:
    return sum(map(POINTS.__getitem__, cards))


def melds_in(hand: Pile) -> list[Pile]:
    """Every run and every set, including those that are part of a longer one."""
    melds: list[Pile] = []
    by_rank = defaultdict(list)
    for card in sorted(hand, key=lambda card: (card.rank, card.suit)):
        by_rank[card.rank].append(card)
        run = (card, *_chain(card, HIGHER, hand))
        melds += [run[:length] for length in range(SHORTEST_MELD, len(run) + 1)]
    for cards in by_rank.values():
        for length in range(SHORTEST_MELD, len(cards) + 1):
            melds += combinations(cards, length)
    return melds


def layoffs_in(hand: Pile, melds: Iterable[Pile]) -> list[Pile]:
    """Every group of cards that can be laid off at one end of a run, or on a set."""
    layoffs: list[Pile] = []
    for meld in melds:
        if meld[0].rank == meld[1].rank:
            layoffs += [(card,) for card in hand if card.rank == meld[0].rank]
            continue
        for chain in (_chain(meld[0], LOWER, hand), _chain(meld[-1], HIGHER, hand)):
            layoffs += [chain[:length] for length in range(1, len(chain) + 1)]
    return layoffs


def arrangements(hand: Pile, groups: Sequence[Pile]) -> list[Arrangement]:
    """Every choice among the groups that uses no card twice."""
    found = [Arrangement((), frozenset(hand))]
    for group in groups:
        found += [
            Arrangement((*chosen, group), left_over.difference(group))
            for chosen, left_over in found
            if left_over.issuperset(group)
        ]
    return found


def _chain(start: Card, next_cards: dict[Card, Card], hand: Pile) -> Pile:
    """The cards of the hand that follow `start` without a break."""
    chain = []
    card = next_cards.get(start)
    while card is not None and card in hand:
        chain.append(card)
        card = next_cards.get(card)
    return tuple(chain)
