"""The web page, in a real browser against a real service."""

import json
import re
import shlex

import pytest
import requests
from playwright.sync_api import expect

import winnable
from tests.support.hard_deals import HARD_KLONDIKE
from tests.support.page import CORNER, PHONE, address
from tests.support.servers import LiveService, eventually

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("page")]

#: Keeps the page's requests for a deal waiting, as a slow link would.
HOLD_DEALS = """
const released = new Promise((resolve) => { window.releaseDeals = resolve; });
const send = window.fetch;
window.fetch = async (path, options) => {
  if (path === "v1/deal") await released;
  return send(path, options);
};
"""


def watch_to_the_end(visitor):
    visitor.sees("verdict-text", "This deal can be won")
    visitor.press("Watch the solution")
    visitor.sees("message", re.compile(r"^\d+\. "))
    scrub = visitor.page.get_by_role("slider")
    scrub.fill(str(max(int(scrub.get_attribute("max")) - 1, 0)))
    expect(visitor.page.locator("#run")).to_have_text("Play")
    visitor.sees("verdict-text", "can ")
    visitor.press("Play")
    visitor.sees("verdict-text", "Won!")


@pytest.mark.parametrize("game", winnable.games(), ids=lambda game: game.id)
def test_every_game_is_drawn_solved_and_watched(visit, service, game):
    deal = winnable.generate(game.id, seed=1).deals[0]
    visitor = visit(service, f"game={game.id}&deal={deal.deal}")
    visitor.sees("holds-for", game.name)
    shown = visitor.page.locator("#table .card").evaluate_all("all => all.map(c => c.dataset.card)")
    assert sorted(shown) == sorted(
        re.findall(r'"([2-9ATJQK][CDHS])"', json.dumps(deal.position.to_json()))
    )
    watch_to_the_end(visitor)


def test_a_game_is_won_by_hints(visit, service):
    line = winnable.solve("klondike", deal=1).moves[:-12]
    visitor = visit(service, address("klondike", 1, moves=line))
    for made in range(len(line), len(line) + 40):
        visitor.has_made(made)
        if visitor.page.locator("#verdict-text").inner_text() == "Won!":
            return
        visitor.press("Hint")
        expect(visitor.page.locator(".hinted").first).to_be_visible()
        visitor.page.locator("#moves button").click()
    pytest.fail("the hints did not win")


def test_the_losing_move_is_found(visit, service):
    visitor = visit(service, "game=klondike&deal=1&rule.passes=2")
    for made in range(9):
        visitor.has_made(made)
        visitor.page.locator("[data-pile=stock].movable").click()
    visitor.sees("verdict-text", "can no longer be won")
    review = winnable.review("klondike", deal=1, rules={"passes": 2}, moves="draw x8 redeal")
    visitor.press("Where did I lose it?")
    visitor.sees("message", review.text)
    visitor.has_made(review.losing_move - 1)
    visitor.sees("verdict-text", re.compile("can (still )?be won"))
    visitor.press("Judge every move")
    visitor.sees("moves", "Draw: loses")
    visitor.sees("moves", ": wins")


def test_the_cards_that_block_each_other_are_marked(visit, service):
    visitor = visit(service, "game=klondike&deal=solvitaire:1")
    visitor.press("Why is it lost?")
    explained = winnable.explain("klondike", deal="solvitaire:1")
    visitor.sees("message", explained.text)
    expect(visitor.page.locator(".blocking")).to_have_count(len(explained.cards))
    expect(visitor.page.locator("#steps li")).to_have_text(explained.steps)


def test_click_drag_keyboard_undo_and_reload(visit, service):
    visitor = visit(service, "game=freecell&deal=ms:1", reduced_motion="no-preference")
    page = visitor.page
    visitor.card("6S").click()  # its only move
    visitor.has_made(1)
    visitor.card("3D").drag_to(page.locator(".place[data-pile=cell]").last)
    visitor.sees("message", "2. 3♦ from column 6 to a cell")
    visitor.card("2C").press("Enter")
    visitor.has_made(3)
    visitor.card("AC").press("Enter")  # to the foundation, a cell or the 2H
    expect(page.locator(".target")).to_have_count(3)
    page.keyboard.press("Enter")
    visitor.sees("message", "4. A♣ from column 6 to the foundation")
    visitor.press("Undo")
    visitor.has_made(3)
    again = visit(service, page.url.split("#")[1])
    again.has_made(3)
    expect(again.card("2C")).to_have_attribute("data-pile", "cell")


def test_a_phone_can_play_by_touch(visit, service):
    visitor = visit(service, "game=puzzle&deal=1", **PHONE)
    visitor.page.locator(".card[data-pile=g9]").tap()
    visitor.page.locator(".card[data-pile=g1]").tap()
    visitor.sees("message", "Swap bottom right with top left")
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == 375


