"""Behind a proxy that publishes the service under a path."""

import re
from urllib.parse import urljoin

import pytest

from tests.support.service import AT_ONCE, EASY, only_sqlite

pytestmark = only_sqlite


@pytest.fixture(params=["header", "setting", "setting, and the path is passed on whole"])
def proxy(request, site):
    """Makes a request for a public path as such a proxy would."""
    by_header = request.param == "header"
    client = site(queues=(), **({} if by_header else {"path_prefix": "/cards/"}))

    def forward(path, **options):
        assert path.startswith("/cards")
        inner = path if "whole" in request.param else path.removeprefix("/cards") or "/"
        headers = AT_ONCE | ({"X-Forwarded-Prefix": "/cards"} if by_header else {})
        return client.open(inner, headers=headers, **options)

    return forward


def test_a_jobs_address_leads_to_it(proxy):
    job = proxy("/cards/v1/solve", method="POST", json=EASY)
    assert proxy(job.location).json["id"] == job.json["id"]


@pytest.mark.parametrize("address", ["/cards", "/cards/", "/cards/docs"])
def test_a_pages_files_are_found(proxy, address):
    page = proxy(address).text
    base = next(iter(re.findall(r'<base href="(.*?)"', page)), address)
    links = re.findall(r'<(?:link|script)[^>]* (?:href|src)="((?!data:).*?)"', page)
    assert len(links) >= 3
    assert {proxy(urljoin(base, link)).status_code for link in links} == {200}


def test_the_api_browser_calls_the_public_paths(proxy):
    (server,) = proxy("/cards/openapi.json").json["servers"]
    assert urljoin("/cards/openapi.json", server["url"]) == "/cards/"


@pytest.mark.parametrize("prefix", ["//other.example", "https://other.example", '/a"><script>'])
def test_a_prefix_that_is_no_plain_path_is_not_used(site, prefix):
    client, headers = site(queues=()), AT_ONCE | {"X-Forwarded-Prefix": prefix}
    assert client.post("/v1/solve", json=EASY, headers=headers).location.startswith("/v1/jobs/")
    assert "<base" not in client.get("/", headers=headers).text
