"""Fair hints in a building game. The kernel plans and rolls out: see kernel/fair/adviser.hpp."""

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.moves import REDEAL
from winnable.solvers.advice.fair import klondike
from winnable.solvers.advice.fair.networks import Effort, fitted_for, read_network
from winnable.solvers.advice.fair.views import View, view_of
from winnable.solvers.answer import Advice, Knowledge
from winnable.solvers.budget import Budget
from winnable.solvers.engines import kernel

#: Without a value function, each roll-out goes on to the end of the game.
EFFORT_WITHOUT_NETWORK = Effort(
    views=200, plans=4, samples=24, views_in_roll_out=3, plans_in_roll_out=0
)


def advise(game: BuildingGame, knowledge: Knowledge, budget: Budget) -> Advice:
    view = view_of(game, knowledge)
    advice = klondike.advise(game, knowledge.seen, view.pool, budget)
    advice = advice or by_roll_outs(game, view, budget)
    # The rules have the last word here too, though they cannot shuffle what they have not seen.
    ends_in_shuffle = game.form.shuffles and advice.plan[-1:] == [REDEAL]
    game.play(knowledge.seen, advice.plan[:-1] if ends_in_shuffle else advice.plan)
    return advice


def by_roll_outs(game: BuildingGame, view: View, budget: Budget) -> Advice:
    fitted = fitted_for(game)
    network = read_network(fitted.path) if fitted else None
    effort = fitted.effort if fitted else EFFORT_WITHOUT_NETWORK
    report, reason = kernel.fair_advice(view.in_kernel, network, effort, budget)
    plan = view.decoder.line(report) or []
    chance = None
    if not plan and not reason:
        chance = 0.0
    elif report.samples and fitted and fitted.is_for(game) and view.has_counted_cards:
        chance = fitted.win_chance(report.win)
    return Advice(plan, chance, report.samples, reason)
