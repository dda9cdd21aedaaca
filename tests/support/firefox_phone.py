"""Firefox at the size of a phone, used with a finger.

Playwright sends no touches to Firefox, so this speaks WebDriver BiDi to it directly.
"""

import json
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.support.page import PHONE
from tests.support.servers import eventually, free_port

#: A point of the top edge, which shows even if other cards lie on this one.
POINT_ON = """(() => {
  const box = [...document.querySelectorAll(%s)].at(-1)?.getBoundingClientRect();
  return box?.width && [box.x + box.width / 4, box.y + box.height / 12].map(Math.round);
})()"""
FINGER = {"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}}
DOWN, UP = {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}


@contextmanager
def firefox_phone(program, profile):
    # Without motion, a card is where it will stay.
    (profile / "user.js").write_text('user_pref("ui.prefersReducedMotion", 1);')
    port = free_port()
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", str(port)]
    firefox = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        eventually((profile / "WebDriverBiDiServer.json").exists)
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None) as socket:
            yield FirefoxPhone(socket)
    finally:
        firefox.terminate()
        firefox.wait()


class FirefoxPhone:
    def __init__(self, socket):
        self.socket = socket
        self._send("session.new", capabilities={})
        self.tab = self._send("browsingContext.create", type="tab")["context"]
        self._send("browsingContext.setViewport", context=self.tab, viewport=PHONE["viewport"])

    def goto(self, url):
        self._send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, expression):
        answer = self._send(
            "script.evaluate",
            expression=f"JSON.stringify({expression} ?? null)",
            target={"context": self.tab},
            awaitPromise=False,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def sees(self, element_id, text):
        shown = f"document.getElementById('{element_id}').innerText"
        eventually(lambda: text in self.evaluate(shown))

    def tap(self, selector):
        self._touch(self._move_to(selector), DOWN, UP)

    def drag(self, source, target):
        self._touch(self._move_to(source), DOWN, self._move_to(target), UP)

    def _move_to(self, selector):
        x, y = eventually(lambda: self.evaluate(POINT_ON % json.dumps(selector)))
        return {"type": "pointerMove", "x": x, "y": y}

    def _touch(self, *actions):
        finger = FINGER | {"actions": actions}
        self._send("input.performActions", context=self.tab, actions=[finger])

    def _send(self, method, **parameters):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        answer = json.loads(self.socket.recv(timeout=60))
        assert answer["type"] == "success", answer
        return answer["result"]
