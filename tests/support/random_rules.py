"""Rule files drawn at random, on short packs: that is where an unsound reduction will hide."""

from contextlib import suppress

import winnable
from tests.support.endgames import random_play
from winnable.layouts.cards import RANKS
from winnable.layouts.registry import find_game


def random_game(rng, ranks=(3, 6)):
    while True:
        with suppress(winnable.InputError):
            return find_game(_rules(rng, rng.randint(*ranks)))


def random_position(game, rng, most_moves=12):
    dealt = game.deal(rng.sample(game.pack, len(game.pack)))
    return random_play(game, dealt, rng, rng.choice([0, rng.randint(0, most_moves)]))[-1]


def _rules(rng, ranks):
    # Some games have no rare rule, so that the tuned searches are met too, and some have several.
    rarity = rng.choice([0, 0.08, 0.08, 0.25])

    def pick(usual, *rare):
        return rng.choice(rare if rare and rng.random() < rarity else usual)

    copies, columns = pick([1], 2), rng.randint(2, 5)
    ranks = max(ranks - 2 * (copies - 1), 2)
    order = RANKS[:ranks]
    tableau = {
        "columns": columns,
        "hidden": pick([False, False, True]),
        "build": pick(
            ["alternate-colours", "same-suit", "any-suit"], "same-rank", "anything", "nothing"
        ),
        "direction": pick(["down"] * 5 + ["up-or-down"], "up"),
        "wraps": pick([False], True, "from-base"),
        "groups": pick([False, True], "same-suit", "whole", "top-or-whole"),
        "spaces": pick(["any", "any", "kings"], "waste", "nothing"),
        "refill": pick([None], "reserve", "waste"),
        "between_columns": pick([True], False),
        "most_cards": pick([None], 3, 4),
        "closed": pick([[]], [1], [columns]),
    }
    feeders = pick([None], [1], [1, columns])
    foundations = pick(
        [{"returns": True}, {}],
        {"base": "dealt", "returns": rng.random() < 0.5},
        {"base": order[-1], "started": True},
        {"build": "up-or-down", "base": "dealt", "started": True},
        {"build": "whole-suit"},
        {"build": "discard"},
        {"build": "neighbours", "base": "dealt", "wraps": rng.random() < 0.5},
        {"build": "cycle", "base": "dealt", "cycle": "".join(rng.sample(order, ranks))},
        {"piles": [{"ranks": order, "suits": "****" * copies}]},
        {"piles": [{"ranks": r, "suits": "CDHS" * copies} for r in (order[1:], order[0])]},
        {
            "piles": [
                {"ranks": r, "suits": "CDHS", "first_pass_from": feeders}
                for r in (order, order[::-1])[:copies]
            ]
        },
    )
    if foundations.get("build") == "neighbours" and rng.random() < 0.7:
        tableau |= {"build": "nothing", "spaces": "nothing"}
    rules = {"format": 1, "name": "Random", "pack": {"ranks": ranks, "copies": copies}}
    rules |= {
        "tableau": tableau,
        "foundations": foundations,
        "deal": {"by": pick(["rows"], "columns")},
    }
    left = 4 * ranks * copies - (
        4 * copies if foundations.get("started") else foundations.get("base") == "dealt"
    )
    if rng.random() < 0.25:
        rules["cells"] = {
            "count": rng.randint(1, 2),
            "dealt": rng.randint(0, 1),
            "locked": pick([False], True),
        }
        left -= rules["cells"]["dealt"]
    if tableau["refill"] == "reserve" or rng.random() < 0.3:
        kind = (
            "pile" if tableau["refill"] == "reserve" else pick(["open"], "pile", "secret", "locked")
        )
        rules["reserve"] = {"cards": rng.randint(1, 3), "kind": kind, "refill": pick([False], True)}
        left -= rules["reserve"]["cards"]
    if rng.random() < 0.5:
        rules["stock"] = {
            "to": pick(["waste"] * 4 + ["columns"], "columns", "foundation", "nowhere"),
            "draw": rng.choice([1, 1, 2, 3]),
            "passes": rng.choice([None, None, 1, 2]),
            "when": pick(["any"], "stuck", "placed"),
            "aside": pick([0], 1),
        }
        left -= rng.randint(1, max(left // 2, 1))
    if rng.random() < 2 * rarity:
        rules["gather"] = {
            "redeals": rng.randint(1, 2),
            "order": rng.choice(["bottom-up", "top-down", "shuffled"]),
        }
    tableau["cards"] = [len(range(column, left, columns)) for column in range(columns)]
    return rules
