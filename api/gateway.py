"""Runs the Flask application under granian's asynchronous interface, RSGI.

Under its WSGI interface a thread waits for a request's body and for the client to take the answer,
without a time limit. Here a request gets a thread only once its body has come, and gives it back
before the answer is sent. So a slow client holds up nobody else.
"""

import asyncio
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any
from wsgiref.types import WSGIEnvironment

from flask import Flask
from granian.rsgi import HTTPProtocol, ProtocolClosed, Scope

from winnable.api.context import service_of
from winnable.api.response_cache import HttpResponse, RequestKey, ResponseCache, request_key

#: This key is set in the WSGI environment of a request whose body did not come in time.
IS_LATE = "winnable.is_late"


class Gateway:
    def __init__(self, application: Flask) -> None:
        self._application = application
        service = service_of(application)
        self._settings = service.settings
        self._responses = ResponseCache(service)
        self._threads = ThreadPoolExecutor(self._settings.web_threads)

    async def __call__(self, scope: Scope, protocol: HTTPProtocol) -> None:
        environ, body = _environ_of(scope), b""
        if scope.method == "POST":
            try:
                async with asyncio.timeout(self._settings.body_seconds):
                    body = await self._body(environ, protocol)
            except TimeoutError:
                environ[IS_LATE] = True
            except ProtocolClosed:  # The client has gone, so nobody will read this.
                return protocol.response_empty(400, [])
        key = request_key(environ, body)
        if known := self._responses.answer(key, environ):
            return protocol.response_bytes(*known)
        environ["wsgi.input"] = BytesIO(body)
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, self._respond, key, environ, protocol)

    def __rsgi_del__(self, _loop: asyncio.AbstractEventLoop) -> None:
        """granian calls this when it has stopped serving.

        The process ends here, without the interpreter's usual clean-up. One of granian's threads
        may still be running Python, and would abort if the interpreter were torn down under it.
        """
        self._threads.shutdown()
        os._exit(0)

    async def _body(self, environ: WSGIEnvironment, protocol: HTTPProtocol) -> bytes:
        """Reads the body. If it is too large, this reads only enough for Flask to refuse it."""
        most = self._settings.max_body
        if length := environ.get("CONTENT_LENGTH"):
            # `read_body` refuses a longer one by its header alone.
            return await protocol() if int(length) <= most + 1 else b""
        body = bytearray()
        async for part in protocol:
            body += part
            if len(body) > most:
                break
        return bytes(body)

    def _respond(self, key: RequestKey, environ: WSGIEnvironment, protocol: HTTPProtocol) -> None:
        status_code = 500
        response_headers: list[tuple[str, str]] = []

        def start_response(status: str, headers: list[tuple[str, str]], *_: object) -> Any:
            nonlocal status_code, response_headers
            code, _space, _phrase = status.partition(" ")
            status_code, response_headers = int(code), headers

        parts: Any = self._application(environ, start_response)
        try:
            response = HttpResponse(status_code, response_headers, b"".join(parts))
            protocol.response_bytes(*response)
            self._responses.offer(key, environ, response)
        finally:
            if hasattr(parts, "close"):
                parts.close()


def _environ_of(scope: Scope) -> WSGIEnvironment:
    host, _, port = scope.server.rpartition(":")
    environ = {
        "REQUEST_METHOD": scope.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope.http_version}",
        "SERVER_NAME": host,
        "SERVER_PORT": port,
        "REMOTE_ADDR": scope.client.rpartition(":")[0],
        "wsgi.url_scheme": scope.scheme,
        "wsgi.input_terminated": True,
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope.headers.items():
        key = name.upper().replace("-", "_")
        if name in ("content-type", "content-length"):
            environ[key] = value
            continue
        key = f"HTTP_{key}"
        if key in environ:  # WSGI joins the values of a repeated header.
            environ[key] = f"{environ[key]},{value}"
        else:
            environ[key] = value
    return environ
