"""The page does what the player meant, or says why not."""

import pytest
from playwright.sync_api import expect

import winnable
from tests.support.page import CORNER, PHONE, address, in_both_browsers

SLOW = 300
FREECELL = address("freecell", "ms:1")


@in_both_browsers
def test_an_illegal_target_moves_nothing_and_says_why(visit):
    visitor = visit(FREECELL, verdict=False, delay=SLOW)
    visitor.card("6S").click()
    visitor.card("9C").click()
    visitor.sees("message", "Nothing moved: 6♠ does not go on 9♣, as columns build down")
    assert visitor.marked("chosen") == []
    visitor.drag(visitor.card("3D"), visitor.place("f").first)
    visitor.sees("message", "Nothing moved: 3♦ needs 2♦ on top of a foundation.")
    visitor.drag(visitor.card("JD"), visitor.place("cell").first)
    visitor.sees("message", "J♦ is covered")
    visitor.has_made(0)


def test_a_card_with_one_move_waits_for_its_target(visit):
    visitor = visit(address("klondike", 1), verdict=False, delay=SLOW)
    visitor.card("AS").click()
    visitor.page.locator(".card.movable[data-pile=stock]").click()
    visitor.sees("message", "no card goes to the stock")
    visitor.has_made(0)
    visitor.card("AS").click()
    visitor.place("f").first.click()
    visitor.sees("message", "1. A♠ to the foundation.")
    visitor.card("AH").dblclick()
    visitor.sees("message", "2. A♥ to the foundation.")


@in_both_browsers
def test_quick_clicks_are_all_carried_out_in_order(visit):
    start = address("klondike", 1, draw=1)
    visitor = visit(start, verdict=False, delay=SLOW, reduced_motion="no-preference")
    visitor.click_quickly(visitor.place("stock"), 27)
    visitor.click_quickly(visitor.button("Undo"), 9)
    visitor.click_quickly(visitor.button("Redo"), 4)
    expect(visitor.page.locator("#move-list .move")).to_have_count(28)
    visitor.has_made(22)
    turns = visitor.page.locator("#move-list .player").all_inner_texts()
    assert turns == ["Draw"] * 24 + ["Redeal", "Draw", "Draw"]
    expect(visitor.pile("waste")).to_have_count(22)


def test_play_undo_and_redo_do_not_wait_for_the_server(visit):
    visitor = visit(address("klondike", 1), verdict=False)
    visitor.hold("deal")
    visitor.card("AS").dblclick()
    visitor.has_made(1)
    for key, made in [("Control+z", 0), ("Control+y", 1), ("ArrowLeft", 0), ("Control+Shift+Z", 1)]:
        visitor.page.keyboard.press(key)
        visitor.has_made(made)
    # The second move has yet to come, so the third waits for it.
    visitor.card("AH").dblclick()
    visitor.click_quickly(visitor.place("stock"), 1)
    visitor.has_made(1)
    visitor.release()
    visitor.sees("message", "3. Draw.")


def test_a_playback_takes_a_few_requests_at_the_chosen_speed(visit):
    visitor = visit(address("klondike", 1), delay=SLOW)
    visitor.sees("par", "99")
    before = len(visitor.page.evaluate("sent"))
    visitor.element("speed").select_option("16")
    visitor.press("Solution")
    visitor.press("Pause")
    visitor.press("Play")
    visitor.sees("notice", "Solved")
    visitor.has_made(99)
    assert len(visitor.page.evaluate("sent")) - before <= 6


def test_a_run_is_dragged_as_one_step(visit):
    solution = winnable.solve("freecell", deal=1, par=True)
    run = solution.runs[0]
    visitor = visit(address("freecell", 1, moves=solution.moves[: run.first - 1]), verdict=False)
    visitor.drag(visitor.card(run.move.card), visitor.place(run.move.to))
    visitor.sees("message", "and its run to column")
    visitor.has_made(run.last)
    again = visit(visitor.copied("share").split("#")[1], verdict=False)
    again.press("Undo")
    again.has_made(run.first - 1)


def test_a_finger_taps_and_drags(visit):
    visitor = visit(FREECELL, verdict=False, delay=SLOW, **PHONE)
    visitor.card("6S").tap()
    visitor.card("9C").tap()
    visitor.sees("message", "6♠ does not go on 9♣")
    visitor.drag_by_finger(visitor.card("3D"), visitor.place("cell").last)
    visitor.sees("message", "1. 3♦ to a cell.")
    visitor.card("2C").tap()
    visitor.place("cell").first.tap()
    visitor.sees("message", "2. 2♣ to a cell.")


def test_a_swap_is_made_from_either_end(visit):
    visitor = visit(address("puzzle", 1), verdict=False, **PHONE)
    visitor.pile("g9").tap()
    visitor.pile("g1").tap()
    visitor.sees("message", "1. Swap top left with bottom right.")


@pytest.mark.parametrize(
    ("game", "browser"),
    [("klondike", "firefox")]
    + [(game, "chromium") for game in ("spider", "freecell", "pyramid", "tripeaks")],
    indirect=["browser"],
)
def test_a_game_is_finished_by_pointer_and_by_keyboard(visit, game):
    deal = winnable.generate(game, seed=1).deals[0]
    before, by_pointer, by_keyboard = deal.moves[:-10], deal.moves[-10:-5], deal.moves[-5:]
    visitor = visit(address(game, deal.deal, moves=before), verdict=False)
    for move in by_pointer:
        visitor.play(move, lambda spot: spot.click(position=CORNER))
    visitor.page.locator("#table [tabindex='0'], #turn:visible").first.focus()
    for move in by_keyboard:
        visitor.play(move, visitor.enter_on)
    visitor.sees("notice", "You won!")
