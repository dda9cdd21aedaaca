"""Chooses the cards to blame in a game in which cards are built."""

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Acceptance, Group
from winnable.solvers.answer import LossProof
from winnable.solvers.explain.building_text import Teller
from winnable.solvers.explain.first_cards import first_cards_that_fail
from winnable.solvers.explain.obstacles import Obstacles, Spot
from winnable.solvers.explain.prospects import Prospects, cards_that_must_go

#: A card that is buried for good is easy to check. So it is blamed rather than cards that fail for
#: another reason, unless those are lower by more than this many ranks for each of them.
RANKS_FOR_BURIAL = 1
#: The same margin, where the table itself shows why the card on top has no parent or foundation.
RANKS_FOR_PLAIN_BURIAL = 3


def blame_cards(game: BuildingGame, position: Position, prospects: Prospects) -> LossProof | None:
    obstacles = Obstacles(game, position, prospects)
    teller, form = Teller(obstacles, prospects), obstacles.form
    for spot in obstacles.stuck.values():
        if obstacles.covers_all_it_needs(spot):
            return teller.of_card_on_all_it_needs(spot)

    height_of, buried = form.pack.height_of, _plainest_buried_card(obstacles)
    wanted = sorted(cards_that_must_go(game, position), key=lambda card: (height_of(card), card))
    if form.foundations.acceptance is Acceptance.WHOLE_SUIT:
        wanted = []  # one card is no more to blame than the rest of its suit
    margin = _margin(obstacles, buried) if buried else 0
    if buried:
        wanted = [card for card in wanted if height_of(card) + margin < height_of(buried.card)]
    cards = first_cards_that_fail(wanted, prospects.can_clear)
    if buried:
        are_far_lower = cards and height_of(cards[-1]) + margin * len(cards) < height_of(
            buried.card
        )
        if not are_far_lower:
            return teller.of_buried_card(buried)
    if len(cards) > 1:
        return teller.of_rivals(cards)
    return teller.of_card_that_misses_its_turn(cards[0]) if cards else None


def _plainest_buried_card(obstacles: Obstacles) -> Spot | None:
    """The buried card that is easiest to check.

    That is a low card, if possible under one that is plainly stuck, and under few others.
    """
    candidates = []
    for spots in obstacles.spots.values():
        for spot in spots:
            if holder := obstacles.holder_of(spot):
                cost = obstacles.form.pack.height_of(spot.card)
                if not obstacles.is_plainly_stuck(holder):
                    cost += 1
                candidates.append((cost, len(spot.covers) - len(holder.covers), spot))
    return min(candidates)[-1] if candidates else None


def _margin(obstacles: Obstacles, buried: Spot) -> int:
    holder = obstacles.holder_of(buried)
    assert holder
    if not obstacles.may_go_to(holder, Group.TABLEAU):
        # The holder waits only for its foundation, so the cause lies with a lower card.
        return 0
    return RANKS_FOR_PLAIN_BURIAL if obstacles.is_plainly_stuck(holder) else RANKS_FOR_BURIAL
