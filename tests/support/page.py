"""Uses the web page as a person would."""

import json
import re
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True}
#: The top left corner is the part of a card that always shows.
CORNER = {"x": 8, "y": 6}


def address(game, deal=None, position=None, moves=(), **rules):
    """What stands after the `#`."""
    parts = {"game": game} | {f"rule.{name}": value for name, value in rules.items()}
    parts |= {"position": json.dumps(position)} if position else {"deal": deal}
    if moves:
        parts["moves"] = ".".join("-".join(move.to_json().values()) for move in moves)
    return urlencode(parts)


class Visitor:
    def __init__(self, page, url):
        self.page, self.errors = page, []
        #: Chromium itself logs every request that fails, so a test names those that it means to.
        self.expected = "$^"
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note)
        page.goto(url)

    def _note(self, message):
        if message.type == "error" and not re.search(self.expected, message.text):
            self.errors.append(message.text)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()

    def sees(self, element_id, text):
        expect(self.page.locator(f"#{element_id}")).to_contain_text(text)

    def has_made(self, moves):
        self.sees("count", re.compile(f"^{moves} /"))

    def card(self, name):
        return self.page.locator(f"#table [data-card='{name}']")

    def pile(self, name):
        return self.page.locator(f"#table .card[data-pile={name}]:not([inert])")

    def marked(self, mark):
        """The names of the cards that have this class."""
        cards = self.page.locator(f"#table .card.{mark}")
        return sorted(cards.evaluate_all("all => all.map(card => card.dataset.card)"))

    def start_position(self):
        return json.loads(parse_qs(urlsplit(self.page.url).fragment)["position"][0])

    def choose_source(self, name):
        self.page.get_by_role("radio", name=name).check()

    def serious_findings(self):
        if not AXE.exists():
            pytest.skip("axe-core is not installed: it needs npm")
        self.page.evaluate(AXE.read_text("utf-8"))
        found = self.page.evaluate("axe.run()")["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        return [(each["id"], each["nodes"][0]["html"]) for each in serious]
