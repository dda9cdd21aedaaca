"""Copying a game from another app, and naming its cards as they turn up."""

import re
from itertools import chain

import pytest
from playwright.sync_api import expect

import winnable
from tests.support.copied_game import COLUMNS, COPIED_KLONDIKE
from tests.support.page import CORNER, PHONE, address

TYPED_KLONDIKE = f"{COLUMNS} | ? 7S 3S 10D | 2S AH AD AC"
#: Three deals are left, and the cards in view do not tell which suit has been finished.
SPIDER_AFTER_A_SUIT = (
    "????? 10h 9h 8h 7h | ???? js 10s kh qh jh 10h | ?? 2s as as kh qh | ?? qs | "
    "??? ks qs js 10s 9s 8s 7s | ks | 2s | ?? 4s 5h 4h 3h 2h ah | 8s 7s 6s 5s 4s 3s 2s as | "
    "?? 8h 7h"
)


def name(visitor, card):
    visitor.page.locator(f"#namer [data-card='{card}']").tap()


def typed(piles):
    return " | ".join(" ".join(pile) for pile in piles).replace("??", "?")


def test_a_game_in_its_middle_is_read_as_typed(visit):
    visitor = visit(verdict=False)
    visitor.open_picker()
    for stray in ["6 hidden, 7c", "6hidden", "3cards", "1s", "k q", "7c7c"]:
        visitor.page.keyboard.type(stray)
        visitor.sees("message", f"“{stray}” was not entered.")
        expect(visitor.pile("t1")).to_have_count(0)
        visitor.page.keyboard.press("Backspace")
    visitor.page.keyboard.type(TYPED_KLONDIKE)
    visitor.press("The rest is unknown")
    visitor.sees("message", "The stock has 18 cards.")
    visitor.press("Start")
    assert visitor.start_position() == COPIED_KLONDIKE
    visitor.press("Hint")
    chance = winnable.hint("klondike", position=COPIED_KLONDIKE).win_chance
    visitor.sees("advice-text", f"about {chance:.0%}")

    visitor.open_picker()
    visitor.press("Clear")
    visitor.press("Type or paste")
    board = COLUMNS.replace(" | ", "\n") + "\nstock: 18 cards\nfoundations: 2s ah ad ac\nwaste: "
    visitor.element("board").fill(board + "7s 3s 9d")
    visitor.press("Read the board")
    visitor.sees("setup-error", "9♦")
    visitor.element("board").fill(board + "7s 3s 10d")
    visitor.press("Read the board")
    visitor.sees("message", "1 card short")
    expect(visitor.element("pick-rule-draw")).to_have_value("3")
    visitor.element("pick-redeals").fill("2")
    visitor.element("pick-redeals").blur()
    visitor.hold("games/klondike?draw=1")  # Start is pressed before the picker is redrawn.
    visitor.element("pick-rule-draw").select_option("1")
    visitor.press("Start")
    visitor.release()
    assert visitor.start_position() == COPIED_KLONDIKE | {"pass": 3}
    visitor.sees("holds-for", "draw: 1")


def test_cards_are_picked_by_finger_and_a_mistake_is_taken_back(visit):
    visitor = visit(verdict=False, **PHONE)
    visitor.open_picker()
    keys = {"?": "#pick-unknown", "|": "#pick-next", "<": "#pick-back"}
    keys["+"] = "#pick-insert"
    keys |= {f"@{card}": f"#table [data-card='{card}']" for card in ["9C", "8H", "4C"]}
    mistaken = COLUMNS.replace("5C 4D", "9C 4D").replace("KS QD", "KS 8H QD").replace("5H 4C", "4C")
    corrections = "@9C 5C @8H < @4C + 5H"
    for key in f"KD < {mistaken} | ? 7S 3S TD | 2S AH AD AC {corrections}".split():
        target = visitor.page.locator(keys.get(key, f"#palette [data-card='{key}']"))
        visitor.page.touchscreen.tap(*visitor.point_on(target))
    visitor.button("Start").tap()
    assert visitor.start_position() == COPIED_KLONDIKE


