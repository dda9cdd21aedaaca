"""Fair hints where Klondike's stock is drawn several at a time, as often as the player likes.

The player then knows the stock, and the game is about the order in which to take its cards. A
search of each sample sees further into that than a value function does. See
kernel/advice/klondike_sampling.hpp.
"""

from dataclasses import replace

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import UNKNOWN, Pile
from winnable.layouts.games.registry import find_game
from winnable.layouts.position import Position
from winnable.solvers.answer import Advice
from winnable.solvers.budget import Budget
from winnable.solvers.engines import kernel, klondike_cp_sat

#: How many samples are played out for one hint, over all the moves that are compared.
EFFORT = 1000
#: A score is a discounted share of samples won. These turn it into the share of games won.
CHANCE_PER_SCORE, MOST_CHANCE = 1.1, 0.99


def advise(game: BuildingGame, seen: Position, pool: Pile, budget: Budget) -> Advice | None:
    """None if the rules do not suit it, or if it wins none of its samples."""
    draw = game.form.draw
    if not (pool and draw and draw.cards > 1 and game.form.passes is None):
        return None
    if not klondike_cp_sat.applies_to(game, seen):
        return None
    fillers = iter(pool)

    def filled(pile: Pile) -> Pile:
        return tuple(next(fillers) if card == UNKNOWN else card for card in pile)

    sample = replace(
        seen,
        tableau=tuple(map(filled, seen.tableau)),
        waste=filled(seen.waste),
        stock=filled(seen.stock),
    )
    if not kernel.has_klondike_shape(game, sample):
        return None
    answer, score, samples = kernel.advise(game, sample, list(pool), EFFORT, budget)
    if not answer.moves:
        return None
    is_calibrated = samples and game.signature == find_game("klondike").signature
    chance = round(min(CHANCE_PER_SCORE * score, MOST_CHANCE), 3) if is_calibrated else None
    return Advice(answer.moves, chance, samples, answer.reason)
