"""Reads data into a struct or a model, and turns pydantic's complaints into one sentence."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, TypeVar, cast

from winnable.layouts.errors import InputError, quote, unknown_name
from winnable.layouts.games.registry import find_game, game_ids
from winnable.layouts.structs.struct import Struct
from winnable.layouts.text.english import join_words

if TYPE_CHECKING:
    from pydantic import BaseModel, ValidationError
    from pydantic_core import ErrorDetails

ModelT = TypeVar("ModelT", bound="Struct | BaseModel")
#: A key of another verb is taken for a slip only if it is this much like one of the verb's own, as
#: `deals` is like `deal`.
LIKENESS_OF_A_SLIP = 0.85


def rule_in_wrong_place(name: object) -> InputError | None:
    """The error for a game's option that was given as a key or a flag. None for other names."""
    from winnable.layouts.multiplayer import registry  # slow to import

    solitaires = [find_game(game).rules for game in game_ids()]
    table_games = [registry.find_table_game(game).rules for game in registry.table_game_ids()]
    if not any(name in rules for rules in solitaires + table_games):
        return None
    return InputError(
        f"'{name}' is one of the rules: give it in 'rules', or as --rule {name}=VALUE."
    )


def key_of_other_verbs(name: object, verb: str) -> InputError | None:
    """The error for a key that this verb does not take, if other verbs do. None for other names."""
    from difflib import get_close_matches  # slow to import

    from winnable.solvers.verbs import VERBS  # every verb imports this module

    keys = {each.name: each.request_struct.model_fields for each in VERBS.values()}
    takers = [each for each in keys if name in keys[each]]
    if not takers or verb in takers:
        return None
    message = f"Unknown key '{name}' for {verb}: it is only for {join_words(takers)}."
    if nearest := get_close_matches(str(name), list(keys[verb]), n=1, cutoff=LIKENESS_OF_A_SLIP):
        message += f" Did you mean '{nearest[0]}'?"
    return InputError(message)


def read_model(model: type[ModelT], data: object, verb: str | None = None) -> ModelT:
    """If the model is the request of a `verb`, an error can say which verbs take a stray key."""
    if not isinstance(data, Mapping):
        raise InputError(f"A request is an object of keys and values, not {quote(data)}.")
    for key in data:
        if key not in model.model_fields:
            misplaced = rule_in_wrong_place(key) or (verb and key_of_other_verbs(key, verb))
            raise misplaced or unknown_name("key", key, model.model_fields)
    try:
        # Null says the same as leaving a key out.
        given = {key: value for key, value in data.items() if value is not None}
        return cast(ModelT, model.model_validate(given))
    # This is pydantic's `ValidationError`. To name it here would mean importing pydantic.
    except ValueError as invalid:
        first_error = cast("ValidationError", invalid).errors()[0]
    raise _as_input_error(first_error) from None


def _as_input_error(error: "ErrorDetails") -> InputError:
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, InputError):
        return cause
    key = error["loc"][0]
    if error["type"] == "missing":
        return InputError(f"The request needs '{key}'.")
    complaint = error["msg"].replace("Input should", "must").replace("dictionary", "object")
    if complaint.startswith("must"):
        return InputError(f"'{key}' {complaint}, not {quote(error['input'])}.")
    return InputError(f"'{key}' is not valid: {complaint[0].lower()}{complaint[1:]}.")
