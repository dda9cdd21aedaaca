"""The diagrams that other solvers print, and their files of deals."""

import json

import pytest

import winnable
from tests.support.peer_texts import PILE_DIAGRAMS, fc_solve_diagram, reversed_board
from winnable.layouts.formats import WRITERS


def read(game, board, **keys):
    return winnable.deal(game, board=board, **keys)


def along_a_win(game, deal, step):
    moves = winnable.solve(game, deal=deal).moves
    return [
        winnable.deal(game, deal=deal, moves=moves[:made]).position
        for made in range(0, len(moves) + 1, step)
    ]


def assert_same(read_back, position):
    def piles(each):
        return each.to_json() | {"foundations": sorted(each.foundations), "pass": None}

    assert piles(read_back.position) == piles(position)


@pytest.mark.parametrize("pile_diagram", PILE_DIAGRAMS, ids=["Klondike-Solver", "KSolve"])
def test_diagrams_of_piles(pile_diagram):
    positions = along_a_win("klondike", 3, 13)
    diagrams = [pile_diagram(position) for position in positions]
    for diagram, position in zip(diagrams, positions, strict=True):
        assert_same(read("klondike", diagram), position)
        assert_same(read("klondike", diagram.lower().replace(" ", ",")), position)
    printout = read("klondike", "\nSolved in 99 moves.\n  1: Move AH home\n".join(diagrams[:2]))
    assert printout.position == positions[0]
    assert "Its first board was read" in printout.assumed[0]


def test_a_diagram_may_be_given_its_pass():
    diagram = PILE_DIAGRAMS[0](along_a_win("klondike", 3, 30)[1])
    assert read("klondike", diagram + "\npass: 3", rules={"passes": 3}).position.pass_ == 3


@pytest.mark.parametrize("game", ["klondike", "freecell"])
def test_what_people_type_is_neither_a_diagram_nor_several_deals(game):
    position = winnable.deal(game, deal=3).position
    columns = [f"Tableau {n}: {' '.join(column)}" for n, column in enumerate(position.tableau, 1)]
    stock = [f"Stock: {' '.join(position.stock)}"] if position.stock else []
    text = "\n".join([*columns, *stock, "Clubs:", "Diamonds:", "Hearts:", "Spades:"])
    for board in (text, f"My deal {{hard}}\n{text}", f"{text}\nGame: 3"):
        assert read(game, board).position == position


def test_fc_solves_diagram():
    positions = along_a_win("freecell", 617, 9)
    for position in positions:
        assert_same(read("freecell", fc_solve_diagram(position)), position)
    assert_same(read("freecell", fc_solve_diagram(position).replace("\n", "\r")), position)
    fresh, _, later, *_ = (fc_solve_diagram(position).splitlines() for position in positions)
    assert_same(read("freecell", "\n".join(" ".join(row.split()) for row in fresh)), positions[0])
    with pytest.raises(winnable.InputError, match="do not stand under those above"):
        read("freecell", "\n".join(row.strip() for row in later))


@pytest.mark.parametrize("slip", ['H-0 C-0"D-0 S-0', "H-0 C-0\nD-0 S-0"])
def test_a_diagram_whose_foundations_are_garbled_is_refused(slip):
    diagram = fc_solve_diagram(winnable.deal("freecell", deal=1).position)
    with pytest.raises(winnable.InputError, match="line"):
        read("freecell", diagram.replace("H-0 C-0 D-0 S-0", slip))


def test_ksolves_reversed_board():
    position = winnable.deal("klondike", deal=1).position
    for label in ("naloT", "nolaT"):
        assert (
            read("klondike", "# On my phone\n" + reversed_board(position, label)).position
            == position
        )
    unseen = read("klondike", reversed_board(position).replace(" h7", " ?")).position
    assert unseen.tableau[1] == ("??", "TS")
    with pytest.raises(winnable.InputError, match="is a fresh deal"):
        read("klondike", reversed_board(position) + "\nwaste: ha")


