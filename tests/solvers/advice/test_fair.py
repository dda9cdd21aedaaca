import random
from dataclasses import replace

import pytest

import winnable
from tests.support.players import as_seen, play_fairly, quick_fair_hints, with_unseen_shuffled
from tests.support.random_rules import random_rule_file
from winnable.layouts.cards import UNKNOWN
from winnable.layouts.deals.numbers import DealNumber
from winnable.layouts.games.registry import find_game
from winnable.layouts.moves import DRAW
from winnable.solvers.advice.fair.networks import all_fitted, fitted_for, read_network

KLONDIKE = find_game("klondike")
DEAL = DealNumber("pysol", 2).position(KLONDIKE)
HIDING_GAMES = [game.id for game in winnable.games() if game.fair_hints]
#: The 5♥ may come and go, but nothing else can move.
STUCK = (
    "t1: <??> <??> <??> <??> <??> <??> 6S | t2: <??> <??> KS | t3: <??> <??> <??> <??> KC"
    "| t4: QC | t5: JC | t6: JS | t7: TC | stock: KH 9H 8H | foundations: 8C KD 5H 4S"
)


def answer(hint):
    return hint.model_dump(exclude={"stats"}), hint.stats.nodes


def test_a_fair_hint_has_a_chance_and_no_verdict_and_is_repeatable():
    first, second = (winnable.hint("klondike", position=as_seen(DEAL, DEAL.stock)) for _ in "12")
    assert (first.fair, first.stuck, "verdict" in first.to_json()) == (True, False, False)
    assert first.move == first.plan[0]
    assert 0 < first.win_chance < 1 < first.samples
    assert answer(first) == answer(second)


def check_unseen_cards_do_not_matter(game_name, rng):
    """Returns how many positions had cards to change."""
    board, changed = winnable.Board(game_name, deal=rng.randint(1, 1000)), 0
    for _ in range(2):
        position = board.position
        other = with_unseen_shuffled(find_game(game_name), position, rng)
        first, second = (
            winnable.hint(game_name, position=each, peek=False, max_nodes=20_000)
            for each in (position, other)
        )
        assert answer(first) == answer(second), (game_name, position, other)
        assert winnable.verify(game_name, position=other, moves=first.plan).legal
        changed += other != position
        for _ in range(rng.randint(1, 12)):
            if board.legal_moves:
                board.push(rng.choice(board.legal_moves))
    return changed


@pytest.mark.parametrize("game", HIDING_GAMES)
def test_changing_unseen_cards_never_changes_the_hint(game):
    with quick_fair_hints():
        assert check_unseen_cards_do_not_matter(game, random.Random(game))


def test_changing_unseen_cards_never_changes_the_hint_under_random_rules():
    rng = random.Random(1)
    with quick_fair_hints():
        changed = [check_unseen_cards_do_not_matter(random_rule_file(rng), rng) for _ in range(60)]
    assert sum(changed) >= 30


@pytest.mark.parametrize("game", ["klondike", "spider", "yukon", "tripeaks", "canfield"])
def test_a_board_with_unseen_cards_gets_the_hint_of_a_game_without_peeking(game):
    board = winnable.Board(game, deal=3)
    while DRAW in board.legal_moves and len(board.moves) < 2:
        board.push(DRAW)
    with quick_fair_hints():
        unpeeked = winnable.hint(game, deal=3, moves=board.moves, peek=False)
        unknown = winnable.hint(game, board=str(board.seen()))
    assert UNKNOWN in board.seen().cards_in_play()
    assert (unpeeked.plan, unpeeked.win_chance) == (unknown.plan, unknown.win_chance)


def test_a_named_stock_counts_as_seen_only_if_peek_is_left_out():
    position = winnable.Board("klondike", deal=10).position
    position = as_seen(position, position.stock)
    assert winnable.hint("klondike", position=position).stuck
    assert winnable.hint("klondike", position=position, peek=False).plan == [DRAW]


def test_a_board_that_does_not_tell_which_cards_have_gone_gets_no_chance():
    board = winnable.Board("golf", deal=3, moves=["draw"] * 3)
    assert winnable.hint("golf", deal=3, moves=board.moves, peek=False).win_chance > 0
    hint = winnable.hint("golf", position=board.seen())
    assert hint.move
    assert hint.to_json()["win_chance"] is None


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("klondike", {}),
        ("klondike", {"draw": 1}),
        ("klondike", {"draw": 1, "passes": 3}),
        ("klondike", {"spaces": "any", "foundation_return": False}),
        ("spider", {"suits": 1}),
        ("yukon", {"foundation_return": True}),
        ("pyramid", {}),
    ],
    ids=str,
)
@pytest.mark.thorough
def test_single_fair_hints_end_every_game_and_win_some(game, rules):
    game = find_game(game, rules)
    deals = [DealNumber("pysol", number).position(game) for number in range(1, 7)]
    with quick_fair_hints():
        played = [play_fairly(game, deal, whole_plans=False) for deal in deals]
    assert any(each.won for each in played)
    assert not any(each.is_undecided for each in played)


