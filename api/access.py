"""Who may call: API keys, the rate limit, and browsers on other origins."""

import hmac
import time
from hashlib import sha256

from flask import Flask, Response, request

from winnable.api.context import service
from winnable.api.errors import RefusalError
from winnable.api.settings import ServeSettings, split_commas

CORS_HEADERS = {
    "Access-Control-Allow-Methods": "GET, POST, DELETE",
    "Access-Control-Allow-Headers": (
        "Authorization, Content-Type, If-None-Match, Prefer, X-API-Key, X-Request-Id"
    ),
    "Access-Control-Expose-Headers": "ETag, Location, Retry-After, X-Request-Id",
    "Access-Control-Max-Age": "600",
}


def register_access(app: Flask, settings: ServeSettings) -> None:
    key_digests = [_digest(key) for key in split_commas(settings.api_keys)]
    origins = split_commas(settings.cors_origins)

    @app.before_request
    def admit() -> None:
        if not request.path.startswith("/v1/") or request.method == "OPTIONS":
            return
        client = request.remote_addr or ""
        if key_digests:
            client = _known_key(key_digests).hex()
        if settings.rate_limit:
            _count_request(client, settings.rate_limit)

    @app.after_request
    def allow_origin(response: Response) -> Response:
        if origins:
            response.vary.add("Origin")
            if request.origin and ("*" in origins or request.origin in origins):
                response.access_control_allow_origin = "*" if "*" in origins else request.origin
                response.headers.update(CORS_HEADERS)
        return response


def _digest(key: str) -> bytes:
    """All digests have one length, so comparing them does not give away a key's length."""
    return sha256(key.encode(errors="replace")).digest()


def _known_key(key_digests: list[bytes]) -> bytes:
    """The digest of the request's API key. A request without a valid key is refused."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    key = token.strip() if scheme.lower() == "bearer" else request.headers.get("X-API-Key", "")
    given = _digest(key)
    # Every key is compared, so that the time taken does not show which one matched.
    matches = [hmac.compare_digest(given, known) for known in key_digests]
    if not any(matches):
        detail = "Send a valid API key, as 'Authorization: Bearer KEY' or 'X-API-Key: KEY'."
        raise RefusalError(401, "Unauthorized", detail, WWW_Authenticate="Bearer")
    return given


def _count_request(client: str, limit: int) -> None:
    minute, second = divmod(int(time.time()), 60)
    if service().store.add_to_count(f"rate:{minute}:{client}", 60) > limit:
        detail = f"This service's rate-limit is {limit:,} requests a minute."
        raise RefusalError(429, "Too many requests", detail, Retry_After=60 - second)
