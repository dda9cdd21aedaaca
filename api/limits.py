"""Reads a request's body, and holds it to the service's limits."""

from collections import Counter
from contextlib import suppress
from typing import Any

from flask import request
from werkzeug.exceptions import RequestEntityTooLarge

from winnable.api.context import service
from winnable.api.errors import RefusalError
from winnable.api.gateway import IS_LATE
from winnable.layouts.errors import InputError
from winnable.layouts.notation.read import read_written
from winnable.layouts.notation.steps import count_written
from winnable.layouts.text.parse_json import read_json
from winnable.solvers.verbs.base.verb import Verb
from winnable.solvers.verbs.daily import DAILY, DailyRequest, today
from winnable.solvers.verbs.survey import SURVEY

#: The setting that limits each key of a request. For a list, it limits the length.
LIMITS = {
    "moves": "max_moves",
    "requests": "max_count",
    "days": "max_count",
    "deals": "max_survey",
    "timeout": "max_timeout",
    "max_memory": "max_memory",
    "threads": "max_threads",
}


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
        if "recursion limit" in str(error):
            raise _too_deep() from None
        raise RefusalError(400, "Bad JSON", str(error)) from None
    if _is_deeper(data, settings.max_nesting):
        raise _too_deep()
    return data


def _too_deep() -> RefusalError:
    return _over_limit("The nesting of the body", "max_nesting")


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


def check_limits(verb: str, data: object) -> None:
    if not isinstance(data, dict):
        return
    for key, setting in _limits_of(verb, data).items():
        amount = _amount(key, data[key]) if key in data else None
        if isinstance(amount, int | float):
            _check_amount(f"'{key}'", amount, setting)
    if verb == DAILY.name:
        with suppress(InputError):  # A bad request is reported later, when it is read.
            _check_days_ahead(DAILY.read(data))
    if verb == SURVEY.name and data.get("deals") is not None:
        _check_amount("'deals'", _count_of_survey(data), _limits_of(verb, data)["count"])


def _count_of_survey(data: dict[str, Any]) -> int:
    """0 for a bad request, which is reported later."""
    with suppress(InputError):
        return len(SURVEY.read(_with_own_games(data)).numbers)
    return 0


def _check_amount(what: str, amount: float, setting: str) -> None:
    if amount > getattr(service().settings, setting):
        raise _over_limit(what, setting)


def _check_days_ahead(daily: DailyRequest) -> None:
    first_ahead, limit = (daily.date - today()).days, service().settings.max_days_ahead
    if first_ahead > limit:
        raise _over_limit("That day has not come yet in UTC: 'date'", "max_days_ahead")
    if first_ahead + (daily.days or 1) - 1 > limit:
        raise _over_limit("The last day has not come yet in UTC: 'days'", "max_days_ahead")


def _amount(key: str, value: object) -> object:
    entries = value if isinstance(value, list) else [value]
    if key == "moves" and any(isinstance(entry, str) for entry in entries):
        with suppress(InputError):  # One string may hold many moves.
            return count_written(read_written(value))
    return len(value) if isinstance(value, list) else value


def within_limits(verb: Verb[Any, Any], data: object) -> Any:
    """Refuses a request that is over a limit, and lowers any default that is over one."""
    check_limits(verb.name, data)
    if not isinstance(data, dict):
        return data
    changes = {}
    for key, setting in _limits_of(verb.name, data).items():
        field = verb.request.model_fields.get(key)
        if not field or data.get(key) is not None:
            continue
        limit = getattr(service().settings, setting)
        if isinstance(field.default, int | float) and field.default > limit:
            changes[key] = limit
    return _with_own_games(data) | changes


def _with_own_games(data: dict[str, Any]) -> dict[str, Any]:
    """The service's own games are sent to its workers as rules."""
    changes = {}
    if "game" in data:
        changes["game"] = service().rules_of(data["game"])
    if isinstance(versus := data.get("versus"), dict) and "game" in versus:
        changes["versus"] = versus | {"game": service().rules_of(versus["game"])}
    return data | changes


def check_total_count(verb: Verb[Any, Any], requests: list[Any]) -> None:
    """The requests of a batch share each limit on `count`, and that on `days`."""
    totals: Counter[tuple[str, str]] = Counter()
    for data in requests:
        for key in ("count", "days"):
            if isinstance(data, dict) and (field := verb.request.model_fields.get(key)):
                is_list = verb is SURVEY and data.get("deals") is not None
                amount = _count_of_survey(data) if is_list else data.get(key) or field.default
                if isinstance(amount, int) and amount > 0:
                    totals[key, _limits_of(verb.name, data)[key]] += amount
    for (key, setting), total in totals.items():
        _check_amount(f"'{key}'", total, setting)


def _limits_of(verb: str, data: dict[str, Any]) -> dict[str, str]:
    """A survey may be far larger than anything else, unless its result has a row for each deal."""
    is_only_a_sum = verb == SURVEY.name and not data.get("rows")
    return LIMITS | {"count": "max_survey" if is_only_a_sum else "max_count"}


def _over_limit(what: str, setting: str) -> RefusalError:
    limit = getattr(service().settings, setting)
    detail = f"{what} is over this service's {setting.replace('_', '-')} of {limit:,.10g}."
    return RefusalError(422, "Over a limit", detail)
