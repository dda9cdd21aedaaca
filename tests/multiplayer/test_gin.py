import random
from collections import Counter
from functools import cache
from itertools import combinations

import pytest

import winnable
from winnable.layouts.cards import CARDS, UNKNOWN
from winnable.layouts.multiplayer.game import IllegalActionError
from winnable.layouts.multiplayer.gin import Showdown
from winnable.layouts.multiplayer.registry import find_table_game

KNOCKER = "AS 2S 3S 7H 7D 7C 9C TC JC 4D"


def is_meld(cards):
    ranks, suits = sorted(card.rank for card in cards), {card.suit for card in cards}
    is_run = len(suits) == 1 and ranks[-1] - ranks[0] == len(ranks) - 1
    return len(cards) >= 3 and (is_run or ranks[0] == ranks[-1])


def points(cards):
    return sum(min(CARDS[card].rank, 10) for card in cards)


@cache
def least(hand):
    """It tries every subset as a meld. A run of six or more is two shorter ones."""
    if not hand:
        return 0
    first, *rest = sorted(hand)
    related = [card for card in rest if card.rank == first.rank or card.suit == first.suit]
    melds = [{first, *more} for size in (2, 3, 4) for more in combinations(related, size)]
    ways = [least(hand - meld) for meld in melds if is_meld(meld)]
    return min([points([first]) + least(hand - {first}), *ways])


def dense_hands(rng):
    """From few ranks, so that melds overlap."""
    lowest = rng.randint(1, 7)
    cards = rng.sample([c for c in CARDS.values() if lowest <= c.rank < lowest + 7], 21)
    return cards[:11], cards[11:]


def test_the_deadwood_of_each_discard_and_draw_is_the_least():
    rng = random.Random(1)
    for _ in range(30):
        hand, _ = dense_hands(rng)
        result = winnable.melds("gin", hand=hand)
        truth = {card: least(frozenset(hand) - {card}) for card in hand}
        assert {option.card: option.deadwood for option in result.options} == truth
        assert result.deadwood == truth[result.discard] == min(truth.values())
        assert all(map(is_meld, result.melds))
        melded = [card for meld in result.melds for card in meld]
        assert sorted([*melded, *result.unmelded, result.discard]) == sorted(hand)
        assert points(result.unmelded) == result.deadwood

        kept = frozenset(hand) - {result.discard}
        draws = {card: kept | {card} for card in CARDS.values() if card not in hand}
        after = {card: min(least(now - {c}) for c in now) for card, now in draws.items()}
        assert result.improves == {card: n for card, n in after.items() if n < result.deadwood}


def can_lay_off(cards, melds):
    """Whether all of them can go on the melds, one after another."""
    return not cards or any(
        can_lay_off(cards - {card}, [*melds[:index], [*meld, card], *melds[index + 1 :]])
        for card in cards
        for index, meld in enumerate(melds)
        if is_meld([*meld, card])
    )


def test_the_defender_gets_the_least_deadwood_with_lay_offs():
    rng, seen = random.Random(2), Counter()
    while seen.total() < 40:
        hand, opponent = dense_hands(rng)
        if not winnable.melds("gin", hand=hand).can_knock:
            continue
        result = winnable.melds("gin", hand=hand, opponent=opponent)
        open_melds = [] if result.gin else result.melds
        subsets = [set(cards) for size in range(7) for cards in combinations(opponent, size)]
        ways = [frozenset(opponent) - cards for cards in subsets if can_lay_off(cards, open_melds)]
        assert result.opponent_deadwood == min(map(least, ways))
        assert can_lay_off(set(result.layoffs), open_melds)
        assert points(result.opponent_unmelded) == result.opponent_deadwood
        seen["gin" if result.gin else "undercut" if result.undercut else "knock"] += 1
    assert len(seen) == 3


@pytest.mark.parametrize(
    ("hand", "opponent", "expected"),
    [
        (KNOCKER, "KS QS JS QC KC 8C 7S 2H 3H 5D", (10, 6, True)),
        (KNOCKER, "KS QS JS QC KC 8C 7S 4S AH 3H", (4, -25, False)),  # a tie is an undercut
        (KNOCKER, "KS QS JS QC KC 8C 7S 4S 5S 6S", (0, -29, False)),
        (KNOCKER.replace("4D", "4S"), "KS QS JS QC KC 8C 7S 5S AH 3H", (44, 69, True)),
        # The four sevens could be a set of three and a longer run, with the same deadwood.
        ("7S 7H 7D 7C 4S 5S 6S AD AH 2C", "8S 9S TS KH KD KC QH QD QC 3D", (3, -26, False)),
        ("7S 7H 7D 7C 4S 5S 6S AD AH 2C", "8S 9S JC KH KD KC QH QD QC 3D", (30, 26, True)),
    ],
)
def test_the_score_of_a_knock(hand, opponent, expected):
    result = winnable.melds("gin", hand=hand, opponent=opponent)
    assert (result.opponent_deadwood, result.score, result.should_knock) == expected


def test_eleven_cards_that_all_meld_still_discard_one_and_runs_are_joined():
    result = winnable.melds("gin", hand="♠A234567 ♥9 ♦9 ♣9 ♠9")
    assert (result.deadwood, result.should_knock, len(result.melds)) == (0, True, 2)
    assert sum(map(len, result.melds)) == 10


def test_outs_are_the_draws_that_meld_and_seen_cards_are_not_drawn():
    result = winnable.melds("gin", hand=KNOCKER, seen="QC")
    assert (set(result.outs), result.should_knock) == ({"4S", "7S", "8C"}, None)
    assert (result.improves["4S"], result.improves["2H"], result.options) == (0, 2, [])


def test_the_rules_hide_each_hand_until_it_is_laid_down():
    game = find_table_game("gin")
    hand = tuple(map(CARDS.get, KNOCKER.split()))
    state = Showdown(hand, tuple(card for card in game.pack if card not in hand)[:10])
    assert (
        set(game.observation(state, 2).hand)
        == set(game.observation(state, 1).opponent)
        == {UNKNOWN}
    )
    (knock,) = game.legal_actions(state)
    with pytest.raises(IllegalActionError):
        game.apply(state, knock._replace(deadwood=0))
    state = game.apply(state, knock)
    assert (game.to_move(state), game.observation(state, 2)) == (2, state)
    state = game.apply(state, game.legal_actions(state)[0])
    assert (game.to_move(state), game.legal_actions(state)) == (None, [])


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"hand": "AS 2S"}, "The hand has 2 cards"),
        ({"hand": f"{KNOCKER} AS"}, "AS occurs twice: in the hand"),
        ({"hand": f"{KNOCKER} ??"}, "melds need every card"),
        ({"hand": KNOCKER, "opponent": []}, "The opponent has 0 cards"),
        ({"hand": KNOCKER, "opponent": KNOCKER}, "in the hand and in the opponent's hand"),
        (
            {"hand": "♠K975 ♥K975 ♦J3", "opponent": "♣A23456789T"},
            "cannot knock: its deadwood is 75",
        ),
        ({"board": f"{KNOCKER} / 5H / 6H"}, "over two hands"),
        ({"board": '{"hands": []}'}, "The hand has 0 cards"),
        ({}, "Give one of 'hand', 'board' and 'deal'"),
    ],
)
def test_bad_input_is_named(keys, message):
    with pytest.raises(winnable.InputError, match=message):
        winnable.melds("gin", **keys)
