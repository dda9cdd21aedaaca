"""Probes, metrics, the web page, and the API's description with its browser."""

import time
from html import escape
from importlib.util import find_spec
from pathlib import Path

from flask import Blueprint, Response, current_app, request, send_from_directory
from prometheus_client import CONTENT_TYPE_LATEST

from winnable.api.context import Service, service
from winnable.api.errors import RefusalError
from winnable.api.openapi import openapi_text
from winnable.api.respond import json_response
from winnable.layouts.text.english import join_words
from winnable.worker.jobs.heartbeat import SILENT_SECONDS, queues_without_workers

routes = Blueprint("operations", __name__)

#: The Content-Security-Policy of the pages, which load nothing from any other host.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data:; base-uri 'self'; form-action 'none'; frame-ancestors 'none'"
)


@routes.get("/healthz")
def healthz() -> Response:
    return json_response(b'{"status":"ok"}')


@routes.get("/readyz")
def readyz() -> Response:
    shared = service()
    shared.store.add_to_count("readyz", 60)  # This is a write, since a full store can be read.
    if _expects_workers(shared) and (missing := queues_without_workers(shared.store)):
        detail = f"No worker has reported for the queue {join_words(missing, 'or')}."
        raise RefusalError(503, "No workers", detail, Retry_After=2)
    return json_response(b'{"status":"ok"}')


def _expects_workers(shared: Service) -> bool:
    """Separate workers get a moment to appear, since they may be waiting for this probe."""
    return shared.settings.workers != 0 or time.monotonic() > shared.started + SILENT_SECONDS


@routes.get("/metrics")
def metrics() -> Response:
    return Response(service().metrics.text(), content_type=CONTENT_TYPE_LATEST)


@routes.get("/openapi.json")
def openapi() -> Response:
    return json_response(openapi_text(needs_key=bool(service().settings.api_keys)))


@routes.get("/")
def page() -> Response:
    text = (Path(str(current_app.static_folder)) / "page" / "index.html").read_text("utf-8")
    if (
        request.script_root
    ):  # The page's relative links must work at /prefix as they do at /prefix/.
        text = text.replace("<head>", f'<head><base href="{escape(request.script_root)}/" />')
    return Response(text, headers={"Cache-Control": "no-cache"}, mimetype="text/html")


@routes.get("/docs")
def docs() -> Response:
    response = current_app.send_static_file("docs.html")
    # Swagger UI styles its elements in place.
    response.headers["Content-Security-Policy"] = POLICY.replace(
        "style-src", "style-src 'unsafe-inline'"
    )
    return response


@routes.after_app_request
def restrict_pages(response: Response) -> Response:
    if response.mimetype == "text/html":
        response.headers.setdefault("Content-Security-Policy", POLICY)
    return response


@routes.get("/docs/<path:name>")
def swagger_file(name: str) -> Response:
    """Swagger UI comes from a package, so that the page needs no network."""
    package = find_spec("flask_openapi3_swagger")
    assert package
    assert package.origin
    return send_from_directory(Path(package.origin).parent / "templates" / "swagger", name)
