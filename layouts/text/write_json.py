"""Writes exactly the JSON that pydantic would write, without the slow import of pydantic."""

from winnable.layouts import _native
from winnable.layouts.moves import Move


def json_text(value: object) -> str:
    """A move, a struct or a model has its own JSON form. A float that is not finite is null."""
    return _native.json_text(value, Move, _other_text)


def _other_text(value: object) -> str:
    """The JSON of anything but a string, a whole number, a constant, a move, a list or a dict."""
    if type(value) is float and (text := _without_exponent(value)):
        return text
    if write := getattr(value, "model_dump_json", None):
        return str(write())

    from pydantic_core import to_json

    return to_json(value, inf_nan_mode="null").decode()


def _without_exponent(number: float) -> str | None:
    """The number's text, unless pydantic would write an exponent or null."""
    if number == 0 or 1e-4 <= abs(number) < 1e16:
        return repr(number)
    # Python starts to use exponents one power of ten sooner than pydantic does. The seconds that an
    # easy deal takes often fall in that range.
    if 1e-5 <= number < 1e-4:
        return "0.0000" + repr(number).removesuffix("e-05").replace(".", "")
    return None
