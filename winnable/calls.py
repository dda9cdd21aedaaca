"""Runs a verb for one of the library's functions."""

from collections.abc import Mapping
from os import PathLike
from threading import Event
from typing import Any, TypeVar

from winnable.layouts.games.user_files import with_file_read
from winnable.layouts.structs.models import as_model
from winnable.layouts.structs.struct import Struct
from winnable.solvers.budget import Watcher
from winnable.solvers.verbs.base.common import AnyRequest
from winnable.solvers.verbs.base.verb import Verb

ModelT = TypeVar("ModelT")
RequestT = TypeVar("RequestT", bound=AnyRequest)

#: A game's id, the path of a rule file, or a rule file's data.
GameName = str | PathLike[str] | Mapping[str, Any]


def answer(
    verb: Verb[Any, Any],
    model: type[ModelT],
    game: GameName,
    keys: Mapping[str, object],
    cancel: Event | None = None,
) -> ModelT:
    return as_public(model, verb.run(read_request(verb, game, keys), watcher_for(cancel)))


def read_request(verb: Verb[RequestT, Any], game: GameName, keys: Mapping[str, object]) -> RequestT:
    return verb.read({"game": with_file_read(game), **keys})


def as_public(model: type[ModelT], result: Struct) -> ModelT:
    """A verb's result as the pydantic model that callers get."""
    public = as_model(result)
    assert isinstance(public, model)
    return public


def watcher_for(cancel: Event | None) -> Watcher | None:
    """A watcher that cancels the work once the event is set."""
    if cancel is None:
        return None
    return lambda _progress: cancel.is_set()
