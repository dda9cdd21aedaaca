"""Puts the Flask application together."""

from collections.abc import Callable

from flask import Flask, Response, g, request

from winnable.api.access import register_access
from winnable.api.context import Service, service
from winnable.api.errors import register_problems
from winnable.api.prefix import Prefixed
from winnable.api.request_log import REQUEST_ID_HEADER, RequestLog
from winnable.api.routes import games, jobs, operations, table_games, verbs
from winnable.api.settings import ServeSettings
from winnable.worker.storage.base import Store


def create_app(
    settings: ServeSettings, store: Store, is_stopping: Callable[[], bool] = lambda: False
) -> Flask:
    app = Flask(__name__)
    app.url_map.merge_slashes = False
    app.extensions["winnable"] = Service(settings, store, is_stopping)
    app.before_request(_begin)
    app.after_request(_end)
    register_access(app, settings)
    register_problems(app)
    for module in (verbs, jobs, games, table_games, operations):
        app.register_blueprint(module.routes)
    app.wsgi_app = Prefixed(app.wsgi_app, settings.path_prefix)  # type: ignore[method-assign]
    return app


def _begin() -> None:
    g.request_log = RequestLog(service(), request.environ)


def _end(response: Response) -> Response:
    request_log: RequestLog = g.request_log
    route = request.url_rule.rule if request.url_rule else "other"
    response.headers[REQUEST_ID_HEADER] = request_log.request_id
    response.headers["X-Content-Type-Options"] = "nosniff"
    if g.get("heeds_prefer"):  # RFC 7240 asks for this even if the request had no `Prefer`.
        response.vary.add("Prefer")
    request_log.end(route, response.status_code, g.get("execution_id"))
    # The entry is logged after the response is sent, so that the client need not wait for it.
    # With `direct_passthrough`, which a static file has, Werkzeug would never make that call.
    response.direct_passthrough = False
    response.call_on_close(request_log.write)
    return response
