"""Looks for a false loss under each rare rule, and each two of them, in an otherwise plain game.

A reduction that is unsound beside one rule may lose only one such deal in 100,000. Rule files that
are drawn wholly at random meet each rule too seldom to show that.

The tests run a slice. For a long run: .venv/bin/python -m tests.support.rare_rules 1000
"""

import argparse
import math
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from itertools import combinations, repeat

from pydantic import ValidationError

import winnable
from tests.support.verdicts import ALL_OFF, OTHER_SEARCHES, Reduction
from winnable.layouts.games.registry import find_game
from winnable.layouts.rules.counting import cards_for_stock
from winnable.layouts.rules.schema import RuleFile
from winnable.solvers import _kernel
from winnable.solvers.budget import MEGABYTE
from winnable.solvers.engines.kernel_encoding import kernel_position

LIMITS = _kernel.Limits(math.inf, 2000, 256 * MEGABYTE)
#: A game whose first deals are all won, or all lost, is dropped: it seldom turns on one move.
TRIAL_DEALS = 20
MOST_DEALS = 1000
GAMES_PER_GAME_OF_TWO_RULES = 50
MOST_TRIES = 100

RUNS = {"groups": True}
CANFIELD = {"groups": True, "build": "alternate-colours", "direction": "down", "spaces": "any"}
YUKON = {"groups": "any-pile", "direction": "down", "spaces": "kings", "hidden": "some"}


def _whole_suits(leaves):
    return {"build": "whole-suit", "leaves": leaves, "returns": False}


def _fans(keys):
    tableau = {"spaces": "nothing", "groups": False, "columns": 6} | keys
    return {"pack": {"ranks": 4}, "tableau": tableau, "foundations": {"returns": False}}