def test_a_bad_board_is_answered_beside_its_field_and_stays_text(visit, service):
    visitor = visit(service)
    visitor.expected = "422"
    visitor.choose_source("Paste")
    visitor.page.get_by_label("Board", exact=True).fill("QH\n<b>7H</b> TS")
    visitor.press("Deal")
    visitor.sees("deal-error", "'b>7H</b' in line 2 is not a card")
    board = str(winnable.deal("klondike", deal=2).position)
    visitor.page.get_by_label("Board", exact=True).fill(re.sub(r"t\d:|[<>]", "", board))
    visitor.press("Deal")
    visitor.sees("message", "lie face down, as dealt")
    visitor.page.reload()
    visitor.sees("verdict-text", "This deal can be won")
    visitor.page.get_by_role("spinbutton", name="draw").fill("9")
    visitor.press("Deal")
    visitor.sees("rules-error", "takes 1 to 7")


def test_picked_cards_with_unknown_ones_get_a_fair_hint(visit, service):
    visitor = visit(service)
    visitor.sees("verdict-text", "can be won")
    visitor.choose_source("Pick cards")
    for column, card in enumerate(["QH", "TS", "5C", "4C", "3C", "AH", "AS"], 1):
        visitor.page.locator(f".place[data-pile=t{column}]").click()
        visitor.page.locator(f"#palette [data-card='{card}']").click()
    expect(visitor.page.locator("#palette :disabled")).to_have_count(7)
    visitor.press("The rest is unknown")
    visitor.press("Deal")
    visitor.sees("verdict-text", "needs every card")
    visitor.press("Fair hint")
    visitor.sees("message", "% to win")


def test_a_fair_hint_does_not_peek_and_curl_repeats_it(visit, service):
    visitor = visit(service)
    visitor.sees("verdict-text", "can be won")
    visitor.press("Fair hint")
    visitor.sees("message", "% to win")
    visitor.press("Copy as curl")
    _, url, *_, body = shlex.split(visitor.page.locator("#copied").input_value())
    assert json.loads(body)["peek"] is False
    assert requests.post(url, body, timeout=30).json()["fair"]


def test_todays_deal_and_the_light_switched_off(visit, service):
    visitor = visit(service, "game=fortress")
    visitor.sees("holds-for", "Fortress")
    visitor.choose_source("Winnable")
    visitor.page.get_by_label("Today's deal").check()
    visitor.page.get_by_label("Show verdict").uncheck()
    visitor.press("Deal")
    visitor.sees("holds-for", winnable.daily("fortress").deal)
    visitor.sees("verdict-text", "hidden")


def test_a_long_search_shows_progress_and_can_be_cancelled(visit, service):
    rules = "".join(f"&rule.{k}={v}" for k, v in HARD_KLONDIKE.get("rules", {}).items())
    visitor = visit(service, f"game=klondike&deal={HARD_KLONDIKE['deal']}{rules}")
    visitor.sees("progress", "positions")
    visitor.press("Cancel")
    visitor.sees("verdict-text", "was stopped")
    assert eventually(lambda: service.metric("winnable_queue_depth") == 0, 5)


def test_a_key_is_asked_for_and_the_server_may_go_away(visit, tmp_path):
    live = LiveService(tmp_path, serve_flags=["--api-keys", "sesame", "--stock-size", 0])
    try:
        visitor = visit(live)
        visitor.expected = "401|ERR_CONNECTION"
        visitor.page.get_by_label("API key", exact=True).fill("sesame")
        visitor.press("Use key")
        visitor.sees("verdict-text", "can be won")
        live.kill()
        visitor.card("AS").click(position=CORNER)
        expect(visitor.page.locator("#offline")).to_be_visible()
        live.start()
        visitor.sees("verdict-text", "can still be won")
        expect(visitor.page.locator("#offline")).to_be_hidden()
    finally:
        live.stop()


def test_no_button_is_offered_before_the_deal_has_arrived(visit, service):
    visitor = visit(service, verdict=False)
    visitor.has_made(0)
    page = visitor.page
    page.add_init_script(HOLD_DEALS)
    page.reload()
    expect(page.locator("#game option").first).to_be_attached()
    expect(page.get_by_role("button")).to_have_count(0)
    page.evaluate("releaseDeals()")
    visitor.press("Judge every move")
    visitor.sees("moves", "wins")
    expect(page.get_by_role("button", name="Deal", exact=True)).to_be_visible()


@pytest.mark.parametrize("context", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}])
def test_axe_finds_nothing_serious(visit, service, context):
    visitor = visit(service, **context)
    visitor.press("Judge every move")
    visitor.sees("moves", "wins")
    assert visitor.serious_findings() == []
    visitor.page.locator("#setup").evaluate("setup => { setup.open = true }")
    visitor.choose_source("Pick cards")
    visitor.sees("message", "Pick cards for column 1")
    assert visitor.serious_findings() == []


def test_the_page_may_load_nothing_from_elsewhere(service):
    assert (
        "default-src 'none'; script-src 'self';"
        in service.get("/").headers["Content-Security-Policy"]
    )
