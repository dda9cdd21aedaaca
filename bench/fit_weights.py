"""Fits the weights of a search's heuristic, so that the search needs fewer nodes.

It tries other weights on training deals, and then compares the result with the present weights on
deals that were held out. Nodes are counted and nothing is timed, so the same command always gives
the same result. The row that it prints takes the place of the games' row in
solvers/kernel/search/: in face_up/heuristic.cpp or general/heuristic.cpp, with --beam in
beam/weights.cpp, and with --greedy in face_up/greedy/heuristic.cpp. Other games may share that row,
so fit them together.
"""

import argparse
import math
import random
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from bench.workloads import FIRST_DEAL
from winnable.layouts.building.game import BuildingGame
from winnable.layouts.deals.numbers import DealNumber
from winnable.layouts.errors import InputError
from winnable.layouts.games.registry import find_game
from winnable.solvers import _kernel
from winnable.solvers.budget import DEFAULT_MEGABYTES, MEGABYTE
from winnable.solvers.engines.kernel_encoding import kernel_position

Weights = dict[str, int]
Deals = Sequence[_kernel.Position]

#: These are set by hand. The beam's share the nodes between it and the other searches, and more
#: wins would always be had by starving the proofs. The last costs nodes, but keeps lines short.
NOT_FITTED = ("beam.head_start", "beam.complete_share", "beam.prover_share", "greedy.move")
DEALS_PER_ROUND = 64
#: How far a trial changes the root of each weight, and how far a round follows the slope.
NUDGE, STEP = 0.6, 1.2
#: A deal that stays undecided counts as one that takes so many times the cap.
UNDECIDED_FACTOR = 3
LINE_LENGTH = 100


class Score(NamedTuple):
    #: A deal that stays undecided counts with the whole cap.
    nodes: int
    undecided: int


def deals_of(game_ids: Sequence[str], numbers: range) -> list[_kernel.Position]:
    deals = []
    for game_id in game_ids:
        game = find_game(game_id)
        if not isinstance(game, BuildingGame):
            raise InputError(f"{game.about.name} is not searched by the kernel.")
        for number in numbers:
            deals.append(kernel_position(game, DealNumber("pysol", number).position(game)))
    return deals


def present_weights(deals: Deals, search: str = "") -> Weights:
    """The row of weights that the kernel uses for all of the deals.

    `search` is what their names have before a dot: `beam`, `greedy`, or nothing for the main row.
    """
    weights, *others = (
        {name: value for name, value in each.items() if name.rpartition(".")[0] == search}
        for each in map(_kernel.heuristic_weights, deals)
    )
    if any(other != weights for other in others):
        raise InputError("These games do not share a row of weights. Fit them separately.")
    if not weights and search == "greedy":
        raise InputError("Only face-up games with cells have a greedy search.")
    if not weights:
        raise InputError("Only the face-up search, the general search and its beam have weights.")
    return weights


def score(deals: Deals, weights: Weights, max_nodes: int) -> Score:
    limits = _kernel.Limits(math.inf, max_nodes, DEFAULT_MEGABYTES * MEGABYTE)
    reports = [_kernel.solve(deal, limits, 0, watcher=None, weights=weights) for deal in deals]
    nodes = sum(report.nodes if report.stop is None else max_nodes for report in reports)
    return Score(nodes, sum(report.stop is not None for report in reports))