#: The keys that each rule sets, by section of the rule file.
RARE_RULES = {
    "none": {},
    "two packs": {"pack": {"ranks": 2, "copies": 2}},
    "building up": {"tableau": {"direction": "up"}},
    "building that wraps": {"tableau": {"wraps": True}},
    "building by rank": {"tableau": {"build": "same-rank"}},
    "building on anything": {"tableau": {"build": "anything"}},
    "building in colour": {"tableau": {"build": "same-colour"}},
    "building in other suits": {"tableau": {"build": "other-suit"}},
    "runs in colour": {"tableau": {"groups": "same-colour"}},
    "runs in alternating colours": {"tableau": {"groups": "alternate-colours"}},
    "runs that are never split": {"tableau": {"groups": "longest"}},
    "like cards in one pile": {
        "pack": {"ranks": 2, "copies": 2},
        "tableau": {"groups": "any-pile"},
    },
    "like cards in one run": {
        "pack": {"ranks": 2, "copies": 2},
        "tableau": {"groups": True, "direction": "up-or-down"},
    },
    "a beak": {
        "pack": {"ranks": 4},
        "tableau": {"wraps": True, "spaces": "last-rank"},
        "deal": {"first": "base", "buried": 1},
        "foundations": {"base": "dealt", "started": True},
    },
    "cells beside one foundation": {
        "pack": {"ranks": 5},
        "tableau": {"build": "nothing", "spaces": "nothing", "columns": 4},
        "cells": {},
        "foundations": {"build": "neighbours", "base": "dealt", "wraps": True, "returns": False},
    },
    "a carpet": {
        "pack": {"ranks": 5},
        "tableau": {"columns": 0, "cards": 0, "hidden": False},
        "reserve": {"refill": True},
        "stock": {"draw": 1},
        "foundations": {"returns": False},
    },
    "no building": {"tableau": {"build": "nothing"}},
    "runs in suit": {"tableau": {"groups": "same-suit"}},
    "whole columns": {"tableau": {"groups": "top-or-whole"}},
    "any pile": {"tableau": {"groups": "any-pile"}},
    "spaces for the waste": {"tableau": {"spaces": "waste"}, "stock": {}},
    "dead spaces": {"tableau": {"spaces": "nothing"}},
    "cells beside dead spaces": {"tableau": {"spaces": "nothing"}, "cells": {"count": 1}},
    "refill from the reserve": {"tableau": {"refill": "reserve"}, "reserve": {"kind": "pile"}},
    "Canfield's columns": {
        "pack": {"ranks": 4},
        "tableau": CANFIELD | {"cards": 1, "hidden": False, "refill": "reserve"},
        "reserve": {"kind": "pile"},
        "stock": {"passes": None},
        "foundations": {"returns": False},
    },
    "refill from the waste": {"tableau": {"refill": "waste"}, "stock": {}},
    "no moves between columns": {"tableau": {"between_columns": False}},
    "short columns": {"tableau": {"most_cards": 4}},
    "a closed column": {"tableau": {"closed": [1]}},
    "a dealt base": {"foundations": {"base": "dealt"}, "tableau": {"wraps": "from-base"}},
    "an open direction": {
        "foundations": {"build": "up-or-down", "base": "dealt", "started": True, "returns": False},
        "tableau": {"build": "same-suit", "direction": "up-or-down", "wraps": True},
    },
    "a reserve in a pile": {"reserve": {"kind": "pile"}},
    "a reserve that is refilled": {"reserve": {"refill": True}, "stock": {}},
    "a secret reserve": {"reserve": {"kind": "secret"}, "stock": {"to": "columns", "passes": 1}},
    "cards set aside": {
        "reserve": {"kind": "secret"},
        "stock": {"to": "columns", "passes": 1, "aside": 1},
    },
    "deals to the columns": {"stock": {"to": "columns", "passes": 1}},
    "draws only when stuck": {"stock": {"when": "stuck"}},
    "draws only when placed": {"stock": {"when": "placed", "draw": 1, "passes": 1}},
    "draws only with no move": {"stock": {"when": "no-move"}},
    "no draw beside a space": {"stock": {"with_space": False}},
    "some cards face down": {"tableau": {"hidden": "some"}},
    "suits that leave by choice": {"tableau": RUNS, "foundations": _whole_suits("by-choice")},
    "suits that leave at once": {"tableau": RUNS, "foundations": _whole_suits("at-once")},
    "suits that leave at once, of single cards": {
        "tableau": {"groups": False},
        "foundations": _whole_suits("at-once"),
    },
    "two suits": {"tableau": RUNS, "foundations": _whole_suits("at-once"), "pack": {"suits": 2}},
    "Yukon's moves": {"tableau": YUKON | {"build": "alternate-colours"}},
    "Russian moves": {"tableau": YUKON | {"build": "same-suit"}},
    "Scorpion's deal": {
        "tableau": YUKON | {"build": "same-suit"},
        "stock": {"to": "columns", "passes": 1},
        "foundations": _whole_suits("by-choice"),
    },
    "single cards in suit": {
        "tableau": {"build": "same-suit", "direction": "down", "groups": False},
        "stock": {"passes": 1},
        "foundations": {"returns": False},
    },
    "returns to a cell": {"cells": {"count": 1}, "foundations": {"returns": "anywhere"}},
    "single cards that return to a cell": {
        "pack": {"ranks": 5},
        "tableau": {"groups": False, "hidden": False},
        "cells": {"count": 2},
        "foundations": {"returns": "anywhere"},
    },
    "returns from foundations that go both ways": {
        "pack": {"ranks": 2, "copies": 2},
        "foundations": {"piles": [{"ranks": "A2"}, {"ranks": "2A"}], "returns": "anywhere"},
    },
    "locked cells": {"cells": {"locked": True}, "tableau": {"closed": [1]}},
    "locked cards": {"reserve": {"kind": "locked", "cards": 2}, "foundations": {"returns": False}},
    "fans by rank": _fans({"build": "same-rank", "most_cards": 3}),
    "fans in suit": _fans({"build": "same-suit"}),
    "fans of which one is closed": _fans({"build": "same-suit", "closed": [1]}),
    "fans that are shuffled": _fans({"build": "same-suit"})
    | {"gather": {"redeals": 1, "order": "shuffled"}},
    "gathering": {"gather": {"redeals": 1, "order": "bottom-up"}},
    "gathering without end": _fans({"build": "same-suit", "columns": 2})
    | {"gather": {"order": "bottom-up"}},
    "columns that close up": _fans({"build": "same-suit"})
    | {"gather": {"order": "top-down", "closes_up": True}},
    "gathering only with no move": {"gather": {"redeals": 2, "when": "no-move"}},
    "gathering with a shuffle": {"gather": {"redeals": 1, "order": "shuffled"}},
}


