import random
import threading

import pytest

import winnable
from winnable.layouts.cards import UNKNOWN
from winnable.layouts.deals.numbers import DealNumber
from winnable.layouts.multiplayer.check_position import check_position
from winnable.layouts.multiplayer.game import IllegalActionError
from winnable.layouts.multiplayer.registry import find_table_game

TAROT = {"hands": [["AS", "2H"], ["KH"]], "trump": "S", "leader": 2, "trick": ["QH"]}


def legal(game, board):
    return [option.card for option in winnable.tricks(game, board=board).options]


def test_the_points_are_the_seats_whoever_is_to_play():
    own, other = (winnable.tricks("tarot", position=TAROT, seat=seat) for seat in (1, 2))
    assert own.to_json()["options"] == [{"card": "AS", "points": 8}, {"card": "2H", "points": 9}]
    assert (own.points, own.to_play, own.exact, own.line) == (9, 1, True, ("2H", "KH", "AS"))
    assert ([option.points for option in other.options], other.points) == ([4, 3], 3)


def test_the_duties():
    assert legal("tarot", "3C 4C / 2H 2S 2D / trick 3H / trump S") == ["2H"]
    assert legal("tarot", "3C 4C / 2C 2S 2D / trick 3H / trump S") == ["2S"]
    assert legal("tarot", "3C 4C / 2H AS 2D / trick 3H / trump S") == ["2H", "AS", "2D"]
    assert legal("thousand", "JC QC / 9H AS 9D / trick JH / trump S") == ["9H"]
    assert legal("whist", "3C / 2S 2D / 4C 5C / 6C 7C / trick 3H / trump S") == ["2S", "2D"]


def test_a_marriage_counts_among_the_won_cards():
    def points(trump):
        return winnable.tricks("thousand", board=f"AH / QH / taken 1: KH 9H / trump {trump}").points

    assert (points("H"), points("S")) == (18 + 80, 18 + 40)


def test_a_finished_hand_has_its_points_and_no_cards():
    result = winnable.tricks("tarot", position=TAROT, moves="2H KH AS", seat=1)
    assert (result.points, result.to_play, result.options, result.exact) == (9, None, [], True)


def test_unnamed_tricks_count_in_whist():
    assert winnable.tricks("whist", board="AS / 2S / 3S / 4S / taken 3: ??x8").points == 3


@pytest.mark.parametrize(
    ("name", "seats"), [("whist", 4), ("thousand", 2), *(("tarot", n) for n in (2, 3, 5, 10))]
)
def test_random_play_keeps_the_cards_and_each_seats_view_follows_it(name, seats):
    game, rng = find_table_game(name), random.Random(seats)
    for number in range(1, 6):
        position = check_position(game, game.deal(DealNumber("pysol", number), seats))
        cards, view = position.named_cards(), game.observation(position, 1)
        assert view.named_cards() == set(position.hands[0])
        while seat := game.to_move(position):
            actions = game.legal_actions(position)
            for card in {*position.hands[seat - 1], *position.hands[seat - 2]} - set(actions):
                with pytest.raises(IllegalActionError):
                    game.apply(position, card)
            card = rng.choice(actions)
            position, view = game.apply(position, card), game.apply(view, card)
            assert position.named_cards() == cards
            for seen, real in zip(view.hands, position.hands, strict=True):
                assert set(seen) <= {*real, UNKNOWN}
        assert view == position


def test_a_deal_number_keeps_its_cards():
    def first_hand(game, **keys):
        return " ".join(winnable.tricks(game, deal=1, max_nodes=1, **keys).position.hands[0])

    assert first_hand("whist") == "JS 6S 3S 2S 8H 4H AD KD JD 6D 5D 6C 4C"
    assert first_hand("tarot", seats=3) == "AS QH 3H AD JD TD 9D 4D KC JC 7C 4C"
    assert first_hand("thousand") == "AS 9S AH QH AD TD QD JD KC JC"
    assert first_hand("drunkard") == "6D 7H KC 9H JH 7S QS 9D 8S AS QH QD 6C TS 6H JC TD JD"
    assert " ".join(winnable.melds("gin", deal=1).hand) == "2S 9S JS 9H KH AD 5D 9D JD KD 7C"


