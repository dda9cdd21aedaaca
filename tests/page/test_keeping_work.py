"""The page never loses the player's work."""

import pytest
from playwright.sync_api import expect

import winnable
from tests.support.page import PHONE, Visitor, address, in_both_browsers

OPENING = winnable.Board("klondike", deal=1, moves="AS t7-f, AH t6-f, draw, draw").moves
BEGUN = address("klondike", 1, moves=OPENING)


@in_both_browsers
def test_back_returns_from_a_new_deal_and_from_another_game(visit):
    visitor = visit(BEGUN, verdict=False)
    visitor.press("Undo")
    visitor.press("New deal")
    visitor.has_made(0)
    visitor.press("Klondike")
    visitor.press("FreeCell")
    visitor.sees("choose-game", "FreeCell")
    visitor.page.evaluate("history.go(-2)")
    visitor.sees("holds-for", "Deal 1 ·")
    visitor.has_made(3)
    visitor.press("Redo")
    visitor.has_made(4)
    visitor.page.evaluate("history.go(2)")
    visitor.sees("choose-game", "FreeCell")


@in_both_browsers
def test_a_reload_keeps_the_redo_list_the_variations_and_the_picked_cards(visit):
    visitor = visit(BEGUN, verdict=False)
    visitor.page.keyboard.press("Home")
    visitor.card("AH").dblclick()
    visitor.press("Undo")
    visitor.page.reload()
    visitor.press("Redo")
    visitor.sees("message", "1. A♥ to the foundation.")
    visitor.press("or your A♠ to the foundation (4 moves)")
    visitor.page.keyboard.press("End")
    visitor.has_made(4)
    visitor.open_picker()
    visitor.page.keyboard.type("qh js")
    visitor.page.reload()
    expect(visitor.pile("t1")).to_have_count(2)
    expect(visitor.button("Fill in from my last game")).to_be_visible()
    visitor.set_up("This game", rule_spaces="any")
    expect(visitor.element("setup")).to_be_hidden()
    expect(visitor.pile("t1")).to_have_count(2)
    visitor.press("Close")
    visitor.has_made(4)


def test_a_later_visit_goes_on_and_lists_the_games_begun(visit, service):
    visitor = visit(BEGUN, verdict=False, **PHONE)
    visitor.set_up("Number", number=2)
    visitor.sees("holds-for", "Deal 2 ·")
    visitor.page.goto("about:blank")
    visitor.page.goto(service.url)
    visitor.sees("holds-for", "Deal 2 ·")
    visitor.button("Klondike").tap()
    visitor.button("Klondike Deal 1 · 4 moves").tap()
    visitor.has_made(4)


def test_a_slow_reload_keeps_the_last_moves(visit, service):
    def slowly(route):
        visitor.page.wait_for_timeout(300)
        route.continue_()

    visitor = visit(BEGUN, verdict=False)
    visitor.page.route(f"{service.url}/", slowly)
    visitor.page.keyboard.type("dd")
    visitor.page.reload()
    visitor.has_made(6)


def test_two_tabs_do_not_overwrite_each_other(visit, service):
    idle = visit(BEGUN, verdict=False)
    busy = Visitor(idle.page.context.new_page(), service.url)
    busy.has_made(4)
    busy.page.keyboard.press("d")
    busy.has_made(5)
    busy.page.reload()
    idle.page.set_viewport_size(PHONE["viewport"])
    idle.press("Undo")
    idle.page.reload()
    busy.page.reload()
    idle.has_made(3)
    busy.has_made(5)


def test_the_page_works_where_nothing_can_be_stored(visit):
    visitor = visit(BEGUN, verdict=False)
    refusal = "{ get() { throw new DOMException('denied', 'SecurityError') } }"
    visitor.page.add_init_script(f"Object.defineProperty(window, 'localStorage', {refusal})")
    visitor.page.reload()
    visitor.has_made(4)


def test_new_rules_keep_the_moves_that_are_legal_and_get_their_own_verdict(visit):
    moves = winnable.Board("klondike", deal=1, moves="draw x8, redeal, draw").moves
    visitor = visit(address("klondike", 1, moves=moves))
    visitor.sees("verdict-text", "can still be won")
    visitor.set_up("This game", rule_passes=1)
    visitor.sees("message", "The line ends before move 9 of 10: pass 1 is the last.")
    visitor.has_made(8)
    expect(visitor.element("status")).to_have_attribute("data-verdict", "unsolvable")
    visitor.page.go_back()
    visitor.has_made(10)
    visitor.sees("verdict-text", "can still be won")


def test_a_slow_answer_does_not_overtake_a_newer_choice(visit):
    visitor = visit(BEGUN, verdict=False)
    visitor.hold("generate")
    visitor.press("New deal")
    visitor.set_up("Number", number=2)
    visitor.sees("holds-for", "Deal 2 ·")
    with visitor.page.expect_response("**/v1/generate"):
        visitor.release()
    visitor.hold("hint")
    visitor.press("Fair hint")
    visitor.page.keyboard.press("d")
    with visitor.page.expect_response("**/v1/hint"):
        visitor.release()
    visitor.page.keyboard.press("d")
    visitor.has_made(2)
    visitor.sees("holds-for", "Deal 2 ·")
    expect(visitor.element("advice")).to_be_hidden()


def test_a_damaged_link_opens_as_much_as_it_can(visit, service):
    visitor = visit("game=klondyke&deal=5", verdict=False)
    visitor.sees("message", "That link cannot be opened. Unknown game 'klondyke'")
    for damaged, words, made in [
        (BEGUN[:-3], "The link is damaged", 3),
        (BEGUN.replace("t6-f-AH", "t5-f-AH"), "The line ends before move 2 of 4", 1),
        ("game=klondike&position=%7B%22tabl", "That link cannot be opened", 1),
        ("game=klondike&deal=1&home=99&daily=soon&at=x", "but a won game of Klondike has 52", 1),
        ("%E0%A4%A", "That link cannot be opened", 1),
    ]:
        visitor.page.goto(f"{service.url}/#{damaged}")
        visitor.sees("message", words)
        visitor.has_made(made)


@pytest.mark.parametrize(
    ("game", "key"), [("la-belle-lucie", "seed"), ("puzzle", "swaps"), ("canfield", "base")]
)
def test_starting_from_the_game_keeps_all_of_its_position(visit, game, key):
    moves = winnable.deal(game, deal=1).legal_moves[:1]
    position = winnable.deal(game, deal=1, moves=moves).position.to_json()
    assert position[key]
    visitor = visit(address(game, 1, moves=moves), verdict=False)
    visitor.open_picker()
    visitor.press("Fill in from my last game")
    visitor.press("Start")
    assert visitor.start_position() == position
