"""What the proofs share for games in which cards are only taken off, such as Pyramid and Golf.

In these games a card leaves play only with the help of a *mate*: its partner, or the card that it
is played on. No card is the mate of two others. So the game is lost if some cards that must go
- have fewer possible mates between them than there are of these cards, which is a *shortage*; or
- are in a knot: each of their mates is out of reach until one of them has gone.
"""

from collections.abc import Mapping
from itertools import permutations
from typing import NamedTuple

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import NO_CARD, Card
from winnable.layouts.position import Position
from winnable.layouts.rules.form import CardSet
from winnable.layouts.text.describe import cards_in_words
from winnable.layouts.text.english import capitalised, join_clauses, join_words
from winnable.solvers import _kernel
from winnable.solvers.answer import LossProof
from winnable.solvers.explain.first_cards import MOST_CARDS
from winnable.solvers.explain.knot import Knot, Obstacle, Way, edges_of, facts_of, smallest_knot
from winnable.solvers.explain.prospects import cards_that_must_go
from winnable.solvers.explain.wording import (
    GONE,
    by_rank,
    facts_in_words,
    lies_under,
    never_all,
    one_of,
    wait_for_each_other,
)

#: With these, a card of the columns or the grid stays where it is until it leaves play for good.
CARDS_STAY_PUT = (
    _kernel.Trait.only_removals
    | _kernel.Trait.one_pack
    | _kernel.Trait.no_building
    | _kernel.Trait.nothing_fills_spaces
    | _kernel.Trait.no_cells
    | _kernel.Trait.no_returns
)
LIES_ON_IT = "lies on it"

#: For each card that needs a mate: each card of the pack that would do, and what is in the way.
Mates = Mapping[Card, Mapping[Card, Way]]


class Cards:
    """Which cards are left, which of them must go, and which lie on which."""

    def __init__(self, game: BuildingGame, position: Position) -> None:
        form, groups = game.form, game.cards_by_group(position)
        self.left = {card for cards in groups.values() for card in cards}
        #: The top cards of the foundations, which in TriPeaks are called the waste.
        self.tops = (
            position.waste[-1:] if form.foundations.are_called_waste else position.foundations
        )
        self.must_go = cards_that_must_go(game, position)
        #: For each card of the grid, those that touch it from the next row.
        self.touching: dict[Card, CardSet] = {}
        #: For each card, all the cards that must go to free it. The order of other piles is
        #: ignored.
        self.above: dict[Card, CardSet] = dict.fromkeys(self.left, frozenset())
        for column in position.tableau:
            self.above |= {card: frozenset(column[at + 1 :]) for at, card in enumerate(column)}
        places = form.grid.with_covering_cards(position.grid) if form.grid else []
        for card, covering in reversed(places):
            if card != NO_CARD:
                touching = self.touching[card] = frozenset(covering)
                self.above[card] = touching.union(*(self.above[other] for other in touching))

    def in_the_way_of(self, mate: Card, card: Card) -> list[Obstacle]:
        """What keeps a mate from the card: that it has gone, or else each card that lies on it."""
        if mate not in self.left:
            return [Obstacle(mate, GONE, frozenset())]
        return [
            Obstacle(mate, lies_under(holder, card), frozenset([holder]))
            for holder in sorted(self.above[mate])
        ]


class Shortage(NamedTuple):
    cards: list[Card]
    #: Every card that could be the mate of any of them. There is one too few.
    mates: list[Card]


class Words(NamedTuple):
    #: What happens to a card that leaves play, after "can never".
    leave: str
    #: What a mate is for, after its name.
    purpose: str


PAIRING, PLAYING = Words("be removed", "to pair with"), Words("be played", "to be played on")


def blame(mates: Mates, must_go: set[Card], words: Words) -> LossProof | None:
    """The smaller of a knot and a shortage."""
    knot = smallest_knot({card: list(ways.values()) for card, ways in mates.items()}, must_go)
    shortage = _find_shortage(mates, must_go)
    if shortage and (not knot or len(shortage.cards) < len(knot)):
        return _proof_by_shortage(shortage, mates, words)
    return _proof_by_knot(knot, mates, words) if knot else None


