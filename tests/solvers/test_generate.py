import threading
from collections import Counter

import pytest

import winnable
from winnable.layouts.games.registry import find_game, game_ids
from winnable.layouts.goal import Goal
from winnable.solvers.difficulty import bands
from winnable.solvers.difficulty.bands import DIFFICULTIES, Bands, quarters
from winnable.solvers.generate import search
from winnable.solvers.generate.seed_sequence import sequence_for


def numbers(result):
    return [deal.deal for deal in result.deals]


@pytest.mark.parametrize("game", ["klondike", "eight-sages", "puzzle", "daemon", "watch"])
def test_a_generated_deal_is_given_by_its_number_and_won_by_its_moves(game):
    result = winnable.generate(game, count=3, seed=5)
    assert len({deal.position for deal in result.deals}) == 3
    for deal in result.deals:
        assert winnable.deal(game, deal=deal.deal).position == deal.position
        assert winnable.verify(game, deal=deal.deal, moves=deal.moves).won
        assert (deal.difficulty, deal.score) == (None, None)


@pytest.mark.parametrize("game", ["klondike", "fortress", "puzzle"])
def test_rate_agrees_with_generate_and_scores_rise_with_the_band(game):
    scores = []
    for band in DIFFICULTIES:
        deals = winnable.generate(game, count=3, difficulty=band, seed=1, solution=False).deals
        for deal in deals:
            rated = winnable.rate(game, deal=deal.deal)
            assert (rated.difficulty, rated.score, deal.moves) == (band, deal.score, None)
        scores += sorted(deal.score for deal in deals)
    assert scores == sorted(scores)


def test_a_band_has_every_deal_that_rate_puts_in_it():
    deals = winnable.generate("klondike", count=40, seed=3, par=False)
    rated = {number: winnable.rate("klondike", deal=number) for number in numbers(deals)}
    for band in DIFFICULTIES:
        inside = [number for number, result in rated.items() if result.difficulty == band]
        assert 3 <= len(inside) <= 20
        found = winnable.generate("klondike", count=len(inside), difficulty=band, seed=3, par=False)
        assert numbers(found) == inside


def test_the_seed_alone_decides_the_deals():
    first = winnable.generate("klondike", count=40)
    again = winnable.generate("klondike", count=40, seed=first.seed, jobs=2)
    assert again.deals == first.deals
    others = winnable.generate("klondike", count=40, seed=first.seed + 1, par=False)
    assert set(numbers(others)).isdisjoint(numbers(first))
    assert list(winnable.iter_deals("klondike", count=5, seed=first.seed)) == first.deals[:5]
    assert winnable.generate("klondike", par=False).seed != first.seed


def test_deals_of_a_small_pack_are_distinct_though_numbers_repeat_them():
    deals = winnable.generate("puzzle", count=1500, seed=1).deals
    assert len({deal.position for deal in deals}) == 1500


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_budget_ends_with_what_was_found(jobs):
    result = winnable.generate("fortress", count=1000, seed=1, max_nodes=20_000, jobs=jobs)
    assert result.reason == "nodes"
    assert result.text.startswith(f"Found {len(result.deals)} of 1,000 solvable deals in ")
    assert result.deals == winnable.generate("fortress", count=len(result.deals), seed=1).deals


def test_rules_that_hardly_ever_win_end_by_themselves(monkeypatch):
    monkeypatch.setattr(search, "MOST_NODES_WITHOUT_FIND", 50_000)
    result = winnable.generate("puzzle", rules={"max_swaps": 0}, seed=1)
    assert (result.deals, result.reason) == ([], "nodes")
    assert "too rare" in result.text


def test_cancel_keeps_what_was_found():
    cancel = threading.Event()
    threading.Timer(0.2, cancel.set).start()
    result = winnable.generate("fortress", count=10**6, cancel=cancel)
    assert result.reason == "cancelled"


def test_a_lost_deal_has_no_score_and_puzzles_is_its_swaps():
    lost = next(r for n in range(1, 9) if (r := winnable.rate("fortress", deal=n)).score is None)
    assert (lost.verdict, lost.difficulty) == ("unsolvable", None)
    assert winnable.rate("puzzle", deal=1).score == len(winnable.solve("puzzle", deal=1).moves)


def test_uncommon_rules_get_bands_of_their_own():
    rules = {"foundation_return": False}
    assert find_game("fortress", rules).signature not in bands.MEASURED.read_text()
    deals = winnable.generate("fortress", rules=rules, count=60, seed=9, par=False).deals
    found = Counter(winnable.rate("fortress", rules=rules, deal=d.deal).difficulty for d in deals)
    assert min(found[band] for band in DIFFICULTIES) >= 5


@pytest.mark.parametrize("game", [game for game in game_ids() if find_game(game).has_choices])
def test_default_rules_have_measured_bands(game):
    assert find_game(game).signature in bands.MEASURED.read_text(), "run: python -m bench.bands"


@pytest.mark.parametrize(
    ("scores", "cuts"),
    [
        (range(8), (2, 4, 6)),
        ([1, 2, *[3] * 20, 4], (2, 3, 4)),
        ([1, 1, 2], (2, float("inf"), float("inf"))),
        ([], (float("inf"),) * 3),
    ],
)
def test_bands_are_quarters_and_none_is_empty_if_it_can_be_helped(scores, cuts):
    assert quarters(list(scores)) == Bands(*cuts)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"difficulty": "ezy"}, "Unknown difficulty 'ezy': did you mean 'easy'"),
        ({"count": 0}, "'count' must be greater than or equal to 1"),
        ({"jobs": 0}, "'jobs' takes 1 to"),
        ({"deal": 1}, "Unknown key 'deal'"),
    ],
)
def test_bad_requests(keys, message):
    with pytest.raises(winnable.InputError, match=message):
        winnable.generate("klondike", **keys)


def test_a_game_that_is_hardly_ever_won_is_generated_from_its_list():
    listed = sequence_for(find_game("british-canister")).numbers
    result = winnable.generate(
        "british-canister",
        count=len(listed) + 1,
        seed=5,
        solution=False,
        par=False,
        max_nodes=1_000_000,
    )
    numbers = [int(deal.deal.removeprefix("pysol:")) for deal in result.deals]
    # As in any game, a deal that takes many nodes is passed over.
    assert numbers == [number for number in listed[5:] + listed[:5] if number in numbers]
    assert len(numbers) > 0.8 * len(listed)
    assert result.reason == "nodes"


def test_a_lesser_goal_or_a_game_of_ones_own_has_no_list():
    game = find_game("british-canister")
    own = find_game({"format": 1, "name": "British Canister", "extends": "american-canister"})
    assert own.about.id == game.about.id
    assert not sequence_for(own).is_short
    assert not sequence_for(game.with_goal(Goal(home=5))).is_short