def test_a_card_is_named_in_two_taps_and_the_stock_is_remembered(visit):
    visitor = visit(address("klondike", position=COPIED_KLONDIKE), delay=300, **PHONE)
    visitor.drag_by_finger(visitor.card("JS"), visitor.card("QD"))
    visitor.drag_by_finger(visitor.card("QH"), visitor.card("KS").first)
    visitor.sees("message", "Q♥ does not go on")
    visitor.page.locator(".movable[data-pile=stock]").tap()
    visitor.page.locator(".nameable").last.tap()
    expect(visitor.page.locator("#namer [data-card=AS]")).to_be_disabled()
    for card in ("2H", "8C", "9C"):
        name(visitor, card)
    visitor.press("Undo")
    visitor.press("Redo")
    visitor.card("9C").tap(position=CORNER)
    visitor.button("Not the 9♣?").tap()
    name(visitor, "9H")
    assert visitor.start_position()["stock"][:4] == ["8C", "9H", "2H", "??"]
    visitor.card("2H").tap()
    visitor.card("AH").tap()
    visitor.sees("message", "3. 2♥ to the foundation.")
    visitor.click_quickly(visitor.place("stock"), 8)
    visitor.has_made(11)
    expect(visitor.card("9H")).to_have_accessible_name("9 of hearts, the waste")
    assert visitor.marked("nameable") == []


def test_spider_is_copied_and_a_dealt_row_is_named_card_after_card(visit):
    rules = {"suits": 2}
    real = winnable.Board("spider", deal=1, rules=rules)
    visitor = visit(address("spider", 1), verdict=False, **PHONE)
    visitor.open_picker()
    # The app has spades where our deals have clubs.
    visitor.page.keyboard.type(
        typed(column[-1:] for column in real.position.tableau).replace("C", "S")
    )
    visitor.element("pick-rule-suits").select_option("2")
    expect(visitor.page.locator("#palette button")).to_have_count(26)
    visitor.button("Start").tap()
    position = visitor.start_position()
    assert position["face_down"] == [5] * 4 + [4] * 6
    assert position["stock"] == ["??"] * 50
    visitor.page.locator(".movable[data-pile=stock]").tap()
    visitor.button("Hint").tap()
    row = [card.replace("C", "S") for card in real.position.stock[:10]]
    for card in row:
        name(visitor, card)
    assert visitor.start_position()["stock"][:10] == row
    visitor.button("Hint").tap()
    visitor.sees("offers", "Play it")

    visitor.open_picker()
    visitor.press("Clear")
    visitor.page.keyboard.type(SPIDER_AFTER_A_SUIT)
    visitor.element("pick-deals").select_option(label="3 (30 cards)")
    visitor.button("Start").tap()
    visitor.sees("message", "press Finished suits")
    visitor.button("Finished suits").tap()
    expect(visitor.page.locator("#palette :enabled")).to_have_text(["K♠", "K♥"])
    visitor.page.locator("#palette [data-card=KH]").tap()
    visitor.button("Start").tap()
    visitor.sees("message", "The stock has 30 cards. Finished suits: hearts.")


