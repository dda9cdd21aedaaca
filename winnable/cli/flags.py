"""Makes a flag for each key of a request."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal, get_args, get_origin

import click

from winnable.layouts.structs.fields import Field
from winnable.layouts.structs.struct import Struct

#: The keys whose flags take only JSON.
JSON_KEYS = ("position", "rules")
#: The keys whose flags may be given several times.
REPEATABLE_KEYS = ("versus",)
#: How the values of a solitaire's keys are typed on a command line. It is added to their help.
TYPED_FORMS = {
    "goal": "Give a number of cards, cards such as KS,KH, or JSON.",
    "deals": "Give a file, JSON, or a list such as '3, 17, ms:11982'.",
    "versus": "Give rules such as draw=1,passes=3 or preset=vegas, a game, a rule file, or JSON. "
    "It may be repeated, and all that is given makes one rule set.",
    "moves": "Give a file, JSON, or a list such as 'draw, 4-7, w f' or '5a 18 2h'.",
}

#: A function from a key and its field to the help text of its flag.
HelpWriter = Callable[[str, Field], str]


def request_flags(request: type[Struct], help_of: HelpWriter) -> Iterator[click.Option]:
    for key, field in request.model_fields.items():
        name = key.replace("_", "-")
        kind = str if field.codec else click_type(field.annotation)
        if kind is bool:
            yield click.Option(
                [f"--{name}/--no-{name}", key], default=None, help=field.description or ""
            )
        else:
            yield click.Option(
                [f"--{name}", key],
                type=kind,
                multiple=key in REPEATABLE_KEYS,
                help=help_of(key, field),
                metavar=_metavar(key, field),
            )
    yield click.Option(
        ["--rule", "-r"],
        multiple=True,
        metavar="KEY=VALUE",
        help="Set one of the game's options, such as draw=1. It may be repeated.",
    )


def plain_help(_key: str, field: Field) -> str:
    text = field.description or ""
    if isinstance(field.default, int | float):
        text += f"  [default: {field.default}]"
    return text


def solitaire_help(key: str, field: Field) -> str:
    if key == "game":
        return "A game's id, such as klondike, or the path of a rule file."
    text = plain_help(key, field)
    return f"{text} {TYPED_FORMS[key]}" if key in TYPED_FORMS else text


def _metavar(key: str, field: Field) -> str | None:
    """What the help shows for the flag's value. With None, click shows its type."""
    if key in JSON_KEYS:
        return "JSON"
    if names := _names_in(field.annotation):
        return "|".join(names)
    return None


def _names_in(annotation: Any) -> list[str]:
    """The names of every `Literal` within the annotation."""
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [name for inner in get_args(annotation) for name in _names_in(inner)]


def click_type(annotation: Any) -> type:
    """The type for click to read. Whatever is not a number or a switch is given as text."""
    if annotation in (bool, int, float):
        return annotation  # type: ignore[no-any-return]
    if get_origin(annotation) is Literal:
        return str
    inner = [arg for arg in get_args(annotation) if arg is not type(None)]
    if len(inner) == 1 or get_origin(annotation) is Annotated:  # `X | None` or `Annotated[X, …]`
        return click_type(inner[0])
    return str
