"""Makes a Redis client from a URL."""

import re
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

import redis
from redis.backoff import NoBackoff
from redis.connection import parse_url
from redis.retry import Retry

from winnable.worker.storage.base import StoreError

SOCKET_SECONDS = 2
#: How long a sentinel may take to answer, and how often the sentinels are asked for the primary.
SENTINEL_SECONDS = 0.5
SENTINEL_PORT = 26379
#: In effect there is no limit. Each thread needs a connection, and a web process may have more
#: threads than redis-py's default limit allows.
MOST_CONNECTIONS = 2**16

#: The credentials end at the last @, so that a password may hold any character. An @ in the value
#: of an option, after `?name=`, does not count.
URL = re.compile(
    r"""
    (?P<scheme> rediss? | unix ) (?P<sentinel> \+sentinel )? ://
    (?: (?P<user> [^:/?]* ) (?: : (?P<password> (?: (?! \?\w+= ) . )* ) )? @ )?
    (?P<hosts> [^/?@\#]* ) (?P<path> / [^?\#]* )? (?P<query> \? .* )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
BAD_URL = (
    "The Redis URL must look like redis://host:6379/0 or "
    "redis+sentinel://host:26379,host:26379/name/0, "
    "with only redis-py's options and not decode_responses."
)


def connect(url: str, password: str | None) -> Any:
    """Makes a client, but opens no socket yet. A `password` overrides any in the URL."""
    try:
        client = _client(url, password)
        pool = client.connection_pool
        # This refuses an unknown option now, and not at the first request.
        if pool.connection_class(**pool.connection_kwargs).encoder.decode_responses:
            raise ValueError
    except (ValueError, TypeError):  # The error is dropped, since it may quote a password.
        raise StoreError(BAD_URL) from None
    return client


def _client(url: str, password: str | None) -> Any:
    if not (match := URL.fullmatch(url)):
        raise ValueError
    parts = match.groupdict("")
    options: dict[str, Any] = {
        "username": unquote(parts["user"]) or None,
        "password": unquote(parts["password"]) or None,
        "socket_timeout": SOCKET_SECONDS,
        "socket_connect_timeout": SOCKET_SECONDS,
        # One retry mends a connection that a restart broke. A timeout is not retried.
        "retry": Retry(NoBackoff(), 1, (redis.ConnectionError,)),
        "max_connections": MOST_CONNECTIONS,
    }
    overrides: dict[str, Any] = {"password": password} if password else {}
    if parts["sentinel"]:
        return _through_sentinels(parts, options, overrides)
    if parts["scheme"] != "unix" and not re.fullmatch(r"/?\d*/?", parts["path"]):
        raise ValueError  # redis-py would silently use database 0.
    options |= _options_in("{scheme}://{hosts}{path}{query}".format_map(parts))
    return redis.Redis.from_pool(redis.ConnectionPool(**options | overrides))


def _through_sentinels(
    parts: dict[str, str], options: dict[str, Any], overrides: dict[str, Any]
) -> Any:
    if not (path := re.fullmatch(r"/(?P<name>[^/]+)(?P<database>/\d*)?", parts["path"])):
        raise ValueError
    addresses = [_options_in(f"redis://{host}") for host in parts["hosts"].split(",")]
    options |= _options_in(f"redis://{path['database'] or ''}{parts['query']}")
    tls = {key: value for key, value in options.items() if key.startswith("ssl_")}
    tls["ssl"] = parts["scheme"].lower() == "rediss"
    of_sentinels = {key: options.pop(f"sentinel_{key}", None) for key in ("username", "password")}
    of_sentinels["socket_timeout"] = of_sentinels["socket_connect_timeout"] = SENTINEL_SECONDS
    sentinels = redis.Sentinel(
        [(each.get("host", "localhost"), each.get("port", SENTINEL_PORT)) for each in addresses],
        sentinel_kwargs=of_sentinels | tls,
    )
    client = sentinels.master_for(unquote(path["name"]), **options | tls | overrides)
    threading.Thread(target=_follow_primary, args=(weakref.ref(client),), daemon=True).start()
    return client


def _follow_primary(reference: Callable[[], Any]) -> None:
    """Keeps asking the sentinels for the primary, which closes the connections to an old one.

    After a planned failover the old primary takes writes for ten seconds, and these are then lost.
    redis-py by itself asks the sentinels only when it opens a new connection.
    """
    while True:
        time.sleep(SENTINEL_SECONDS)
        if not (client := reference()):
            return
        with suppress(redis.RedisError):
            client.connection_pool.get_master_address()
        del client  # Holding it while asleep would keep it alive.


def _options_in(url: str) -> dict[str, Any]:
    return dict(parse_url(url))  # type: ignore[no-untyped-call]
