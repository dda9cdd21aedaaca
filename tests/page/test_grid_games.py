"""Pyramid and TriPeaks on the web page: overlapping places, pairs, and a stock that shows."""

from playwright.sync_api import expect

import winnable
from tests.support.page import CORNER, PHONE, address

#: The 6♦ is covered by the 7♥ alone, and the 6♣ is on top of the stock.
HALF_COVERED = {
    "grid": [["6D"], ["7H", "--"], *(["--"] * length for length in range(3, 8))],
    "stock": ["6C", "7C"],
}


def test_a_pair_goes_only_when_both_cards_are_chosen(visit):
    visitor = visit(address("pyramid", 1), verdict=False)
    visitor.card("3C").click()
    assert visitor.marked("target") == ["TS"]
    visitor.card("QH").click()
    visitor.sees("message", "3♣ leaves only with a card of rank 10, not with Q♥.")
    visitor.card("4H").click()
    visitor.sees("message", "4♥ leaves only with a card of rank 9, and none is free.")
    visitor.has_made(0)
    visitor.card("AH").drag_to(visitor.card("QH"))
    visitor.sees("message", "1. Pair Q♥ with A♥.")
    visitor.page.reload()
    visitor.has_made(1)
    expect(visitor.pile("f")).to_have_count(2)


def test_the_keyboard_pairs_draws_and_redeals(visit):
    visitor = visit(address("pyramid", position=HALF_COVERED, passes=2))
    visitor.page.get_by_role("button", name="Draw").focus()
    for made in range(1, 6):
        visitor.page.keyboard.press("Enter")
        visitor.has_made(made)
    visitor.page.keyboard.press("Enter")
    visitor.sees("message", "No redeal: pass 2 is the last.")
    visitor.press("Undo")
    visitor.has_made(4)
    visitor.card("7H").press("Enter")
    visitor.page.keyboard.press("Enter")
    visitor.sees("message", "5. Pair 7♥ with 6♣.")


def test_a_half_covered_card_is_paired_by_touch_but_not_by_a_slip(visit):
    visitor = visit(address("pyramid", position=HALF_COVERED, overlap="true"), **PHONE)
    visitor.card("7H").hover(position={"x": 35, "y": 4})
    box, mouse = visitor.card("7H").bounding_box(), visitor.page.mouse
    mouse.down()
    mouse.move(box["x"] + 35, box["y"] - 5)
    mouse.up()
    visitor.has_made(0)
    visitor.page.keyboard.press("Escape")
    visitor.card("6D").tap(position=CORNER)
    assert visitor.marked("chosen") == ["6D"]
    visitor.card("7H").tap()
    visitor.sees("message", "1. Pair 7♥ with 6♦.")
    visitor.sees("verdict-text", "Won!")


def test_a_double_click_on_a_king_leaves_the_next_card_alone(visit):
    position = {"grid": [["KD"], ["KH", "--"], *HALF_COVERED["grid"][2:]], "stock": []}
    visitor = visit(address("pyramid", position=position), verdict=False)
    visitor.card("KH").click(position={"x": 70, "y": 20})
    visitor.sees("message", "1. K♥ to the discards.")
    visitor.page.mouse.down(click_count=2)
    visitor.page.mouse.up(click_count=2)
    assert visitor.marked("movable") == ["KD"]
    visitor.has_made(1)


def test_a_hint_marks_both_cards_and_the_top_of_the_stock_shows(visit):
    position = HALF_COVERED | {"pass": 3}
    visitor = visit(address("pyramid", position=position))
    expect(visitor.card("6C")).to_have_accessible_name("6 of clubs, the stock")
    assert visitor.marked("down") == ["7C"]
    visitor.press("Fair hint")
    expect(visitor.page.locator(".hinted")).to_have_count(2)
    assert visitor.marked("hinted") == ["6C", "7H"]
    assert visitor.serious_findings() == []


def test_one_click_plays_a_card_of_tripeaks_and_turns_up_what_is_uncovered(visit):
    line = winnable.solve("tripeaks", deal=1).moves[:12]
    visitor = visit(address("tripeaks", 1), verdict=False)
    for move in line:
        visitor.page.locator(f".card.movable[data-pile={move.from_}]").click()
        visitor.page.mouse.click(*visitor.point_on(visitor.place("waste")))
    visitor.has_made(len(line))
    grid = winnable.Board("tripeaks", deal=1, moves=line).seen().grid
    face_down = visitor.page.locator(".card.down[data-pile^=g]")
    assert face_down.count() == sum(row.count("??") for row in grid) < 18
