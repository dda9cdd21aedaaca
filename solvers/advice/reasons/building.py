"""Chooses the purpose of a move in a building game."""

from collections.abc import Sequence
from itertools import islice

from winnable.layouts.building.check_position import cards_on_foundations
from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import NO_CARD, Card
from winnable.layouts.moves import DRAW, REDEAL, Move
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Form
from winnable.solvers.advice.reasons.by_itself import purpose_by_itself, sequel_at_foundation
from winnable.solvers.advice.reasons.chain import Chain, chain_from
from winnable.solvers.advice.reasons.chain_purpose import builds_foundations, purpose_of_chain
from winnable.solvers.advice.reasons.draws import purpose_of_draws
from winnable.solvers.advice.reasons.links import Need
from winnable.solvers.advice.reasons.own_cards import is_seen
from winnable.solvers.advice.reasons.places import (
    purpose_of_place,
    purpose_of_takers,
    takers_of_place,
)
from winnable.solvers.advice.reasons.purpose import Purpose, purpose_of
from winnable.solvers.advice.reasons.replay import Replay
from winnable.solvers.advice.reasons.step import Step

#: A chain of at most this many moves explains a move better than any rule of thumb.
NEAR = 3
MOST_FOLLOWERS = 4


def purpose_in_building_game(
    game: BuildingGame, position: Position, line: Sequence[Move], seen: Position
) -> tuple[Purpose, Sequence[Move]]:
    """See `Engine.purpose`."""
    replay = Replay(game, position, line, seen)
    if line[0] in (DRAW, REDEAL):
        return purpose_of_draws(replay)
    return _purpose_of_card_move(replay, line, seen), line[:1]


def _purpose_of_card_move(replay: Replay, line: Sequence[Move], seen: Position) -> Purpose:
    """Prefers a gain at once, then a short chain, then a rule of thumb, and then a long chain."""
    form, hinted = replay.form, next(replay)
    if purpose := _gain_at_once(form, hinted):
        return purpose
    # These two look at the table as the hinted move leaves it, so they come before the chain.
    takers, sequel = takers_of_place(replay, hinted), sequel_at_foundation(replay, hinted)
    chain = chain_from(hinted, replay)
    if hinted.run and not (chain and chain.first.need is Need.SPACE):
        return purpose_of("make-run", hinted.run[0], hinted.run[-1])
    if not chain or not chain.ends_in_gain or chain.distance > NEAR:
        if hinted.goes_home and _is_not_needed(form, seen, hinted.cards[0]):
            return purpose_of("not-needed")
        if _fills_space_for_deal(form, hinted, line):
            return purpose_of("allow-draw", NO_CARD)
    if takers and takers[0].turns_up and not (chain and chain.ends_in_gain):
        return purpose_of_takers(takers)
    if not chain:
        return sequel or purpose_by_itself(form, hinted, line, seen, takers)
    if chain.first.need is not Need.PLACE:
        return purpose_of_chain(form, chain)
    if hinted.goes_home:
        return purpose_of("follow", *_followers(chain, replay))
    return purpose_of_place(replay, chain, takers)


def _gain_at_once(form: Form, hinted: Step) -> Purpose | None:
    if len(hinted.run) == form.pack.ranks:
        return purpose_of("finish-suit", hinted.run[0])
    if hinted.turns_up:
        return purpose_of("turn-up")
    if hinted.refill:
        return purpose_of("make-space", hinted.refill)
    if hinted.run and not hinted.makes_space:
        return purpose_of("make-run", hinted.run[0], hinted.run[-1])
    return None


def _followers(chain: Chain, replay: Replay) -> list[Card]:
    """The cards that follow each other to one foundation. The replay has played the first."""
    cards = [chain.first.later.cards[0]]
    for later in islice(replay, MOST_FOLLOWERS - 1):
        if not later.goes_home or later.onto is not cards[-1] or not is_seen(later.cards[0]):
            break
        cards.append(later.cards[0])
    return cards


def _is_not_needed(form: Form, seen: Position, card: Card) -> bool:
    """Whether all the cards that could be built on this one are home."""
    parents = form.tableau.parents
    if not builds_foundations(form) or not any(parents.values()):
        return False
    if any(pile.ignores_suit or not pile.first_cards for pile in form.foundations.piles):
        return False  # the top cards do not tell which cards are home
    home = [card, *cards_on_foundations(form, seen.foundations, seen.cards_in_play())]
    children = [child for child in parents if card in parents[child]]
    return all(home.count(child) == form.pack.copies for child in children)


def _fills_space_for_deal(form: Form, hinted: Step, line: Sequence[Move]) -> bool:
    """Whether a space bars the deal, and the cards that fill this one stay until then."""
    if not form.space_bars_draw or not hinted.fills_space or DRAW not in line:
        return False
    if hinted.is_from_column and not hinted.beneath:
        return False
    return all(move.from_ != hinted.move.to for move in line[1 : line.index(DRAW)])
