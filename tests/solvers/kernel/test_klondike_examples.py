"""The worked positions in the comments of the Klondike search do what the comments say."""

from dataclasses import dataclass, replace
from pathlib import Path

import winnable
from tests.support.endgames import small_game
from tests.support.oracle import fewest_moves
from tests.support.verdicts import ALL_OFF, Reduction, verdict
from winnable.layouts.game import Game
from winnable.layouts.position import Position
from winnable.solvers import _kernel
from winnable.solvers.budget import Budget
from winnable.solvers.engines import kernel
from winnable.solvers.engines.kernel_encoding import kernel_position

KERNEL = Path(__file__).parents[3] / "solvers" / "kernel"


@dataclass(frozen=True)
class Example:
    game: Game
    position: Position

    def solve(self, switched_off=0):
        return kernel.solve(self.game, self.position, Budget(max_nodes=10_000), switched_off)

    def nodes(self, switched_off=0):
        budget = Budget(max_nodes=10_000)
        kernel.solve(self.game, self.position, budget, switched_off)
        return budget.nodes

    def line(self, switched_off=0):
        return [str(move) for move in self.solve(switched_off).moves]

    def after(self, *moves):
        position = self.position
        for name in moves:
            legal = {str(move): move for move in self.game.legal_moves(position)}
            position = self.game.play(position, [legal[name]])
        return replace(self, position=position)

    def relaxation_refutes(self, branchings):
        return _kernel.relaxation_refutes(kernel_position(self.game, self.position), branchings)

    def verdict(self):
        """The verdict, which must be the same with any one reduction off, and with all off."""
        switches = [0, *Reduction, ALL_OFF]
        (only_verdict,) = {verdict(self.game, self.position, off) for off in switches}
        return only_verdict

    def is_won_by_the_python_rules(self):
        return fewest_moves(self.game, self.position, 5000) is not None


def example(source, board, *, draw=1, passes=None, returns=False):
    """The position, which must stand in a comment of that source file."""
    words = (KERNEL / source).read_text().replace("//", " ").split()
    assert board in " ".join(words)
    position = winnable.read_board(board)
    game = small_game("klondike", 13, len(position.tableau), draw, passes, returns)
    return Example(game, position)


def test_safe_moves_play_the_jack_and_keep_the_king():
    start = example(
        "model/foundations.hpp",
        "t1: <KH> <KC> <JH> QH | t2: KS | t3: <KD> <QD> <QC> JD | foundations: JC TD TH QS",
    )
    assert start.verdict() == "solvable"
    assert start.line()[:5] == ["JD t3-f", "QC t3-f", "QD t3-f", "KD t3-f", "QH t1-t2"]
    assert start.nodes() == 1 < start.nodes(Reduction.safe_moves)
    assert start.after("KS t2-f").verdict() == "unsolvable"


def test_a_covered_card_counts_as_uncovered_if_its_twin_is():
    start = example(
        "search/klondike/state.hpp",
        "t1: <KH> <KD> <JH> KS QH | t2: KC | foundations: QC QD TH QS",
    )
    assert start.verdict() == "solvable"
    assert start.line()[:2] == ["QH t1-t2", "KS t1-f"]
    assert start.nodes() == 1 < start.nodes(Reduction.commitments)


def test_a_play_that_makes_room_is_part_of_a_commitment():
    start = example(
        "search/klondike/commitments.hpp",
        "t1: KS QD | t2: <KD> <KH> <KC> <JH> QH | foundations: QC JD TH QS",
    )
    no_safe_moves = Reduction.safe_moves
    assert start.verdict() == "solvable"
    assert start.line(no_safe_moves)[:2] == ["QD t1-f", "QH t2-t1"]
    assert start.nodes(no_safe_moves) == 4 < start.nodes(no_safe_moves | Reduction.commitments)


def test_as_many_redeals_as_talon_cards_are_as_good_as_free():
    source = "search/klondike/state.cpp"
    board = "t1: <KS> <KC> <JD> <JH> QH | t2: | t3: | stock: KD QD KH | foundations: QC TD TH QS"
    free, three, two = (example(source, board, passes=passes) for passes in (None, 4, 3))
    assert free.verdict() == three.verdict() == two.verdict() == "unsolvable"
    assert free.nodes() == three.nodes() < two.nodes()


def test_safe_stock_plays_the_last_card_and_no_other():
    start = example(
        "search/klondike/safe_stock.hpp",
        "t1: <QD> QH | t2: JH | stock: TH JD KD KH KS 9H | foundations: KC TD 8H QS",
        draw=2,
    )
    assert start.verdict() == "solvable"
    assert start.line()[:4] == ["draw", "draw", "draw", "9H waste-f"]
    assert start.nodes() < start.nodes(Reduction.safe_stock)
    too_early = start.after("draw", "JD waste-f")
    assert too_early.verdict() == "unsolvable"
    assert not too_early.is_won_by_the_python_rules()


def test_useful_stock_does_not_try_the_king_that_serves_no_head():
    start = example(
        "search/klondike/useful_cards.hpp",
        "t1: <KS> <KH> <QH> <QC> <TH> JH | t2: | stock: KC QS KD | foundations: JC QD 9H JS",
    )
    assert start.verdict() == "solvable"
    assert start.line()[3:6] == ["KD waste-t2", "QS waste-t2", "JH t1-t2"]
    assert start.nodes() < start.nodes(Reduction.useful_stock)
    assert start.after("draw", "KC waste-t2").verdict() == "unsolvable"


