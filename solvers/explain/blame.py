"""Finds the cards to blame for a loss that a search has proved, in any building game."""

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.position import Position
from winnable.solvers.answer import LossProof
from winnable.solvers.budget import Budget
from winnable.solvers.engines import kernel
from winnable.solvers.explain import (
    building_blame,
    loss_text,
    partners,
    predecessors,
    removal_blame,
)
from winnable.solvers.explain.prospects import Prospects, find_prospects

#: The nodes that may go to finding the line that gets furthest in a lost position.
FURTHEST_NODES = 50_000


def explain_loss(game: BuildingGame, position: Position, budget: Budget) -> LossProof:
    if cause := loss_text.why_the_stock_stays(game, position):
        return LossProof.without_cards(cause)
    prospects = find_prospects(game, position, budget)
    proof = _blame_cards(game, position, prospects) if prospects else None
    if not game.legal_moves(position):
        return (proof or LossProof.without_cards()).after("No move is left.")
    form = game.form_at(position)
    if prospects and (left := prospects.fewest_cards_left()) is not None:
        outcome = loss_text.how_far(form, left)
        best = f"A search of every line shows that even the best one {outcome}."
        if proof:
            return proof._replace(steps=[*proof.steps, best])
        return LossProof.without_cards(best)
    if proof:
        return proof
    with budget.part(FURTHEST_NODES) as own:
        furthest = game.play(position, kernel.furthest_line(game, position, own))
    return LossProof.without_cards(
        "A search of every line found no win, but no small set of cards to blame either.",
        f"The best line seen {loss_text.how_far(form, loss_text.cards_left(game, furthest))}.",
    )


def _blame_cards(game: BuildingGame, position: Position, prospects: Prospects) -> LossProof | None:
    if any(kernel.has_traits(game, position, proof.NEEDS) for proof in (partners, predecessors)):
        return removal_blame.blame_cards(game, position, prospects)
    return building_blame.blame_cards(game, position, prospects)
