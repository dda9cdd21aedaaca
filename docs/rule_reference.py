"""Writes the tables of keys in docs/rule-files.md, and the JSON Schema, from the rule language."""

import json
from collections.abc import Iterator
from typing import Any

from winnable.layouts.rules.schema import RuleFile

Schema = dict[str, Any]

SCHEMA = RuleFile.pydantic_model().model_json_schema()
#: The rest of the page, from this mark on, is generated.
MARK = "<!-- The rest of this page is made from layouts/rules/schema.py. -->\n"
HEADING = "| Key | Values | Default | Meaning |\n|---|---|---|---|\n"
TYPES_IN_WORDS = {
    "boolean": "true, false",
    "string": "text",
    "array": "a list",
    "object": "a table",
}


def schema_text() -> str:
    return json.dumps(SCHEMA, indent=1) + "\n"


def with_current_keys(page: str) -> str:
    """The page, with a table for the top-level keys and one for each table of a rule file."""
    sections = {"Top level": "".join(_rows(SCHEMA))}
    for name, field in SCHEMA["properties"].items():
        if table := _table_in(field):
            sections[f"`[{name}]`"] = "".join(_rows(table))
    written = page[: page.index(MARK)] + MARK
    return written + "".join(f"\n### {name}\n\n{HEADING}{rows}" for name, rows in sections.items())


def _rows(table: Schema, prefix: str = "") -> Iterator[str]:
    """A row for each key with a description, followed by the rows of any table that it holds."""
    for key, field in table["properties"].items():
        if "description" not in field:
            continue
        default = "required" if key in table.get("required", ()) else _default(field)
        yield f"| `{prefix}{key}` | {_values(field)} | {default} | {field['description']} |\n"
        if inner := _table_in(field):
            yield from _rows(inner, f"{prefix}{key}.")


def _table_in(field: Schema) -> Schema | None:
    """The schema of the table that the field holds, alone or as the items of a list."""
    for part in (field, field.get("items", {}), *field.get("anyOf", ())):
        if "$ref" in part:
            return SCHEMA["$defs"][part["$ref"].split("/")[-1]]
    return None


def _default(field: Schema) -> str:
    default = field.get("default")
    return "" if default in (None, "", [], {}) else json.dumps(default)


def _values(field: Schema) -> str:
    if "anyOf" in field:
        return ", ".join(filter(None, map(_values, field["anyOf"])))
    if "const" in field:
        return json.dumps(field["const"])
    if "enum" in field:
        return ", ".join(map(json.dumps, field["enum"]))
    if "maximum" in field:
        return f"{field['minimum']} to {field['maximum']}"
    return TYPES_IN_WORDS.get(field["type"], "")