def test_useful_heads_do_not_empty_a_column_that_no_head_needs():
    start = example(
        "search/klondike/useful_cards.hpp",
        "t1: <TS> <QS> <KH> <KS> <KC> <JH> QH | t2: JS | foundations: QC KD TH 9S",
    )
    assert start.verdict() == "unsolvable"
    assert (start.nodes(), start.nodes(Reduction.useful_heads)) == (1, 2)


def test_states_that_differ_in_the_cursor_share_an_entry():
    start = example(
        "search/klondike/continuations.hpp",
        "t1: <KS> <KC> <TD> <JH> QH | t2: | t3: | stock: QD KH JD KD | foundations: QC 9D TH QS",
        draw=2,
    )
    one_way = start.after("draw", "draw", "KD waste-t3", "redeal", "draw", "KH waste-t2").position
    other_way = start.after("draw", "KH waste-t2", "draw", "KD waste-t3").position
    assert one_way.tableau == other_way.tableau
    assert (one_way.waste, other_way.waste) == (("QD",), ("QD", "JD"))
    assert start.verdict() == "unsolvable"
    assert start.nodes() == start.nodes(Reduction.shared_cursors) == 4


def test_shared_cursors_search_only_the_continuations_that_are_unknown():
    position = winnable.read_board(
        "t1: <QH> <JC> <QC> <TH> JH | t2: | stock: KC QS KD KH TC KS | foundations: 9C QD 9H JS"
    )
    start = Example(small_game("klondike", 13, 2, 2, None, False), position)
    assert start.verdict() != "unknown"
    assert start.nodes() < start.nodes(Reduction.shared_cursors)


def test_a_loss_with_a_redeal_in_hand_is_not_searched_again_without_it():
    start = example(
        "search/klondike/transposition_table.hpp",
        "t1: <KS> <KC> <JD> <JH> QH | t2: | t3: | stock: KD QD KH | foundations: QC TD TH QS",
        passes=2,
    )
    assert start.verdict() == "unsolvable"
    assert (start.nodes(), start.nodes(Reduction.fewer_passes)) == (4, 5)


def test_the_loose_game_proves_a_loss_that_does_not_depend_on_the_stock():
    source = "search/klondike/easing.hpp"
    board = (
        "t1: <KS> <KC> <JH> QH | t2: | t3: | stock: JS KH JD TS QC KD TC JC QD QS "
        "| foundations: 9C TD TH 9S"
    )
    real, loose = example(source, board, draw=3), example(source, board, draw=1)
    no_relaxation = Reduction.relaxation | Reduction.plain_runs_first | Reduction.free_pairs
    neither = no_relaxation | Reduction.loose_stock | Reduction.useful_heads
    assert real.verdict() == loose.solve().verdict == "unsolvable"
    assert loose.nodes() == 1
    assert real.solve(no_relaxation).method == "loose-stock"
    assert real.solve(neither).method == "search"
    assert real.nodes(no_relaxation) == 1
    assert real.nodes(neither) > 200


def test_free_pairs_prove_a_loss_that_does_not_depend_on_the_kings():
    start = example(
        "search/klondike/easing.hpp",
        "t1: <9H> <JS> <JC> TH | t2: <QH> <KD> KC | t3: <QS> <QC> <JH> <KH> KS | t4: | t5: | t6: "
        "| foundations: TC QD 8H TS",
    )
    at_once = Reduction.relaxation | Reduction.plain_runs_first
    assert start.verdict() == "unsolvable"
    assert start.solve(at_once).method == "free-pairs"
    assert start.nodes(at_once) < start.nodes(at_once | Reduction.free_pairs)


def test_a_core_proves_a_loss_that_does_not_depend_on_the_middle_ranks():
    """With only its kings and queens free, this deal takes two million nodes."""
    result = winnable.solve("klondike", deal=144020, rules={"draw": 1}, max_nodes=20_000)
    assert (result.verdict, result.stats.method) == ("unsolvable", "free-pairs")


def two_queens_and_one_king():
    return example(
        "search/klondike/relaxation/relaxation.hpp",
        "t1: <KH> <JD> <TH> QH | t2: <KC> <KD> <JH> <TD> QD | t3: KS | foundations: QC 9D 9H QS",
        returns=True,
    )


def test_the_relaxation_branches_on_each_queen():
    start = two_queens_and_one_king()
    assert start.verdict() == "unsolvable"
    assert not start.is_won_by_the_python_rules()
    assert not start.relaxation_refutes(branchings=1)
    assert start.relaxation_refutes(branchings=2)


def test_the_relaxation_needs_no_branching_once_a_queen_occupies_the_king():
    moved = example(
        "search/klondike/relaxation/relaxed_game.hpp",
        "t1: <KH> <JD> TH | t2: <KC> <KD> <JH> <TD> QD | t3: KS QH | foundations: QC 9D 9H QS",
        returns=True,
    )
    assert moved.position.tableau == two_queens_and_one_king().after("QH t1-t3").position.tableau
    assert moved.verdict() == "unsolvable"
    assert moved.relaxation_refutes(branchings=0)


def test_the_relaxation_accepts_the_queens_once_each_has_a_king():
    position = winnable.read_board(
        "t1: <KH> <JD> <TH> QH | t2: <KD> <JH> <TD> QD | t3: KS | t4: KC | foundations: QC 9D 9H QS"
    )
    start = Example(small_game("klondike", 13, 4, 1, None, True), position)
    assert start.verdict() == "solvable"
    assert not start.relaxation_refutes(branchings=100)
