"""Turns a chain into a purpose. Its first link says what the move does, and its end says why."""

from winnable.layouts.cards import NO_CARD, UNKNOWN, Card
from winnable.layouts.rules.form import Acceptance, Form
from winnable.solvers.advice.reasons.chain import Chain
from winnable.solvers.advice.reasons.links import Link, Need
from winnable.solvers.advice.reasons.own_cards import if_seen, is_seen
from winnable.solvers.advice.reasons.purpose import Purpose, purpose_of

#: A run that is more moves of cards away than this is too far off to be named as the purpose.
MOST_MOVES_TO_RUN = 8


def purpose_of_chain(form: Form, chain: Chain) -> Purpose:
    link, last, aim = chain.first, chain.last, aim_of(form, chain)
    mover = link.later.cards[0]
    if _is_better_told_by_its_run(chain):
        return purpose_of("dig", last.card, last.mate)
    match link.need:
        case Need.CARD:
            return _purpose_of_freeing(form, link, aim)
        case Need.PARENT:
            return purpose_of("uncover" if link.is_direct else "dig", link.card, mover, aim)
        case Need.PLACE:
            return purpose_of("make-place", mover, aim)
        case Need.SPACE if link.is_direct:
            return purpose_of("make-space", mover, aim)
        case Need.SPACE:
            return purpose_of("dig", NO_CARD, mover, aim)
        case Need.CELL:
            return purpose_of("free-cell", mover, aim)
        case Need.SHIFT:
            return purpose_of("shift-draws", mover, None if aim is mover else aim)


def builds_foundations(form: Form) -> bool:
    """Whether cards are built up one by one on several piles, and not just played away."""
    return form.foundations.acceptance is Acceptance.NEXT_CARD and form.foundations.count > 1


def _is_better_told_by_its_run(chain: Chain) -> bool:
    """Whether to name the two cards that the chain joins in suit, which an aim cannot express."""
    first, last = chain.first, chain.last
    if not chain.ends_in_gain or not last.later.run or last.later.turns_up:
        return False
    if last is first or first.need is Need.SPACE or chain.distance > MOST_MOVES_TO_RUN:
        return False
    return last.need in (Need.CARD, Need.PARENT) and is_seen(last.card) and is_seen(last.mate)


def _purpose_of_freeing(form: Form, link: Link, aim: Card | None) -> Purpose:
    if link.later.goes_home and builds_foundations(form):
        if link.is_direct:
            return purpose_of("free-for-foundation", link.card)
        return purpose_of("dig-for-foundation", link.card)
    mate = _mate(form, link)
    if mate is None and aim and aim != UNKNOWN:
        return purpose_of("dig-for-foundation", aim)
    if not link.is_direct:
        return purpose_of("dig", link.card, mate, aim)
    if link.later.move.with_ and mate:
        return purpose_of("free-to-pair", link.card, mate)
    return purpose_of("free", link.card, mate, aim)


def _mate(form: Form, link: Link) -> Card | None:
    """The link's mate if it can be named, or `--` if its card goes to an empty column."""
    if link.later.fills_space:
        return NO_CARD
    is_discard = link.later.goes_home and form.foundations.acceptance is Acceptance.BEATEN_CARD
    return None if is_discard else if_seen(link.mate)


def aim_of(form: Form, chain: Chain) -> Card | None:
    """The card that the chain gets to a foundation, or `??` if it turns one up."""
    gain = chain.last.later
    if not chain.ends_in_gain or (gain.goes_home and not builds_foundations(form)):
        return None
    if gain.turns_up:
        return UNKNOWN
    return if_seen(gain.cards[0]) if gain.goes_home else None