def fit(
    deals: Deals,
    weights: Weights,
    *,
    max_nodes: int,
    rounds: int,
    seed: int,
    log: Callable[[str], None] = print,
) -> Weights:
    """Descends by simultaneous perturbation (Spall's SPSA), which copes with noisy node counts.

    Each deal is solved twice, with all weights nudged at random, and then the opposite way. The
    difference says a little about the slope of every weight. The method works on the weights'
    roots, so that small ones take small steps, and on the logarithm of the nodes, so that no one
    deal rules.
    """
    rng = random.Random(seed)
    roots = {name: math.sqrt(value) for name, value in weights.items() if name not in NOT_FITTED}

    def weights_at(nudges: dict[str, float]) -> Weights:
        nudged = {name: max(root + nudges.get(name, 0), 0) for name, root in roots.items()}
        return weights | {
            name: min(round(root**2), _kernel.LARGEST_WEIGHT) for name, root in nudged.items()
        }

    def effort(deal: _kernel.Position, nudges: dict[str, float]) -> float:
        nodes, is_undecided = score([deal], weights_at(nudges), max_nodes)
        return math.log(UNDECIDED_FACTOR * nodes if is_undecided else nodes + 1)

    for round_number in range(1, rounds + 1):
        slopes, efforts = dict.fromkeys(roots, 0.0), []
        for deal in rng.choices(deals, k=DEALS_PER_ROUND):
            nudges = {name: rng.choice((-NUDGE, NUDGE)) for name in roots}
            forwards = effort(deal, nudges)
            backwards = effort(deal, {name: -nudge for name, nudge in nudges.items()})
            efforts += [forwards, backwards]
            for name, nudge in nudges.items():
                slopes[name] += (forwards - backwards) * nudge / DEALS_PER_ROUND
        roots = {name: max(root - STEP * slopes[name], 0) for name, root in roots.items()}
        log(f"round {round_number}: a typical deal takes {math.exp(fmean(efforts)):,.0f} nodes")
    return weights_at({})


def as_row(weights: Weights) -> str:
    """The lines that follow `constexpr Weights kName{` in C++."""
    fields = [f".{name.rpartition('.')[2]} = {value}," for name, value in weights.items()]
    fields[-1] = fields[-1].removesuffix(",") + "};"
    lines: list[str] = []
    for field in fields:
        if lines and len(f"{lines[-1]} {field}") <= LINE_LENGTH:
            lines[-1] += f" {field}"
        else:
            lines.append(f"    {field}")
    return "\n".join(lines)


def compare(deals: Deals, present: Weights, fitted: Weights, max_nodes: int) -> str:
    before, after = score(deals, present, max_nodes), score(deals, fitted, max_nodes)
    # Forced moves alone may win every deal, whatever the weights are.
    ratio = after.nodes / before.nodes if before.nodes else 1.0
    return (
        f"{ratio:.3f} of the present nodes ({before.nodes:,} -> {after.nodes:,}); "
        f"undecided {before.undecided} -> {after.undecided} of {len(deals)}"
    )


def positive(text: str) -> int:
    number = int(text)
    if number < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return number


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.fit_weights", description=__doc__)
    parser.add_argument("games", nargs="+", metavar="GAME", help="games that share a row")
    parser.add_argument("--train", type=positive, default=2000, help="deals of each game to fit on")
    parser.add_argument("--held-out", type=positive, default=1000, help="deals of each to judge on")
    parser.add_argument("--max-nodes", type=positive, default=10_000, help="the cap for each deal")
    parser.add_argument("--rounds", type=positive, default=30, help="how many steps it takes")
    searches = parser.add_mutually_exclusive_group()
    for search in ("beam", "greedy"):
        searches.add_argument(
            f"--{search}",
            action="store_const",
            const=search,
            default="",
            dest="search",
            help=f"fit the weights of the {search} search",
        )
    parser.add_argument("--seed", type=int, default=0, help="decides the deals and the nudges")
    args = parser.parse_args(arguments)

    training_numbers = range(1, args.train + 1)
    held_out_numbers = range(training_numbers.stop, training_numbers.stop + args.held_out)
    if held_out_numbers.stop > FIRST_DEAL:
        parser.error(f"The deals from {FIRST_DEAL:,} on are kept for measuring speed.")
    try:
        training = deals_of(args.games, training_numbers)
        held_out = deals_of(args.games, held_out_numbers)
        present = present_weights(training + held_out, args.search)
    except InputError as error:
        parser.error(str(error))

    fitted = fit(training, present, max_nodes=args.max_nodes, rounds=args.rounds, seed=args.seed)
    print(f"training: {compare(training, present, fitted, args.max_nodes)}")
    print(f"held out: {compare(held_out, present, fitted, args.max_nodes)}")
    print(f"present row:\n{as_row(present)}")
    print(f"fitted row:\n{as_row(fitted)}")


if __name__ == "__main__":
    main()
