"""The proofs for games of pairs, of one foundation and of moving piles, against plain searches.

The long form is `python -m tests.solvers.advice.test_blamed_cards 5000`.
"""

import random
import sys
from collections import Counter
from contextlib import suppress
from itertools import pairwise

import pytest

import winnable
from tests.support.endgames import random_play
from tests.support.oracle import TooLargeError, reachable
from tests.support.verdicts import ALL_OFF, verdict
from winnable.layouts.cards import NO_CARD, RANKS
from winnable.layouts.games.registry import find_game
from winnable.solvers import _kernel
from winnable.solvers.budget import Budget
from winnable.solvers.decide import decide
from winnable.solvers.explain import partners, predecessors, stuck_in_piles

GRIDS = [
    [" #", "# #"],
    ["  #", " # #", "# # #"],
    ["   #", "  # #", " # # #", "# # # #"],
    [" #   #", "# # # #"],
    ["  #   #", " # # # #", "# # # # #"],
    [" #", "# #", " #", "# #"],
    ["# # #", "# # #", "# # #"],
    ["#", "#", "#", "#"],
]


def mostly(rng, usual, *rare):
    """Picks the usual value or, seldom, a rare one, which may cost the game a proof's traits."""
    return rng.choice(rare) if rng.random() < 0.08 else usual


def split(rng, cards, columns):
    places = rng.choices(range(columns), k=cards)
    return [places.count(column) for column in range(columns)]


def table_without_building(rng, cards):
    """A grid, columns or both, for at most so many cards, and how many of them are left over."""
    rules = {}
    if rng.random() < 0.7:
        rules["grid"] = {"rows": rng.choice(GRIDS), "hidden": rng.random() < 0.5}
        cards -= "".join(rules["grid"]["rows"]).count("#")
    if cards > 0 and (not rules or rng.random() < 0.5):
        dealt, columns = rng.choice([cards, rng.randint(1, cards)]), rng.randint(1, 5)
        rules["tableau"] = {
            "columns": columns,
            "cards": split(rng, dealt, columns),
            "hidden": rng.random() < 0.2,
            "build": mostly(rng, "nothing", "any-suit"),
            "spaces": mostly(rng, "nothing", "any", "kings"),
        }
        cards -= dealt
    return rules, cards


def random_stock(rng, to):
    return {
        "to": mostly(rng, to, "columns", "nowhere"),
        "draw": rng.choice([1, 1, 2, 3]),
        "passes": rng.choice([None, 1, 2, 3]),
        "when": mostly(rng, "any", "stuck", "no-move"),
        "may_remain": rng.random() < 0.5,
    }


def game_of_pairs(rng):
    ranks = rng.randint(2, 6)
    rules, left = table_without_building(rng, 4 * ranks)
    if left:
        rules["stock"] = random_stock(rng, "waste") | {"top_in_play": rng.random() < 0.6}
    foundations = {"build": "pairs", "overlap": rng.random() < 0.5}
    return rules | {"pack": {"ranks": ranks}, "foundations": foundations}


def game_of_one_foundation(rng):
    ranks, copies = rng.randint(2, 5), mostly(rng, 1, 2)
    in_reserve = mostly(rng, 0, 1, 2)
    rules, left = table_without_building(rng, 4 * ranks * copies - 1 - in_reserve)
    foundations = {"build": "neighbours", "base": "dealt", "wraps": rng.random() < 0.4}
    if rng.random() < 0.25:
        cycle = "".join(rng.sample(RANKS[:ranks], ranks))
        foundations = {"build": "cycle", "base": "dealt", "cycle": cycle}
    if left:
        rules["stock"] = random_stock(rng, rng.choice(["foundation", "foundation", "waste"]))
        foundations["is_waste"] = rules["stock"]["to"] == "foundation" and rng.random() < 0.5
    if in_reserve:
        rules["reserve"] = {"cards": in_reserve, "kind": rng.choice(["open", "pile"])}
    if mostly(rng, False, True):
        rules["cells"] = {"count": 1}
    return rules | {"pack": {"ranks": ranks, "copies": copies}, "foundations": foundations}


def game_of_piles(rng):
    ranks, columns = rng.randint(2, 6), rng.randint(2, 6)
    in_stock, in_reserve = rng.choice([0, 0, 1, 3, columns + 1]), mostly(rng, 0, 1, 2)
    heights = split(rng, max(4 * ranks - in_stock - in_reserve, 0), columns)
    rules = {"pack": {"ranks": ranks}}
    rules["tableau"] = {
        "columns": columns,
        "cards": heights,
        "hidden": rng.choice([False, [rng.randrange(max(min(h, 4), 1)) for h in heights]]),
        "build": mostly(
            rng, rng.choice(["same-suit", "alternate-colours"]), "any-suit", "same-rank"
        ),
        "direction": mostly(rng, "down", "up", "up-or-down"),
        "wraps": mostly(rng, False, True),
        "groups": "any-pile",
        "spaces": mostly(rng, rng.choice(["kings", "kings", "any"]), "nothing"),
    }
    rules["foundations"] = mostly(
        rng,
        rng.choice(
            [{"returns": rng.random() < 0.5}, {"build": "whole-suit", "leaves": "by-choice"}]
        ),
        {"build": "whole-suit", "leaves": rng.choice(["alone", "at-once"])},
        {"base": rng.choice(RANKS[:ranks]), "returns": rng.random() < 0.5},
    )
    if in_stock:
        when = rng.choice(["any", "no-move"])
        rules["stock"] = {"to": mostly(rng, "columns", "waste"), "when": when}
    if in_reserve:
        rules["reserve"] = {"cards": in_reserve, "kind": rng.choice(["open", "pile"])}
    if mostly(rng, False, True):
        rules["cells"] = {"count": 1}
    return rules


