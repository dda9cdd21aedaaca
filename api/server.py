"""`winnable serve`: granian and the workers, under one supervisor."""

import ipaddress
import logging
import os
import socket
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from winnable.api.settings import ServeSettings, split_commas
from winnable.layouts.errors import InputError, quote
from winnable.solvers.parallel import usable_cores
from winnable.worker.backends import open_store
from winnable.worker.logs import start_logging
from winnable.worker.processes import Child, end_with_parent, supervise, workers
from winnable.worker.settings import QUEUES

log = logging.getLogger(__name__)

#: After SIGTERM, the time for requests in flight. It covers the default wait.
WEB_STOP_SECONDS = 3
SHARED_MEMORY = Path("/dev/shm")


def run_server(settings: ServeSettings) -> None:
    start_logging()
    address = _free_address(settings.host, settings.port)
    open_store(
        settings.redis, settings.data, check_cache=True
    )  # creates the files once, and fails early
    if not ipaddress.ip_address(address).is_loopback and not split_commas(settings.api_keys):
        log.warning("Listening on %s without API keys: anyone who reaches it can use it", address)
    # The metrics are mapped files, and on a full disk writing to one would end the process.
    place = SHARED_MEMORY if os.access(SHARED_MEMORY, os.W_OK) else None
    with tempfile.TemporaryDirectory(prefix="winnable-metrics-", dir=place) as metrics:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics
        host = f"[{address}]" if ":" in address else address
        log.info("Serving on http://%s:%s, with the API's manual at /docs", host, settings.port)
        web = Child("web server", partial(_serve_http, settings, address), WEB_STOP_SECONDS + 2)
        supervise([web], workers(settings, settings.data, QUEUES))


def _free_address(host: str, port: int) -> str:
    """granian would share a port with another of its kind, and each would get half the requests."""
    try:
        family, *_, place = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        with socket.create_server(place, family=family):
            return str(place[0])
    except (OSError, UnicodeError) as error:
        raise InputError(f"Cannot listen on {quote(host)}, port {port}: {error}.") from None


def _serve_http(settings: ServeSettings, address: str) -> None:
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    server = Granian(
        "winnable",
        address,
        settings.port,
        interface=Interfaces.WSGI,
        workers=settings.web_workers or min(usable_cores(), 4),
        blocking_threads=settings.web_threads,
        backpressure=1024,  # it counts connections, and idle ones must not shut others out
        respawn_failed_workers=True,
        respawn_interval=0.5,
        workers_kill_timeout=WEB_STOP_SECONDS,
        log_level=LogLevels.error,
        log_dictconfig={"loggers": {"_granian": {"handlers": [], "propagate": True}}},
    )
    server.serve(target_loader=partial(_load_app, settings), wrap_loader=False)


def _load_app(settings: ServeSettings) -> Any:
    from winnable.api.app import create_app  # only now, when the metrics' folder is set

    start_logging()
    end_with_parent()
    return create_app(settings, open_store(settings.redis, settings.data))