def _for_good(way: Way, card: Card) -> Obstacle | None:
    """An obstacle that stays for as long as the card itself does."""
    return next((obstacle for obstacle in way if obstacle.holders <= {card}), None)


def _can_serve(mate: Card, card: Card, mates: Mates) -> bool:
    return mate in mates[card] and not _for_good(mates[card][mate], card)


def _find_shortage(mates: Mates, must_go: set[Card]) -> Shortage | None:
    """The smallest shortage that a bipartite matching of cards and mates meets.

    It gives out mates one card at a time. Where that fails, the cards that were asked to take
    another mate are the ones that break Hall's condition.
    """
    possible = {
        card: [mate for mate in mates[card] if _can_serve(mate, card, mates)]
        for card in sorted(must_go & mates.keys())
    }
    taken_by: dict[Card, Card] = {}

    def find_mate(card: Card, tried: set[Card]) -> bool:
        for mate in possible[card]:
            if mate not in tried:
                tried.add(mate)
                if mate not in taken_by or find_mate(taken_by[mate], tried):
                    taken_by[mate] = card
                    return True
        return False

    shortages = []
    # The cards with fewest mates come first, so that a small shortage is met before a large one.
    for card in sorted(possible, key=lambda card: len(possible[card])):
        tried: set[Card] = set()
        if not find_mate(card, tried) and len(tried) < MOST_CARDS:
            rivals = [card, *(taken_by[mate] for mate in tried)]
            shortages.append(Shortage(by_rank(rivals), by_rank(tried)))
    return min(shortages, key=lambda shortage: len(shortage.cards), default=None)


def _proof_by_knot(knot: Knot, mates: Mates, words: Words) -> LossProof:
    """No card of a knot ever leaves, so it is enough to name the first."""

    def needs(card: Card) -> str:
        return f"needs {one_of(mates[card])} {words.purpose}"

    def obstacles(card: Card) -> str:
        return join_clauses(facts_in_words(facts_of(knot[card])))

    first, *others = knot
    summary = [f"The {first.pretty} can never {words.leave}."]
    summary.append(f"It {needs(first)}, but {obstacles(first)}.")
    steps = [f"The {card.pretty} {needs(card)}, but {obstacles(card)}." for card in others]
    if others:
        summary.append(wait_for_each_other(list(knot)))
    return LossProof("deadlock", [first], summary, steps, edges_of(knot))


def _proof_by_shortage(shortage: Shortage, mates: Mates, words: Words) -> LossProof:
    cards, too_few = shortage
    wanted = {mate for card in cards for mate in mates[card]}
    useless = [_why_useless(mate, cards, mates) for mate in by_rank(wanted.difference(too_few))]
    summary = [
        never_all(cards, words.leave),
        f"Each needs {one_of(wanted)} of its own {words.purpose}, "
        f"but only {cards_in_words(too_few)} can serve.",
    ]
    reasons = [f"{capitalised(clause)}." for clause in facts_in_words(facts_of(useless))]
    steps = reasons if len(reasons) > 1 else []
    if not steps:
        summary += reasons
    edges = [
        (card, rival, mate.pretty)
        for mate in too_few
        for card, rival in permutations(cards, 2)
        if _can_serve(mate, card, mates) and _can_serve(mate, rival, mates)
    ]
    return LossProof("deadlock", cards, summary, steps, edges)


def _why_useless(mate: Card, cards: list[Card], mates: Mates) -> Obstacle:
    """Why the mate can serve none of the cards, as one fact."""
    sides: dict[str, list[Card]] = {}
    for card in cards:
        if obstacle := _for_good(mates[card].get(mate, ()), card):
            if obstacle.fact == GONE:
                return obstacle
            sides.setdefault("on" if obstacle.fact == LIES_ON_IT else "under", []).append(card)
    everyone = "both" if len(cards) == 2 else "them all"
    places = (
        f"{side} {everyone if them == cards else cards_in_words(them)}"
        for side, them in sides.items()
    )
    return Obstacle(mate, f"lies {join_words(places)}", frozenset(cards))
