"""Chooses the purpose of a draw or a redeal in a building game."""

from winnable.layouts.moves import REDEAL, Move
from winnable.solvers.advice.reasons.chain import Chain, chain_from
from winnable.solvers.advice.reasons.chain_purpose import purpose_of_chain
from winnable.solvers.advice.reasons.links import Link, link_between
from winnable.solvers.advice.reasons.own_cards import if_seen, is_seen
from winnable.solvers.advice.reasons.purpose import Purpose, purpose_of
from winnable.solvers.advice.reasons.replay import Replay
from winnable.solvers.advice.reasons.step import Step


def purpose_of_draws(replay: Replay) -> tuple[Purpose, list[Move]]:
    """What the first move is for, and all the draws and redeals that it takes to get there."""
    form = replay.form
    draws, link = _draws_and_their_use(replay)
    moves = [draw.move for draw in draws]
    if link and link.is_seen:
        return purpose_of_chain(form, _chain_after(link, replay)), moves
    if form.deals_to_columns:
        return purpose_of("new-cards"), moves[:1]
    if link and not is_seen(link.card):
        return purpose_of("turn-up", if_seen(link.mate)), moves
    for count, draw in enumerate(draws, 1):
        if draw.turns_up:
            return purpose_of("turn-up"), moves[:count]
    if form.has_waste and draws[-1].opened and is_seen(draws[-1].opened[-1]):
        return purpose_of("free", draws[-1].opened[-1]), moves
    return purpose_of("new-cards"), moves[:1]


def _draws_and_their_use(replay: Replay) -> tuple[list[Step], Link | None]:
    """The draws up to the first move that uses what they bring up, and the link to that move.

    Other moves may come between them, as long as they leave the stock and the waste alone.
    """
    draws = [next(replay)]
    talon_size = _talon_size(replay)
    for step in replay:
        if step.is_draw_or_redeal:
            is_second_redeal = step.move == REDEAL and any(each.move == REDEAL for each in draws)
            if is_second_redeal or replay.form.deals_to_columns:
                break
            draws.append(step)
            talon_size = _talon_size(replay)
        elif link := link_between(replay.form, draws[-1], step):
            return draws, link
        elif _talon_size(replay) != talon_size:
            break
    return draws, None


def _talon_size(replay: Replay) -> int:
    return len(replay.table.stock) + len(replay.table.waste.cards)


def _chain_after(link: Link, replay: Replay) -> Chain:
    """The link, and the gain that the move of the drawn card leads to."""
    step = link.later
    is_gain = step.turns_up or step.goes_home
    rest = None if is_gain else chain_from(step, replay)
    if rest and rest.ends_in_gain:
        return rest._replace(first=link)
    return Chain(link, link, distance=1, ends_in_gain=is_gain)
