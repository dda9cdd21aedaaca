"""The OpenAPI text, made from the verbs and the models of their requests and results."""

from collections import defaultdict
from functools import cache
from importlib.metadata import version
from typing import Any

from pydantic import BaseModel, Field, JsonValue
from pydantic.json_schema import JsonSchemaMode, models_json_schema
from pydantic_core import to_json

from winnable.api.errors import MEDIA_TYPE
from winnable.api.routes.games import DAILY_KEYS, DEAL_KEYS, GAME_KEYS
from winnable.api.routes.verbs import BatchRequest
from winnable.layouts.games.registry import game_ids
from winnable.layouts.multiplayer.registry import table_game_ids
from winnable.layouts.rules.options import Option
from winnable.layouts.text.english import join_words
from winnable.solvers.verbs import VERBS
from winnable.solvers.verbs.base.verb import Verb
from winnable.solvers.verbs.daily import DAILY
from winnable.solvers.verbs.games import GameInfo, describe_games
from winnable.solvers.verbs.solve import SOLVE
from winnable.solvers.verbs.table_games import TableGameInfo
from winnable.worker.jobs.records import Problem, Status

Json = dict[str, Any]

NULL = {"type": "null"}
ERRORS = {
    "400": "The body is not JSON.",
    "401": "The service has API keys, and none of them was sent.",
    "404": "There is no such game or job.",
    "408": "The body took too long to arrive.",
    "413": "The body is too large.",
    "422": "The request is not valid, or is over one of the service's limits. `detail` says how.",
    "429": "The client has sent too many requests in this minute.",
    "503": "The queue is full, or the store or the workers are down. Nothing was accepted.",
}
PREFER = {
    "name": "Prefer",
    "in": "header",
    "description": "With `wait=N`, the service waits up to N seconds for the result, "
    "and at most 30. With `respond-async`, it does not wait.",
    "schema": {"type": "string"},
}


class Job(BaseModel):
    id: str
    status: Status
    progress: dict[str, int] = Field(
        description="The `nodes` searched so far, or the steps that are `done` of a `total`."
    )
    result: Json | None = Field(
        description="The result of the request. It is null until the job is done."
    )
    error: Problem | None = Field(None, description="Why the job failed, if it did.")


class Fault(BaseModel):
    title: str
    detail: str


class BatchError(BaseModel):
    id: JsonValue
    error: Fault


class BatchResult(BaseModel):
    results: list[Json] = Field(
        description="For each request in order, its result, or else its `id` and an `error`."
    )


class Health(BaseModel):
    status: str


@cache
def openapi_text(needs_key: bool) -> bytes:
    requests: list[type[BaseModel]] = [*(verb.request for verb in VERBS.values()), BatchRequest]
    results: list[type[BaseModel]] = [
        *(verb.result for verb in VERBS.values()),
        BatchResult,
        BatchError,
        GameInfo,
        TableGameInfo,
        Job,
        Problem,
        Health,
    ]
    models: list[tuple[type[BaseModel], JsonSchemaMode]] = [
        *((model, "validation") for model in requests),
        *((model, "serialization") for model in results),
    ]
    _, definitions = models_json_schema(models, ref_template="#/components/schemas/{model}")
    schemas = definitions["$defs"]
    for model in set(requests):
        _allow_null(schemas[model.__name__])
        _move_defaults_to_text(schemas[model.__name__])
    _type_results(schemas)
    for schema in schemas.values():
        for field in schema.get("properties", {}).values():
            _make_plain(field)
    schemes = {
        "bearer": {"type": "http", "scheme": "bearer"},
        "header": {"type": "apiKey", "in": "header", "name": "X-API-Key"},
    }
    return to_json(
        {
            "openapi": "3.1.0",
            "info": {
                "title": "winnable",
                "version": version("winnable"),
                "description": "A solitaire solver that is never wrong. A `solvable` verdict comes "
                "with moves that have been replayed under the rules, an `unsolvable` one has been "
                "proved, and every other verdict is `unknown`.",
            },
            # The address is relative, so that it holds behind a proxy with a path prefix.
            "servers": [{"url": "."}],
            "paths": _verb_paths() | _job_paths() | _game_paths(schemas) | _probe_paths(),
            "components": {"schemas": schemas, "securitySchemes": schemes},
            "security": [{name: []} for name in schemes if needs_key],
        }
    )


