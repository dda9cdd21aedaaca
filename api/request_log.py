"""The id of each request, and its entries in the metrics and the log."""

import logging
import re
import secrets
import time
from wsgiref.types import WSGIEnvironment

from winnable.api.context import Service

log = logging.getLogger(__name__)

REQUEST_ID_HEADER = "X-Request-Id"
REQUEST_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")


class RequestLog:
    """Times one request, from the moment at which this is made."""

    def __init__(self, service: Service, environ: WSGIEnvironment) -> None:
        self._service = service
        self._started = time.perf_counter()
        given = environ.get("HTTP_X_REQUEST_ID", "")
        self.request_id: str = given if REQUEST_ID.fullmatch(given) else secrets.token_hex(8)
        self._fields = {"request_id": self.request_id, "method": environ["REQUEST_METHOD"]}

    def end(self, route: str, status: int, execution_id: str | None = None) -> None:
        """Counts the request. This comes before the response, so the client finds it counted."""
        seconds = time.perf_counter() - self._started
        self._service.metrics.requests.labels(route, status).inc()
        self._service.metrics.seconds.labels(route).observe(seconds)
        # The path is not logged. It may hold a job's id, and whoever knows that can cancel the job.
        self._fields.update(
            route=route, status=status, seconds=round(seconds, 4), work=execution_id
        )

    def write(self) -> None:
        """Logs a request that has ended."""
        if self._service.settings.log_requests:
            log.info("request", extra={"fields": self._fields})
