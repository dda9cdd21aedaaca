"""Pyramid and TriPeaks on the web page: overlapping places, pairs, and a stock that shows."""

import pytest
from playwright.sync_api import expect

import winnable
from tests.support.page import CORNER, PHONE, address

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("page")]

#: The 6♦ is covered by the 7♥ alone, and the 6♣ is on top of the stock.
HALF_COVERED = {
    "grid": [["6D"], ["7H", "--"], *(["--"] * length for length in range(3, 8))],
    "stock": ["6C", "7C"],
}


def first_won_deal(game):
    deal = winnable.generate(game, seed=1).deals[0].deal
    return deal, winnable.solve(game, deal=deal).moves


def test_pyramid_is_won_by_clicks(visit, service):
    deal, line = first_won_deal("pyramid")
    visitor = visit(service, address("pyramid", deal), verdict=False)
    for made, move in enumerate(line):
        visitor.has_made(made)
        cards = [card for card in (move.card, move.with_) if card]
        for card in cards[:: 1 if made % 2 else -1]:
            visitor.card(card).click()
        if not cards:
            visitor.press(str(move).capitalize())
    visitor.sees("verdict-text", "Won!")
    expect(visitor.page.locator(".place[data-pile^=g]:visible")).to_have_count(0)


def test_a_pair_goes_only_when_both_cards_are_chosen(visit, service):
    visitor = visit(service, address("pyramid", 1), verdict=False)
    visitor.card("3C").click()
    assert visitor.marked("target") == ["TS"]
    visitor.page.locator(".place[data-pile=f]").click()
    visitor.card("AS").click()
    visitor.card("4H").click()
    visitor.sees("message", "4♥ has no partner")
    visitor.has_made(0)
    visitor.card("AH").drag_to(visitor.card("QH"))
    visitor.sees("message", "1. Pair A♥ with Q♥.")
    visitor.page.reload()
    visitor.has_made(1)
    expect(visitor.pile("f")).to_have_count(2)


def test_the_keyboard_pairs_draws_and_redeals(visit, service):
    visitor = visit(service, address("pyramid", position=HALF_COVERED, passes=2))
    visitor.page.get_by_role("button", name="Draw").focus()
    for made in range(1, 6):
        visitor.page.keyboard.press("Enter")
        visitor.has_made(made)
    expect(visitor.page.get_by_role("button", name="Redeal")).to_be_disabled()
    visitor.expected = "422"
    visitor.page.keyboard.press("Enter")
    visitor.sees("message", "No redeal: pass 2 is the last.")
    visitor.press("Undo")
    visitor.has_made(4)
    visitor.card("7H").press("Enter")
    visitor.page.keyboard.press("Enter")
    visitor.sees("message", "5. Pair 7♥ with 6♣.")


def test_a_half_covered_card_is_paired_by_touch_but_not_by_a_slip(visit, service):
    visitor = visit(service, address("pyramid", position=HALF_COVERED, overlap="true"), **PHONE)
    visitor.card("7H").hover(position={"x": 35, "y": 4})
    box, mouse = visitor.card("7H").bounding_box(), visitor.page.mouse
    mouse.down()
    mouse.move(box["x"] + 35, box["y"] - 5)
    mouse.up()
    visitor.card("6D").tap(position=CORNER)
    assert visitor.marked("chosen") == ["6D"]
    visitor.card("7H").tap()
    visitor.sees("message", "1. Pair 6♦ with 7♥.")
    visitor.sees("verdict-text", "Won!")


def test_a_double_click_on_a_king_leaves_the_next_card_alone(visit, service):
    position = {"grid": [["KD"], ["KH", "--"], *HALF_COVERED["grid"][2:]], "stock": []}
    visitor = visit(service, address("pyramid", position=position), verdict=False)
    visitor.card("KH").click(position={"x": 70, "y": 20})
    visitor.sees("message", "1. K♥ to the discards.")
    visitor.page.mouse.down(click_count=2)
    visitor.page.mouse.up(click_count=2)
    assert visitor.marked("movable") == ["KD"]
    visitor.has_made(1)


def test_a_hint_marks_both_cards_and_the_top_of_the_stock_shows(visit, service):
    position = HALF_COVERED | {"pass": 3}
    visitor = visit(service, address("pyramid", position=position))
    expect(visitor.card("6C")).to_have_accessible_name("6 of clubs, the stock")
    assert visitor.marked("down") == ["7C"]
    visitor.press("Hint")
    expect(visitor.page.locator(".hinted")).to_have_count(2)
    assert visitor.marked("hinted") == ["6C", "7H"]
    assert visitor.serious_findings() == []


def test_tripeaks_is_won_by_clicks_and_turns_up_what_is_uncovered(visit, service):
    deal, line = first_won_deal("tripeaks")
    visitor = visit(service, address("tripeaks", deal), verdict=False)
    face_down = visitor.page.locator(".card.down[data-pile^=g]")
    expect(face_down).to_have_count(18)
    for made, move in enumerate(line):
        visitor.has_made(made)
        visitor.page.locator(f".card.movable[data-pile={move.from_}]").click()
        if move.card:
            visitor.has_made(made + 1)
            grid = winnable.Board("tripeaks", deal=deal, moves=line[: made + 1]).seen().grid
            assert face_down.count() == sum(row.count("??") for row in grid)
    visitor.sees("verdict-text", "Won!")


@pytest.mark.parametrize("game", ["pyramid", "tripeaks"])
def test_a_grid_is_picked_from_the_top(visit, service, game):
    position = winnable.deal(game, deal=2).position
    visitor = visit(service, address(game, 1), verdict=False)
    visitor.has_made(0)
    visitor.choose_source("Pick cards")
    visitor.sees("message", "Pick cards for place 1.")
    visitor.page.evaluate(
        "all => all.forEach(c => document.querySelector(`#palette [data-card='${c}']`).click())",
        [*sum(position.grid, ()), *position.waste, *position.stock],
    )
    visitor.press("Deal")
    expect(visitor.page.locator("#picker")).to_be_hidden()
    assert visitor.start_position() == position.to_json()
