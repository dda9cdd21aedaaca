"""Uses the web page as a person would."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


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

    def choose_source(self, name):
        self.page.get_by_role("radio", name=name).check()

    def serious_findings(self):
        if not AXE.exists():
            pytest.skip("axe-core is not installed: it needs npm")
        self.page.evaluate(AXE.read_text("utf-8"))
        found = self.page.evaluate("axe.run()")["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        return [(each["id"], each["nodes"][0]["html"]) for each in serious]
