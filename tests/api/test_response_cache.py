"""A request that is repeated skips Flask, and nobody can tell."""

import asyncio
import json
import logging
from types import SimpleNamespace

import pytest
from flask import request

from tests.support.hard_deals import HARD_KLONDIKE
from tests.support.service import EASY, only_sqlite
from winnable.api.gateway import Gateway

DEAL = "/v1/games/klondike/deals/1"

pytestmark = only_sqlite


class Protocol:
    """As much of granian's as the gateway uses."""

    def __init__(self, content):
        self.content = content

    async def __call__(self):
        return self.content

    def response_bytes(self, status, headers, body):
        self.status, self.headers, self.body = status, dict(headers), body


class Caller:
    def __init__(self, client):
        #: The paths of the requests that have reached Flask.
        self.routed = []
        client.application.before_request(lambda: self.routed.append(request.path))
        self._gateway = Gateway(client.application)

    def __call__(self, address, data=None, **headers):
        path, _, query = address.partition("?")
        protocol = Protocol(json.dumps(data).encode() if data else b"")
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        scope = SimpleNamespace(
            method="POST" if data else "GET",
            path=path,
            query_string=query,
            headers=headers | {"prefer": "wait=30", "content-length": str(len(protocol.content))},
            http_version="1.1",
            scheme="http",
            server="127.0.0.1:8000",
            client="127.0.0.1:50000",
        )
        asyncio.run(self._gateway(scope, protocol))
        return protocol


def test_a_repeat_gets_the_same_response_with_its_own_id_and_is_counted(site, caplog):
    call = Caller(site())
    call("/v1/solve", EASY)
    caplog.set_level(logging.INFO, "winnable.api")
    routed, repeated = (call("/v1/solve", EASY, x_request_id=name) for name in "ab")
    assert len(call.routed) == 2
    assert (repeated.status, repeated.body) == (200, routed.body)
    assert repeated.headers == routed.headers | {"X-Request-Id": "b"}
    assert caplog.records[-1].fields.items() >= {"request_id": "b", "route": "/v1/solve"}.items()
    metrics = call("/metrics").body.decode()
    assert 'requests_total{route="/v1/solve",status="200"} 3' in metrics
    assert 'lookups_total{outcome="hit"} 2' in metrics


def test_a_request_that_differs_is_no_repeat(site):
    call = Caller(site(api_keys="key", cors_origins="https://a.example"))
    for credentials in ({"x_api_key": "key"}, {"authorization": "Bearer key"}):
        for _ in range(2):
            assert call("/v1/solve", EASY, **credentials).status == 200
            etag = call(DEAL, **credentials).headers["ETag"]
        assert call(DEAL).status == 401
    assert json.loads(call("/v1/solve", EASY | {"id": 2}, x_api_key="key").body)["id"] == 2
    assert "legal_moves" in json.loads(call("/v1/deal", EASY, x_api_key="key").body)
    assert json.loads(call(f"{DEAL}?draw=1", x_api_key="key").body)["rules"]["draw"] == 1
    assert call(DEAL, x_api_key="key", if_none_match=etag).status == 304
    from_browser = call(DEAL, x_api_key="key", origin="https://a.example")
    assert "Access-Control-Allow-Origin" in from_browser.headers


@pytest.mark.parametrize(
    ("address", "data", "settings"),
    [
        ("/v1/solve", EASY, {"rate_limit": 100}),
        ("/v1/solve", HARD_KLONDIKE | {"timeout": 0.01}, {}),
        ("/v1/games/fortress/daily", None, {}),
    ],
    ids=["under a rate limit", "unknown for want of time", "today's deal"],
)
def test_a_response_that_may_change_is_not_kept(site, address, data, settings):
    call = Caller(site(**settings))
    assert [call(address, data).status for _ in range(3)] == [200] * 3
    assert len(call.routed) == 3