def _allow_null(schema: Json) -> None:
    """In a request, null says the same as leaving a key out."""
    for name, field in schema["properties"].items():
        if name in schema["required"]:
            continue
        if "type" in field:
            field["type"] = [field["type"], "null"]
            field.get("enum", []).append(None)
        elif NULL not in field.get("anyOf", [NULL]):
            field["anyOf"].append(NULL)


def _move_defaults_to_text(schema: Json) -> None:
    """Generators of clients take a key with a `default` for one that is always there."""
    for field in schema["properties"].values():
        default = field.pop("default", None)
        if default not in (None, {}, []):
            sentence = f"The default is `{to_json(default).decode()}`."
            field["description"] = f"{field.get('description', '')} {sentence}".strip()


def _make_plain(field: Json) -> None:
    """Takes two things out of a field's schema that mislead generated clients.

    A default of null would make them count on a key that a result may leave out. And their
    libraries lose the type of a tuple, so a pair of numbers is described as a plain list.
    """
    if "default" in field and field["default"] is None:
        del field["default"]
    for choice in field.get("anyOf", [field]):
        if items := choice.pop("prefixItems", None):
            choice["items"] = items[0]


def _type_results(schemas: Json) -> None:
    """A job or a batch may be of any verb, and its result is that verb's."""
    results = [_ref(verb.result) for verb in VERBS.values()]
    job_result = schemas[Job.__name__]["properties"]["result"]
    job_result["anyOf"] = [*results, _ref(BatchResult), NULL]
    batch_results = schemas[BatchResult.__name__]["properties"]["results"]
    batch_results["items"] = {"anyOf": [*results, _ref(BatchError)]}


def _ref(model: type[BaseModel]) -> Json:
    return {"$ref": f"#/components/schemas/{model.__name__}"}


def _gives(description: str, schema: Json, media_type: str = "application/json") -> Json:
    return {"description": description, "content": {media_type: {"schema": schema}}}


def _operation(tag: str, name: str, summary: str, result: Json, *errors: str, **more: Any) -> Json:
    responses = {"200": _gives("The answer.", result)}
    for status in errors:
        responses[status] = _gives(ERRORS[status], _ref(Problem), MEDIA_TYPE)
    return {"tags": [tag], "operationId": name, "summary": summary, "responses": responses, **more}


def _may_take_long(operation: Json) -> Json:
    accepted = _gives(
        "The result is not ready yet. This is its job, whose address is in `Location`.", _ref(Job)
    )
    accepted["headers"] = {
        name: {"schema": {"type": "string"}} for name in ("Location", "Retry-After")
    }
    link = {"operationId": "getJob", "parameters": {"id": "$response.body#/id"}}
    accepted["links"] = {"job": link, "cancel": link | {"operationId": "cancelJob"}}
    operation["responses"]["202"] = accepted
    operation["parameters"] = [*operation.get("parameters", []), PREFER]
    return operation


def _post(name: str, summary: str, request: type[BaseModel], result: Json, example: object) -> Json:
    content = {"application/json": {"schema": _ref(request), "example": example}}
    body = {"required": True, "content": content}
    errors = ("400", "401", "408", "413", "422", "429", "503")
    return _operation("Verbs", name, summary, result, *errors, requestBody=body)


def _verb_paths() -> Json:
    paths = {}
    for verb in VERBS.values():
        post = _post(verb.name, verb.summary, verb.request, _ref(verb.result), verb.example)
        paths[f"/v1/{verb.name}"] = {"post": _may_take_long(post) if verb.searches else post}
    example = {"verb": "solve", "requests": [{"game": "fortress", "deal": n} for n in (1, 2)]}
    summary = "Answer many requests of one verb, as one job."
    post = _post("batch", summary, BatchRequest, _ref(BatchResult), example)
    return paths | {"/v1/batch": {"post": _may_take_long(post)}}


def _in_path(name: str, example: str, **schema: Any) -> Json:
    schema["type"] = "string"
    return {"name": name, "in": "path", "required": True, "schema": schema, "example": example}


def _job_paths() -> Json:
    errors, job = ("401", "404", "429", "503"), _ref(Job)
    return {
        "/v1/jobs/{id}": {
            "parameters": [_in_path("id", "0" * 32)],
            "get": _operation(
                "Jobs",
                "getJob",
                "Get a job's status, and its result once it is done.",
                job,
                *errors,
                parameters=[PREFER],
            ),
            "delete": _operation("Jobs", "cancelJob", "Cancel a job.", job, *errors),
        }
    }


