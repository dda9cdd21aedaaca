"""Says which cards get a place on a card that comes into the columns, if more than one fits.

The line uses one of them. But the next hint comes from a new search, which often uses the other,
and so may a player. So the hint names both, unless one is clearly better.
"""

from typing import NamedTuple

from winnable.layouts.building.table import Table
from winnable.layouts.cards import UNKNOWN, Card
from winnable.layouts.rules.form import Form
from winnable.solvers.advice.reasons.chain import Chain
from winnable.solvers.advice.reasons.chain_purpose import aim_of
from winnable.solvers.advice.reasons.own_cards import is_among, is_seen
from winnable.solvers.advice.reasons.purpose import Purpose, purpose_of
from winnable.solvers.advice.reasons.replay import Replay
from winnable.solvers.advice.reasons.step import Step


class Taker(NamedTuple):
    """A card that would gain by going on the hinted one."""

    card: Card
    #: Whether it can go there at once, and whether that move turns up a card.
    turns_up: bool


def takers_of_place(replay: Replay, hinted: Step) -> list[Taker]:
    """The takers, starting with those that turn up a card. The hinted move was just replayed."""
    if hinted.is_from_column or not hinted.move.to.startswith("t"):
        return []
    table, parents = replay.table, replay.form.tableau.parents
    takers = []
    for card, under in replay.moves_to(hinted.move.to):
        if not _is_built_on(replay.form, card, under):
            takers.append(Taker(card, turns_up=under is not None and not is_seen(under)))
    if replay.form.passes is None:
        for card in filter(is_seen, _cards_that_come_up(replay.form, table)):
            if hinted.cards[0] in parents[card]:
                takers.append(Taker(card, turns_up=False))
    new_takers = [taker for taker in takers if hinted.onto not in parents[taker.card]]
    return sorted(new_takers, key=lambda taker: not taker.turns_up)


def _cards_that_come_up(form: Form, table: Table) -> list[Card]:
    """The cards of the stock and the waste that draws and redeals alone bring into play."""
    stock, waste = table.stock, table.waste.cards
    if not form.draw or not form.has_waste:
        return [*stock, *waste]
    size = form.draw.cards
    # Only the last card of each draw shows on top, in the rest of this pass and in every later one.
    tops = [*waste[-1:], *stock[size - 1 :: size], *[*waste, *stock][size - 1 :: size], *stock[-1:]]
    return [card for card in (*stock, *waste) if is_among(card, tops)]


def purpose_of_takers(takers: list[Taker]) -> Purpose:
    """The purpose of a place that the line does not use for a gain."""
    best = takers[0]
    if rival := _rival_of(best.card, takers):
        # The takers are sorted, so if the rival turns up a card, the best one does too.
        aim = UNKNOWN if rival.turns_up else None
        return purpose_of("make-place-for-either", best.card, rival.card, aim)
    return purpose_of("make-place", best.card, UNKNOWN if best.turns_up else None)


def purpose_of_place(replay: Replay, chain: Chain, takers: list[Taker]) -> Purpose:
    """The purpose of a chain whose first move goes on the hinted card."""
    step, aim = chain.first.later, aim_of(replay.form, chain)
    child = step.cards[0]
    rival = _rival_of(child, takers)
    is_plain = step.turns_up and chain.distance == 1
    if not rival or (is_plain and not rival.turns_up):
        return purpose_of("make-place", child, aim)
    under = step.beneath[-1] if step.is_from_column and step.beneath else None
    if rival.turns_up and _is_built_on(replay.form, child, under):
        return purpose_of("make-place", rival.card, UNKNOWN)
    return purpose_of("make-place-for-either", child, rival.card, aim)


def _rival_of(card: Card, takers: list[Taker]) -> Taker | None:
    return next((taker for taker in takers if taker.card != card), None)


def _is_built_on(form: Form, card: Card, under: Card | None) -> bool:
    """If so, the card gains nothing by going on another parent."""
    return is_seen(under) and under in form.tableau.parents[card]
