"""The whole table is in view, and explains itself."""

import json
import re

import pytest
from playwright.sync_api import expect

import winnable
from tests.support.page import DESKTOP, PHONE, address, in_both_browsers

#: The cards that stick out of the felt, and the controls that stick out of the window.
OUT_OF_VIEW = """async () => {
  // The cards are sized in the frame after a change of the window.
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
  const outside = (frame) => (element) => {
    const box = element.getBoundingClientRect();
    return box.width > 0 && (box.left < frame.left || box.right > frame.right
      || box.top < frame.top || box.bottom > frame.bottom);
  };
  const all = (selector) => [...document.querySelectorAll(selector)];
  return [
    ...all("#table > button").filter(outside(felt.getBoundingClientRect())),
    ...all("nav button, #speech > *, #actions > *, #transport > *, #felt")
      .filter(outside(new DOMRect(0, 0, innerWidth, innerHeight))),
  ].map((element) => element.ariaLabel ?? element.id);
}"""


def assert_all_in_view(visitor):
    for screen in (PHONE, DESKTOP):
        visitor.page.set_viewport_size(screen["viewport"])
        assert visitor.page.evaluate(OUT_OF_VIEW) == []


def test_every_game_is_in_view_and_its_solution_is_drawn_to_the_end(visit, service):
    """One page serves them all, as loading it takes longer than the rest."""
    visitor = visit(verdict=False)
    for game in winnable.games():
        deal = winnable.generate(game.id, seed=1, par=False).deals[0]
        visitor.page.goto(f"{service.url}/#{address(game.id, deal.deal)}")
        expect(visitor.element("choose-game")).to_have_text(game.name)
        dealt = re.findall(r'"([2-9ATJQK][CDHS])"', json.dumps(deal.position.to_json()))
        assert visitor.marked("card") == sorted(dealt)
        assert_all_in_view(visitor)
        visitor.element("solution").click()
        expect(visitor.element("moves")).not_to_have_text("0")
        visitor.page.keyboard.press("End")
        visitor.sees("notice", "Solved")


@pytest.mark.parametrize("browser", ["firefox"], indirect=True)
def test_the_tallest_games_are_in_view_in_firefox_and_on_a_phone_on_its_side(visit):
    for game in ("two-rings", "king-albert"):
        visitor = visit(address(game, 1), verdict=False)
        assert_all_in_view(visitor)
        visitor.page.set_viewport_size({"width": 667, "height": 375})
        assert visitor.page.evaluate(OUT_OF_VIEW) == []


@in_both_browsers
def test_cards_stay_in_their_cells_and_foundations_which_are_labelled(visit):
    visitor = visit(address("freecell", "ms:1"), verdict=False)
    cells, foundations = visitor.place("cell"), visitor.place("f")
    expect(cells.first).to_have_attribute("data-caption", "cell")
    expect(foundations.first).to_have_attribute("data-rank", "A")
    places = {
        "3D": cells.nth(3),
        "2C": cells.nth(1),
        "AC": foundations.nth(2),
        "AS": foundations.first,
    }

    def assert_in_place(*cards):
        for card in cards:
            expect(visitor.card(card)).to_have_css("transform", transform_of(places[card]))

    def transform_of(place):
        return place.evaluate("place => getComputedStyle(place).transform")

    for card, place in places.items():
        visitor.card(card).click()
        place.click()
    assert_in_place(*places)
    visitor.card("2C").dblclick()
    visitor.has_made(5)
    expect(visitor.card("2C")).to_have_css("transform", transform_of(places["AC"]))
    assert_in_place("3D", "AS")
    visitor.press("Undo")
    assert_in_place(*places)


def test_the_stock_shows_its_cards_and_passes_and_a_redeal_only_if_one_is_left(visit):
    moves = winnable.Board("klondike", deal=1, moves="draw x8, redeal, draw x8").moves
    visitor = visit(address("klondike", 1, moves=moves, keys={"at": 8}, passes=2), verdict=False)
    sign = "place => getComputedStyle(place, '::after').content"
    visitor.sees("pass", "1 of 2")
    assert visitor.place("stock").evaluate(sign) == '"redeal"'
    visitor.press("Redo")
    expect(visitor.page.locator(".counted:not(.buried)")).to_have_attribute("data-height", "24")
    visitor.page.keyboard.press("End")
    visitor.sees("pass", "2 of 2")
    assert visitor.place("stock").evaluate(sign) == '"empty"'
    visitor.place("stock").click()
    visitor.sees("message", "No redeal: pass 2 is the last.")


