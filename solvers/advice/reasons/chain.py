"""Follows the moves that depend on a hinted move, up to one that a player values."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from winnable.layouts.moves import CELL, REDEAL, WASTE
from winnable.layouts.rules.form import Form
from winnable.solvers.advice.reasons.links import Link, Need, link_between
from winnable.solvers.advice.reasons.own_cards import is_among
from winnable.solvers.advice.reasons.replay import Replay
from winnable.solvers.advice.reasons.step import Step

#: How many moves of a line are looked at. Many of them may be draws.
MOST_STEPS = 40
#: A gain that is more moves of cards away than this is too far off to explain a move.
MOST_MOVES_TO_GAIN = 15


class Chain(NamedTuple):
    """Moves of which each depends on the one before, starting from the hinted move."""

    first: Link
    last: Link
    #: How many moves of cards the line makes after the hinted move, up to the end of the chain.
    distance: int
    #: Whether its last move turns up a card, takes one home or makes a longer run in suit.
    ends_in_gain: bool


def chain_from(hinted: Step, replay: Replay) -> Chain | None:
    """The chain to the nearest gain or, failing that, the most informative single link.

    A chain counts only if its first link is between cards that the player has seen.
    """
    short_chains = []
    for chain in _chains(hinted, replay):
        if not chain.first.is_seen:
            continue
        if chain.ends_in_gain:
            return chain
        if chain.first is chain.last:
            short_chains.append(chain)
    return max(short_chains, key=_how_telling, default=None)


def _how_telling(chain: Chain) -> tuple[bool, bool]:
    """A link to a space is better than one to a card, and a move to a cell is no aim in itself."""
    return chain.first.need is Need.SPACE, chain.first.later.move.to != CELL


def _chains(hinted: Step, replay: Replay) -> Iterator[Chain]:
    """A chain for each move that depends on the hinted one, in the order of the line.

    A move depends on the hinted one if two tests agree. First, a second referee, which plays the
    line without the hinted move, must refuse it. Second, a link must say why. That is needed
    because the referee also refuses a move whose card merely lies in another column.
    """
    form, without_hinted = replay.form, replay.without_latest_step()
    chains: list[Chain] = []
    used_places: set[tuple[Need, int]] = set()
    distance = redeals = 0
    for step in islice(replay, MOST_STEPS):
        is_refused = without_hinted.play(step.move) is not None
        if step.is_draw_or_redeal:
            if step.move == REDEAL:
                redeals += 1
            continue
        distance += 1
        if distance > MOST_MOVES_TO_GAIN or _takes_back(hinted, step):
            return
        # Once the waste has been turned over, the cards that lay under others no longer do.
        is_next_pass = redeals > 0 and step.move.from_ == WASTE
        link = link_between(form, hinted, step, ignores_source=is_next_pass)
        if not link and is_next_pass and redeals == 1:
            link = _shift(form, hinted, step)
            # This move shifts the draws again, so the hinted one explains no later card of the
            # pass.
            redeals += 1
        if link and link.need is not Need.CARD:
            # A place is made for the first card that takes it, and not for any that come later.
            place = (link.need, id(step.onto))
            link = None if place in used_places else link
            used_places.add(place)
        if not is_refused:
            continue
        links = (link, link) if link else _extension(form, chains, step, is_next_pass)
        if links:
            is_gain = step.turns_up or step.goes_home or _is_new_run(step, hinted, chains)
            chains.append(Chain(*links, distance, is_gain))
            yield chains[-1]


def _extension(
    form: Form, chains: list[Chain], step: Step, ignores_source: bool
) -> tuple[Link, Link] | None:
    """The first and last link of the latest chain that the step continues."""
    for chain in reversed(chains):
        if link := link_between(form, chain.last.later, step, ignores_source):
            return chain.first, link
    return None


def _goes_back_on(earlier: Step, later: Step) -> bool:
    """Whether the later move puts the earlier one's cards on the card that they came from."""
    if not earlier.beneath or later.cards[0] is not earlier.cards[0]:
        return False
    return later.onto is earlier.beneath[-1]


def _takes_back(hinted: Step, later: Step) -> bool:
    return later.move.to == hinted.move.from_ and _goes_back_on(hinted, later)


def _is_new_run(step: Step, hinted: Step, chains: list[Chain]) -> bool:
    """To put a run together again, after moving it in parts, is no gain."""
    earlier_steps = [hinted, *(chain.last.later for chain in chains)]
    return bool(step.run) and not any(_goes_back_on(earlier, step) for earlier in earlier_steps)


def _shift(form: Form, hinted: Step, later: Step) -> Link | None:
    """The link to the first card that the next pass plays, if several are drawn at a time.

    Had the hinted card stayed in the talon, that card would not be the last of its draw.
    """
    if not form.draw or form.draw.cards == 1 or hinted.move.from_ != WASTE:
        return None
    card = later.cards[0]
    if is_among(card, hinted.beneath) or not later.ends_full_draw:
        return None
    return Link(Need.SHIFT, later, card)
