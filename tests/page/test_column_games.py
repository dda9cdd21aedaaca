"""Spider, Yukon and Forty Thieves on the web page: like cards, whole suits and buried cards."""

from pathlib import Path

from playwright.sync_api import expect

import winnable
from tests.support.page import CORNER, PHONE, address
from winnable.layouts.moves import pile_index


def spades(ranks):
    return [f"{rank}S" for rank in ranks]


#: The five on top of column 2 finishes a suit in column 1. Both columns have another five.
ALMOST_A_SUIT = {
    "tableau": [spades(ranks) for ranks in ["5KQJT9876", "595432A", *"KKQQJ", "JT8", "T87", ""]],
    "face_down": [1, 1, 0, 0, 0, 0, 0, 0, 0, 0],
    "stock": spades("9766443322AA"),
    "foundations": spades("KKKKK"),
}
MOVABLE_FIVE = ".movable[data-pile=t2][data-card='5S']"


def visit_spider(visit, **rules):
    start = address("spider", position=ALMOST_A_SUIT, suits=1, **rules)
    return visit(start, verdict=False)


def test_of_like_cards_the_right_one_moves_and_a_suit_leaves_at_once(visit):
    visitor = visit_spider(visit)
    five = visitor.page.locator(MOVABLE_FIVE).element_handle()
    five.click(position=CORNER)
    visitor.page.locator(".place[data-pile=t10]").click()
    visitor.sees("message", "1. 5♠ to column 10.")
    assert five.get_attribute("data-pile") == "t10"
    five.dblclick(position=CORNER)
    expect(visitor.pile("f")).to_have_count(6)
    expect(visitor.pile("t1")).to_have_accessible_name("5 of spades, column 1")
    visitor.press("Undo")
    expect(visitor.pile("t1")).to_have_count(9)


def test_a_suit_leaves_by_choice_for_a_free_foundation(visit):
    visitor = visit_spider(visit, suit_leaves="by-choice")
    six = visitor.page.locator("[data-pile=t1][data-card='6S']")
    visitor.page.locator(MOVABLE_FIVE).drag_to(six, source_position=CORNER)
    expect(visitor.pile("t1")).to_have_count(14)
    visitor.page.locator("[data-pile=t1][data-card=KS]").click(position=CORNER)
    visitor.page.locator(".place.target[data-pile=f]").click()
    visitor.sees("message", "2. K♠ to the foundation.")
    expect(visitor.pile("t1")).to_have_count(1)


def test_a_draw_beside_a_space_is_refused_with_the_reason(visit):
    visitor = visit_spider(visit)
    visitor.page.locator(".card[data-pile=stock]:not(.buried)").click()
    visitor.sees("message", "No draw: every space must be filled first.")
    visitor.has_made(0)


def test_the_picker_takes_any_suits_but_only_so_many(visit):
    visitor = visit_spider(visit)
    visitor.open_picker()
    visitor.page.locator("#palette [data-card=KH]").click()
    expect(visitor.page.locator("#palette :enabled")).to_have_count(13)
    visitor.press("Fill in from my last game")
    expect(visitor.page.locator("#palette [data-card=KH]")).to_have_count(0)
    visitor.press("Start")
    assert visitor.start_position() == ALMOST_A_SUIT


def test_a_buried_card_of_yukon_carries_its_pile(visit):
    visitor = visit(address("yukon", 1), verdict=False, **PHONE)
    visitor.card("AS").hover(position=CORNER)
    visitor.page.mouse.down()
    target = visitor.card("2H").bounding_box()
    visitor.page.mouse.move(target["x"] + 10, target["y"] + 30, steps=2)
    assert visitor.marked("dragged") == ["7D", "8C", "AS", "QH", "TD"]
    visitor.page.mouse.up()
    visitor.sees("message", "1. A♠ to column 6.")
    expect(visitor.card("8C")).to_have_attribute("data-pile", "t6")
    expect(visitor.card("JD")).to_have_accessible_name("jack of diamonds, column 2")


def test_of_two_foundations_in_a_suit_the_right_one_is_offered(visit):
    position = winnable.deal("forty-thieves", deal=1).position.to_json()
    for card in ["AC", "2C", "AC", "3C"]:
        piles = [position["stock"], *position["tableau"]]
        next(pile for pile in piles if card in pile).remove(card)
    position |= {"foundations": ["AC", "2C"], "waste": ["3C"]}
    position["stock"] += position["tableau"][0]
    position["tableau"][0] = []
    visitor = visit(address("forty-thieves", position=position), verdict=False)
    expect(visitor.page.locator(".place[data-pile=f]")).to_have_count(8)
    visitor.pile("waste").click()
    assert visitor.marked("target") == ["2C"]
    visitor.page.locator(".card.target").click()
    visitor.sees("message", "1. 3♣ to the foundation.")


def test_the_solution_carries_a_run_in_one_step(visit):
    solution = winnable.solve("freecell", deal=1, par=True)
    run = solution.runs[0]
    before = solution.moves[: run.first - 1]
    ahead = winnable.solve("freecell", deal=1, moves=before, par=True).runs[0]
    visitor = visit(address("freecell", 1, moves=before), verdict=False)
    visitor.press("Solution")
    first, last = (len(before) + number for number in (ahead.first, ahead.last))
    expect(visitor.page.locator(".move", has_text=f"{first}\N{EN DASH}{last}")).to_contain_text(
        "and its run"
    )


def test_the_lower_of_two_like_cards_moves_with_its_own_run(visit, serve):
    examples = Path(__file__).parents[2] / "docs" / "examples"
    deals = (winnable.deal(examples / "double-yukon.toml", deal=n) for n in range(1, 100))
    deal, move = next((d, move) for d in deals for move in d.legal_moves if move.copy == 2)
    after = winnable.deal(examples / "double-yukon.toml", deal=deal.deal, moves=[move]).position
    service = serve("--games", examples)
    visitor = visit(address("double-yukon", deal.deal), verdict=False, at=service)
    like_cards = visitor.page.locator(f"[data-pile={move.from_}][data-card='{move.card}']")
    lower = min(like_cards.all(), key=lambda card: card.bounding_box()["y"])
    visitor.drag(lower, visitor.pile(move.to).last)
    visitor.has_made(1)
    visitor.page.reload()  # The address must keep which of the two it was.
    expect(visitor.pile(move.to)).to_have_count(len(after.tableau[pile_index(move.to)]))
