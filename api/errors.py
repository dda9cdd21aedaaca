"""Errors, as RFC 9457 problem details."""

import logging

from flask import Flask, Response, g
from werkzeug.exceptions import HTTPException

from winnable.layouts.errors import InputError
from winnable.worker.jobs.records import Problem
from winnable.worker.storage.base import StoreError

log = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"


class RefusalError(Exception):
    """Becomes an error response. In the name of a header, `_` stands for `-`."""

    def __init__(self, status: int, title: str, detail: str, **headers: object) -> None:
        super().__init__(detail)
        self.problem = Problem(title=title, status=status, detail=detail)
        self.headers = {name.replace("_", "-"): str(value) for name, value in headers.items()}


def problem_response(problem: Problem, headers: dict[str, str] | None = None) -> Response:
    return Response(problem.model_dump_json(), problem.status, headers, content_type=MEDIA_TYPE)


def register_problems(app: Flask) -> None:
    @app.errorhandler(Exception)
    def respond(error: Exception) -> Response:
        refusal = _as_refusal(error)
        return problem_response(refusal.problem, refusal.headers)


def _as_refusal(error: Exception) -> RefusalError:
    if isinstance(error, RefusalError):
        return error
    if isinstance(error, InputError):
        return RefusalError(422, "Bad input", str(error))
    if isinstance(error, HTTPException):
        headers = {name: value for name, value in error.get_headers() if name != "Content-Type"}
        return RefusalError(error.code or 500, error.name, error.description or "", **headers)
    fields = {"fields": {"request_id": g.request_log.request_id}}
    if isinstance(error, StoreError):
        log.warning("The store failed: %s", error, extra=fields)
        detail = "The job store is down or full, and the request was not accepted."
        return RefusalError(503, "Service unavailable", detail, Retry_After=2)
    log.error("A request failed", exc_info=error, extra=fields)
    return RefusalError(
        500,
        "Internal error",
        "The service failed. Its log says why, under this response's X-Request-Id.",
    )
