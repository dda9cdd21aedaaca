"""Lines as other programs write them. Each text is made here, from a line that the solver found."""

import re

import pytest

import winnable
from tests.support.peer_texts import black_hole_moves, fc_solve_sentences, patsolve_moves
from winnable.cli import run
from winnable.layouts.games.registry import find_game
from winnable.layouts.notation.write import write_line

FREECELL = {"deal": "ms:617"}
#: Two free cells, a space, and the run 9H 8S 7D on column 1.
RUN = """t1: KS 9H 8S 7D
t2: KH TS
t3:
t4: KD QD JD TD 9D 8D
t5: QS JS 9S
t6: QH JH TH
t7: KC
t8: QC
cells: JC TC
foundations: 9C 6D 8H 7S"""


def after(moves, game="freecell", **keys):
    return winnable.deal(game, moves=moves, **keys).position


def wins(game, moves, **keys):
    return winnable.verify(game, moves=moves, **keys).won


@pytest.mark.parametrize("counting", ["actions", "runs"])
@pytest.mark.parametrize("game", ["freecell", "eight-off", "seahaven", "simple-simon", "fortress"])
def test_standard_notation_is_read_as_it_is_written(game, counting):
    keys = {"preset": "pysolfc", "counting": counting}
    for deal in winnable.generate(game, count=2, seed=3, notation="standard", **keys).deals:
        assert re.fullmatch(r"(?:(?:[a-hk1-9]|10){2}(?:v[1-9a-d])? ?)+", deal.notation)
        assert wins(game, deal.notation, deal=deal.deal, **keys)


def test_standard_notation_as_people_save_it():
    codes = winnable.solve("freecell", notation="standard", **FREECELL).notation.split()
    for text in (
        "FreeCell game #617\r\n\r\n" + " \r\n".join(codes),
        ", ".join(codes).upper().replace("H", "F"),
        "\n".join(f"{number}. {code}" for number, code in enumerate(codes, 1)),
        "\n".join(f"Foundations: H-0\n: 4H 3S 2C\n\nMove: {code} \n" for code in codes),
        codes,
        "617000\nGame #617: " + " (nice) ".join(codes) + "\nGood luck!",
    ):
        assert wins("freecell", text, **FREECELL)


def test_a_line_goes_on_with_the_cells_that_the_player_has_named():
    rest = winnable.solve("freecell", moves="1d 2b", notation="standard", **FREECELL).notation
    assert wins("freecell", f"1d 2b {rest}", **FREECELL)


def test_cards_go_home_by_themselves_only_if_the_line_needs_it():
    # Column 6 of deal 1 ends with QC AS AC 2C 3D.
    opening = "6a 6b"
    as_written = winnable.deal("freecell", deal=1, moves=opening)
    assert as_written.position.foundations == ()
    assert "no card goes home" in as_written.assumed[0]
    automatic = winnable.deal("freecell", deal=1, moves=f"{opening} 6b")
    assert automatic.position.foundations == ("2C", "AS")
    assert automatic.position.cells == ("3D", "QC")
    assert "Microsoft" in automatic.assumed[0]
    assert after(opening, deal=1, autoplay="microsoft").foundations == ("2C", "AS")
    with pytest.raises(winnable.InputError, match="'autoplay' is for moves such as"):
        after("6-c", deal=1, autoplay="all")
    assert wins("freecell", "1a", board="t1: KS QH KH" + "\n:" * 7 + "\nfoundations: KC KD JH QS")


def test_a_move_to_a_space_takes_what_the_line_needs():
    assert after("13 7c", board=RUN).tableau[2] == ("9H", "8S", "7D")
    assert after("13v2 7c", board=RUN).tableau[2] == ("8S", "7D")
    assert after("13 31 12 7c", board=RUN).tableau[1][-3:] == ("9H", "8S", "7D")
    assert after("13 3h 1h", board=RUN).tableau[0] == ("KS",)
    assert "longest run" in winnable.verify("freecell", board=RUN, moves="13 7c").assumed[-1]


