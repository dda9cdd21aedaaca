"""The rules of Gin rummy from a knock on: seat 1 discards and melds, and then seat 2 melds."""

from typing import NamedTuple

from winnable.layouts.cards import RANKS, Card, Pile
from winnable.layouts.deals.numbers import DealNumber
from winnable.layouts.game import About, hidden
from winnable.layouts.multiplayer.game import IllegalActionError, TableGame
from winnable.layouts.multiplayer.melds import (
    HIGHER,
    POINTS,
    arrangements,
    layoffs_in,
    melds_in,
    points_of,
)
from winnable.layouts.rules.options import OptionValue

HAND_SIZE = 10
MOST_TO_KNOCK = 10
#: The extra points for gin, and for an undercut.
BONUS = 25


class Laydown(NamedTuple):
    """What a seat does with its hand."""

    melds: tuple[Pile, ...]
    deadwood: int
    discard: Card | None = None
    layoffs: Pile = ()


class Showdown(NamedTuple):
    #: The knocker's hand. With 11 cards, the knocker has yet to discard.
    hand: Pile
    opponent: Pile = ()
    knock: Laydown | None = None
    reply: Laydown | None = None


class Gin(TableGame[Showdown, Laydown]):
    verb = "melds"

    def __init__(self, about: About, rules: dict[str, OptionValue]) -> None:
        super().__init__(about, rules, RANKS, seats=(2, 2))

    def deal(self, deal: DealNumber) -> Pile:
        """The hand of seat 1, once it has drawn its first card."""
        return tuple(sorted(self.shuffled(deal)[: 2 * HAND_SIZE + 1 : 2], key=self.pack.index))

    def to_move(self, state: Showdown) -> int | None:
        if state.knock is None:
            return 1
        return 2 if state.reply is None else None

    def legal_actions(self, state: Showdown) -> list[Laydown]:
        """The laydowns that leave the least deadwood, since the rules allow no others."""
        if state.knock is None:
            knocks = best_laydowns(state.hand)
            return knocks if knocks[0].deadwood <= MOST_TO_KNOCK else []
        if state.reply is None:
            is_gin = state.knock.deadwood == 0
            return best_laydowns(state.opponent, () if is_gin else state.knock.melds)
        return []

    def apply(self, state: Showdown, action: Laydown) -> Showdown:
        if action not in self.legal_actions(state):
            raise IllegalActionError("that is no legal way to lay the hand down")
        return state._replace(reply=action) if state.knock else state._replace(knock=action)

    def returns(self, state: Showdown) -> tuple[int, int]:
        if state.knock is None or state.reply is None:
            return 0, 0
        lead = state.reply.deadwood - state.knock.deadwood
        if state.knock.deadwood == 0:
            return lead + BONUS, 0
        return (lead, 0) if lead > 0 else (0, BONUS - lead)

    def observation(self, state: Showdown, seat: int) -> Showdown:
        if seat == 1 and state.reply is None:
            return state._replace(opponent=hidden(state.opponent))
        if seat == 2 and state.knock is None:
            return state._replace(hand=hidden(state.hand))
        return state


def best_laydowns(hand: Pile, open_melds: tuple[Pile, ...] = ()) -> list[Laydown]:
    """Every way to the least deadwood, with any discard, and with lay-offs on `open_melds`.

    Runs that touch are left out, since the same cards also make one long run.
    """
    melds = melds_in(hand)
    must_discard = len(hand) > HAND_SIZE
    least = points_of(hand)
    best: list[Laydown] = []
    for groups, left_over in arrangements(hand, melds + layoffs_in(hand, open_melds)):
        if must_discard and not left_over:
            continue
        dearest = max(map(POINTS.__getitem__, left_over)) if must_discard else 0
        deadwood = points_of(left_over) - dearest
        if deadwood < least:
            least, best = deadwood, []
        own = tuple(group for group in groups if group in melds)
        if deadwood > least or _runs_touch(own):
            continue
        layoffs = tuple(card for group in groups if group not in own for card in group)
        if must_discard:
            discards = [card for card in hand if card in left_over and POINTS[card] == dearest]
            best += [Laydown(own, deadwood, discard) for discard in discards]
        else:
            best.append(Laydown(own, deadwood, layoffs=layoffs))
    return best


def _runs_touch(melds: tuple[Pile, ...]) -> bool:
    runs = [meld for meld in melds if meld[0].suit == meld[1].suit]
    return any(HIGHER.get(lower[-1]) is upper[0] for lower in runs for upper in runs)
