from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.page import DESKTOP, Visitor, installed
from tests.support.servers import LiveService

expect.set_options(timeout=30_000)

FIREFOX = {
    # This channel drives an ordinary Firefox. The usual one needs Playwright's own build.
    "channel": "moz-firefox",
    # One process serves all pages. Starting others would take a third of each test's time.
    "firefox_user_prefs": {
        "fission.autostart": False,
        "dom.ipc.processCount": 1,
        "dom.ipc.keepProcessesAlive.web": 1,
        "dom.ipc.processPrelaunch.enabled": False,
    },
}


#: Two processes share the tests, each with its own browsers and service. One takes these files,
#: which are about half of the work, and the other takes the rest.
SECOND_HALF = {
    "test_advice.py",
    "test_column_games.py",
    "test_copying.py",
    "test_input.py",
    "test_special_games.py",
    "test_table_games.py",
}
#: Each further process would have to import everything, and to compile each game for itself.
SERVE_FLAGS = ["--web-workers", 1, "--stock-size", 0, "--no-log-requests"]


def pytest_itemcollected(item):
    """pytest calls this only for the tests in this folder."""
    item.add_marker(pytest.mark.thorough)
    item.add_marker(pytest.mark.xdist_group("page-2" if item.path.name in SECOND_HALF else "page"))


@pytest.fixture(scope="session")
def launch():
    @cache
    def browser_called(name):
        options = FIREFOX if name == "firefox" else {}
        return getattr(playwright, name).launch(executable_path=installed(name), **options)

    with sync_playwright() as playwright:
        yield browser_called


@pytest.fixture
def browser(launch, request):
    return launch(getattr(request, "param", "chromium"))


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    # With two workers for each queue, a hint need not wait for the search for a par.
    with LiveService(tmp_path_factory.mktemp("data"), None, ["--workers", 2], SERVE_FLAGS) as live:
        yield live


@pytest.fixture
def serve(tmp_path):
    """Starts a service with further flags, for one test alone."""
    with ExitStack() as services:
        yield lambda *flags: services.enter_context(
            LiveService(tmp_path, None, ["--workers", 1], [*SERVE_FLAGS, *flags])
        )


@pytest.fixture
def visit(browser, service):
    """Opens the page, and waits for its table. Nothing may go wrong in the console meanwhile."""
    visitors = []

    def open_page(address="", verdict=True, delay=0, at=service, waits=True, **context):
        usual = DESKTOP | {"reduced_motion": "reduce"}
        if browser.browser_type.name == "chromium":  # Its headless shell would refuse to copy.
            usual["permissions"] = ["clipboard-read", "clipboard-write"]
        page = browser.new_context(**usual | context).new_page()
        if not verdict:  # Hiding the verdict spares a search after every move.
            page.add_init_script("if (location.host) localStorage['hides-verdict'] = true")
        visitors.append(Visitor(page, f"{at.url}/#{address}", delay))
        if waits:
            expect(page.locator("#moves")).to_be_visible()
        return visitors[-1]

    yield open_page
    for visitor in visitors:
        visitor.page.context.close()
        assert visitor.errors == []
