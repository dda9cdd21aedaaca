"""How a later move of a line depends on an earlier one."""

from enum import Enum, auto
from typing import NamedTuple

from winnable.layouts.cards import Card
from winnable.layouts.moves import CELL
from winnable.layouts.rules.form import Acceptance, Extent, Form, Group
from winnable.solvers.advice.reasons.own_cards import is_among, is_seen
from winnable.solvers.advice.reasons.step import Step


class Need(Enum):
    """What the later move needs of the earlier one."""

    #: It takes a card that the earlier move was in the way of, or that a draw brought up.
    CARD = auto()
    #: It goes on such a card.
    PARENT = auto()
    #: It goes on the card that the earlier move brought into play, or home.
    PLACE = auto()
    #: It goes to the column that the earlier move took cards from, which is empty by then.
    SPACE = auto()
    #: It takes the last free cell, and the earlier move freed one.
    CELL = auto()
    #: It takes a card that the draws would skip if the earlier move's card were still in the talon.
    SHIFT = auto()


class Link(NamedTuple):
    need: Need
    later: Step
    #: The card that the later move takes, or with `PARENT` and `PLACE` the one that it goes on.
    card: Card
    #: Whether the earlier move is enough. If not, more cards must leave the same pile.
    is_direct: bool = True

    @property
    def is_seen(self) -> bool:
        """Whether a hint may name its cards."""
        return is_seen(self.card) and (bool(self.later.move.with_) or is_seen(self.later.cards[0]))

    @property
    def mate(self) -> Card | None:
        """What its card goes with in the later move: its partner, its child or its parent."""
        others = [card for card in self.later.heads if card is not self.card]
        return others[0] if others else self.later.onto


def link_between(
    form: Form, earlier: Step, later: Step, ignores_source: bool = False
) -> Link | None:
    """Why the later move could not be made without the earlier one, or None if it could.

    With `ignores_source`, only where the later move goes to is looked at.
    """
    if later.is_draw_or_redeal:
        return None
    if earlier.is_draw_or_redeal:
        return _link_to_draw(earlier, later)
    if later.onto is earlier.cards[-1] and _is_new_place(form, earlier, later):
        return Link(Need.PLACE, later, earlier.cards[-1])
    for card in () if ignores_source else later.heads:
        if is_among(card, earlier.beneath) and not _could_go_along(form, earlier, later):
            # Only the last card of a run shows, so the run is free if any of its cards has come to
            # show.
            freed = [card] if later.move.with_ else later.cards
            is_direct = any(is_among(each, earlier.opened) for each in freed)
            return Link(Need.CARD, later, card, is_direct)
    if later.onto is None:
        return _link_to_room(earlier, later)
    # A discard also depends on a card in a column: the one that beats it.
    uses_column = not later.goes_home or form.foundations.acceptance is Acceptance.BEATEN_CARD
    if uses_column and earlier.is_from_column and is_among(later.onto, earlier.beneath):
        return Link(Need.PARENT, later, later.onto, later.onto is earlier.beneath[-1])
    return None


def _is_new_place(form: Form, earlier: Step, later: Step) -> bool:
    """Whether the earlier move has made a place that the later move's card did not have before."""
    if earlier.goes_home or later.goes_home:
        return earlier.goes_home and later.goes_home
    # The later card could have been built on that card where it lay.
    if earlier.is_from_column:
        return False
    return earlier.onto not in form.tableau.parents[later.cards[0]]


def _link_to_draw(draw: Step, later: Step) -> Link | None:
    for card in later.heads:
        if is_among(card, draw.opened):
            return Link(Need.CARD, later, card)
    if later.onto and is_among(later.onto, draw.opened):
        return Link(Need.PARENT, later, later.onto)
    return None


def _link_to_room(earlier: Step, later: Step) -> Link | None:
    if later.cards[0] is earlier.cards[0]:
        return None
    if earlier.is_from_column and later.move.to == earlier.move.from_:
        return Link(Need.SPACE, later, later.cards[0], is_direct=not earlier.beneath)
    if earlier.move.from_ == CELL and later.fills_cells:
        return Link(Need.CELL, later, later.cards[0])
    return None


def _could_go_along(form: Form, earlier: Step, later: Step) -> bool:
    """Whether the later move could have carried the earlier one's cards with it."""
    if not (earlier.is_from_column and later.is_from_column) or earlier.turns_up:
        return False
    if later.goes_home or later.move.to == CELL or not _runs_move(form):
        return False
    return earlier.beneath[-1] in form.tableau.carriers.get(earlier.cards[0], ())


def _runs_move(form: Form) -> bool:
    return any(
        transfer.extent is Extent.ANY_RUN and transfer.targets.group is Group.TABLEAU
        for transfer in form.transfers
    )
