"""Fits a value function for fair hints by self-play.

    python -m bench.fit_values new golf golf          # adds an entry, with untrained weights
    python -m bench.fit_values train golf 200000      # plays so many more games

It writes into solvers/advice/fair/values/. Games are counted and nothing is timed, so the same
commands give the same weights. No deal of bench/fair_play.py is played.
"""

import argparse
import json
from statistics import fmean
from typing import Any

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.deals.numbers import DealNumber
from winnable.layouts.games.registry import find_game
from winnable.solvers import _kernel
from winnable.solvers.advice.fair import networks
from winnable.solvers.advice.fair.networks import Effort, Fitted
from winnable.solvers.advice.fair.views import view_of
from winnable.solvers.answer import Knowledge

FIRST_TRAINING_DEAL = 5_000_001
#: The unseen cards are dealt anew for each game, so one deal's face-up cards can serve for several.
GAMES_PER_DEAL = 4
#: The rate falls evenly to this share of its first value.
LAST_SHARE_OF_RATE = 0.05
#: Untrained weights lean on the rule of thumb, less and less, for so many games.
GAMES_WITH_THUMB = 4000
REPORTS = 10
NEW_EFFORT = Effort(views=40, plans=4, samples=32, views_in_roll_out=4, plans_in_roll_out=2)


def update_index(name: str, **changes: Any) -> None:
    index = json.loads(networks.INDEX.read_bytes())
    index[name] = index.get(name, {}) | changes
    entries = [f" {json.dumps(key)}: {json.dumps(index[key])}" for key in sorted(index)]
    networks.INDEX.write_text("{\n" + ",\n".join(entries) + "\n}\n")
    networks.all_fitted.cache_clear()


def fitted_named(name: str) -> Fitted:
    return {fitted.name: fitted for fitted in networks.all_fitted()}[name]


def new(name: str, game_id: str, rules: dict[str, Any], like: str | None) -> None:
    """With `like`, it starts from the weights and the effort of that entry."""
    game, model = find_game(game_id, rules), fitted_named(like) if like else None
    update_index(
        name,
        game=game_id,
        rules=game.rules,
        signature=game.signature,
        effort=(model.effort if model else NEW_EFFORT)._asdict(),
        games=model.games if model else 0,
        calibration=None,
    )
    network = networks.read_network(model.path) if model else _kernel.Network(seed=1)
    networks.write_network(fitted_named(name).path, network.weights)


def train(name: str, games: int, views: int, rate: float) -> None:
    fitted = fitted_named(name)
    game = find_game(fitted.game, fitted.rules)
    assert isinstance(game, BuildingGame)
    self_play = _kernel.SelfPlay(networks.read_network(fitted.path), seed=fitted.games)
    results = []
    for played in range(games):
        in_all = fitted.games + played
        if played % GAMES_PER_DEAL == 0:
            deal = DealNumber("pysol", FIRST_TRAINING_DEAL + in_all).position(game)
            start = view_of(game, Knowledge(deal, deal, game.seen_after(deal, []))).in_kernel
        weight_of_thumb = max(1 - in_all / GAMES_WITH_THUMB, 0)
        rate_now = rate * (1 - (1 - LAST_SHARE_OF_RATE) * played / games)
        results.append(self_play.play(start, views, weight_of_thumb, rate_now))
        if len(results) == games // REPORTS:
            won, home = fmean(each.win for each in results), fmean(each.home for each in results)
            print(f"{name}: {in_all + 1} games, {won:.1%} won, {home:.1%} home", flush=True)
            results = []
    networks.write_network(fitted.path, self_play.network.weights)
    update_index(name, games=fitted.games + games, calibration=None)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(required=True)

    def command(function: Any) -> argparse.ArgumentParser:
        subparser = commands.add_parser(function.__name__)
        subparser.set_defaults(function=function)
        subparser.add_argument("name", help="the entry in index.json")
        return subparser

    adding, training = command(new), command(train)
    adding.add_argument("game_id")
    adding.add_argument("--rules", type=json.loads, default={}, help="as JSON")
    adding.add_argument("--like", help="an entry to start from")
    training.add_argument("games", type=int)
    training.add_argument("--views", type=int, default=6, help="of each search; 16 suits Spider")
    training.add_argument("--rate", type=float, default=0.008, help="0.003 suits Spider")
    arguments = vars(parser.parse_args())
    arguments.pop("function")(**arguments)


if __name__ == "__main__":
    main()
