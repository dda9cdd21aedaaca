"""The public names: of the package, of the command, of the service, and of games and rules."""

import inspect
import json
from pathlib import Path

import winnable
from docs.api_reference import fields, members, parameters, reference
from winnable.api.openapi import openapi_text
from winnable.cli import command
from winnable.layouts.rules.schema import RuleFile

HERE = Path(__file__).parent


def test_the_python_reference_is_current(pinned):
    pinned(HERE.parents[1] / "docs" / "python.md", reference())


def test_the_python_names(promised):
    names = []
    for name in winnable.__all__:
        thing = getattr(winnable, name)
        if inspect.isfunction(thing):
            names += [f"{name}({each})" for each in parameters(thing) if each != "*"]
        elif thing is winnable.Board:
            names += [f"{name}({each})" for each in parameters(thing) if each != "*"]
            names += [f"{name}.{member}" for member in members(thing)]
        else:
            names += [f"{name}.{field}" for field in fields(thing)]
    promised(HERE / "python.txt", dict.fromkeys([*winnable.__all__, *names], ""))


def test_the_commands_and_their_flags(promised):
    facts = {
        f"{name} {spelling}": parameter.type.name
        for name, subcommand in command.commands.items()
        for parameter in subcommand.params
        for spelling in parameter.opts + parameter.secondary_opts
    }
    promised(HERE / "flags.txt", facts)


def test_the_routes_and_their_keys(promised):
    text, names = json.loads(openapi_text(needs_key=False)), []
    for path, operations in text["paths"].items():
        for method in sorted(operations.keys() - {"parameters"}):
            statuses = operations[method]["responses"]
            names += [f"{method.upper()} {path} may answer {status}" for status in statuses]
    for model, schema in text["components"]["schemas"].items():
        names += keys_of(model, schema, is_input=model.endswith("Request"))
    promised(HERE / "openapi.txt", dict.fromkeys(names, ""))


def test_the_names_of_games_and_rules(promised):
    names = []
    for game in [*winnable.games(), *winnable.table_games()]:
        names += [f"game {game.id}", *(f"game {game.id} is also {name}" for name in game.aliases)]
        names += [f"game {game.id} has {key}={value}" for key, value in game.rules.items()]
    schema = RuleFile.pydantic_model().model_json_schema()
    for model, part in ({"RuleFile": schema} | schema["$defs"]).items():
        names += keys_of(model, part, is_input=True)
    promised(HERE / "rules.txt", dict.fromkeys(names, ""))


def keys_of(model, schema, is_input):
    """Callers rely on what they may leave out of an input, and on what a result always has."""
    for key, field in schema.get("properties", {}).items():
        yield from (f"{model}.{key} may be {kind}" for kind in kinds_in(field))
        is_required = key in schema.get("required", ())
        if is_input and not is_required:
            yield f"{model}.{key} may be left out"
        if is_required and not is_input:
            yield f"{model}.{key} is always there"


def kinds_in(schema):
    if "anyOf" in schema:
        return [kind for choice in schema["anyOf"] for kind in kinds_in(choice)]
    if "enum" in schema:
        return [json.dumps(value) for value in schema["enum"]]
    if "$ref" in schema:
        return [schema["$ref"].split("/")[-1], "object"]
    kinds = schema.get("type", "anything")
    return kinds if isinstance(kinds, list) else [kinds]
