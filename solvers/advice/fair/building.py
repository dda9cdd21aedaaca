"""Fair hints in a building game. The kernel does the playing.

See kernel/fair/adviser.hpp and kernel/fair/klondike_sampling.hpp.
"""

from functools import partial

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.moves import REDEAL
from winnable.solvers import _kernel
from winnable.solvers.advice.fair.detours import without_detours
from winnable.solvers.advice.fair.networks import Effort, fitted_for, read_network
from winnable.solvers.advice.fair.views import View, view_of
from winnable.solvers.answer import Advice, Knowledge
from winnable.solvers.budget import Budget, Reason
from winnable.solvers.engines import kernel

#: Without a value function, each roll-out goes on to the end of the game.
EFFORT_WITHOUT_NETWORK = Effort(
    views=200, plans=4, samples=24, views_in_roll_out=3, plans_in_roll_out=0
)
#: How many samples are played out for one hint, over all the moves that are compared.
EFFORT_OF_KLONDIKE_SAMPLING = 1000


def advise(game: BuildingGame, knowledge: Knowledge, budget: Budget) -> Advice:
    by_kernel = partial(_by_kernel, game, budget)
    advice = by_kernel(knowledge)
    if not advice.plan:
        return advice._replace(win_chance=0.0) if advice.is_stuck else advice
    advice = without_detours(game, knowledge, advice, by_kernel)
    # The rules replay the plan, as they do a win. They cannot shuffle cards that they have not
    # seen, so a final redeal that shuffles is left out.
    ends_in_shuffle = game.form.shuffles and advice.plan[-1:] == [REDEAL]
    game.play(knowledge.seen, advice.plan[:-1] if ends_in_shuffle else advice.plan)
    return advice


def _by_kernel(game: BuildingGame, budget: Budget, knowledge: Knowledge) -> Advice:
    view = view_of(game, knowledge)
    if _kernel.klondike_sampling_applies_to(view.in_kernel):
        return _by_klondike_sampling(game, view, budget)
    return _by_roll_outs(game, view, budget)


def _by_klondike_sampling(game: BuildingGame, view: View, budget: Budget) -> Advice:
    result = kernel.klondike_sampling(view.in_kernel, EFFORT_OF_KLONDIKE_SAMPLING, budget)
    advice = _advice_from(game, view, *result)
    if advice.plan:
        return advice
    # Klondike's sampling plays only for a win, and has found none. The roll-outs also play for more
    # cards home.
    return _by_roll_outs(game, view, budget)._replace(win_chance=advice.win_chance)


def _by_roll_outs(game: BuildingGame, view: View, budget: Budget) -> Advice:
    fitted = fitted_for(game)
    network = read_network(fitted.path) if fitted else None
    effort = fitted.effort if fitted else EFFORT_WITHOUT_NETWORK
    return _advice_from(game, view, *kernel.fair_advice(view.in_kernel, network, effort, budget))


def _advice_from(
    game: BuildingGame, view: View, report: _kernel.FairReport, reason: Reason | None
) -> Advice:
    fitted, chance = fitted_for(game), None
    if report.samples and fitted and fitted.is_for(game) and view.has_counted_cards:
        chance = fitted.win_chance(report.win)
    return Advice(view.decoder.line(report) or [], chance, report.samples, reason)
