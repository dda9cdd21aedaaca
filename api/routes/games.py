"""`/v1/games`, and deals as resources that HTTP caches can keep."""

from typing import Any

from flask import Blueprint, Response, request
from pydantic_core import to_json

from winnable.api.answering import Ready, answer, json_response
from winnable.api.problems import RefusalError
from winnable.api.service import service
from winnable.layouts.errors import InputError, quote
from winnable.layouts.json_text import read_json
from winnable.solvers.catalogue import GameInfo, describe_game, describe_games
from winnable.solvers.verbs.models import Standing
from winnable.solvers.verbs.solve import SOLVE
from winnable.worker.stored_result import digest

routes = Blueprint("games", __name__, url_prefix="/v1/games")

#: The keys of `solve` that a query may hold. Its other keys are rules.
QUERY_KEYS = ("timeout", "max_nodes")
#: A loss is revalidated, so that one which a later solver corrects is not served on.
CACHE_CONTROL = {Standing.WIN: "max-age=86400", Standing.SETTLED: "no-cache"}


@routes.get("")
def list_games() -> Response:
    return _description(describe_games())


@routes.get("/<game>")
def get_game(game: str) -> Response:
    return _description(_find(game))


@routes.get("/<game>/deals/<deal>")
def get_deal(game: str, deal: str) -> Response:
    data: dict[str, Any] = {"game": _find(game).id, "deal": deal, "rules": {}}
    for key, values in request.args.lists():
        if len(values) > 1:
            raise InputError(f"The query gives {quote(key)} more than once.")
        if key in QUERY_KEYS:
            data[key] = read_json(values[0], f"The query's {key}")
        else:
            data["rules"][key] = values[0]
    outcome = answer(SOLVE, data)
    if not isinstance(outcome, Ready):
        return outcome
    control = CACHE_CONTROL.get(outcome.result.standing)
    return _cacheable(outcome.response(), outcome.result.body, control)


def _find(game: str) -> GameInfo:
    try:
        return describe_game(game)
    except InputError as error:
        raise RefusalError(404, "No such game", str(error)) from None


def _description(games: GameInfo | list[GameInfo]) -> Response:
    body = to_json(games)
    return _cacheable(json_response(body), body, "no-cache")


def _cacheable(response: Response, content: bytes, control: str | None) -> Response:
    """The ETag is weak, since `content` leaves out the stats."""
    audience = "private" if service().settings.api_keys else "public"
    response.headers["Cache-Control"] = f"{audience}, {control}" if control else "no-store"
    if control:
        response.set_etag(digest(content), weak=True)
        if request.if_none_match.contains_weak(digest(content)):
            response.status_code = 304
    return response
