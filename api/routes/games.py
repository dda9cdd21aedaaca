"""`/v1/games`, and deals as resources that HTTP caches can keep."""

from typing import Any

from flask import Blueprint, Response, request
from pydantic_core import to_json

from winnable.api.context import service
from winnable.api.errors import RefusalError
from winnable.api.respond import Answered, answer, json_response
from winnable.layouts.errors import InputError, quote
from winnable.layouts.game import Game
from winnable.layouts.games.registry import find_game
from winnable.layouts.text.parse_json import read_json
from winnable.solvers.verbs.base.results import Standing
from winnable.solvers.verbs.daily import DAILY
from winnable.solvers.verbs.games import describe_game
from winnable.solvers.verbs.solve import SOLVE
from winnable.worker.cache.entry import digest

routes = Blueprint("games", __name__, url_prefix="/v1/games")

#: The keys of a request that a query may hold. Its other keys are rules.
DEAL_KEYS = (
    "preset", "timeout", "max_nodes", "reductions", "par", "counting", "scoring", "notation",
)  # fmt: skip
DAILY_KEYS = ("preset", "date", "days", "difficulty", "solution", "counting")
GAME_KEYS = ("preset",)
#: The values of these keys are taken as they are, and those of the others are read as JSON.
TEXT_KEYS = ("preset", "date", "difficulty", "reductions", "counting", "scoring", "notation")
#: A win can be replayed, so it may be kept. An HTTP cache must ask again about a loss, in case a
#: later version of the solver has corrected it.
CACHE_CONTROL = {Standing.WIN: "max-age=86400", Standing.SETTLED: "no-cache"}


@routes.get("")
def list_games() -> Response:
    return description_response(service().games_json)


@routes.get("/<game>")
def get_game(game: str) -> Response:
    data = _from_query(game, GAME_KEYS)
    found = find_game(service().rules_of(game), data["rules"], data.get("preset"))
    return description_response(to_json(describe_game(found)))


@routes.get("/<game>/deals/<deal>")
def get_deal(game: str, deal: str) -> Response:
    outcome = answer(SOLVE, _from_query(game, DEAL_KEYS) | {"deal": deal})
    if not isinstance(outcome, Answered):
        return outcome
    control = CACHE_CONTROL.get(outcome.result.standing)
    return _cacheable(outcome.response(), outcome.result.body, control)


@routes.get("/<game>/daily")
def get_daily(game: str) -> Response:
    data = _from_query(game, DAILY_KEYS)
    outcome = answer(DAILY, data)
    if not isinstance(outcome, Answered):
        return outcome
    control = "max-age=86400" if "date" in data else "no-cache"
    return _cacheable(outcome.response(), outcome.result.body, control)


def _from_query(game: str, keys: tuple[str, ...]) -> dict[str, Any]:
    data: dict[str, Any] = {"game": _find(game).about.id, "rules": {}}
    for key, values in request.args.lists():
        if len(values) > 1:
            raise InputError(f"The query gives {quote(key)} more than once.")
        if key not in keys:
            data["rules"][key] = values[0]
        elif key in TEXT_KEYS:
            data[key] = values[0]
        else:
            data[key] = read_json(values[0], f"The query's {key}")
    return data


def _find(game: str) -> Game:
    try:
        return find_game(service().rules_of(game))
    except InputError as error:
        raise RefusalError(404, "No such game", str(error)) from None


def description_response(body: bytes) -> Response:
    """The response for the JSON that describes some games."""
    return _cacheable(json_response(body), body, "no-cache")


def _cacheable(response: Response, content: bytes, control: str | None) -> Response:
    """Sets the headers for HTTP caches. With no `control`, they may not store the response.

    The ETag is a digest of `content`. It is weak, since that leaves out the stats.
    """
    audience = "private" if service().settings.api_keys else "public"
    response.headers["Cache-Control"] = f"{audience}, {control}" if control else "no-store"
    if control:
        etag = digest(content)
        response.set_etag(etag, weak=True)
        if request.if_none_match.contains_weak(etag):
            response.status_code = 304
    return response
