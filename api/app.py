"""The routes."""

from typing import Any

from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import HTTPException

from winnable.layouts.errors import InputError
from winnable.layouts.json_text import read_json
from winnable.worker.pool import Pool

LARGEST_BODY = 2**20


def create_app(pool: Pool | None = None) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    workers = pool or Pool()

    @app.post("/v1/solve")
    def solve() -> dict[str, Any]:
        return workers.answer("solve", read_json(request.get_data(), "The body"))

    app.register_error_handler(InputError, lambda error: _problem(422, "Bad input", str(error)))
    app.register_error_handler(
        HTTPException, lambda error: _problem(error.code, error.name, error.description)
    )
    return app


def _problem(status: int, title: str, detail: str) -> Response:
    response = jsonify(title=title, status=status, detail=detail)
    response.status_code, response.content_type = status, "application/problem+json"
    return response
