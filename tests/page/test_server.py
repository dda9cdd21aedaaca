"""The page, and a server that wants a key, limits it, or goes away."""

from playwright.sync_api import expect

from tests.support.page import PHONE
from tests.support.servers import eventually


def test_a_key_is_asked_for_and_the_server_may_go_away(visit, serve):
    live = serve("--api-keys", "sesame")
    visitor = visit(at=live, waits=False, **PHONE)
    visitor.page.get_by_label("API key", exact=True).fill("sesame")
    visitor.press("Use key")
    visitor.sees("par", "99")
    live.kill()
    visitor.card("AS").dblclick()
    visitor.card("AH").dblclick()
    visitor.sees("offline", "cannot be reached")
    expect(visitor.element("offline")).to_be_in_viewport(ratio=1)
    live.start()
    visitor.has_made(2)
    visitor.sees("verdict-text", "can still be won")
    expect(visitor.element("offline")).to_be_empty()


def test_no_button_is_offered_before_the_first_deal_has_arrived(visit):
    visitor = visit(verdict=False)
    visitor.page.add_init_script("held.deal = new Promise((go) => { window.release = go })")
    visitor.page.reload()
    eventually(lambda: visitor.requests("deal"))
    expect(visitor.page.get_by_role("button")).to_have_count(0)
    visitor.release()
    visitor.press("Judge moves")
    visitor.sees("offers", "wins")


def test_the_rate_limit_is_waited_out(visit):
    visitor = visit(verdict=False)
    refusal = {"status": 429, "headers": {"Retry-After": "1"}, "json": {"detail": "Too many."}}
    visitor.page.route("**/v1/generate", lambda route: route.fulfill(**refusal), times=1)
    visitor.press("New deal")
    visitor.sees("offline", "asked for a pause")
    expect(visitor.element("holds-for")).not_to_contain_text("Deal 1 ·")


def test_input_goes_on_after_the_server_has_failed(visit):
    visitor = visit(verdict=False)
    failure = {"status": 500, "json": {"detail": "The service failed."}}
    visitor.page.route("**/v1/deal", lambda route: route.fulfill(**failure))
    visitor.click_quickly(visitor.place("stock"), 10)
    visitor.sees("message", "The service failed.")
    visitor.has_made(8)
    visitor.page.unroute("**/v1/deal")
    visitor.page.keyboard.press("d")
    visitor.sees("message", "9. Redeal.")
