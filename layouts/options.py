"""The options of a game: the rules that a request may change."""

from collections.abc import Mapping

from pydantic import BaseModel, ConfigDict

from winnable.layouts.errors import InputError, listed, quote, unknown_name

OptionValue = bool | int | str | None

WORDS: dict[str, OptionValue] = {
    **dict.fromkeys(("true", "yes", "on"), True),
    **dict.fromkeys(("false", "no", "off"), False),
    **dict.fromkeys(("null", "none", "unlimited"), None),
}


class Option(BaseModel):
    """An option takes one of `choices`, or a whole number in `range`, or else true or false."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    text: str
    choices: tuple[int | str, ...] = ()
    range: tuple[int, int] | None = None
    #: Whether null, for "no limit", is a value too.
    unlimited: bool = False

    @property
    def values_in_words(self) -> str:
        if self.choices:
            return listed(self.choices, "or")
        if self.range:
            numbers = f"{self.range[0]} to {self.range[1]}"
            return f"{numbers}, or null for no limit" if self.unlimited else numbers
        return "true or false"

    def read(self, name: str, given: object) -> OptionValue:
        """The value that `given` means; text, as a command line or a query gives it, is read."""
        value = _from_text(given) if isinstance(given, str) else given
        if isinstance(value, bool):
            if not self.choices and not self.range:
                return value
        elif value is None:
            if self.unlimited:
                return None
        elif isinstance(value, int | str) and self._allows(value):
            return value
        raise InputError(f"The rule '{name}' takes {self.values_in_words}, not {quote(given)}.")

    def _allows(self, value: int | str) -> bool:
        if self.range:
            return isinstance(value, int) and self.range[0] <= value <= self.range[1]
        return value in self.choices


def _from_text(text: str) -> OptionValue:
    word = text.strip().lower()
    if word.isascii() and word.isdigit() and len(word) < 10:
        return int(word)
    return WORDS.get(word, word)


def read_options(
    options: Mapping[str, Option], given: Mapping[str, object]
) -> dict[str, OptionValue]:
    for name in given:
        if name not in options:
            raise unknown_name("rule", name, options)
    return {name: options[name].read(name, value) for name, value in given.items()}