def _query(keys: tuple[str, ...], request: Json) -> list[Json]:
    """The parameters for some keys of a request, and for the options of all games."""
    schemas = {key: _without_null(request["properties"][key]) for key in keys} | _options()
    return [{"name": name, "in": "query", "schema": schema} for name, schema in schemas.items()]


def _without_null(field: Json) -> Json:
    """A query cannot say null."""
    if "anyOf" in field:
        return {"description": field["description"], **field["anyOf"][0]}
    choices = {"enum": list(filter(None, field["enum"]))} if "enum" in field else {}
    return field | {"type": field["type"][0]} | choices


@cache
def _options() -> Json:
    """A schema for each name of an option, with every value that some game takes."""
    games_with: dict[str, list[str]] = defaultdict(list)
    kinds: dict[str, list[Json]] = defaultdict(list)
    for game in describe_games():
        for name, option in game.options.items():
            games_with[name].append(game.id)
            kinds[name] += [kind for kind in _kinds_of(option) if kind not in kinds[name]]
    return {
        name: {"description": f"A rule of {join_words(games)}.", "anyOf": kinds[name]}
        for name, games in sorted(games_with.items())
    }


def _kinds_of(option: Option) -> list[Json]:
    """Schemas for the option's values. An option with no range and no choices is a switch."""
    if option.range:
        unlimited = [{"const": "unlimited"}] if option.unlimited else []
        return [{"type": "integer"}, *unlimited]
    types = {bool: {"type": "boolean"}, int: {"type": "integer"}}
    return [types.get(type(choice), {"const": choice}) for choice in option.choices or [True]]


def _verb_by_query(name: str, verb: Verb[Any, Any], parameters: list[Json]) -> Json:
    errors = ("401", "404", "422", "429", "503")
    return _may_take_long(
        _operation("Games", name, verb.summary, _ref(verb.result), *errors, parameters=parameters)
    )


def _game_paths(schemas: Json) -> Json:
    game, deal = _in_path("game", "klondike", enum=game_ids()), _in_path("deal", "42")
    games = {"type": "array", "items": _ref(GameInfo)}
    errors = ("401", "404", "429", "503")
    solve, daily = schemas[SOLVE.request.__name__], schemas[DAILY.request.__name__]
    of_game = [game, *_query(GAME_KEYS, solve)]
    of_deal = [game, deal, *_query(DEAL_KEYS, solve)]
    of_daily = [game, *_query(DAILY_KEYS, daily)]
    operations = {
        "/v1/games": _operation("Games", "listGames", "List the solitaires.", games, *errors),
        "/v1/games/{game}": _operation(
            "Games",
            "getGame",
            "Describe a solitaire.",
            _ref(GameInfo),
            *errors,
            "422",
            parameters=of_game,
        ),
        "/v1/games/{game}/deals/{deal}": _verb_by_query("getDeal", SOLVE, of_deal),
        "/v1/games/{game}/daily": _verb_by_query("getDaily", DAILY, of_daily),
        "/v1/table-games": _operation(
            "Games",
            "listTableGames",
            "List the games for several players.",
            {"type": "array", "items": _ref(TableGameInfo)},
            *errors,
        ),
        "/v1/table-games/{game}": _operation(
            "Games",
            "getTableGame",
            "Describe a game for several players.",
            _ref(TableGameInfo),
            *errors,
            parameters=[_in_path("game", "whist", enum=table_game_ids())],
        ),
    }
    for operation in operations.values():
        operation["responses"]["304"] = {"description": "The ETag in `If-None-Match` still holds."}
    return {path: {"get": operation} for path, operation in operations.items()}


def _probe_paths() -> Json:
    health = _ref(Health)
    metrics = _operation("Operations", "metrics", "Get the metrics for Prometheus.", {})
    metrics["responses"]["200"] = _gives("The metrics.", {"type": "string"}, "text/plain")
    operations = {
        "/healthz": _operation(
            "Operations", "healthz", "Check that a web process answers.", health
        ),
        "/readyz": _operation(
            "Operations", "readyz", "Check that the store and the workers are up.", health, "503"
        ),
        "/metrics": metrics,
    }
    return {path: {"get": operation | {"security": []}} for path, operation in operations.items()}