@pytest.mark.parametrize("game", ["golf", "tripeaks", "forty-thieves", "canfield"])
def test_sizes_that_the_cards_do_not_tell_are_asked_for(visit, game):
    deal = winnable.generate(game, seed=1, par=False).deals[0]
    real = winnable.Board(game, deal=deal.deal, moves=deal.moves[:12]).seen().to_json()
    visitor = visit(address(game, 1), verdict=False)
    visitor.open_picker()
    visitor.page.keyboard.type(typed(real.get("tableau", [])))
    for number, card in enumerate(chain(*real.get("grid", [])), 1):
        if card not in ("??", "--"):
            visitor.place(f"g{number}").dispatch_event("click")
            visitor.page.keyboard.type(card)
    for key, pile in [("reserve", "reserve"), ("waste", "waste"), ("foundations", "f")]:
        if real.get(key):
            visitor.place(pile).first.click()
            visitor.page.keyboard.type(" ".join(real[key]) if pile == "f" else real[key][-1])
    if "base" in real:
        visitor.element("pick-base").select_option(real["base"])
    sizes = {"stock": len(real["stock"])}
    if "reserve" in real:
        sizes["reserve"] = len(real["reserve"]) - 1
    for pile, size in sizes.items():
        visitor.press("Start")
        visitor.sees("message", f"How many unknown cards are in the {pile}?")
        visitor.page.keyboard.type(str(size))
    visitor.press("Start")
    copied = visitor.start_position()
    for key in ("stock", "waste", "reserve"):
        assert len(copied.get(key, [])) == len(real.get(key, []))


def test_a_card_that_replaces_one_of_two_like_cards_is_named(visit):
    """The rules take the first ace, and the table has lost the second."""
    start = winnable.Board("thirty-two-cards", deal=1).seen().to_json()
    others = [card for card in start["reserve"] if card != "AS"]
    start["reserve"] = ["AS", *others[:30], "AS"]
    visitor = visit(address("thirty-two-cards", position=start), **PHONE)
    visitor.card("AS").last.dblclick()
    visitor.page.locator(".nameable").tap()
    card = visitor.page.locator("#namer .palette :enabled").first.get_attribute("data-card")
    name(visitor, card)
    assert visitor.start_position()["stock"][0] == card


def test_only_a_copied_game_is_to_be_entered_anew_after_a_shuffle(visit):
    dealt = winnable.deal("la-belle-lucie", deal=5).position.to_json()
    copied = {"tableau": dealt["tableau"]}
    for position, words in [(dealt, ""), (copied, " Your app will have shuffled another way.*")]:
        visitor = visit(address("la-belle-lucie", position=position), verdict=False)
        visitor.press("Redeal")
        expect(visitor.element("message")).to_have_text(re.compile(rf"^1\. Redeal\.{words} ?$"))


def test_face_down_cards_that_were_left_out_are_asked_for(visit):
    visitor = visit(verdict=False)
    visitor.open_picker()
    visitor.page.keyboard.type(TYPED_KLONDIKE.replace("?", ""))
    visitor.press("Start")
    visitor.sees("message", "or go on without")
    visitor.press("Start")
    visitor.sees("message", "Add a ? for each face-down card.")


@pytest.mark.parametrize("game", ["tripeaks", "pyramid", "golf", "canfield", "yukon"])
def test_a_fresh_deal_needs_only_the_cards_that_show(visit, game):
    seen = winnable.Board(game, deal=2).seen().to_json()

    def showing(*keys):
        cards = [card for key in keys for card in seen.get(key, []) if card != "??"]
        return " ".join(cards)

    visitor = visit(address(game, 1), verdict=False)
    visitor.open_picker()
    for column in seen.get("tableau", []):
        visitor.page.keyboard.type(typed([column]).replace("?", "") + "|")
    visitor.page.keyboard.type(typed(seen.get("grid", [])).replace("?", "").replace("|", ""))
    for key, pile in [
        ("reserve", "reserve"),
        ("waste", "waste"),
        ("foundations", "f"),
        ("stock", "stock"),
    ]:
        if cards := showing(key):
            visitor.place(pile).first.click()
            visitor.page.keyboard.type(cards)
    if "base" in seen:
        visitor.element("pick-base").select_option(seen["base"])
    visitor.press("Start")
    assert visitor.start_position() == seen
    visitor.page.keyboard.press("d")
    if game != "yukon":
        visitor.sees("message", "Select a card marked ? to name it.")