@pytest.mark.parametrize("game", ["fan", "simple-simon", "small-piano"])
def test_a_fresh_board_of_pysolfc(game):
    position = winnable.deal(game, deal="pysolfc:9").position
    assert read(game, WRITERS["pysol"](position).replace("Foundations", "#")).position == position


@pytest.mark.parametrize("game", ["raglan", "beleaguered-castle", "black-hole", "golf"])
def test_solvitaire_leaves_out_what_starts_on_the_foundations(game):
    position = winnable.deal(game, deal=9).position
    data = {"tableau piles": position.tableau, "stock": position.stock[::-1]}
    data |= {"reserve": position.reserve}
    if len(position.foundations) == 1:
        data["hole"] = position.foundations[0]
    result = read(game, json.dumps(data))
    assert_same(result, position)
    assert ("hole" in data) == (result.assumed is None)


def test_a_card_that_is_left_out_is_refused_or_named():
    fresh, later, *_ = along_a_win("black-hole", 2, 2)
    with pytest.raises(winnable.InputError, match=f"{fresh.tableau[0][0]} is missing: AS is still"):
        read("black-hole", str(fresh).replace(f" {fresh.tableau[0][0]}", ""))
    assert "AS" in read("black-hole", str(later)).assumed[0]
    golf = winnable.deal("golf", deal=2).position
    notes = read("golf", str(golf).replace(f" {golf.stock[3]}", "")).assumed
    assert notes == [f"{golf.stock[3]} is not on the board, and taken to have been played."]


def test_unseen_cards_may_be_counted():
    seen = winnable.Board("klondike", deal=1).seen()
    columns = str(seen).partition("stock")[0]
    for count in ("24 cards", "24 unseen cards", "(24 cards left)"):
        assert read("klondike", f"{columns}Stock: {count}").position == seen
    drawn = read("klondike", f"{columns}stock: 21 cards\nwaste: 4D")
    assert drawn.position.waste == ("??", "??", "4D")
    assert "2 cards short, taken to lie under 4D" in drawn.assumed[0]


def sample_deals():
    positions = [winnable.deal("klondike", deal=number).position for number in (1, 2)]
    writers = [*WRITERS.values(), reversed_board, PILE_DIAGRAMS[0]]
    return [[write(position) for position in positions] for write in writers]


def test_a_text_of_several_deals_is_refused_and_can_be_surveyed():
    texts = sample_deals()
    for first, _ in texts:
        for _, second in texts:
            with pytest.raises(
                winnable.InputError, match=r"holds 2 deals.*survey klondike --deals"
            ):
                read("klondike", f"# Monday\n{first}\n\n# Tuesday\n{second}")
    mixed = "\n".join([*(text for pair in texts for text in pair), "Game: 5"])
    rows = winnable.survey("klondike", deals=mixed, rows=True).rows
    by_number = winnable.survey("klondike", deals=[1, 2, "klondike-solver:5"], rows=True).rows
    lengths = [row["length"] for row in by_number]
    assert [row["length"] for row in rows] == lengths[:2] * len(texts) + lengths[2:]


def test_games_under_way_and_bare_columns_are_several_deals_too():
    first, second, *_ = along_a_win("freecell", 617, 50)
    bare = "\n".join(map(" ".join, first.tableau))
    for text in (f"{bare}\n\n{bare}", f"{second}\n{second}"):
        with pytest.raises(winnable.InputError, match="holds 2 deals"):
            read("freecell", text)
    with pytest.raises(winnable.InputError, match="AS is there too often"):
        read("freecell", f"{bare}\nAS")


def test_a_line_that_names_a_deal():
    assert (
        read("klondike", "Game: 5").position
        == winnable.deal("klondike", deal="klondike-solver:5").position
    )
    position = winnable.deal("klondike", deal=1).position
    titled = read("klondike", f"Game: 1\n{position}")
    assert titled.position == position
    assert "taken for a title" in titled.assumed[0]
    with pytest.raises(winnable.InputError, match="depends on the compiler"):
        read("klondike", "Ran: 5")
