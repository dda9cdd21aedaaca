"""Compiles a rule file's tableau: which card may be built on which, and which move together."""

from itertools import pairwise

from winnable.layouts.cards import CARDS, SUITS, Card, suits_by_colour
from winnable.layouts.rules.counting import ranks_of
from winnable.layouts.rules.form import CardSet, Pack, Tableau
from winnable.layouts.rules.schema import RuleFile, TableauRules

BUILDING_IN_WORDS = {
    "alternate-colours": "{direction} in alternating colours",
    "same-colour": "{direction} in colour",
    "same-suit": "{direction} in suit",
    "other-suit": "{direction} in any suit but a card's own",
    "any-suit": "{direction} in any suit",
    "same-rank": "by equal rank",
    "anything": "with any card",
    "nothing": "with no card",
}


def compile_tableau(file: RuleFile, pack: Pack) -> Tableau:
    rules, cards = file.tableau, frozenset(pack.cards)
    ranks = pack.order if rules.wraps == "from-base" else ranks_of(file)
    steps = _rank_steps(rules, ranks)
    parents = {card: _parents(rules, steps, card, cards) for card in cards}
    direction = rules.direction.replace("-", " ")
    return Tableau(
        columns=rules.columns,
        parents=parents,
        carriers={card: _carriers(rules, card, parents[card], cards) for card in cards},
        space_fillers=_space_fillers(rules, cards, king=ranks[-1], last_rank=pack.order[-1]),
        capacity=rules.most_cards,
        heights=rules.heights,
        face_down=rules.face_down,
        building_in_words=BUILDING_IN_WORDS[rules.build].format(direction=direction),
    )


def _rank_steps(rules: TableauRules, ranks: str) -> set[tuple[str, str]]:
    """Each rank, with a rank that it may be built on."""
    if rules.wraps is True:
        ranks += ranks[0]
    steps: set[tuple[str, str]] = set()
    if rules.direction != "up":
        steps.update(pairwise(ranks))
    if rules.direction != "down":
        steps.update(pairwise(reversed(ranks)))
    return steps


def _parents(
    rules: TableauRules, steps: set[tuple[str, str]], card: Card, cards: CardSet
) -> CardSet:
    match rules.build:
        case "anything":
            return cards
        case "nothing":
            return frozenset()
        case "same-rank":
            return cards.intersection(CARDS[card[0] + suit] for suit in SUITS)
    ranks = [parent_rank for rank, parent_rank in steps if rank == card[0]]
    suits = _suits_that_fit(rules.build, card)
    return cards.intersection(CARDS[rank + suit] for rank in ranks for suit in suits)


def _suits_that_fit(pattern: str, card: Card) -> str:
    own_colour, other_colour = suits_by_colour(card)
    return {
        "alternate-colours": other_colour,
        "same-colour": own_colour,
        "same-suit": card.suit,
        "other-suit": SUITS.replace(card.suit, ""),
        "any-suit": SUITS,
    }[pattern]


def _carriers(rules: TableauRules, card: Card, parents: CardSet, cards: CardSet) -> CardSet:
    match rules.groups:
        case False:
            return frozenset()
        case "same-suit" | "same-colour" | "alternate-colours":
            suits = _suits_that_fit(rules.groups, card)
            return frozenset(parent for parent in parents if parent.suit in suits)
        case True | "whole" | "top-or-whole" | "longest":
            return parents
        case "any-pile":
            return cards


def _space_fillers(rules: TableauRules, cards: CardSet, king: str, last_rank: str) -> CardSet:
    match rules.spaces:
        case "nothing":
            return frozenset()
        case "kings":
            return frozenset(card for card in cards if card[0] == king)
        case "last-rank":
            return frozenset(card for card in cards if card[0] == last_rank)
        case "any" | "waste":
            return cards
