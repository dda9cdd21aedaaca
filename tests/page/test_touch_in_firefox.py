"""The page under a finger in Firefox. The other files have their touches in Chromium."""

from tests.support.copied_game import COPIED_KLONDIKE
from tests.support.firefox_phone import firefox_phone
from tests.support.page import address, installed


def card(name):
    return f"#table [data-card='{name}']"


def test_a_finger_taps_drags_and_names_a_card(service, tmp_path):
    with firefox_phone(installed("firefox"), tmp_path) as phone:
        phone.goto(f"{service.url}/#{address('klondike', position=COPIED_KLONDIKE)}")
        phone.evaluate("addEventListener('pointerdown', (e) => { window.used = e.pointerType })")
        phone.tap(card("JS"))
        assert phone.evaluate("[used, innerWidth]") == ["touch", 375]
        phone.tap(card("9D"))
        phone.sees("message", "Nothing moved: J♠ does not go on 9♦")
        phone.drag(card("JS"), card("QD"))
        phone.sees("message", "1. J♠ to column 5.")
        phone.tap(card("TD"))
        phone.tap(card("JS"))
        phone.sees("message", "2. 10♦ to column 5.")
        phone.tap(".movable[data-pile=stock]")
        phone.sees("message", "3. Draw.")
        phone.tap(".nameable:not(.edgewise)")
        phone.tap("#namer [data-card='2H']")
        phone.sees("message", "That is the 2♥.")
