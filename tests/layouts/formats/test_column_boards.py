"""Boards of Spider, Yukon, Scorpion and Forty Thieves as people type them."""

import random
import re
from dataclasses import replace
from itertools import zip_longest

import pytest

import winnable
from tests.support.endgames import random_play
from winnable.layouts.formats import WRITERS, write_board
from winnable.layouts.games.registry import find_game

GAMES = ("spider", "yukon", "russian-solitaire", "scorpion", "forty-thieves")
SPIDER = winnable.deal("spider", deal=1).position
#: The same columns with the long ones first, as Microsoft deals them.
LONG_FIRST = replace(
    SPIDER,
    tableau=tuple(sorted(SPIDER.tableau, key=len, reverse=True)),
    face_down=(5, 5, 5, 5, 4, 4, 4, 4, 4, 4),
)
ALL_BUT_TOP = "All but the top card of each column lie face down, as dealt."
ROWS = "The lines are rows, and were turned into columns."


def read(game, board, **keys):
    result = winnable.deal(game, board=board, **keys)
    return result.position, result.assumed


def cards_of(position, marked):
    return map(position.marked_column, range(len(position.tableau))) if marked else position.tableau


def columns(position, marked=False):
    return "".join(f"{' '.join(column) or '-'}\n" for column in cards_of(position, marked))


def rows(position, marked=False, separator=" ", gap="-"):
    table = zip_longest(*cards_of(position, marked), fillvalue=gap)
    return "".join(separator.join(row).rstrip() + "\n" for row in table)


def stock(position):
    return f"stock: {' '.join(position.stock)}\n" if position.stock else ""


def tens(position, label=""):
    draws = (position.stock[start : start + 10] for start in range(0, len(position.stock), 10))
    return "".join(f"{label.format(n)}{' '.join(draw)}\n" for n, draw in enumerate(draws, 1))


def spider(suits, moves=""):
    return winnable.deal("spider", deal=1, rules={"suits": suits}, moves=moves).position


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("marked", [False, True])
def test_a_fresh_deal_by_columns_or_rows(game, marked):
    fresh = winnable.deal(game, deal=1).position
    boards = {
        "columns": [columns(fresh, marked)],
        "rows": [rows(fresh, marked), rows(fresh, marked, ",", ""), rows(fresh, marked, "\t", "")],
    }
    for order, texts in boards.items():
        keys = {"board_order": order} if game == "scorpion" and not marked else {}
        for text in texts:
            assert read(game, text + stock(fresh), **keys)[0] == fresh
            assert read(game, text + " ".join(fresh.stock), **keys)[0] == fresh


def test_an_unmarked_square_of_cards_is_asked_about():
    fresh = winnable.deal("scorpion", deal=1).position
    with pytest.raises(winnable.InputError, match="could be rows or columns"):
        read("scorpion", columns(fresh) + stock(fresh))


@pytest.mark.parametrize(
    ("game", "note"),
    [
        ("spider", ALL_BUT_TOP),
        ("yukon", "The columns have 0, 1, 2, 3, 4, 5 and 6 cards face down, as dealt."),
        ("scorpion", "The columns have 3, 3, 3, 3, 0, 0 and 0 cards face down, as dealt."),
    ],
)
def test_labels_do_not_turn_a_fresh_deal_face_up(game, note):
    fresh = winnable.deal(game, deal=1).position
    assert read(game, re.sub("[<>]", "", str(fresh))) == (fresh, [note])


def test_a_game_under_way_without_marks_is_asked_about_or_noted():
    position = spider(4, "2-4")
    with pytest.raises(winnable.InputError, match="No card is marked face down"):
        read("spider", columns(position) + stock(position))
    note = "No card is marked face down, so all lie face up."
    assert read("spider", re.sub("[<>]", "", str(position)))[1] == [note]


@pytest.mark.parametrize("game", GAMES)
def test_a_game_under_way(game):
    start = winnable.deal(game, deal=2).position
    for position in random_play(find_game(game), start, random.Random(2), 60)[1::10]:
        piles = "\n".join(line for line in str(position).splitlines() if not line.startswith("t"))
        labelled_rows = re.sub(r"(?m)^(?=.)", "row: ", rows(position, True))
        assert read(game, f"{labelled_rows}{piles}")[0] == position
        for order, text in (("rows", rows(position, True)), ("columns", columns(position, True))):
            assert read(game, text + piles, board_order=order)[0] == position


@pytest.mark.parametrize("moves", ["", "2-4 draw draw"])
@pytest.mark.parametrize("tableau", [columns, rows])
@pytest.mark.parametrize(
    "layout",
    [
        "{tableau}{tens}",
        "{tableau}\n{tens}",
        "{tableau}Stock:\n{tens}",
        "{tableau}\nSTOCK\n{tens}",
        "{tableau}stock: {tens}",
        "{tableau}{deals}",
        "{tableau}{line}",
        "Stock:\n{tens}\nTableau:\n{tableau}",
        "{deals}{tableau}",
    ],
)
def test_spiders_stock_in_rows_of_ten(layout, tableau, moves):
    position = spider(4, moves)
    parts = {"tens": tens(position), "deals": tens(position, "Deal {}: ")}
    board = layout.format(tableau=tableau(position, True), line=" ".join(position.stock), **parts)
    assert read("spider", board)[0] == position


@pytest.mark.parametrize("layout", ["{stock}{rows}", "{rows}{stock}"])
def test_a_row_that_was_drawn_is_not_put_back_in_the_stock(layout):
    position = spider(4, "draw")
    board = layout.format(stock=stock(position), rows=rows(position, True))
    assert read("spider", board) == (position, [ROWS])


