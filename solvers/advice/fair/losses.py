"""Proves that a building game is lost wherever its unseen cards lie.

There are two proofs. Neither looks at where an unseen card really is.

**The game is stuck.** Until a card shows, the same moves are legal in every arrangement of the
unseen cards. The search for progress has tried them all, and none shows a card or wins. Two rules
escape that argument: a card of a grid may pair with the one that covers it, even while it is
unseen; and a game may be won already, with unseen cards that are allowed to stay.

**Every arrangement is lost.** The true position is one of the arrangements of the cards that are
still to come, and the solver proves each of them lost. That needs the player to know exactly which
cards those are. It also needs the cards to decide the whole game, so no redeal may be left that
shuffles: the solver would prove the loss for only one seed.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import permutations

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import UNKNOWN, Card, Pile
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Group
from winnable.solvers.advice.fair.views import cards_to_come
from winnable.solvers.answer import Knowledge
from winnable.solvers.budget import Budget
from winnable.solvers.engines.registry import engine_for

#: So many cards have 120 arrangements.
MOST_UNSEEN_CARDS = 5
#: The nodes for all the arrangements together.
MOST_NODES = 20_000


def is_lost(game: BuildingGame, knowledge: Knowledge, is_stuck: bool, budget: Budget) -> bool:
    """See `Engine.is_lost_as_seen`."""
    seen = knowledge.seen
    if is_stuck and not _may_pair_unseen(game, seen) and not _may_be_won(game, seen):
        return True
    return _loses_every_arrangement(game, knowledge, budget)


def _may_pair_unseen(game: BuildingGame, seen: Position) -> bool:
    pairing = game.form.remove_pair
    return bool(pairing and pairing.overlap) and UNKNOWN in game.cards_by_group(seen)[Group.GRID]


def _may_be_won(game: BuildingGame, seen: Position) -> bool:
    may_remain = game.form.goal.may_remain
    return all(
        group in may_remain and set(cards) <= {UNKNOWN, *may_remain[group]}
        for group, cards in game.cards_by_group(seen).items()
        if cards
    )


def _loses_every_arrangement(game: BuildingGame, knowledge: Knowledge, budget: Budget) -> bool:
    """It stops at the first arrangement that is not lost, so a good position costs one search."""
    seen = knowledge.seen
    if list(seen.cards_in_play()).count(UNKNOWN) > MOST_UNSEEN_CARDS or game.will_shuffle(seen):
        return False
    cards = cards_to_come(game.form_at(seen), knowledge)
    if cards is None:
        return False
    engine, nodes_left = engine_for(game), MOST_NODES
    for arrangement in dict.fromkeys(permutations(cards)):  # like cards make some of them equal
        answer, nodes = engine.solve_within(_named(seen, arrangement), nodes_left, budget)
        if answer.verdict != "unsolvable":
            return False
        nodes_left -= nodes
    return True


def _named(seen: Position, cards: Iterable[Card]) -> Position:
    """The position with one of the cards in place of each `??`."""
    supply = iter(cards)

    def named(pile: Pile) -> Pile:
        return tuple([next(supply) if card == UNKNOWN else card for card in pile])

    return replace(
        seen,
        tableau=tuple(map(named, seen.tableau)),
        grid=tuple(map(named, seen.grid)),
        stock=named(seen.stock),
        waste=named(seen.waste),
        reserve=named(seen.reserve),
        locked=named(seen.locked),
    )