def _rule_file(rng, rare_rule):
    columns = rng.randint(2, 4)
    rules = {
        "pack": {"ranks": 3},
        "tableau": {
            "columns": columns,
            "cards": 0,
            "hidden": rng.random() < 0.3,
            "build": rng.choice(["alternate-colours", "same-suit", "any-suit"]),
            "direction": rng.choice(["down", "down", "down", "up-or-down"]),
            "groups": rng.random() < 0.5,
            "spaces": rng.choice(["any", "kings"]),
        },
        "foundations": {"returns": rng.random() < 0.5},
    }
    other_piles = {
        "cells": {"count": 1},
        "reserve": {"cards": rng.randint(1, 5)},
        "stock": {"draw": rng.choice([1, 2, 3]), "passes": rng.choice([None, 1, 2])},
    }
    rules |= {
        name: keys for name, keys in other_piles.items() if name in rare_rule or rng.random() < 0.25
    }
    for section, keys in rare_rule.items():
        rules[section] = rules.get(section, {}) | keys
    rules |= {"format": 1, "name": "Rare"}

    hides_some = rules["tableau"]["hidden"] == "some"
    rules["tableau"]["hidden"] = rules["tableau"]["hidden"] is True
    if "cards" in rare_rule.get("tableau", {}):
        return rules
    cards = cards_for_stock(RuleFile.model_validate(rules))
    if "stock" in rules:
        cards -= rng.randint(1, 5)
    columns = rules["tableau"]["columns"]
    columns_in_use = columns - rng.randint(0, 1)
    dealt_to = rng.choices(range(columns_in_use), k=cards)
    if room := rare_rule.get("tableau", {}).get("most_cards"):
        places = [*range(columns)] * room
        dealt_to = rng.sample(places, min(cards, len(places)))
    heights = rules["tableau"]["cards"] = [dealt_to.count(column) for column in range(columns)]
    if hides_some:
        rules["tableau"]["hidden"] = [rng.randint(0, max(height - 1, 0)) for height in heights]
    return rules


def _random_game(rng, names):
    """A game with all of these rules, or None if they do not go together."""
    rare_rule = {}
    for name in names:
        for section, keys in RARE_RULES[name].items():
            rare_rule[section] = rare_rule.get(section, {}) | keys
    for _ in range(MOST_TRIES):
        with suppress(winnable.InputError, ValidationError):
            return find_game(_rule_file(rng, rare_rule))
    return None


def _verdict(position, switched_off):
    report = _kernel.solve(position, LIMITS, switched_off, watcher=None)
    if report.stop is not None:
        return "unknown"
    return "unsolvable" if report.moves is None else "solvable"


def check_losses(names, seed, most_deals=MOST_DEALS):
    """Holds each loss in one game against a search with no reductions, and counts the verdicts."""
    rng = random.Random(" ".join([*names, str(seed)]))
    game, tally = _random_game(rng, names), Counter()
    if game is None:
        return tally
    for number in range(most_deals):
        if number == TRIAL_DEALS and len(tally) == 1:
            break
        dealt = game.deal(rng.sample(game.pack, len(game.pack)))
        position = kernel_position(game, dealt)
        verdict = _verdict(position, switched_off=Reduction.greedy_search)
        tally[verdict] += 1
        is_called_lost = "unsolvable" in (verdict, _verdict(position, OTHER_SEARCHES))
        assert not is_called_lost or _verdict(position, ALL_OFF) != "solvable", (
            f"A false loss for {game.file.model_dump(exclude_defaults=True)} at {dealt!r}"
        )
    return tally


def _report(pool, names, games):
    tallies = pool.map(check_losses, repeat(names), range(games), chunksize=10)
    tally = dict(sum(tallies, Counter()))
    outcome = f"no false loss in {tally}" if tally else "these do not go together"
    print(f"{' and '.join(names)}: {outcome}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, help="for each rule. A pair gets a fiftieth as many")
    parser.add_argument("--rule", choices=RARE_RULES, help="only this rule, and each pair with it")
    args = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for size, games in ((1, args.games), (2, args.games / GAMES_PER_GAME_OF_TWO_RULES)):
            for names in combinations(RARE_RULES, size):
                if args.rule is None or args.rule in names:
                    _report(pool, names, math.ceil(games))


if __name__ == "__main__":
    main()
