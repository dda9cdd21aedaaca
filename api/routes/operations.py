"""Probes, metrics, the web page, and the API's description with its browser."""

from importlib.util import find_spec
from pathlib import Path

from flask import Blueprint, Response, current_app, send_from_directory
from prometheus_client import CONTENT_TYPE_LATEST

from winnable.api.answering import json_response
from winnable.api.openapi import openapi_text
from winnable.api.service import service

routes = Blueprint("operations", __name__)

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


@routes.get("/healthz")
def healthz() -> Response:
    return json_response(b'{"status":"ok"}')


@routes.get("/readyz")
def readyz() -> Response:
    """It writes, since a store that is full can still be read."""
    service().store.add_to_count("readyz", 60)
    return json_response(b'{"status":"ok"}')


@routes.get("/metrics")
def metrics() -> Response:
    return Response(service().metrics.text(), content_type=CONTENT_TYPE_LATEST)


@routes.get("/openapi.json")
def openapi() -> Response:
    return json_response(openapi_text(needs_key=bool(service().settings.api_keys)))


@routes.get("/")
def page() -> Response:
    return current_app.send_static_file("page/index.html")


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
