"""Answers a request that this process has seen before, without Flask and without a thread.

Finding a result in the result cache takes reading the request and dealing its cards, which costs
many times as much as sending the same bytes again.
"""

import threading
from contextlib import suppress
from typing import NamedTuple
from wsgiref.types import WSGIEnvironment

from cachetools import LRUCache

from winnable.api.context import Service
from winnable.api.request_log import REQUEST_ID_HEADER, RequestLog
from winnable.solvers.budget import MEGABYTE

#: A route sets this key of the WSGI environment to its rule, if the same request will always get
#: the same response.
REPEATABLE_ROUTE = "winnable.repeatable_route"
#: Besides the body, these are all that can change a repeatable response, or refuse its request.
KEY_FIELDS = (
    "REQUEST_METHOD",
    "PATH_INFO",
    "QUERY_STRING",
    "HTTP_AUTHORIZATION",
    "HTTP_IF_NONE_MATCH",
    "HTTP_ORIGIN",
    "HTTP_X_API_KEY",
)
MOST_BYTES = 16 * MEGABYTE
#: Roughly the bytes that an entry takes besides the text of its key and its body.
ENTRY_BYTES = 1500

RequestKey = tuple[str | bytes | None, ...]


class HttpResponse(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


class _Entry(NamedTuple):
    #: The response without its `X-Request-Id`, which is new for each request.
    response: HttpResponse
    route: str
    size: int


def request_key(environ: WSGIEnvironment, body: bytes) -> RequestKey:
    return (body, *map(environ.get, KEY_FIELDS))


class ResponseCache:
    def __init__(self, service: Service) -> None:
        self._service = service
        most_bytes = min(MOST_BYTES, service.settings.cache_megabytes * MEGABYTE)
        self._entries: LRUCache[RequestKey, _Entry] = LRUCache(
            most_bytes, getsizeof=lambda entry: entry.size
        )
        self._lock = threading.Lock()  # An `LRUCache` is not safe to share between threads.

    def answer(self, key: RequestKey, environ: WSGIEnvironment) -> HttpResponse | None:
        """The response if it is known. The request is then counted and logged like any other."""
        with self._lock:
            entry = self._entries.get(key)
        if not entry:
            return None
        response, request_log = entry.response, RequestLog(self._service, environ)
        self._service.metrics.lookups.labels("hit").inc()
        request_log.end(entry.route, response.status)
        request_log.write()
        headers = [*response.headers, (REQUEST_ID_HEADER, request_log.request_id)]
        return response._replace(headers=headers)

    def offer(self, key: RequestKey, environ: WSGIEnvironment, response: HttpResponse) -> None:
        """Keeps the application's response, if its route has said that it is repeatable."""
        route = environ.get(REPEATABLE_ROUTE)
        # A rate limit must count every request in the store, which takes a thread.
        if not route or response.status >= 400 or self._service.settings.rate_limit:
            return
        headers = [(name, value) for name, value in response.headers if name != REQUEST_ID_HEADER]
        size = ENTRY_BYTES + len(response.body) + sum(len(part) for part in key if part)
        with self._lock, suppress(ValueError):  # The entry is larger than the whole cache.
            self._entries[key] = _Entry(response._replace(headers=headers), route, size)