def test_games_say_what_is_particular_to_them(visit, service):
    visitor = visit(address("canfield", 1), verdict=False, **PHONE)
    base = winnable.deal("canfield", deal=1).position.base.replace("T", "10")
    visitor.sees("base", base)
    expect(visitor.place("f").last).to_have_attribute("data-rank", base)

    visitor.page.goto(f"{service.url}/#{address('watch', 1)}")
    visitor.sees("message", "no choices")
    visitor.page.locator(".card.next").tap()
    visitor.has_made(1)

    visitor.page.goto(f"{service.url}/#{address('paganini', 1)}")
    visitor.sees("message", "When no move is left, press Redeal.")
    visitor.sees("message", "its deal is pysolfc:1")
    visitor.button("Redeal").tap()
    visitor.sees("message", "No redeal: a redeal waits until no card can move")

    visitor.page.goto(f"{service.url}/#{address('secret', 1)}")
    visitor.sees("choose-game", "Secret")
    expect(visitor.pile("reserve").last).to_have_accessible_name("face-down card, the reserve")

    visitor.page.goto(f"{service.url}/#{address('la-belle-lucie', 1)}")
    visitor.sees("choose-game", "La Belle Lucie")
    visitor.button("Fair hint").tap()
    expect(visitor.button("Play it")).to_be_visible()
    visitor.button("Redeal").tap()
    visitor.sees("pass", "2 of 3")


def test_a_win_offers_a_new_deal_of_the_same_difficulty(visit):
    line = winnable.solve("tripeaks", deal=1).moves
    link = address("tripeaks", 1, moves=line, keys={"difficulty": "easy"})
    visitor = visit(link, **PHONE)
    visitor.sees("notice", f"You won!\n{len(line)} moves · par")
    visitor.element("notice-deal").tap()
    visitor.has_made(0)
    visitor.sees("holds-for", "Easy · deal")
    assert visitor.requests("generate")[0]["difficulty"] == "easy"


def test_errors_use_the_words_of_the_page_and_keep_the_text_of_the_user(visit):
    visitor = visit(verdict=False)
    board = str(winnable.deal("klondike", deal=2).position)
    for source, fields, words in [
        ("Number", {"rule_draw": 9}, "The rule “Draw” takes 1 to 7, not 9."),
        ("Number", {"rule_passes": 0}, "or nothing for no limit"),
        ("Number", {"goal_moves": -1}, "“Move limit” "),
        ("Number", {"goal_home": -1}, "“Cards home” "),
        ("Paste", {"board": "QH\n<b>7H</b> TS"}, "'b>7H</b' in line 2 is not a card"),
        ("Paste", {"board": board.replace("stock: ", "stock: AS ")}, "A♠ is there too often"),
    ]:
        visitor.set_up(source, **fields)
        visitor.sees("setup-error", words)
        visitor.page.keyboard.press("Escape")
    visitor.set_up("Paste", board=re.sub(r"t\d:|[<>]", "", board))
    visitor.sees("message", "lie face down, as dealt")


@pytest.mark.parametrize("context", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}])
def test_axe_finds_nothing_serious(visit, context):
    moves = winnable.Board("klondike", deal=1, moves="draw x3").moves
    visitor = visit(address("klondike", 1, moves=moves, passes=2), **context)
    if visitor.button("Moves").is_visible():
        visitor.press("Moves")
    visitor.press("Review")
    visitor.sees("move-list", "lost the game")
    assert visitor.serious_findings() == []
    visitor.press("Undo")
    visitor.press("Judge moves")
    visitor.sees("offers", "wins")
    assert visitor.serious_findings() == []
    for opener in ("Set up", "Klondike", "Copy a game"):
        visitor.press(opener)
        assert visitor.serious_findings() == []
        visitor.page.keyboard.press("Escape")
