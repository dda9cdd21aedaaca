"""Finds cards that have nothing left to be played on, in games such as TriPeaks and Golf.

Claim: if `find_cards_without_predecessors` returns some cards, they never all leave play, and the
game cannot be won with them in play.

Needs: `NEEDS`. There is one foundation, and no card comes back from it. A card gets there by a
draw, or by being played on the top card, which is then its *predecessor*. No card of the columns or
the grid ever moves to another place.

Argument: a predecessor is the present top card, or a card that is still left and gets there first.
So it is not a card that lies under the one that is played. The stock's order is ignored.
- A shortage: a top card is covered only once, so any number of cards need at least as many possible
  predecessors.
- A knot: look at the first of its cards to be played. Its predecessor has not gone already. Nor is
  it a card of the knot or one that lies under such a card, since those are all still there. But
  these are all the predecessors that the card has.

Example: in Golf a king goes only on a queen. Two queens are buried in the foundation and two are in
the stock, so three kings in the columns cannot all be played.
"""

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import NO_CARD, Card
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Group
from winnable.solvers import _kernel
from winnable.solvers.answer import LossProof
from winnable.solvers.engines import kernel
from winnable.solvers.explain.knot import Obstacle, Way
from winnable.solvers.explain.mates import CARDS_STAY_PUT, PLAYING, Cards, blame
from winnable.solvers.explain.wording import STUCK

NEEDS = CARDS_STAY_PUT | _kernel.Trait.one_suitless_foundation


def find_cards_without_predecessors(game: BuildingGame, position: Position) -> LossProof | None:
    if not kernel.has_traits(game, position, NEEDS):
        return None
    form = game.form_at(position)
    cards, below = Cards(game, position), form.foundations.cards_below
    drawn = position.stock if form.draw and form.draw.target is Group.FOUNDATIONS else ()

    def way(card: Card, predecessor: Card) -> Way:
        if predecessor in cards.tops or predecessor in drawn:
            return []
        is_stuck = Obstacle(predecessor, STUCK, frozenset([predecessor]))
        return [*cards.in_the_way_of(predecessor, card), is_stuck]

    mates = {
        card: {mate: way(card, mate) for mate in below[card]}
        for card in cards.left
        if card not in drawn and NO_CARD not in below[card]
    }
    return blame(mates, cards.must_go, PLAYING)
