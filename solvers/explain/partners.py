"""Finds cards that have no partners left, in a game of pairs such as Pyramid.

Claim: if `find_cards_without_partners` returns some cards, they never all leave play, and the game
cannot be won with them in play.

Needs: `NEEDS`. A card that has partners leaves only together with one, when both show, and no card
of the columns or the grid ever moves to another place.

Argument: two cards of which one lies on the other, directly or not, never show together. The one
exception is `overlap`, for two that touch in the grid, and those are taken to be a possible pair
whatever else covers them. Any card of the stock or the waste is taken to show when it is wanted.
- A shortage: each card that leaves takes a partner that no other card takes, so any number of cards
  need at least as many possible partners. That holds too for a rank that pairs with itself.
- A knot: look at the first move that takes one of its cards. The partner is not one that has gone,
  and does not lie on or under that card. Nor does it lie under another card of the knot, which is
  still there. But these are all the partners that the card has.

Example: the 9♥ is near the peak of the pyramid, and all four fours lie on it.
"""

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import Card
from winnable.layouts.position import Position
from winnable.solvers import _kernel
from winnable.solvers.answer import LossProof
from winnable.solvers.engines import kernel
from winnable.solvers.explain.knot import Obstacle, Way
from winnable.solvers.explain.mates import CARDS_STAY_PUT, LIES_ON_IT, PAIRING, Cards, Mates, blame

NEEDS = CARDS_STAY_PUT | _kernel.Trait.cards_leave_in_pairs


def find_cards_without_partners(game: BuildingGame, position: Position) -> LossProof | None:
    if not kernel.has_traits(game, position, NEEDS):
        return None
    form = game.form_at(position)
    assert form.remove_pair
    partners, overlap = form.remove_pair.partners, form.remove_pair.overlap
    cards = Cards(game, position)
    mates = {
        card: {mate: _way(card, mate, cards, overlap) for mate in sorted(partners[card])}
        for card in cards.left
        if partners[card]
    }
    proof = blame(mates, cards.must_go, PAIRING)
    if not proof:
        return None
    involved = {*proof.cards, *(card for card, _, _ in proof.edges)}
    if not any(_is_in_line_with_a_partner(card, mates) for card in involved):
        return proof
    rule = "Two cards cannot pair if one lies on the other, directly or not."
    if overlap and form.grid:
        rule = "Two cards of which one lies on the other can pair only if they touch."
    return proof._replace(steps=[*proof.steps, rule])


def _is_in_line_with_a_partner(card: Card, mates: Mates) -> bool:
    """Whether it has a partner that is useless because one of the two lies on the other."""
    return any(card in obstacle.holders for way in mates[card].values() for obstacle in way)


def _way(card: Card, partner: Card, cards: Cards, overlap: bool) -> Way:
    obstacles = cards.in_the_way_of(partner, card)
    touch = partner in cards.touching.get(card, ()) or card in cards.touching.get(partner, ())
    if overlap and touch:
        return [obstacle for obstacle in obstacles if card not in obstacle.holders]
    if partner in cards.above[card]:
        return [Obstacle(partner, LIES_ON_IT, frozenset([card]))]
    return obstacles
