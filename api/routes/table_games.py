"""`/v1/table-games`: the games for several players. `/v1/games` has only the solitaires."""

from flask import Blueprint, Response
from pydantic_core import to_json

from winnable.api.errors import RefusalError
from winnable.api.routes.games import description_response
from winnable.layouts.errors import InputError
from winnable.layouts.multiplayer.registry import find_table_game
from winnable.solvers.verbs.table_games import describe_table_game, describe_table_games

routes = Blueprint("table_games", __name__, url_prefix="/v1/table-games")


@routes.get("")
def list_table_games() -> Response:
    return description_response(to_json(describe_table_games()))


@routes.get("/<game>")
def get_table_game(game: str) -> Response:
    try:
        found = find_table_game(game)
    except InputError as error:
        raise RefusalError(404, "No such game", str(error)) from None
    return description_response(to_json(describe_table_game(found)))
