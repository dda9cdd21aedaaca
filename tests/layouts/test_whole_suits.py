"""The options for when a finished suit leaves, and for dealing with a space, change verdicts."""

import pytest

import winnable


def suit(letter, ranks="KQJT98765432A"):
    return " ".join(rank + letter for rank in ranks)


def board(columns, count, rest):
    columns = columns + [""] * (count - len(columns))
    return " | ".join([*(f"t{n}: {cards}" for n, cards in enumerate(columns, 1)), rest])


#: The spades are finished, but lie on the 2H and have no space to go to. No other card can move.
SIMON = board(
    [
        f"2H 4H 6H 8H TH QH 2D {suit('S')}",
        *("4D AH", "6D 3H", "8D 5H", "TD 7H", "QD 9H"),
        *("KH JH", "KD AD 3D", "5D 7D", "9D JD"),
    ],
    10,
    "foundations: KC",
)
#: Three cards cannot fill seven columns.
SPIDERETTE = board(
    [suit("S", "KQJ")],
    7,
    f"stock: {suit('S', 'T98765432A')} | foundations: KC KD KH",
)


@pytest.mark.parametrize(
    ("rules", "verdict"),
    [
        ({}, "unsolvable"),
        ({"suit_leaves": "by-choice"}, "solvable"),
        ({"suit_leaves": "at-once"}, "solvable"),
    ],
    ids=str,
)
def test_a_finished_suit_on_other_cards(rules, verdict):
    assert winnable.solve("simple-simon", board=SIMON, rules=rules).verdict == verdict


def test_a_space_bars_the_deal():
    assert winnable.solve("spiderette", board=SPIDERETTE).verdict == "solvable"
    assert winnable.solve("spiderette", board=SPIDERETTE, preset="pysolfc").verdict == "unsolvable"