@pytest.mark.parametrize("deal", range(1, 4))
def test_it_does_not_give_up_on_an_unseen_stock(deal):
    board = winnable.Board("klondike", deal=deal, preset="vegas-draw-1")
    with quick_fair_hints():
        while plan := winnable.hint("klondike", position=board.seen(), rules=board.rules).plan:
            for move in plan:
                board.push(move)
    assert not board.position.stock


def test_a_lost_game_is_played_on_for_the_cards_that_can_go_home():
    board = STUCK.replace("5H 4S", "4H 4S").replace("8H |", "8H 5H |")
    hint = winnable.hint("klondike", board=board)
    assert (hint.stuck, str(hint.plan[-1])) == (False, "5H waste-f")


def test_a_game_is_stuck_though_it_has_legal_moves():
    hint = winnable.hint("klondike", board=STUCK)
    assert len(winnable.deal("klondike", board=STUCK).legal_moves) > 1
    assert (hint.stuck, hint.move, hint.plan, hint.win_chance) == (True, None, [], 0)
    assert hint.lost


def test_a_hint_that_peeks_says_stuck_only_once_the_stock_has_been_seen():
    cards = iter(["5S", "6H", "7H", "7S", "8S", "9S", "9C", "TS", "TH", "JH", "QH", "QS"])
    board = "".join(part + next(cards, "") for part in STUCK.split("??"))
    position = winnable.deal("klondike", board=board).position
    for pass_, stuck in ((1, False), (2, True)):
        hint = winnable.hint("klondike", position=replace(position, pass_=pass_))
        assert (hint.verdict, hint.move, hint.stuck) == ("unsolvable", None, stuck)


@pytest.mark.parametrize("game", ["watch", "four-aces", "right-and-left", "paganini"])
def test_a_game_in_python_is_played_to_its_end(game):
    game = find_game(game)
    assert not play_fairly(game, DealNumber("pysol", 2).position(game)).is_undecided


@pytest.mark.parametrize(
    ("game", "card", "keys", "message"),
    [
        ("klondike", "QH", {}, "top card of column 1 is face up"),
        ("klondike", "7H", {"all": True}, "needs every card to be known"),
        ("klondike", "--", {"all": True, "peek": False}, "A fair hint cannot take"),
        ("fortress", "JD", {}, "card of column . is face up"),
        ("royal", "JD", {}, "Every card of Royal is face up"),
    ],
)
def test_refusals(game, card, keys, message):
    board = str(winnable.deal(game, deal=1).position).replace(card, "??")
    with pytest.raises(winnable.InputError, match=message):
        winnable.hint(game, board=board, **keys)


@pytest.mark.parametrize("fitted", all_fitted(), ids=lambda fitted: fitted.name)
def test_each_value_function_loads_and_is_found_for_its_rules(fitted):
    game = find_game(fitted.game, fitted.rules)
    assert fitted.is_for(game)
    assert fitted_for(game) == fitted
    assert any(read_network(fitted.path).weights)


def test_one_suit_spider_spends_samples_only_where_the_game_is_in_doubt():
    hints = [
        winnable.hint("spider", deal=deal, rules={"suits": 1}, peek=False) for deal in range(1, 20)
    ]
    assert {hint.samples for hint in hints if hint.win_chance > 0.96} == {8}
    assert max(hint.samples for hint in hints) == 32


def test_a_lost_game_with_free_redeals_is_played_on_without_a_long_search():
    board = (
        "t1: KD QC JD TC 9D 8C | t2: KC QH JS TH 9S 8H 7S | t3: KS | t4: 6H 5S 4H 3S | t5: QS"
        "| t6: <??> <??> <??> TS 9H 8S 7H 6S 5H 4C | t7: <??> TD 9C 8D 7C"
        "| stock: 5C KH JC 4S 6C 2S | foundations: 7D 2C 3H | pass: 6"
    )
    hint = winnable.hint("klondike", board=board, rules={"draw": 1})
    assert str(hint.plan[-1]) == "KH waste-t4"
    assert hint.stats.nodes < 100_000