def test_a_cancelled_search_says_so():
    cancel = threading.Event()
    cancel.set()
    result = winnable.tricks("whist", deal=1, peek=False, cancel=cancel)
    assert (result.reason, result.exact) == ("cancelled", False)
    position = {"hands": ["AS"] + ["??"] * 9, "voids": [[]] + [["H"]] * 9}
    result = winnable.tricks("tarot", position=position, cancel=cancel)
    assert (result.reason, result.samples) == ("cancelled", 0)


@pytest.mark.parametrize(
    ("game", "keys", "message"),
    [
        ("tarot", {"board": "AS 2H / AS 3H"}, "AS occurs twice: in the hand of seat 1 and in the"),
        ("tarot", {"board": "AS 2H / 3H 4H / 5H"}, "seat 3 has 1 card and seat 1 has 2"),
        ("tarot", {"board": "2C / 3H / 4C 5C / trick 2H 3D"}, "3D in the trick .* seat 2 holds 3H"),
        ("tarot", {"board": "2C / 3S / 4C 5C / trick 2H 3D / trump S"}, "must play a trump"),
        ("tarot", {"board": "2C / 3S / trick 2H 3D"}, "finished trick belongs in 'taken'"),
        ("tarot", {"board": "2C / 3S / taken 2: 4C"}, "Seat 2 has taken 1 card"),
        ("tarot", {"board": "2C / 3S / taken 2: 4C ??"}, "taken by seat 2 count"),
        ("tarot", {"board": "2C / 3S", "seat": 3}, "'seat' is seat 3, and there are 2"),
        ("tarot", {"board": "2C / 3S", "leader": 0}, "'leader' must be a seat"),
        ("tarot", {"board": "2C / 3S", "trump": "X"}, "'trump' must name a suit"),
        ("tarot", {"board": "2C / 3S", "moves": "3S"}, r"Move 1 \(3S\) .* seat 1's turn"),
        ("tarot", {"board": "2C / 3S", "deal": 1}, "has 'deal' and 'board'"),
        ("tarot", {"board": "??x13 / ??x13"}, "deals only 12"),
        ("tarot", {"position": {"hand": []}}, "did you mean 'hands'"),
        ("tarot", {"position": {"hands": [["AS"]] * 11}}, "11 seats, and the most is 10"),
        ("tarot", {"position": {"hands": [["AS"], ["1X"]]}}, "'1X' in the hand of seat 2"),
        ("tarot", {"deal": "ms:1"}, "bare number"),
        ("tarot", {"deal": 1, "bid": 100}, "'bid' is for a declarer"),
        ("thousand", {"deal": 1, "bid": 65}, "'bid' must be 60 to 120 in tens"),
        ("whist", {"board": "2C / 3S"}, "Whist takes 4 hands, not 2"),
        ("whist", {"deal": 1, "seats": 3}, "Whist takes 4 hands, not 3"),
        ("thousand", {"board": "2C / 9S"}, "2C in the hand of seat 1 is not a card of Thousand"),
        ("thousand", {"deal": 1, "slam_talon": True}, "is one of the rules"),
        ("drunkard", {"board": "6C / 7S / trump S"}, "Drunkard has no 'trump'"),
        ("drunkard", {"board": "6C / 7S", "seat": 1}, "Drunkard takes no 'seat'"),
        ("drunkard", {"position": {"hands": [["6C"], []]}}, "pile of seat 2 is empty"),
        ("drunkard", {"board": "6C / ??"}, "needs every card"),
        ("gin", {"deal": 1}, "by the verb 'melds'"),
        ("klondike", {"deal": 1}, "is a solitaire"),
        ("wist", {"deal": 1}, "did you mean 'whist'"),
    ],
)
def test_bad_input_is_named(game, keys, message):
    with pytest.raises(winnable.InputError, match=message):
        winnable.tricks(game, **keys)


def test_a_solitaires_verb_names_the_right_one():
    with pytest.raises(winnable.InputError, match="use the verb 'tricks'"):
        winnable.solve("whist", deal=1)
