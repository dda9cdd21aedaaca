import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, islice, permutations
from statistics import fmean

import pytest

import winnable
from tests.support.trick_endings import minimax, random_ending
from winnable.layouts.cards import UNKNOWN
from winnable.layouts.multiplayer.game import IllegalActionError
from winnable.layouts.multiplayer.registry import find_table_game
from winnable.solvers.multiplayer.sampling import Sampler

STRONG = "AS TS KS QS 9S AH TH AD 9D AC"


def played(game, position, cards):
    for card in cards:
        position = game.apply(position, card)
    return position


def hands_of(position):
    return tuple(map(frozenset, position.hands))


def every_deal_that_allows(game, view, pool, cards):
    """Each way to fill the two unseen hands is played by the rules, and kept if it is legal."""
    size, ends = len(view.hands[0]), []
    for second in combinations(pool, size):
        for third in combinations([card for card in pool if card not in second], size):
            try:
                ends.append(
                    played(game, replace(view, hands=(view.hands[0], second, third)), cards)
                )
            except IllegalActionError:
                continue
    return ends


def test_the_samples_are_the_deals_that_agree_with_the_play_and_equally_likely():
    game, rng, seen = find_table_game("tarot"), random.Random(1), Counter()
    for _ in range(25):
        start = replace(random_ending(rng, game, 3, 3), taken=((),) * 3)
        if start.trick:
            continue
        spare = game.freeing_card(start)
        pool = [*start.hands[1], *start.hands[2]]
        pool += [spare] if spare and spare not in start.named_cards() else []
        aside = tuple(c for c in game.pack if c not in pool and c not in start.hands[0])
        view, end, cards = replace(game.observation(start, 1), aside=aside), start, []
        for _ in range(3):
            cards.append(rng.choice(game.legal_actions(end)))
            end = game.apply(end, cards[-1])
        truth = set(map(hands_of, every_deal_that_allows(game, view, pool, cards)))
        now = played(game, view, cards)
        counts = Counter(map(hands_of, islice(Sampler(game, now).deals(rng), 60 * len(truth))))
        assert counts.keys() == truth
        assert 30 < min(counts.values()) <= max(counts.values()) < 95
        seen.update(voids=any(now.voids), with_ace=any(now.voids) and spare in pool)
    assert min(seen["voids"], seen["with_ace"]) >= 3


def test_a_seat_that_follows_after_it_failed_to_must_hold_the_ace():
    keys = {"board": "2H 3H 4H / ??x3 / trump S", "seat": 1}
    result = winnable.tricks("tarot", **keys, moves="2H 2D 3H 5H")
    assert (result.position.hands, result.exact) == ((("4H",), ("AS",)), True)
    with pytest.raises(winnable.InputError, match="seat 2 has shown that it has no hearts"):
        winnable.tricks("tarot", **keys | {"trump": "NT"}, moves="2H 2D 3H 5H")


def test_voids_that_no_deal_can_have_are_named():
    position = {"hands": ["2H", "??"], "voids": [[], list("CDHS")]}
    with pytest.raises(
        winnable.InputError, match="seat 2 has no clubs, diamonds, hearts or spades"
    ):
        winnable.tricks("tarot", position=position)


def test_the_means_are_those_of_the_open_deals():
    game = find_table_game("thousand")
    own, pool = ("AS", "TH", "9D"), ("AH", "KH", "TS", "JD", "QC")
    aside = [card for card in game.pack if card not in own + pool]
    keys = {"position": {"hands": [own, "??x3"], "trump": "S", "aside": aside}, "samples": 2000}
    result = winnable.tricks("thousand", **keys)
    assert (result.estimate, result.exact, result.samples, result.line) == (True, False, 2000, None)
    pool = [card for card in game.pack if card in pool]
    deals = [
        replace(result.position, hands=(result.position.hands[0], hand))
        for hand in permutations(pool, 3)
    ]
    for option in result.options:
        truth = fmean(minimax(game, game.apply(deal, option.card), 1) for deal in deals)
        assert abs(option.points - truth) <= 2 * option.margin
    means = [option.points for option in result.options]
    assert means == sorted(set(means), reverse=True)
    assert result.points == means[0]


def test_without_peeking_the_other_hands_make_no_difference():
    def estimate(board, **keys):
        return winnable.tricks("tarot", board=board, trump="S", samples=20, **keys).options

    blind = estimate("AS KH 2D / ??x3")
    assert estimate("AS KH 2D / AH 3D 4S", peek=False) == blind
    assert estimate("AS KH 2D / ??x3", seed=1) != blind


def test_an_unseen_hand_to_play_has_a_value_and_no_options():
    result = winnable.tricks("tarot", board="AS KS / ?? ??", trump="S", leader=2, seat=1)
    assert (result.options, result.to_play) == ([], 2)
    assert result.points > 9


def test_a_budget_cuts_the_samples_short():
    some = winnable.tricks("thousand", deal=1, trump="S", peek=False, max_nodes=30_000)
    assert (0 < some.samples < 100, some.reason, some.is_unknown) == (True, "nodes", False)
    none = winnable.tricks("thousand", deal=1, trump="S", peek=False, max_nodes=10)
    assert (none.samples, none.points, none.is_unknown) == (0, None, True)


def test_a_strong_hand_bids_high_and_a_weak_one_passes():
    strong = winnable.tricks("thousand", board=f"{STRONG} / ??x10", samples=10)
    weak = winnable.tricks("thousand", board="TJ9.TJ9.J9.J9 / AKQ.AKQ.A.A ?? ??", samples=10)
    assert (strong.advice.bid, strong.advice.highest_bid, strong.estimate) == (120, 120, True)
    assert (weak.advice.bid, weak.advice.highest_bid) == (None, None)
    chances = [each.chance for each in weak.advice.bids]
    assert chances == sorted(chances, reverse=True)


def test_with_open_hands_the_exchange_is_the_best_of_all():
    hand, other = f"{STRONG} 9H JC".split(), "JS KH QH JH TD KD QD TC KC 9C"
    result = winnable.tricks("thousand", position={"hands": [other, hand]}, trump="H")
    truth = {
        away: winnable.tricks(
            "thousand",
            position={"hands": [other, [card for card in hand if card not in away]]},
            trump="H",
            leader=2,
        ).points
        for away in combinations(hand, 2)
    }
    assert (result.exact, result.seat, result.advice.trump) == (True, 2, "H")
    assert result.points == truth[result.advice.lay_away] == max(truth.values())


def test_the_exchange_names_the_long_suit_and_keeps_it():
    result = winnable.tricks("thousand", board=f"{STRONG} 9H JC / ??x10", samples=5, bid=120)
    assert (result.advice.trump, result.samples, result.advice.contracts[0].chance) == ("S", 5, 1)
    assert not any(card[1] == "S" for card in result.advice.lay_away)
    assert result.position.hands[1] == (UNKNOWN,) * 10
