"""Holds the keys of a request to the service's limits.

This sees a request's data before it has been read, so any key may have any type. Whatever is not
valid is let through here, and is refused with a better message when the request is read.
"""

from collections import Counter
from contextlib import suppress
from typing import Any

from winnable.api.context import service
from winnable.api.errors import RefusalError
from winnable.layouts.errors import InputError
from winnable.layouts.notation.read import read_written
from winnable.layouts.notation.steps import count_written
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


def check_limits(verb: str, data: object) -> None:
    if not isinstance(data, dict):
        return
    for key, setting in _limits_of(verb, data).items():
        amount = _amount(key, data[key]) if key in data else None
        if isinstance(amount, int | float):
            _check_amount(f"'{key}'", amount, setting)
    if verb == DAILY.name:
        with suppress(InputError):
            _check_days_ahead(DAILY.read(data))
    if _is_survey_of_list(verb, data):
        _check_amount("'deals'", _count_of_survey(data), _limits_of(verb, data)["count"])


def _is_survey_of_list(verb: str, data: dict[str, Any]) -> bool:
    return verb == SURVEY.name and data.get("deals") is not None


def _count_of_survey(data: dict[str, Any]) -> int:
    """How many deals the survey has, or 0 if the request is not valid."""
    with suppress(InputError):
        return len(SURVEY.read(_with_own_games(data)).numbers)
    return 0


def _check_amount(what: str, amount: float, setting: str) -> None:
    if amount > getattr(service().settings, setting):
        raise over_limit(what, setting)


def _check_days_ahead(daily: DailyRequest) -> None:
    first_ahead, limit = (daily.date - today()).days, service().settings.max_days_ahead
    if first_ahead > limit:
        raise over_limit("That day has not come yet in UTC: 'date'", "max_days_ahead")
    if first_ahead + (daily.days or 1) - 1 > limit:
        raise over_limit("The last day has not come yet in UTC: 'days'", "max_days_ahead")


def _amount(key: str, value: object) -> object:
    """What is compared with the key's limit: the value itself, or how many entries it has."""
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
    """Replaces the names of the service's own games by their rules."""
    changes = {}
    if "game" in data:
        changes["game"] = service().rules_of(data["game"])
    if isinstance(versus := data.get("versus"), dict) and "game" in versus:
        changes["versus"] = versus | {"game": service().rules_of(versus["game"])}
    return data | changes


def check_total_count(verb: Verb[Any, Any], requests: list[Any]) -> None:
    """The limits on `count` and `days` hold for the sum over all the requests of a batch."""
    for key in ("count", "days"):
        if not (field := verb.request.model_fields.get(key)):
            continue
        total_by_setting: Counter[str] = Counter()
        for data in requests:
            if not isinstance(data, dict):
                continue
            if _is_survey_of_list(verb.name, data):
                amount = _count_of_survey(data)
            else:
                amount = data.get(key) or field.default
            if isinstance(amount, int) and amount > 0:
                total_by_setting[_limits_of(verb.name, data)[key]] += amount
        for setting, total in total_by_setting.items():
            _check_amount(f"'{key}'", total, setting)


def _limits_of(verb: str, data: dict[str, Any]) -> dict[str, str]:
    """A survey may be far larger than anything else, unless its result has a row for each deal."""
    is_only_a_sum = verb == SURVEY.name and not data.get("rows")
    return LIMITS | {"count": "max_survey" if is_only_a_sum else "max_count"}


def over_limit(what: str, setting: str) -> RefusalError:
    limit = getattr(service().settings, setting)
    detail = f"{what} is over this service's {setting.replace('_', '-')} of {limit:,.10g}."
    return RefusalError(422, "Over a limit", detail)