def test_cells_may_start_with_gaps():
    assert after("dh bh 4a", board=RUN).foundations[0] == "JC"


def test_what_is_written_for_a_space_leaves_nothing_open():
    game, start = find_game("freecell"), after([], board=RUN)
    assert (
        write_line(
            game, start, [winnable.Move("t1", "t3", start.tableau[0][-1])], "standard", "actions"
        )
        == "1c c3"
    )


@pytest.mark.parametrize("write", [fc_solve_sentences, patsolve_moves])
def test_sentences_about_freecell(write):
    won = winnable.solve("freecell", **FREECELL)
    text = write("freecell", won.position, won.moves)
    assert wins("freecell", text + "\nThis game is solveable.", **FREECELL)
    opening = write("freecell", won.position, won.moves[:9])
    assert after(opening, **FREECELL) == after(won.moves[:9], **FREECELL)
    assert winnable.review("freecell", moves=opening, **FREECELL).verdict == "solvable"


def test_black_hole_solvers_moves():
    won = winnable.solve("golf", deal=2)
    text = black_hole_moves("golf", won.position, won.moves)
    assert wins("golf", text, deal=2)
    in_perl = re.sub(r"(?:Move .*|(Deal talon))\s+Info: Card moved is", r"\1", text)
    assert wins("golf", in_perl, deal=2)
    other_deal = winnable.verify("golf", deal=3, moves=text)
    assert (other_deal.index, ", not " in other_deal.why) == (1, True)


def test_a_run_that_cannot_move_in_part_still_goes_card_by_card():
    rules = {
        "format": 1,
        "name": "Whole",
        "tableau": {"columns": 4, "cards": 13, "groups": "top-or-whole"},
    }
    board = "t1: KH QS JH\nt2: KD\nt3:\nt4: KC QC KS QH QD\nfoundations: JC JD TH JS"
    assert after("1-2", rules, board=board).tableau[1] == ("KD", "QS", "JH")


def test_a_sentence_may_move_a_run():
    assert after("Move 3 cards from stack 0 to stack 1", board=RUN).tableau[0] == ("KS",)


def test_runs_of_several_suits_go_through_spaces():
    columns = ["KS QS JS TS 9S 8S 7S 6S 5S 4H 3H 2H AH", "KH QH JH TH 9H 8H 7H 6H 5H 4S 3S 2S AS"]
    board = "\n".join(f": {column}" for column in [*columns, *[""] * 8]) + "\nfoundations: KC KD"
    moved = after("Move 13 cards from stack 0 to stack 2", "simple-simon", board=board)
    assert " ".join(moved.tableau[2]) == columns[0]


@pytest.mark.parametrize("draw", [1, 3])
def test_the_codes_of_ksolve_and_klondike_solver(draw):
    keys = {"deal": 3, "rules": {"draw": draw}}
    won = winnable.solve("klondike", notation="ksolve", **keys)
    assert won.notation.count("F") == 21
    by_draws = re.sub(r"DR(\d+)", lambda code: f"DR{-(-int(code[1]) // draw)}", won.notation)
    for text, program in ((won.notation, "KSolve"), (by_draws, "Klondike-Solver")):
        result = winnable.verify("klondike", moves=f"Solved in 99 moves.\n{text}", **keys)
        assert result.won
        assert draw == 1 or result.assumed[0].endswith(f"as in {program}.")
    assert after(by_draws, "klondike", **keys) == after(won.moves, "klondike", **keys)
    assert wins("klondike", f"# 99 moves\nnaloT: c2 s9\nd3\n# {won.notation}", **keys)