def test_the_long_columns_may_come_first():
    assert read("spider", columns(LONG_FIRST) + stock(SPIDER)) == (LONG_FIRST, [ALL_BUT_TOP])
    note = (
        "The cards on line 6 lie on columns 1, 2, 3 and 4. "
        "Write - for a column that the row passes over."
    )
    board = rows(LONG_FIRST, gap="") + stock(SPIDER)
    assert read("spider", board) == (LONG_FIRST, [ROWS, note, ALL_BUT_TOP])
    assert read("spider", rows(SPIDER, gap="  ") + stock(SPIDER)) == (SPIDER, [ROWS, ALL_BUT_TOP])
    bare = {"tableau": LONG_FIRST.tableau, "stock": SPIDER.stock}
    assert winnable.deal("spider", position=bare).position == LONG_FIRST


@pytest.mark.parametrize("tableau", [columns, rows])
@pytest.mark.parametrize("game", ["spider", "yukon", "scorpion"])
def test_unseen_cards(game, tableau):
    seen = winnable.Board(game, deal=1).seen()
    assert read(game, tableau(seen) + stock(seen))[0] == seen


@pytest.mark.parametrize("moves", ["", "draw"])
@pytest.mark.parametrize("tableau", [columns, rows])
def test_one_suit_needs_only_ranks(tableau, moves):
    position = spider(1, moves)
    board = tableau(position, bool(moves)) + "Stock: " + tens(position)
    for ten in ("T", "10"):
        ranks = re.sub(r"(\w)C\b", r"\1", board).replace("T", ten)
        again, assumed = read("spider", ranks, rules={"suits": 1})
        assert (again, assumed[0]) == (position, "Ranks without a suit are clubs.")
    with pytest.raises(winnable.InputError, match=r"line 1 has no suit.*give the rule suits=1"):
        read("spider", ranks)


def test_ranks_under_headings_keep_their_columns():
    drawn = str(winnable.Board("spider", deal=1, rules={"suits": 1}))
    ranks = re.sub(r"♣(]?)", r"\1 ", drawn)
    assert read("spider", ranks, rules={"suits": 1})[0] == spider(1)


def test_a_board_may_have_any_suits():
    board = str(spider(2)).replace("C", "S").replace("H", "D")
    assert str(read("spider", board, rules={"suits": 2})[0]) == board


@pytest.mark.parametrize(("suits", "rules"), [(2, 4), (1, 4), (4, 2), (2, 1), (1, 2)])
def test_the_wrong_number_of_suits_is_named(suits, rules):
    message = f"shows {suits} suits?, but the rules have {rules}.*give the rule suits={suits}"
    with pytest.raises(winnable.InputError, match=message):
        read("spider", str(spider(suits)), rules={"suits": rules})


def test_too_few_suits_among_unseen_cards_are_noted():
    tops = [rank + suit for suit in "SH" for rank in "A2345"]
    board = "".join(f"{'?? ' * n}{top}\n" for n, top in zip(SPIDER.face_down, tops, strict=True))
    note = "The board shows 2 suits, but the rules have suits=4."
    assert read("spider", f"{board}stock: {'?? ' * 50}")[1] == [note]


ENDING = ": KS QS JS TS 9S 8S 7S\n: 6S 5S 4S 3S 2S AS\n" + ":\n" * 8


@pytest.mark.parametrize("finished", ["foundations: " + "KS " * 7, "Finished: K K K K K K K", ""])
def test_finished_suits(finished):
    assert read("spider", ENDING + finished, rules={"suits": 1})[0].foundations == ("KS",) * 7


def test_fc_solve_lists_each_foundation_of_a_suit():
    board = winnable.deal("spider", board=ENDING, format="fc-solve").board
    assert board.startswith("Foundations: H-K H-K C-K C-K D-K D-K S-K\n")


def test_an_empty_row_is_passed_over():
    board = rows(SPIDER, separator=",", gap="") + "row:\n" + stock(SPIDER)
    assert read("spider", board)[0] == SPIDER


def test_finished_suits_that_are_left_out_are_named():
    assert read("spider", ENDING)[1] == [
        "The board is 7 whole suits short, "
        "taken to be on the foundations as KC, KC, KD, KD, KH, KH and KS."
    ]
    with pytest.raises(winnable.InputError, match="6 suits must have been finished, but"):
        read("spider", f"{ENDING[:-2]}: {'?? ' * 13}")


@pytest.mark.thorough
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("marked", [False, True])
@pytest.mark.parametrize("tableau", [columns, rows])
@pytest.mark.parametrize("label", ["", "stock:\n"])
def test_a_card_that_is_left_out_is_named(game, marked, tableau, label):
    fresh = winnable.deal(game, deal=1).position
    board = tableau(fresh, marked) + (label + tens(fresh) if fresh.stock else "")
    for card in re.finditer(r"<?([2-9ATJQK][CDHS])>?", board):
        with pytest.raises(winnable.InputError, match=f"{card[1]} is missing"):
            read(game, board[: card.start()] + board[card.end() + (board[card.end()] == " ") :])


@pytest.mark.parametrize("game_id", GAMES)
@pytest.mark.parametrize("format_", WRITERS)
def test_every_format_holds_a_fresh_deal(game_id, format_):
    fresh = winnable.deal(game_id, deal=1).position
    board = write_board(find_game(game_id), fresh, format_)
    assert read(game_id, board, board_order="columns")[0] == fresh
