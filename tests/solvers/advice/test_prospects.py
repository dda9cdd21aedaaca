"""What `explain` says can never happen, against all that the Python rules can reach.

The long form is `python -m tests.solvers.advice.test_prospects 2000`.
"""

import random
import sys
from collections import Counter
from contextlib import suppress
from functools import partial

import pytest

import winnable
from tests.solvers.advice import test_blamed_cards as families
from tests.solvers.advice.test_blamed_cards import cards_left
from tests.support.endgames import BUILDING_GAMES, endgame, random_play, random_small_game
from tests.support.oracle import TooLargeError, reachable
from tests.support.random_rules import random_game
from winnable.layouts.games.registry import find_game
from winnable.solvers import _kernel
from winnable.solvers.answer import MOST_SENTENCES
from winnable.solvers.budget import Budget
from winnable.solvers.engines import kernel
from winnable.solvers.engines.kernel_encoding import encoding_for
from winnable.solvers.engines.registry import engine_for
from winnable.solvers.explain import loss_text
from winnable.solvers.explain.prospects import GoalSearches, Swept, find_prospects


def small_endgame(game_id, rng):
    game = random_small_game(game_id, rng, columns=(2, 4))
    return game, endgame(game, rng, most_cards=rng.choice([10, 18]))


def played(choose_game, rng):
    game = choose_game(rng)
    dealt = game.deal(rng.sample(game.pack, len(game.pack)))
    return game, random_play(game, dealt, rng, rng.choice([0, rng.randint(0, 40)]))[-1]


SITUATIONS = {game_id: partial(small_endgame, game_id) for game_id in BUILDING_GAMES}
SITUATIONS["any rules"] = partial(played, random_game)
for name, (write_rules, _) in families.FAMILIES.items():
    SITUATIONS[name] = partial(played, partial(families.random_game, write_rules))


def some_goals(cards, rng):
    """Sets of a few cards. Most are low cards, since high ones are nearly always out of reach."""
    cards = sorted(sorted(cards), key=lambda card: card.rank + 4 * rng.random())
    for count in range(1, len(cards) + 1):
        yield rng.sample(cards[:count], min(count, rng.randint(1, 4)))


class Truth:
    def __init__(self, game, position, most_positions):
        self.game, self.start = game, position
        self.reached = [at for at, _ in reachable(game, position, most_positions)]
        self.leftovers = {frozenset(cards_left(game, at)) for at in self.reached}

    def can_clear(self, cards):
        return any(left.isdisjoint(cards) for left in self.leftovers)

    def goals_near_the_limit(self, rng):
        """All that some line clears, and the same with one card more."""
        in_play = cards_left(self.game, self.start)
        for left in rng.choices(sorted(map(sorted, self.leftovers)), k=3):
            cleared = sorted(in_play.difference(left))
            yield cleared
            for card in rng.sample(left, min(len(left), 3)):
                yield [*cleared, card] if card in in_play else cleared

    def check(self, prospects, rng, tally):
        start = self.start
        for cards in self.goals_near_the_limit(rng):
            if (said := prospects.can_clear(cards)) is not None:
                assert said == self.can_clear(cards), cards
                tally[f"can_clear {said}"] += 1
        in_waste = prospects.kept_in_waste()
        outside = {*start.stock, *start.waste, *start.reserve}
        stranded = set(filter(prospects.is_stranded, outside))
        for at in self.reached:
            for now, before, kept in zip(at.tableau, start.tableau, prospects.kept, strict=True):
                assert now[:kept] == before[:kept]
                assert not stranded.intersection(now)
            assert at.waste[:in_waste] == start.waste[:in_waste]
        if (fewest := prospects.fewest_cards_left()) is not None:
            assert fewest == min(loss_text.cards_left(self.game, at) for at in self.reached)
        tally["kept"] += any(prospects.kept)

    def check_proof(self, proof, tally):
        cards = proof.cards
        assert 0 < proof.text.count(".") <= MOST_SENTENCES
        assert set(cards) <= cards_left(self.game, self.start)
        assert all(card.pretty in proof.text for card in cards)
        assert not cards or not self.can_clear(cards)
        if proof.kind != "deadlock":
            assert all(self.can_clear(set(cards) - {card}) for card in cards)
        tally["blamed"] += bool(cards)
        tally["blamed several"] += len(cards) > 1


def examine(kind, seed, most_positions):
    rng, tally = random.Random(seed), Counter()
    game, position = SITUATIONS[kind](rng)
    with suppress(TooLargeError):
        truth = Truth(game, position, most_positions)
        try:
            for prospects in all_prospects(game, position):
                truth.check(prospects, rng, tally)
            if not any(map(game.is_won, truth.reached)):
                engine = engine_for(game)
                truth.check_proof(engine.explain_loss(position, Budget()), tally)
                if deadlock := engine.find_deadlock(position):
                    truth.check_proof(deadlock, tally)
        except AssertionError as failure:
            failure.add_note(f"{kind}, seed {seed}: {position!r}")
            raise
    return tally


def all_prospects(game, position):
    """The prospects that `explain` would use, and then those of a sweep or of a dead end."""
    usual = find_prospects(game, position, Budget())
    yield usual
    if not isinstance(usual, Swept):
        yield swept(game, position, Budget())
    elif dead_end := find_prospects(game, position, Budget(max_nodes=0)):
        yield dead_end


def swept(game, position, budget):
    sweep = kernel.sweep(game, position, budget)
    return sweep and Swept(encoding_for(game, position), sweep)


@pytest.mark.parametrize("kind", SITUATIONS)
def test_what_never_happens_does_not_in_any_line(kind):
    tally = sum((examine(kind, seed, most_positions=80) for seed in range(40)), Counter())
    assert min(tally["can_clear True"], tally["can_clear False"], 4 * tally["blamed"]) >= 8, tally


def compare_searches(seed, nodes):
    """Klondike's two kinds of search, on positions that are too large for the Python rules."""
    rng = random.Random(seed)
    game = random_small_game("klondike", rng, ranks=(6, 11), columns=(3, 6))
    position = endgame(game, rng, most_cards=36)
    everything = swept(game, position, Budget(max_nodes=nodes))
    if not everything or not kernel.has_klondike_shape(game, position):
        return Counter()
    searches, tally = GoalSearches(game, position, Budget()), Counter()
    for cards in some_goals(position.cards_in_play(), rng):
        truth = everything.can_clear(cards)
        assert searches.can_clear(cards) == truth, (seed, cards)
        assert searches.kind_of_proof(cards) == "search" or not truth, (seed, cards)
        tally[truth] += 1
    for card in (*position.stock, *position.waste):
        assert searches.is_stranded(card) == everything.is_stranded(card), (seed, card)
    assert all(map(int.__le__, searches.kept, everything.kept)), seed
    return tally


def test_klondikes_goal_search_agrees_with_the_sweep():
    tally = sum((compare_searches(seed, nodes=3000) for seed in range(60)), Counter())
    assert min(tally[True], tally[False]) >= 100, tally


def test_a_goal_search_refuses_a_game_that_has_none():
    game = find_game("fortress")
    position = winnable.deal("fortress", deal=1).position
    with pytest.raises(ValueError, match="no search can aim"):
        kernel.ask(_kernel.try_to_clear, [], game, position, Budget())


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]))
    for name in SITUATIONS:
        print(name, dict(sum((examine(name, seed, 400) for seed in seeds), Counter())), flush=True)
    print("goal search", sum((compare_searches(seed, 30_000) for seed in seeds), Counter()))
