"""Clients that are slow or many hold up nobody else."""

import json
import resource
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import pytest
import requests

from tests.support.servers import stall_in_upload
from tests.support.service import EASY

pytestmark = pytest.mark.thorough


def test_clients_that_stall_in_mid_upload_hold_nobody_up_and_are_sent_away(serve):
    live = serve(workers=0)
    with ExitStack() as stack:
        stalled = [stack.enter_context(stall_in_upload(live.port)) for _ in range(200)]
        assert requests.post(f"{live.url}/v1/deal", json=EASY, timeout=8).ok
        for client in stalled:
            answer = b"".join(iter(partial(client.recv, 4096), b""))
            assert answer.startswith(b"HTTP/1.1 408")
            assert b"body-seconds of 10" in answer


def test_clients_that_do_not_read_hold_nobody_up(serve):
    live = serve(serve_flags=["--web-threads", 2], workers=0)
    with ExitStack() as stack:
        for _ in range(4):
            client = stack.enter_context(socket.socket())
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            client.connect(("127.0.0.1", live.port))
            client.sendall(b"GET /docs/js/swagger-ui-bundle.js HTTP/1.1\r\nHost: x\r\n\r\n" * 8)
            assert client.recv(12) == b"HTTP/1.1 200"
        for _ in range(20):
            assert requests.post(f"{live.url}/v1/deal", json=EASY, timeout=8).ok


def test_many_clients_need_few_descriptors(serve):
    live = serve(preexec_fn=partial(resource.setrlimit, resource.RLIMIT_NOFILE, (256, 256)))

    def status(deal):
        return live.post("/v1/solve", {"game": "fortress", "deal": deal}).status_code

    with ThreadPoolExecutor(100) as pool:
        assert set(pool.map(status, range(1, 401))) <= {200, 202}


def test_bodies_and_headers_of_every_kind_reach_the_application(serve):
    live = serve(serve_flags=["--max-body", 100], workers=0)
    body, address = json.dumps(EASY).encode(), f"{live.url}/v1/deal"
    for text, status in ((body, 200), (body.ljust(100), 200), (body.ljust(101), 413), (b"", 400)):
        in_chunks = iter([text[:9], text[9:]])
        assert requests.post(address, text).status_code == status
        assert requests.post(address, in_chunks).status_code == status
    assert requests.post(address, body.ljust(5000)).status_code == 413
    assert requests.post(address, body, headers={"X-Request-Id": "öne"}).ok
    assert "'klöndike'" in live.get("/v1/games/klöndike").json()["detail"]
    assert int(requests.head(f"{live.url}/v1/games").headers["Content-Length"]) > 1000


def test_a_connection_that_says_nothing_is_closed(serve):
    live = serve(serve_flags=["--body-seconds", 0.3], workers=0)
    with socket.create_connection(("127.0.0.1", live.port), timeout=20) as client:
        assert client.recv(1) == b""
