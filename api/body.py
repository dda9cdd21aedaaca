"""Reads a request's body as JSON, unless it is too slow, too large or nested too deeply."""

from typing import Any

from flask import request
from werkzeug.exceptions import RequestEntityTooLarge

from winnable.api.context import service
from winnable.api.errors import RefusalError
from winnable.api.gateway import IS_LATE
from winnable.api.limits import over_limit
from winnable.layouts.errors import InputError
from winnable.layouts.text.parse_json import read_json


def read_body() -> Any:
    settings = service().settings
    if request.environ.get(IS_LATE):
        detail = f"The body took over this service's body-seconds of {settings.body_seconds:g}."
        raise RefusalError(408, "Body too slow", detail, Connection="close")
    try:
        # One more byte is allowed, since a body of unknown length is silently cut at the limit.
        request.max_content_length = settings.max_body + 1
        body = request.get_data(cache=False)
    except RequestEntityTooLarge:
        body = None
    if body is None or len(body) > settings.max_body:
        detail = f"The body is over this service's max-body of {settings.max_body:,} bytes."
        raise RefusalError(413, "Body too large", detail)
    try:
        data = read_json(body, "The body")
    except InputError as error:
        if "recursion limit" in str(error):  # pydantic's parser has a limit of its own.
            raise _too_deep() from None
        raise RefusalError(400, "Bad JSON", str(error)) from None
    if _is_deeper(data, settings.max_nesting):
        raise _too_deep()
    return data


def _too_deep() -> RefusalError:
    return over_limit("The nesting of the body", "max_nesting")


def _is_deeper(value: object, levels: int) -> bool:
    level = [value]
    for _ in range(levels + 1):
        containers = [item for item in level if isinstance(item, dict | list)]
        if not containers:
            return False
        level = []
        for container in containers:
            level.extend(container.values() if isinstance(container, dict) else container)
    return True
