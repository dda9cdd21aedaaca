"""The public names. A change shows as a diff of the pinned files, and may only add to them."""

import json
from pathlib import Path

from docs.api_reference import reference
from winnable.api.openapi import openapi_text
from winnable.cli import command

HERE = Path(__file__).parent


def test_the_python_names_and_signatures(pinned):
    pinned(HERE.parents[1] / "docs" / "python.md", reference())


def test_the_commands_and_their_flags(pinned):
    lines = [
        f"{name} {'/'.join(parameter.opts + parameter.secondary_opts)} {parameter.type.name}\n"
        for name, subcommand in command.commands.items()
        for parameter in subcommand.params
    ]
    pinned(HERE / "flags.txt", "".join(lines))


def test_the_openapi_text(pinned):
    """A line for each route and schema, so that the diff says which has changed."""
    text = json.loads(openapi_text(needs_key=False))
    parts = text["paths"] | text["components"]["schemas"]
    pinned(
        HERE / "openapi.txt",
        "".join(f"{name} {json.dumps(part)}\n" for name, part in parts.items()),
    )
