"""`winnable serve`: granian and the workers, under one supervisor."""

import ipaddress
import logging
import multiprocessing
import os
import resource
import socket
import tempfile
import threading
import time
from contextlib import suppress
from ctypes import c_bool
from functools import partial
from pathlib import Path
from typing import Any

from winnable.api.settings import ServeSettings, split_commas
from winnable.layouts.errors import InputError, quote
from winnable.solvers.process_pool import end_with_parent, usable_cores
from winnable.worker.logs import start_logging
from winnable.worker.processes import workers
from winnable.worker.settings import QUEUES
from winnable.worker.start_up import StartUp
from winnable.worker.storage.backends import open_store
from winnable.worker.supervisor import Child, starting_up, supervise

log = logging.getLogger(__name__)

#: How long open requests may take after SIGTERM. It covers the default wait for a result.
WEB_STOP_SECONDS = 3
SHARED_MEMORY = Path("/dev/shm")
#: A request's headers may take this many times as long as its body, since the wait for them
#: includes the time for which a connection is kept alive between two requests.
IDLE_PER_BODY_SECOND = 3
#: The connections that each web process accepts, and the file descriptors that it needs besides.
MOST_CONNECTIONS, OTHER_DESCRIPTORS = 1024, 96


def run_server(settings: ServeSettings) -> None:
    start_logging()
    address = _free_address(settings.host, settings.port)
    # The store is opened here first, so that a fault in it is reported once and no child starts.
    open_store(settings.redis, settings.data, settings.redis_password, check_cache=True)
    if not ipaddress.ip_address(address).is_loopback and not split_commas(settings.api_keys):
        log.warning("Listening on %s without API keys: anyone who reaches it can use it", address)
    # The metrics are memory-mapped files, and on a full disk a write to one kills the process.
    metrics_parent = SHARED_MEMORY if os.access(SHARED_MEMORY, os.W_OK) else None
    with tempfile.TemporaryDirectory(prefix="winnable-metrics-", dir=metrics_parent) as metrics:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics
        stopping = multiprocessing.RawValue(c_bool, False)
        start_up = StartUp()
        main = partial(_serve_http, settings, address, stopping, start_up)
        web = Child("web server", main, WEB_STOP_SECONDS + 2, start_up)
        say_when_serving = partial(_say_when_serving, address, settings, start_up)
        threading.Thread(target=say_when_serving, daemon=True).start()
        groups = [web], workers(settings, settings.data, QUEUES)
        supervise(*groups, before_stop=partial(setattr, stopping, "value", True))


def _say_when_serving(address: str, settings: ServeSettings, start_up: StartUp) -> None:
    """Logs the address only once requests are answered, so that a script can wait for that."""
    while not start_up.has_succeeded:
        time.sleep(0.05)
    while True:
        with suppress(OSError), socket.create_connection((address, settings.port), timeout=1):
            break
        time.sleep(0.05)
    host = f"[{address}]" if ":" in address else address
    log.info("Serving on http://%s:%s, with the API's manual at /docs", host, settings.port)


def _free_address(host: str, port: int) -> str:
    """Refuses a port in use. Two granians would share it, and each would get half the requests."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        with socket.create_server(address, family=family):
            return str(address[0])
    except (OSError, UnicodeError) as error:
        raise InputError(f"Cannot listen on {quote(host)}, port {port}: {error}.") from None


def _serve_http(settings: ServeSettings, address: str, stopping: c_bool, start_up: StartUp) -> None:
    loader = partial(_load_app, settings, stopping, start_up, os.getpid())
    with start_up.reporting_fault():
        _make_server(settings, address).serve(target_loader=loader, wrap_loader=False)


def _make_server(settings: ServeSettings, address: str) -> Any:
    from granian import Granian
    from granian.constants import HTTPModes, Interfaces
    from granian.http import HTTP1Settings
    from granian.log import LogLevels

    idle_seconds = IDLE_PER_BODY_SECOND * settings.body_seconds
    return Granian(
        "winnable",
        address,
        settings.port,
        interface=Interfaces.RSGI,
        websockets=False,
        # While it waits to tell HTTP/2 from HTTP/1, a silent connection has no time limit.
        http=HTTPModes.http1,
        workers=settings.web_workers or min(usable_cores(), 4),
        # This limit counts idle connections too, so it must be high, or they would shut others out.
        backpressure=_most_connections(settings),
        http1_settings=HTTP1Settings(header_read_timeout=int(1000 * idle_seconds)),
        respawn_failed_workers=True,
        respawn_interval=0.5,
        workers_kill_timeout=WEB_STOP_SECONDS,
        log_level=LogLevels.error,
        log_dictconfig={"loggers": {"_granian": {"handlers": [], "propagate": True}}},
    )


def _most_connections(settings: ServeSettings) -> int:
    """How many connections a web process can accept, and still have descriptors for the store.

    It first raises the limit on open files, as far as is needed and allowed.
    """
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # Each thread may have a connection to Redis, or a pipe on which it waits.
    others = OTHER_DESCRIPTORS + settings.web_threads
    wanted = MOST_CONNECTIONS + others
    most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < most:
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
    return max(most - others, 8)


def _load_app(settings: ServeSettings, stopping: c_bool, start_up: StartUp, parent: int) -> Any:
    """granian calls this in each web process."""
    start_logging()
    end_with_parent(parent)
    with start_up.reporting_fault(), starting_up():
        # Only the web processes need these. Besides, prometheus_client must not be imported
        # before the metrics' folder is in the environment.
        from winnable.api.app import create_app
        from winnable.api.gateway import Gateway

        store = open_store(settings.redis, settings.data, settings.redis_password)
        gateway = Gateway(create_app(settings, store, lambda: stopping.value))
    start_up.succeed()
    return gateway
