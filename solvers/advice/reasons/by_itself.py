"""What a move does by itself. That is its purpose if no later move of the line needs it."""

from collections.abc import Sequence

from winnable.layouts.cards import UNKNOWN, Card
from winnable.layouts.moves import CELL, DRAW, FOUNDATION, WASTE, Move
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Condition, Form, Group, Guard
from winnable.solvers.advice.reasons.chain_purpose import builds_foundations
from winnable.solvers.advice.reasons.own_cards import if_seen, is_among, is_seen
from winnable.solvers.advice.reasons.places import Taker, purpose_of_takers
from winnable.solvers.advice.reasons.purpose import Purpose, purpose_of
from winnable.solvers.advice.reasons.replay import Replay
from winnable.solvers.advice.reasons.step import Step


def sequel_at_foundation(replay: Replay, hinted: Step) -> Purpose | None:
    """The card that can go to a foundation thanks to the move, which has just been played."""
    form = replay.form
    if not builds_foundations(form):
        return None
    for card, _ in replay.moves_to(FOUNDATION):
        if is_among(card, hinted.opened):
            return purpose_of("free-for-foundation", card)
        if hinted.goes_home and hinted.cards[0] in form.foundations.cards_below[card]:
            return purpose_of("make-place", card)
    return None


def purpose_by_itself(
    form: Form, hinted: Step, line: Sequence[Move], seen: Position, takers: list[Taker]
) -> Purpose:
    if hinted.makes_space and form.tableau.space_fillers:
        return purpose_of("make-space")
    if hinted.move.from_ == CELL:
        return purpose_of("free-cell")
    if child := _next_on_same_column(hinted, line):
        return purpose_of("make-place", child)
    draws_later = DRAW in line
    if form.draw and draws_later and hinted.move.from_ == WASTE and not form.remove_pair:
        is_barred = Guard(Condition.WASTE_IS_EMPTY) in form.draw.guards
        return purpose_of("allow-draw" if is_barred else "before-draw", hinted.cards[0])
    if takers:
        return purpose_of_takers(takers)
    if hinted.opened:
        card = hinted.opened[0]
        return purpose_of("free", card) if is_seen(card) else purpose_of("turn-up")
    if hinted.beneath:
        return purpose_of("dig", if_seen(hinted.beneath[-1]) or UNKNOWN)
    if not hinted.goes_home:
        return purpose_of("play-on")
    if form.draw and draws_later and form.draw.target is Group.FOUNDATIONS:
        return purpose_of("before-draw", hinted.onto)
    below = form.foundations.cards_below
    for card in seen.cards_in_play():
        if card != hinted.cards[0] and hinted.cards[0] in below.get(card, ()):
            return purpose_of("make-place", card)
    return purpose_of("play-on")


def _next_on_same_column(hinted: Step, line: Sequence[Move]) -> Card | None:
    """The card that the next move builds on the hinted one, where that has come into play."""
    if hinted.is_from_column or not hinted.move.to.startswith("t") or len(line) < 2:
        return None
    return line[1].card if line[1].to == hinted.move.to else None
