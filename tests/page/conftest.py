import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.page import Visitor
from tests.support.servers import LiveService

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    if not (path := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def service(browser, tmp_path_factory):
    live = LiveService(tmp_path_factory.mktemp("data"), serve_flags=["--stock-size", 0])
    yield live
    live.stop()


@pytest.fixture
def visit(browser):
    """Opens the page. Nothing may go wrong in the browser's console meanwhile."""
    visitors = []

    def open_page(service, address="", verdict=True, **context):
        if not verdict:  # which spares a search after every move
            stored = {"origin": service.url, "localStorage": [{"name": "light", "value": "off"}]}
            context["storage_state"] = {"origins": [stored]}
        page = browser.new_page(**{"reduced_motion": "reduce"} | context)
        visitors.append(Visitor(page, f"{service.url}/#{address}"))
        return visitors[-1]

    yield open_page
    for visitor in visitors:
        visitor.page.close()
        assert visitor.errors == []
