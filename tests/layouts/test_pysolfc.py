"""PySolFC's deals and rules. The cards that are named here are those that PySolFC 3.6.1 deals."""

import pytest

import winnable
from winnable.layouts.deals.pysolfc import LAYOUTS
from winnable.layouts.games.registry import find_game, game_ids

NOT_IN_PYSOLFC = {
    "alpha-star",
    "delta-star",
    "four-aces",
    "late-binding",
    "metternich",
    "puzzle",
    "secret",
    "thirty",
    "worm-hole",
}
#: For deal 24: a pile, by its place in a position's JSON, and its cards.
PILES = {
    "addition": ("foundations", "2S 4S 6D 8D"),
    "canfield": ("tableau", 0, "3C"),
    "catherine-the-great": ("stock", slice(14, 18), "KH AH AC 2D"),
    "daemon": ("tableau", 0, "3C"),
    "fan": ("tableau", 0, "4C 3C 3S"),
    "la-belle-lucie": ("tableau", 0, "4C 3C 3S"),
    "napoleon": ("tableau", 0, "5H QH 3C AC 3S"),
    "northwest-territory": ("tableau", 1, "4C TS"),
    "paganini": ("grid", 0, "AS KC 7C JH 9D 8H JS KD KS QS"),
    "royal-retinue": ("tableau", 1, "KC TH QS TS 4H"),
    "shamrock": ("tableau", 2, "7S 2C"),
    "simple-simon": ("tableau", 0, "4C QH 3C 8C AD JH 8S KS"),
    "spiderette": ("tableau", 1, "4C 6S"),
    "st-helena": ("tableau", 0, "TH 5H KH JD 7C JS 4D 2S"),
    "thirty-six": ("tableau", 0, "4C KD 6H 8C"),
    "trigon": ("tableau", 1, "7H 9H"),
}


def position(game, deal, **keys):
    return winnable.deal(game, deal=deal, **keys).position


@pytest.mark.parametrize("game", PILES)
def test_a_deal_is_pysolfcs(game):
    *path, cards = PILES[game]
    preset = "pysolfc-kings" if game == "royal-retinue" else "pysolfc"
    pile = position(game, "pysolfc:24", preset=preset).to_json()
    for key in path:
        pile = pile[key]
    assert " ".join(pile) == cards


def test_small_piano_is_dealt_as_klondike():
    assert PILES.keys() | {"small-piano"} == LAYOUTS.keys()
    assert position("small-piano", "pysolfc:24") == position("klondike", 24)


@pytest.mark.parametrize("game", sorted(set(game_ids()) - NOT_IN_PYSOLFC))
def test_a_bare_number_says_when_it_is_not_pysolfcs_deal(game):
    for bare, exact in (("24", "pysolfc:24"), ("ms40000", "pysolfc-ms:40000")):
        released = winnable.deal(game, deal=bare, preset="pysolfc")
        theirs = position(game, exact, preset="pysolfc")
        assert find_game(game, preset="pysolfc").check(theirs) == theirs
        says_so = any(exact in note for note in released.assumed or [])
        assert says_so == (released.position != theirs)


@pytest.mark.parametrize("game", sorted(NOT_IN_PYSOLFC))
def test_a_game_that_pysolfc_lacks_has_no_such_deal(game):
    with pytest.raises(winnable.InputError, match=r"PySolFC.* A bare number does"):
        position(game, "pysolfc:1")


def test_a_game_of_ones_own_is_dealt_as_its_file_says_whatever_its_id():
    own = {"format": 1, "name": "Fan", "tableau": {"columns": 13, "cards": 4}}
    assert position(own, "pysolfc:5") == position(own, 5)
    assert winnable.deal(own, deal=5).assumed is None


def test_what_a_number_leaves_open_is_said():
    def notes(game, deal, **keys):
        return " ".join(winnable.deal(game, deal=deal, **keys).assumed or [])

    assert "ms:32000" in notes("freecell", 32_000)
    assert "ms:146692" in notes("freecell", "#146,692")
    assert notes("freecell", 31_999) == notes("freecell", "pysol:32000") == ""
    assert "columns=8" in notes("eight-sages", "pysolfc:1")
    assert notes("eight-sages", "pysolfc:1", preset="pysolfc") == ""
    assert "different shuffles" in notes("royal", "pysolfc:1")
    assert winnable.deal("fan", deal="pysolfc:ms7").deal == "pysolfc-ms:7"


@pytest.mark.parametrize(
    ("game", "number", "rules", "lacking"),
    [
        ("fore-cell", 63, {}, "foundation_return=anywhere"),
        ("fore-cell", 548, {}, "foundation_return=anywhere"),
        ("freecell", 744, {"cells": 2}, "foundation_return=anywhere"),
        ("canfield", 34, {}, "wraps=true"),
        ("canfield", 49, {}, "wraps=true"),
        ("right-and-left", 5, {}, "discard=by-choice"),
    ],
)
def test_a_loss_says_that_pysolfc_has_more_moves(game, number, rules, lacking):
    keys = {"deal": f"pysolfc:{number}", "rules": rules}
    for verb in (winnable.solve, winnable.hint, winnable.review, winnable.rate):
        lost = verb(game, **keys)
        assert lost.verdict == "unsolvable"
        assert lacking in lost.note
    won = winnable.solve(game, preset="pysolfc", **keys)
    assert won.verdict == "solvable"
    assert "tighter" not in (won.note or "")


def test_a_pair_of_right_and_left_is_typed_as_in_pyramid():
    keys = {"board": "t1: 7H\nt2: 7S\nstock:", "preset": "pysolfc"}
    assert all(winnable.verify("right-and-left", moves=m, **keys).won for m in ("7H+7S", "7S+7H"))


def test_no_other_result_says_so():
    assert winnable.solve("fore-cell", deal="pysolfc:2").note is None
    assert winnable.solve("fore-cell", deal=63).note is None
    for keys in ({"preset": "pysolfc"}, {"rules": {"cells": 4, "foundation_return": "anywhere"}}):
        lost = winnable.solve("fore-cell", deal="pysolfc:1", **keys)
        assert (lost.verdict, lost.note) == ("unsolvable", None)
    lost = winnable.solve("klondike", deal="pysolfc:1", preset="pysol-vegas", rules={"draw": 3})
    assert "draw=1. For its verdict, use the preset pysol-vegas." in lost.note


def test_a_card_comes_back_to_a_cell_only_from_anywhere():
    board = "t1: KS\n" + ":\n" * 7 + "foundations: QS KC KD KH"
    allowed = {
        value: winnable.verify(
            "freecell", board=board, rules={"foundation_return": value}, moves=["QS f-cell"]
        ).legal
        for value in (False, True, "anywhere")
    }
    assert allowed == {False: False, True: False, "anywhere": True}


def test_a_card_of_st_helena_leaves_either_foundation():
    clubs = "t1: " + " ".join(f"{rank}C" for rank in "A23456789TJQK")
    board = clubs + "\n:" * 11 + "\npass: 3\nfoundations: 7C AD AH AS 6C KD KH KS"
    keys = {"board": board, "preset": "pysolfc"}
    assert winnable.deal("st-helena", moves="7C f1-f5", **keys).position.foundations[::4] == (
        "8C",
        "7C",
    )
    assert winnable.deal("st-helena", moves="6C f5-f1", **keys).position.foundations[::4] == (
        "6C",
        "5C",
    )
    assert not winnable.verify("st-helena", board=board, moves="7C f1-f5").legal
