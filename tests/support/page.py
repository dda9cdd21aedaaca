"""Uses the web page as a person would."""

import json
import re
import shlex
import shutil
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
#: Chromium's headless shell comes first, since it opens a page in half the time.
PROGRAMS = {
    "chromium": ["chromium-headless-shell", "chromium"],
    "firefox": ["firefox-esr", "firefox"],
}
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True}
#: The top left corner is the part of a card that always shows.
CORNER = {"x": 8, "y": 6}
#: Runs a test in Firefox too.
in_both_browsers = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)

#: Wraps the page's `fetch`. Each request is noted in `sent`, and then waits for `delay`
#: milliseconds and for any promise that `held` has for its verb.
WATCH_REQUESTS = """
Object.assign(window, { sent: [], held: {}, delay: %d });
const send = window.fetch;
window.fetch = async (path, options) => {
  const verb = path.replace("v1/", "");
  sent.push({ verb, body: JSON.parse(options.body ?? "null") });
  await new Promise((resolve) => setTimeout(resolve, delay));
  await held[verb];
  return send(path, options);
};
"""


def installed(browser):
    """The path of the browser's program. If it is not installed, the test is skipped."""
    for program in PROGRAMS[browser]:
        if path := shutil.which(program):
            return path
    pytest.skip(f"{browser} is not installed")


def address(game, deal=None, position=None, moves=(), keys=None, **rules):
    """The part after the `#` of the address that opens this game."""
    parts = {"game": game} | {f"rule.{name}": value for name, value in rules.items()}
    parts |= {"position": json.dumps(position)} if position else {"deal": deal}
    parts |= keys or {}
    if moves:
        parts["moves"] = ".".join("-".join(move.to_json().values()) for move in moves)
    return urlencode(parts)


class Visitor:
    def __init__(self, page, url, delay=0):
        self.page, self.errors = page, []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note)
        page.add_init_script(WATCH_REQUESTS % delay)
        page.goto(url)

    def _note(self, message):
        """Chromium itself logs every request that is refused, which is no fault of the page's."""
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.errors.append(message.text)

    # What is on the page

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def element(self, element_id):
        return self.page.locator(f"#{element_id}")

    def card(self, name):
        return self.page.locator(f"#table [data-card='{name}']")

    def pile(self, name):
        return self.page.locator(f"#table .card[data-pile={name}]:not([inert])")

    def place(self, name):
        return self.page.locator(f"#table .place[data-pile={name}]")

    def marked(self, mark):
        """The names of the cards that have this class."""
        cards = self.page.locator(f"#table .card.{mark}:not([inert])")
        return sorted(cards.evaluate_all("all => all.map(card => card.dataset.card)"))

    def sees(self, element_id, text):
        expect(self.element(element_id)).to_be_visible()
        expect(self.element(element_id)).to_contain_text(text)

    def has_made(self, moves):
        expect(self.element("moves")).to_have_text(re.compile(rf"^{moves}\b"))

    def start_position(self):
        expect(self.element("picker")).to_be_hidden()
        self.sees("holds-for", "Copied position")
        return json.loads(parse_qs(urlsplit(self.copied("share")).fragment)["position"][0])

    def copied(self, button_id):
        self.element(button_id).dispatch_event("click")
        return self.element("copied").input_value()

    def curl(self):
        """The address and the request that "Copy as curl" gives."""
        _, url, *_, body = shlex.split(self.copied("curl"))
        return url, json.loads(body)

    def requests(self, verb):
        return [each["body"] for each in self.page.evaluate("sent") if each["verb"] == verb]

    def serious_findings(self):
        if not AXE.exists():
            pytest.skip("axe-core is not installed: it needs npm")
        self.page.evaluate(AXE.read_text("utf-8"))
        found = self.page.evaluate("axe.run()")["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        return [(each["id"], each["nodes"][0]["html"]) for each in serious]

    # What a person does

    def press(self, name):
        self.button(name).click()

    def point_on(self, locator):
        """A point of the card's or place's top edge."""
        box = locator.bounding_box()
        return box["x"] + box["width"] / 4, box["y"] + box["height"] / 12

    def click_quickly(self, locator, times):
        """Clicks again and again at one point, without waiting for the page."""
        point = self.point_on(locator)
        for _ in range(times):
            self.page.mouse.click(*point)

    def drag(self, source, target):
        mouse = self.page.mouse
        mouse.move(*self.point_on(source))
        mouse.down()
        mouse.move(*self.point_on(target), steps=2)
        mouse.up()

    def drag_by_finger(self, source, target):
        """Playwright itself can only tap."""
        touch = self.page.context.new_cdp_session(self.page)
        for kind, locator in [("touchStart", source), ("touchMove", target)]:
            point = dict(zip("xy", self.point_on(locator), strict=True))
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def enter_on(self, locator):
        """Moves the focus to the element with the arrow keys, and presses Enter."""
        for _ in range(60):
            if locator.evaluate("element => element === document.activeElement"):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("ArrowRight")
        pytest.fail(f"the arrow keys do not reach {locator}")

    def play(self, move, choose):
        """Makes a move by handing `choose` each card or place that it takes."""
        made = int(self.element("moves").inner_text().split()[0])
        if move.card:
            cards = self.pile(move.from_).and_(self.card(move.card))
            heights = cards.evaluate_all("all => all.map(card => +card.dataset.height)")
            choose(cards.nth(heights.index(max(heights))))
        elif self.element("turn").is_visible():
            self.page.keyboard.press("d")
        else:
            choose(self.page.locator("[data-pile=stock].movable"))
        if self.marked("chosen"):
            end = f"[data-card='{move.with_}']" if move.with_ else f"[data-pile={move.to}]"
            choose(self.page.locator(f".target{end}").first)
        self.has_made(made + 1)

    def set_up(self, source, **fields):
        """Fills in fields by their ids, and sends the form."""
        self.press("Set up")
        self.page.get_by_role("radio", name=source).check()
        self.element("goal").evaluate("goal => { goal.open = true }")
        for name, value in fields.items():
            control = self.element(name.replace("_", "-"))
            if control.evaluate("control => control.tagName") == "SELECT":
                control.select_option(str(value))
            else:
                control.fill(str(value))
        self.element("submit").click()

    def open_picker(self):
        self.press("Copy a game")
        expect(self.element("picker")).to_be_visible()

    def hold(self, verb):
        """Keeps the page's requests of a verb waiting, until `release`."""
        self.page.evaluate(
            "verb => { held[verb] = new Promise(go => { window.release = go }) }", verb
        )

    def release(self):
        self.page.evaluate("release()")
