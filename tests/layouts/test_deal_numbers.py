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


def test_green_felt_1():
    position = dealt("klondike", "greenfelt:1")
    assert (position.tableau[0], position.stock[:3]) == (("6S",), ("QD", "AC", "KH"))


def test_klondike_solver_1():
    position = dealt("klondike", "klondike-solver:1")
    assert (position.tableau[0], position.stock[:3]) == (("4D",), ("9D", "TC", "2S"))


@pytest.mark.parametrize(
    ("number", "first_row"),
    [
        (1, "JD 2D 9H JC"),
        (2**31 - 1, "9S 2H 7C 5H"),
        (2**31, "QH QC 2H 6S"),
        (2**32, "TS 5S 2S TD"),
    ],
)
def test_microsoft_in_each_of_its_ranges(number, first_row):
    assert " ".join(c[0] for c in dealt("freecell", f"ms:{number}").tableau[:4]) == first_row


@pytest.mark.parametrize(
    ("typed", "deal"),
    [
        ("#1234-5678 9012_3456.7890", "pysol:12345678901234567890"),
        ("1,000,000", "pysol:1000000"),
        (" Green Felt: 7 ", "greenfelt:7"),
        ("Klondike_Solver:0", "klondike-solver:0"),
        ("ms123456", "pysol-ms:123456"),
        ("https://greenfelt.net/klondike3?game=1492773577#top", "greenfelt:1492773577"),
    ],
)
def test_numbers_as_people_type_them(typed, deal):
    result = winnable.deal("klondike", deal=typed)
    assert (result.deal, result.assumed) == (deal, None)


def test_an_address_whose_page_has_other_rules_says_so():
    result = winnable.deal("klondike", deal="greenfelt.net/klondike?game=5")
    assert result.rules["draw"] == 3
    assert "greenfelt-draw-1" in result.assumed[0]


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
        ("klondike", "ms:1", "only FreeCell's layout, not Klondike"),
        ("freecell", "ms:-1", "-1 is outside"),
        ("freecell", f"ms:{2**33}", "run from 1 to 8589934591"),
        ("klondike", "greenfelt:0", "run from 1 to"),
        ("klondike", "1.5", "looks like 42"),
        ("klondike", "https://greenfelt.net/freecell?game=1", "/klondike or /klondike3"),
        ("klondike", "https://example.org/klondike?game=1", "looks like 42"),
        ("klondike", "0" * 155 + "1", "deck string"),
    ],
    ids=range(17),
)
def test_bad_numbers(game, deal, message):
    with pytest.raises(winnable.InputError, match=message):
        dealt(game, deal)
