"""Short lines that can be checked by hand."""

import pytest

import winnable

KLONDIKE = (
    "t1: <KD> QH JS | t2: QD | t3: KS | t4: | t5: | t6: | t7: <QS> KC"
    "| stock: JH QC KH JD | foundations: JC TD TH TS"
)
KING_ALBERT = (
    "t1: KS QH | t2: KC | t3: | t4: | t5: | t6: | t7: | t8: | t9: | reserve: KH QS"
    "| foundations: QC KD JH JS"
)
FORTRESS = "t1: JS | t2: QS | t3: KS | t4: KH" + "".join(f"| t{n}:" for n in range(5, 11))
FORTRESS += "| foundations: KC KD QH TS"
EIGHT_SAGES = "t1: KS | t2: QH" + "".join(f"| t{n}:" for n in range(3, 11))
EIGHT_SAGES += "| stock: QD KD KH | foundations: KC KC KS QS KH JH KD JD"
PUZZLE = "row: AS 2S 3S | row: 4S 5S 6S | row: 7S 8S 9S"


@pytest.mark.parametrize(
    ("game", "rules", "board", "moves", "why"),
    [
        ("klondike", {}, KLONDIKE, "QH t1-t3, KD t1-t4, JS t3-t2, JC f-t3", None),
        ("klondike", {}, KLONDIKE, "draw, KH waste-t4, QC waste-t4, draw, redeal", None),
        ("klondike", {}, KLONDIKE, "QD t2-t4", "only a king fills a space"),
        ("klondike", {}, KLONDIKE, "KD t1-t4", "KD is not face up in column 1"),
        ("klondike", {}, KLONDIKE, "QH t1-f", "QH is covered"),
        ("klondike", {}, KLONDIKE, "QD t2-f", "QD needs JD on top of a foundation"),
        ("klondike", {}, KLONDIKE, "draw, JH waste-f", "JH is not on top of the waste"),
        ("klondike", {}, KLONDIKE, "draw, draw, draw", "the stock is empty"),
        ("klondike", {"draw": 1}, KLONDIKE, "draw, JH waste-f", None),
        ("klondike", {"passes": 1}, KLONDIKE, "draw, draw, redeal", "pass 1 is the last"),
        ("klondike", {"foundation_return": False}, KLONDIKE, "JC f-t2", "no card leaves"),
        ("king-albert", {}, KING_ALBERT, "QS reserve-t3, QH t1-t2, KH reserve-t4", None),
        ("king-albert", {}, KING_ALBERT, "KS t1-t3", "cards move one at a time"),
        ("king-albert", {}, KING_ALBERT, "KC t2-reserve", "no card can be played to reserve"),
        ("fortress", {}, FORTRESS, "QS t2-t1, KS t3-t1, KS t1-t2, QS t1-t2", None),
        ("fortress", {}, FORTRESS, "QS t2-t4", "build up or down in suit"),
        ("eight-sages", {}, EIGHT_SAGES, "draw, QD waste-t1, draw, KD waste-t3, QH t2-f", None),
        ("eight-sages", {}, EIGHT_SAGES, "QH t2-t1", "from one column to another"),
        ("puzzle", {}, PUZZLE, "g1-g9, g5-g2", None),
        ("puzzle", {"swaps": "adjacent"}, PUZZLE, "g1-g4, g3-g4", "g3 and g4 are not neighbours"),
        ("puzzle", {"max_swaps": 1}, PUZZLE, "g1-g2, g1-g2", "used up"),
    ],
)
def test_the_last_move_is_legal_or_says_why_not(game, rules, board, moves, why):
    line = moves.split(", ")
    result = winnable.verify(game, board=board, rules=rules, moves=line)
    if why is None:
        assert result.legal, result.why
    else:
        assert result.index == len(line)
        assert why in result.why
