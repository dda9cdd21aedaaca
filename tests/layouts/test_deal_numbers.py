import pytest

import winnable


def dealt(game, deal, **rules):
    return winnable.deal(game, deal=deal, rules=rules).position


def test_pysol_1():
    assert str(dealt("klondike", 1)).splitlines()[:8] == [
        "t1: QH",
        "t2: <7H> TS",
        "t3: <5D> <9S> 5C",
        "t4: <JC> <KC> <KH> 4C",
        "t5: <9H> <KD> <QC> <KS> 3C",
        "t6: <2D> <5H> <AD> <2S> <QD> AH",
        "t7: <JD> <7C> <5S> <3H> <9D> <JS> AS",
        "stock: 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H",
    ]


def test_pysol_changes_its_generator_at_32000():
    assert [column[0] for column in dealt("klondike", 32000).tableau[:2:-1]] == [
        "7S",
        "4D",
        "JS",
        "8D",
    ]


def test_two_packs_start_in_another_order():
    columns = dealt("eight-sages", 1, columns=8).tableau
    assert " ".join(column[0] for column in columns) == "3D 5H JC KH 5S 5H KC KC"


def test_solvitaire_1():
    position = dealt("klondike", "solvitaire:1")
    assert (position.tableau[0], position.stock[:3]) == (("9D",), ("TS", "6C", "3H"))


def test_a_bare_number_is_pysols():
    assert dealt("fortress", 7) == dealt("fortress", "7") == dealt("fortress", "pysol:7")


@pytest.mark.parametrize(
    ("game", "deal", "message"),
    [
        ("klondike", 0, "run from 1 to"),
        ("klondike", -5, "-5 is outside"),
        ("klondike", 10**20 + 1, "is outside"),
        ("klondike", 10**5000, "not a very long number"),
        ("klondike", 1.5, "looks like 42"),
        ("klondike", True, "looks like 42"),
        ("klondike", "solvitare:1", "did you mean 'solvitaire'"),
        ("klondike", f"solvitaire:{2**31}", "run from 0 to 2147483647"),
        ("fortress", "solvitaire:1", "only Klondike's layout, not Fortress"),
    ],
    ids=range(9),
)
def test_bad_numbers(game, deal, message):
    with pytest.raises(winnable.InputError, match=message):
        dealt(game, deal)
