"""The table of verbs. The library, the command line and the service are all driven from it."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from winnable.solvers.lazy_table import LazyTable
from winnable.solvers.verbs.base.verb import Verb

SOLITAIRE_VERBS = (
    "solve",
    "deal",
    "verify",
    "hint",
    "review",
    "explain",
    "rate",
    "generate",
    "daily",
    "survey",
)
#: Those of the games for several players.
TABLE_VERBS = ("tricks", "melds", "score")


def _import_verb(name: str) -> Verb[Any, Any]:
    """The verb `solve` is `SOLVE` in `solve.py`, and so on."""
    verb: Verb[Any, Any] = getattr(import_module(f"{__name__}.{name}"), name.upper())
    return verb


VERBS: Mapping[str, Verb[Any, Any]] = LazyTable(SOLITAIRE_VERBS + TABLE_VERBS, _import_verb)