@pytest.mark.parametrize(
    ("game", "moves", "index", "why"),
    [
        ("freecell", "1c 2c", 2, "that cell holds 6S"),
        ("freecell", "1a b2", 2, "that cell is empty"),
        ("freecell", "1a 23", 2, "9C does not go on 2H"),
        ("freecell", "Move a card from stack 8 to freecell 0", 1, "has no column 9"),
        ("freecell", "Move a card from stack 0 to freecell 4", 1, "these rules have 4 cells"),
        ("freecell", "6S to empty pile", 1, "no column is empty"),
        ("klondike", "7C F7", 1, "AS does not go with the clubs"),
        ("klondike", "DR3 NEW", 2, "stock"),
    ],
)
def test_an_illegal_code_is_named(game, moves, index, why):
    result = winnable.verify(game, deal=1, moves=moves)
    assert (result.legal, result.index) == (False, index)
    assert why in result.why
    with pytest.raises(winnable.IllegalMoveError, match=why):
        winnable.review(game, deal=1, moves=moves)


@pytest.mark.parametrize(
    ("game", "moves", "message"),
    [
        ("freecell", "1a 2b 3x 4c", "move 3 at '3x'"),
        ("freecell", "1a 2b\n3x\n4c", "move 3 at '3x'"),
        ("freecell", "1a 2b\nthen 3c\n4d", "move 3 at 'then'"),
        ("freecell", "1a 2b 3c\n4d and so on 5h", "move 5 at 'and'"),
        ("freecell", ["1a", "2b", "3c", "t4-cell"], "move 4 at 't4-cell'"),
        ("freecell", "6S to temp\nt2-cell", "move 2 at 't2-cell'"),
        ("freecell", "Move a card from stack 0 to freecell 0\nMvoe a card from stack 1", "move 2"),
        ("klondike", "DR3\ndraw\nDR3", "move 2 at 'draw'"),
        ("klondike", "F7", "only follows a move"),
        ("freecell", "1a 19", "move 2 at '19'"),
        ("freecell", "6S to temp\n9C to tmp", "move 2 at '9c to tmp'"),
        ("freecell", "1a a1 " * 2501, "at most 5,000"),
        ("freecell", "Foundations: H-0 C-0 D-0 S-0\n: 4H 3S", "boards, but no moves"),
        ("golf", "Solved!\nDeal talon\nSolved!\nDeal talon", "2 solutions"),
        ("klondike", "DR1 W5 DX2 F5", "move 3 at 'dx2'"),
        ("spider", "DR1 W5 NEW", "KSolve.*which Spider is not played in"),
    ],
    ids=range(16),
)
def test_what_cannot_be_read_is_named(game, moves, message):
    with pytest.raises(winnable.InputError, match=message):
        winnable.verify(game, deal=1, moves=moves)


def test_what_our_own_notation_reads_keeps_its_meaning():
    assert winnable.verify("freecell", deal=1, moves=["4C"]).why.startswith("4C")
    assert not winnable.verify("fan", deal=1, moves="12 13").assumed[1:]


def test_a_notation_is_only_for_its_games():
    for game, notation in (("klondike", "standard"), ("freecell", "ksolve"), ("puzzle", "ksolve")):
        with pytest.raises(winnable.InputError, match=f"'{notation}' is not for"):
            winnable.solve(game, deal=1, notation=notation)
    assert winnable.solve("freecell", deal="ms:11982", notation="standard").notation is None


def test_the_command_reads_what_it_writes(capsys, tmp_path):
    run(["solve", "freecell", "ms:617", "--notation", "standard"])
    path = tmp_path / "moves.txt"
    path.write_text("[= Deal 617 =]\n" + capsys.readouterr().out.split("\n\n")[-2], "utf-16")
    run(["verify", "freecell", "ms:617", "--moves", str(path)])
    assert "the game is won" in capsys.readouterr().out
    run(["verify", "freecell", "1", "--moves", "1c 2c"])
    assert "Move 2 (2c) is illegal: that cell holds 6S." in capsys.readouterr().out
