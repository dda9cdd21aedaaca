import pytest

import winnable

FRESH = winnable.deal("klondike", deal=1).position.to_json()
STOCK, TABLEAU = FRESH["stock"], FRESH["tableau"]


def refusal(game, position, **rules):
    with pytest.raises(winnable.InputError) as error:
        winnable.deal(game, position=position, rules=rules)
    return str(error.value)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"stock": ["QH", *STOCK[1:]]}, "QH is there too often; 4H is missing."),
        ({"stock": STOCK[2:]}, "AC and 4H are missing."),
        ({"stock": ["??", *STOCK]}, "with its 1 unseen (??), it has 1 card too many"),
        ({"stock": ["4X", *STOCK[1:]]}, "'4X' in stock is not a card"),
        ({"stock": "4H AC"}, "stock must be a list, not '4H AC'."),
        ({"stock": ["4H"] * 1000}, "stock has 1,000 entries"),
        ({"foundations": ["2C"]}, "AC and 2C are there too often"),
        ({"foundations": ["??"]}, "?? cannot be the top card of a foundation."),
        ({"tableau": TABLEAU[:6]}, "Klondike has 7 columns, but the position has 6; AS, 3H"),
        ({"tableau": [[], *TABLEAU[1:]], "waste": ["QH"]}, "at most 24 cards together, not 25."),
        ({"tableau": TABLEAU[::-1], "face_down": None}, "needs 'face_down'"),
        ({"face_down": [0, 0, 2, 3, 4, 5, 6]}, "In column 2, TS cannot lie on 7H"),
        ({"face_down": [1, 1, 2, 3, 4, 5, 6]}, "Column 1 needs a face-up card"),
        ({"face_down": [0, 1, 2, 3, 4, 5, 7]}, "Column 7 has 7 face-down cards"),
        ({"face_down": [-1]}, "face_down takes whole numbers from 0"),
        ({"reserve": ["4H"], "stock": STOCK[1:]}, "A position of Klondike has no 'reserve'."),
        ({"pass": 4}, "in pass 4, but 3 is the last."),
        ({"foundation": []}, "Unknown position key 'foundation': did you mean 'foundations'?"),
    ],
)
def test_a_bad_klondike_position(change, message):
    assert message in refusal("klondike", FRESH | change, passes=3)


def test_face_down_cards_default_to_the_deal():
    position = winnable.deal("klondike", position=FRESH | {"face_down": None}).position
    assert position.face_down == (0, 1, 2, 3, 4, 5, 6)


def test_the_reserve_has_a_size():
    position = winnable.deal("king-albert", deal=1).position.to_json()
    position["reserve"] += [position["tableau"][0].pop()]
    assert refusal("king-albert", position) == "The reserve holds at most 7 cards, not 8."


def test_a_puzzle_needs_each_rank_once():
    grid = [["AS", "2H", "3D"], ["4S", "5S", "6S"], ["7S", "8S", "TS"]]
    assert "TS is not in this game's pack; 9S is missing" in refusal("puzzle", {"grid": grid})
    assert "three rows of three" in refusal("puzzle", {"grid": grid[:2]})
