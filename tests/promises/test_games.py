"""Each game deals, plays and is judged as it was when it was released.

Long results are pinned as digests, in groups small enough to show where a difference lies.
"""

import json
import random
from contextlib import suppress
from functools import cache
from hashlib import sha256
from itertools import tee
from pathlib import Path

import pytest

import winnable
from tests.support.pins import UNDECIDED, Verdicts, read_pins
from tests.support.variants import other_rules
from winnable.layouts.building.game import BuildingGame
from winnable.layouts.deals.numbers import SCHEMES, DealNumber
from winnable.layouts.games.registry import find_game, game_ids
from winnable.layouts.special.base import StepwiseGame
from winnable.layouts.text.describe import rules_in_words
from winnable.solvers.budget import Budget, OutOfBudgetError
from winnable.solvers.decide import decide
from winnable.solvers.difficulty.bands import DIFFICULTIES
from winnable.solvers.engines import kernel, python_best_first
from winnable.solvers.generate import daily_v1

HERE = Path(__file__).parent
#: Both ends of each range, and both sides of each point where a program changes its generator.
NUMBERS = (0, 1, 2, 617, 11_982, 32_000, 32_001, 10**6, 2**31 - 2, 2**31, 2**32, 2**33 - 1, 10**20)
DATES = ("2026-01-01", "2026-12-25", "2028-02-29")
VERDICT_DEALS = 100
#: A deal is pinned if so many nodes decide it. From then on, any search must within the second.
FIRST_NODES, MOST_NODES = 30_000, 3_000_000
PLAYED_DEALS, DEALS_PER_DIGEST = 200, 50

pytestmark = pytest.mark.thorough


@pytest.mark.parametrize("game_id", game_ids())
def test_a_game_is_as_released(game_id, promised, request, monkeypatch):
    path, game = HERE / "games" / f"{game_id}.txt", find_game(game_id)
    facts = {"signature": game.signature} | layouts(game)
    for number in range(1, 6):
        facts[f"random play of deal {number}"] = digest(random_play(game, number, 150))
    pinned = read_pins(path).get("verdicts", "")
    facts["verdicts"] = verdicts(game_id, pinned, request.config.getoption("--rewrite"))
    facts |= daily_deals(game, monkeypatch)
    for first in range(1, PLAYED_DEALS, DEALS_PER_DIGEST):
        deals = range(first, first + DEALS_PER_DIGEST)
        facts[f"players on deals {first} to {deals[-1]}"] = digest(players(game, deals))
    presets = {f"preset {name}": find_game(game_id, preset=name) for name in game.about.presets}
    variants = {rules_in_words(rules): find_game(game_id, rules) for rules in other_rules(game)}
    promised(path, facts | {name: summary(each) for name, each in (variants | presets).items()})


def test_no_pinned_game_is_gone():
    pinned = {path.stem for path in (HERE / "games").glob("*.txt")}
    assert len(pinned) >= 54
    assert pinned <= set(game_ids())


def test_users_rule_files_are_as_released(promised):
    """The files were drawn at random once. Each is the name of its own pin."""
    path = HERE / "rule-files.txt"
    files = list(read_pins(path))
    assert len(files) >= 200
    promised(path, {text: summary(find_game(json.loads(text))) for text in files})


def digest(data):
    return sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


@cache  # Many presets are the same game as a variant.
def summary(game):
    play = [random_play(game, number, 40) for number in (1, 2)]
    losses = players(game, range(1, 4))
    return f"signature {game.signature}, play {digest(play)}, players {digest(losses)}"


def layouts(game):
    facts = {}
    for name, scheme in SCHEMES.items():
        deals = [DealNumber(name, n) for n in NUMBERS if scheme.first <= n <= scheme.last]
        with suppress(winnable.InputError):  # The numbering does not deal this game.
            facts |= {f"deal {deal}": digest(deal.position(game).to_json()) for deal in deals}
    return facts


def random_play(game, number, length):
    """Each position with its legal moves, which are sorted since their order is not promised."""
    position, rng, steps = DealNumber("pysol", number).position(game), random.Random(number), []
    for _ in range(length):
        moves = sorted(game.legal_moves(position), key=str)
        steps.append([position.to_json(), list(map(str, moves)), game.is_won(position)])
        if not moves:
            break
        # Python promises the sequence of `random` alone, and not that of `choice`.
        position = game.play(position, [moves[int(rng.random() * len(moves))]])
    return steps


def verdicts(game_id, pinned, tries_undecided):
    def verdict(deal, letter):
        if letter == UNDECIDED and not tries_undecided:
            return "unknown"
        nodes = FIRST_NODES if letter == UNDECIDED else MOST_NODES
        return winnable.solve(game_id, deal=deal, max_nodes=nodes, timeout=600).verdict

    letters = pinned.ljust(VERDICT_DEALS, UNDECIDED)
    return Verdicts.of(verdict(deal, letter) for deal, letter in enumerate(letters, 1))


def daily_deals(game, monkeypatch):
    facts, find_won_deals = {}, daily_v1._won_deals
    # A par is not promised, and would take most of the time.
    monkeypatch.setattr("winnable.solvers.verbs.daily.with_par", lambda _game, find, *_: find)
    for day in DATES:
        difficulties = [None, *DIFFICULTIES] if game.has_choices else [None]
        monkeypatch.setattr(daily_v1, "_won_deals", played_once(find_won_deals, len(difficulties)))
        for difficulty in difficulties:
            result = winnable.daily(game.about.id, date=day, difficulty=difficulty)
            facts[f"daily {day} {difficulty or 'any'}"] = f"{result.deal}, score {result.score}"
    return facts


def played_once(find_won_deals, callers):
    """All difficulties of a day choose from the same deals, so the players need play them once."""
    copies = []

    def won_deals(*arguments):
        if not copies:
            copies.extend(tee(find_won_deals(*arguments), callers))
        return copies.pop()

    return won_deals


def players(game, deals):
    """What the daily deal goes by, for each deal."""
    return [difficulty_of(game, DealNumber("pysol", number).position(game)) for number in deals]


def difficulty_of(game, position):
    if isinstance(game, BuildingGame):
        return kernel.players_win(game, position, Budget())[1]
    if isinstance(game, StepwiseGame):
        budget = Budget(max_nodes=300)
        with suppress(OutOfBudgetError):
            return python_best_first.solve(game, position, budget).verdict, budget.nodes
        return None
    return len(decide(game, position, Budget()).moves or [])
