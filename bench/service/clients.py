"""HTTP clients that cost little enough to time a service which shares their machine."""

import asyncio
import json
import re
import time
from collections.abc import Iterator
from http import HTTPStatus
from http.client import HTTPConnection
from typing import Any

CONTENT_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


def time_request(connection: HTTPConnection, path: str, body: Any = None) -> tuple[float, bytes]:
    """The seconds that a request takes, and its answer. With a body it is a POST."""
    method, text = ("GET", None) if body is None else ("POST", json.dumps(body))
    started = time.perf_counter()
    connection.request(method, path, text, {"Prefer": "wait=30"})
    response = connection.getresponse()
    content = response.read()
    assert response.status == HTTPStatus.OK, content
    return time.perf_counter() - started, content


def flood(
    port: int, path: str, bodies: Iterator[bytes], connections: int, seconds: float
) -> list[float]:
    """Each connection posts the next body as soon as it has an answer. Gives each answer's time."""
    times: list[float] = []
    deadline = time.perf_counter() + seconds
    start_of_request = b"POST %s HTTP/1.1\r\nHost: localhost\r\n" % path.encode()

    async def keep_asking() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        while (started := time.perf_counter()) < deadline:
            body = next(bodies)
            writer.write(b"%sContent-Length: %d\r\n\r\n%s" % (start_of_request, len(body), body))
            head = await reader.readuntil(b"\r\n\r\n")
            length = CONTENT_LENGTH.search(head)
            assert head.startswith(b"HTTP/1.1 200"), head
            assert length
            await reader.readexactly(int(length[1]))
            times.append(time.perf_counter() - started)
        writer.close()
        await writer.wait_closed()

    async def ask_on_all() -> None:
        await asyncio.gather(*(keep_asking() for _ in range(connections)))

    asyncio.run(ask_on_all())
    return times
