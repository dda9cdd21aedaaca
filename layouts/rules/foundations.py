"""Compiles a rule file's foundations: which card follows which on each of them."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise

from winnable.layouts.cards import CARDS, RANKS, SUITS, Card
from winnable.layouts.rules.form import Acceptance, CardSet, Foundation, Foundations, Pack
from winnable.layouts.rules.schema import ANY_SUIT, RuleFile

ACCEPTANCES = {
    "whole-suit": Acceptance.WHOLE_SUIT,
    "discard": Acceptance.BEATEN_CARD,
    "pairs": Acceptance.PAIR,
}


def compile_foundations(file: RuleFile, pack: Pack, direction: str) -> Foundations:
    """`direction` is the one that play has fixed, if the foundations may go up or down."""
    rules = file.foundations
    piles = tuple(_piles(file, pack, direction))
    return Foundations(
        acceptance=ACCEPTANCES.get(rules.build, Acceptance.NEXT_CARD),
        piles=piles,
        are_numbered=_need_numbers(file, piles),
        count=len(SUITS) if rules.build == "up-or-down" else len(piles),
        are_never_empty=rules.build in ("neighbours", "cycle", "up-or-down"),
        are_called_waste=rules.is_waste,
    )


def _piles(file: RuleFile, pack: Pack, direction: str) -> list[Foundation]:
    rules = file.foundations
    if rules.piles:
        return [_sequence(pile.ranks, suit) for pile in rules.piles for suit in pile.suits]
    if rules.build in ("discard", "pairs"):
        return []
    if rules.build == "cycle":
        return [_foundation("", pairwise(rules.cycle + rules.cycle[0]), ANY_SUIT)]
    if rules.build == "neighbours":
        ranks = sorted(pack.order, key=RANKS.index)
        if rules.wraps:
            ranks.append(ranks[0])
        return [_foundation("", [*pairwise(ranks), *pairwise(reversed(ranks))], ANY_SUIT)]
    if file.locked_cards:
        # Which card a foundation frees depends on its place, so any suit may start in any place.
        return [_sequence(pack.order, SUITS)] * (len(SUITS) * pack.copies)

    piles, suits = [], sorted({card.suit for card in pack.cards})
    if direction != "down":
        piles += [_sequence(pack.order, suit) for suit in suits]
    if direction != "up" and rules.build == "up-or-down":
        downwards = [pack.order[0], *reversed(pack.order[1:])]
        piles += [_sequence(downwards, suit, descends=True) for suit in suits]
    return [pile for pile in piles for _ in range(pack.copies)]


def _sequence(ranks: Sequence[str], suits: str, descends: bool = False) -> Foundation:
    return _foundation(ranks[0], pairwise(ranks), suits, descends)


def _foundation(
    first_rank: str, steps: Iterable[tuple[str, str]], suits: str, descends: bool = False
) -> Foundation:
    """A foundation that starts in one of `suits` and keeps to it, unless that is `ANY_SUIT`.

    Each step is a rank and one that may follow it. With no `first_rank`, only the deal starts it.
    """
    ignores_suit = suits == ANY_SUIT
    suits = SUITS if ignores_suit else suits
    next_cards: dict[Card, CardSet] = {}
    for rank, next_rank in steps:
        for top in _cards(rank, suits):
            cards = _cards(next_rank, SUITS if ignores_suit else top.suit)
            next_cards[top] = next_cards.get(top, frozenset()) | cards
    first_cards = _cards(first_rank, suits) if first_rank else frozenset()
    return Foundation(first_cards, next_cards, ignores_suit, descends)


def _cards(rank: str, suits: str) -> CardSet:
    return frozenset(CARDS[rank + suit] for suit in suits)


def _need_numbers(file: RuleFile, piles: Sequence[Foundation]) -> bool:
    """Whether the foundations need numbers, because their top cards do not tell them apart."""
    listed = file.foundations.piles
    if file.locked_cards or any(pile.first_pass_from is not None for pile in listed):
        return True
    if listed and file.foundations.returns:  # a card that comes back must say from where
        return True
    return bool(listed) and any(
        first != second and first.cards_below.keys() & second.cards_below.keys()
        for first, second in combinations(piles, 2)
    )
