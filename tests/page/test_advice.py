"""Advice is shown on the cards, and says no more than is known."""

import pytest
import requests
from playwright.sync_api import expect

import winnable
from tests.support.hard_deals import HARD_KLONDIKE
from tests.support.page import PHONE, address, in_both_browsers
from tests.support.servers import eventually

HARD = address("klondike", HARD_KLONDIKE["deal"], **HARD_KLONDIKE.get("rules", {}))
#: Gives the searches that have no time of their own too few nodes to end.
STARVE_SEARCHES = """() => {
  const send = window.fetch;
  window.fetch = (path, options) => {
    const request = JSON.parse(options.body ?? "{}");
    const isStarved = /solve|hint/.test(path) && !request.timeout;
    const body = JSON.stringify({ ...request, max_nodes: 50 });
    return send(path, isStarved ? { ...options, body } : options);
  };
}"""


@in_both_browsers
@pytest.mark.parametrize(
    ("deal", "hidden", "arrows"), [(68, ["5S", "KD", "KH"], 2), (7, ["AH", "TD", "TS"], 5)]
)
def test_the_cards_that_block_are_turned_up_and_joined_by_arrows(visit, deal, hidden, arrows):
    visitor = visit(address("klondike", deal))
    visitor.press("Why?")
    explained = winnable.explain("klondike", deal=deal)
    for _ in range(2):
        visitor.sees("advice-text", explained.text)
        assert set(explained.cards) <= set(visitor.marked("blocking"))
        assert set(hidden) <= set(visitor.marked("down")) - set(visitor.marked("back"))
        expect(visitor.page.locator("#arrows path")).to_have_count(arrows)
        visitor.element("peek").click()
    expect(visitor.page.locator("#steps li")).to_have_text(explained.steps)


def test_a_blocking_card_is_drawn_out_of_the_stock(visit):
    visitor = visit(address("klondike", "solvitaire:1"), **PHONE)
    visitor.button("Why?").tap()
    expect(visitor.card("QC")).to_have_accessible_name("queen of clubs, the stock")
    assert not {"QC", "QS"} & set(visitor.marked("buried"))


def test_hints_are_fair_unless_the_player_peeks_and_curl_repeats_what_is_shown(visit):
    visitor = visit(address("klondike", 1))
    visitor.sees("par", "99")
    url, request = visitor.curl()
    assert url.endswith("/solve")
    assert "par" not in request
    for button, is_fair, card in [("Fair hint", True, "AS"), ("Hint", False, "AH")]:
        visitor.press(button)
        visitor.sees("offers", "Play it")
        assert visitor.marked("hinted") == [card]
        expect(visitor.page.locator("#arrows .hint")).to_have_count(1)
        visitor.element("peek").click()
        url, request = visitor.curl()
        answer = requests.post(url, json=request, timeout=30).json()
        assert answer["fair"] == is_fair
        visitor.sees("advice-text", answer["text"])
        visitor.element("peek").check()
    visitor.press("Play it")
    visitor.sees("verdict-text", "can still be won")
    url, request = visitor.curl()
    assert (url.split("/")[-1], len(request["moves"])) == ("solve", 1)


def test_a_chance_under_a_lost_verdict_is_explained(visit):
    visitor = visit(address("klondike", 7))
    visitor.sees("verdict-text", "cannot be won")
    visitor.press("Fair hint")
    visitor.sees("advice-text", "This one is lost, but only its hidden cards show that.")


def test_a_game_is_won_by_hints_and_all_the_draws_of_one_are_played(visit, service):
    line = winnable.solve("freecell", deal=1).moves[:-5]
    visitor = visit(address("freecell", 1, moves=line), verdict=False)
    for made in range(1, 6):
        visitor.page.keyboard.press("h")
        visitor.press("Play it")
        visitor.has_made(len(line) + made)
    visitor.sees("notice", "You won!")

    drawn = winnable.Board("klondike", deal=1, moves="AS t7-f, AH t6-f, draw x8").moves
    visitor.page.goto(f"{service.url}/#{address('klondike', 1, moves=drawn)}")
    visitor.press("Fair hint")
    visitor.sees("advice-text", "Redeal, then draw twice:")
    visitor.press("Play it")
    visitor.has_made(13)
    visitor.page.goto(f"{service.url}/#{address('klondike', 2)}")
    visitor.has_made(0)
    visitor.element("peek").check()
    visitor.press("Hint")
    visitor.sees("advice-text", "Draw 7 times:")
    visitor.press("Play it")
    visitor.has_made(7)


def test_undecided_moves_are_not_counted_as_lost_and_more_time_decides(visit, service):
    visitor = visit(verdict=False)
    visitor.page.evaluate(STARVE_SEARCHES)
    visitor.page.goto(f"{service.url}/#{address('freecell', 31)}")
    visitor.sees("choose-game", "FreeCell")
    visitor.element("light").check()
    visitor.sees("verdict-text", "Not known")
    visitor.press("Judge moves")
    moves = len(winnable.deal("freecell", deal=31).legal_moves)
    visitor.sees("advice-text", f"0 win, 0 lose and {moves} could not be decided in time.")
    visitor.press("Search longer")
    visitor.sees("verdict-text", "This deal can be won")
    visitor.press("Judge for longer")
    visitor.sees("offers", "wins")
    assert visitor.marked("move-solvable")


def test_a_longer_search_is_about_the_move_that_was_just_made(visit, service):
    """The deal can be won, but not after this move, whose position has yet to arrive."""

    def without_looking_ahead(route):
        route.fulfill(json=route.fetch().json() | {"ahead": []})

    visitor = visit(verdict=False)
    visitor.page.evaluate(STARVE_SEARCHES)
    visitor.page.route("**/v1/deal", without_looking_ahead)
    visitor.page.goto(f"{service.url}/#{address('klondike', 6)}")
    visitor.sees("holds-for", "Deal 6 ·")
    visitor.element("light").check()
    visitor.sees("verdict-text", "Not known")
    visitor.hold("deal")
    visitor.drag(visitor.card("7S"), visitor.place("t7"))
    visitor.press("Search longer")
    visitor.release()
    visitor.sees("verdict-text", "can no longer be won")


def test_a_long_search_outlasts_a_peek_and_can_be_cancelled(visit, service):
    visitor = visit(HARD)
    visitor.sees("progress", "positions")
    visitor.press("Cancel")
    visitor.sees("verdict-text", "was stopped")
    visitor.press("Search longer")
    visitor.element("peek").check()
    visitor.sees("progress", "positions")
    visitor.sees("verdict-text", "Searching for up to 60 seconds")
    assert [request.get("timeout") for request in visitor.requests("solve")] == [None, 60]
    visitor.press("Cancel")
    assert eventually(lambda: service.metric("winnable_queue_depth") == 0, 5)