FAMILIES = {
    "pairs": (game_of_pairs, partners.find_cards_without_partners),
    "one foundation": (game_of_one_foundation, predecessors.find_cards_without_predecessors),
    "piles": (game_of_piles, stuck_in_piles.find_cards_stuck_in_piles),
}


def random_game(write_rules, rng):
    while True:
        with suppress(winnable.InputError):
            return find_game({"format": 1, "name": "Random", **write_rules(rng)})


def cards_left(game, position):
    gone = position.waste if game.form.foundations.are_called_waste else ()
    return set(position.cards_in_play()) - {*gone, NO_CARD}


def card_under(position):
    return {card: under for column in position.tableau for under, card in pairwise((None, *column))}


def check_claim(family, game, position, cards, knot, most_positions):
    """Holds the claim against every position that the Python rules can reach."""
    under = card_under(position)
    for reached, _ in reachable(game, position, most_positions):
        assert not game.is_won(reached)
        assert not cards_left(game, reached).isdisjoint(cards)
        if family == "piles":
            now_under = card_under(reached)
            assert all(now_under.get(card, under[card]) == under[card] for card in knot)


def examine(family, seed, most_positions=60):
    write_rules, find_proof = FAMILIES[family]
    rng, tally = random.Random(seed), Counter()
    game = random_game(write_rules, rng)
    for _ in range(12):
        dealt = game.deal(rng.sample(game.pack, len(game.pack)))
        position = random_play(game, dealt, rng, rng.choice([0, rng.randint(0, 16)]))[-1]
        tally["positions"] += 1
        if not (proof := find_proof(game, position)):
            continue
        where = f"seed {seed}, {position!r}: {proof.text}"
        assert set(proof.cards) <= cards_left(game, position), where
        knot = list(dict.fromkeys([*proof.cards, *(blocker for _, blocker, _ in proof.edges)]))
        assert all(card.pretty in " ".join([proof.text, *proof.steps]) for card in knot), where
        assert all(card.pretty in proof.text for card in proof.cards), where
        found = verdict(game, position, ALL_OFF)
        assert found != "solvable", where
        tally[found] += 1
        tally["of several cards"] += len(knot) > 1
        if tally["tried in Python"] < 2:
            tally["tried in Python"] += 1
            with suppress(TooLargeError):
                check_claim(family, game, position, proof.cards, knot, most_positions)
                tally["exhausted in Python"] += 1
    return tally


@pytest.mark.parametrize("family", FAMILIES)
def test_no_search_wins_a_position_in_which_cards_are_blamed(family):
    tally = sum((examine(family, seed) for seed in range(60)), Counter())
    assert min(tally["unsolvable"], tally["of several cards"]) >= 30, tally
    assert tally["exhausted in Python"] >= 20, tally


def examine_win(family, seed):
    """Random play seldom gets near the end, where cards have gone and suits are nearly whole."""
    write_rules, find_proof = FAMILIES[family]
    rng, won = random.Random(seed), 0
    game = random_game(write_rules, rng)
    for _ in range(4):
        position = game.deal(rng.sample(game.pack, len(game.pack)))
        for move in decide(game, position, Budget(max_nodes=300)).moves or ():
            assert not find_proof(game, position), f"seed {seed}, {position!r}"
            position, won = game.play(position, [move]), won + 1
    return won


@pytest.mark.parametrize("family", FAMILIES)
def test_no_cards_are_blamed_along_a_winning_line(family):
    assert sum(examine_win(family, seed) for seed in range(30)) >= 200


@pytest.mark.parametrize("proof", [partners, predecessors, stuck_in_piles])
def test_each_proof_needs_a_property(proof):
    """Facts alone would let it into a game with a mechanism that nobody has thought of."""
    properties = ~(_kernel.Trait.goal_is_all_cards.value - 1)
    assert proof.NEEDS.value & properties


if __name__ == "__main__":
    for name in FAMILIES:
        seeds = range(int(sys.argv[1]))
        print(name, dict(sum((examine(name, seed) for seed in seeds), Counter())))
        print(name, sum(examine_win(name, seed) for seed in seeds), "won positions")
