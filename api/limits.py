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
            _check_amount(_subject(key, verb, data), amount, setting)
    if verb == DAILY.name:
        with suppress(InputError):
            _check_days_ahead(DAILY.read(_with_own_games(data)))
    if _is_survey_of_list(verb, data):
        setting = _limits_of(verb, data)["count"]
        _check_amount(_subject("deals", verb, data), _count_of_survey(data), setting)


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


def batch_within_limits(verb: Verb[Any, Any], requests: list[Any]) -> dict[str, Any]:
    """The request of a batch's payload. Only a batch that is over a limit as a whole is refused.

    The limits on `count` and `days` hold for the sum over the requests that will be answered. The
    sum is checked as it grows, so that the rest of a batch that is too large is never read.
    """
    checked: list[Any] = []
    refusals: dict[str, Any] = {}
    totals: Counter[str] = Counter()
    for place, data in enumerate(requests):
        try:
            checked.append(within_limits(verb, data))
        except RefusalError as refusal:
            checked.append({"id": data.get("id")})
            refusals[str(place)] = refusal.problem.model_dump(include={"title", "detail"})
        else:
            _add_to_totals(verb, checked[-1], totals)
    return {"verb": verb.name, "requests": checked, "refusals": refusals}


def _add_to_totals(verb: Verb[Any, Any], data: object, total_by_setting: Counter[str]) -> None:
    if not isinstance(data, dict):
        return
    for key in ("count", "days"):
        if not (field := verb.request.model_fields.get(key)):
            continue
        if _is_survey_of_list(verb.name, data):
            amount = _count_of_survey(data)
        else:
            amount = data.get(key) or field.default
        if isinstance(amount, int) and amount > 0:
            setting = _limits_of(verb.name, data)[key]
            total_by_setting[setting] += amount
            what = f"{_subject(key, verb.name, data)}, summed over the batch,"
            _check_amount(what, total_by_setting[setting], setting)


def _subject(key: str, verb: str, data: dict[str, Any]) -> str:
    """How a refusal names the key. It names `rows` too, where that is why the limit is so low."""
    is_size_of_survey = verb == SURVEY.name and key in ("count", "deals")
    if is_size_of_survey and data.get("rows"):
        return f"Because 'rows' asks for a row for each deal, '{key}'"
    return f"'{key}'"


def _limits_of(verb: str, data: dict[str, Any]) -> dict[str, str]:
    """A survey may be far larger than anything else, unless its result has a row for each deal."""
    is_only_a_sum = verb == SURVEY.name and not data.get("rows")
    return LIMITS | {"count": "max_survey" if is_only_a_sum else "max_count"}


def over_limit(what: str, setting: str) -> RefusalError:
    limit = getattr(service().settings, setting)
    detail = f"{what} is over this service's {setting.replace('_', '-')} of {limit:,.10g}."
    return RefusalError(422, "Over a limit", detail)
