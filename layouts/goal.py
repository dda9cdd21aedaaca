"""A goal: what a request counts as a win, in place of its game's own."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from winnable.layouts.cards import UNKNOWN, Card
from winnable.layouts.errors import InputError, quote, unknown_name
from winnable.layouts.text.english import counted, join_words
from winnable.layouts.text.parse_cards import read_card

EXAMPLES = '{"home": 20} or {"cards": ["KS", "KH"]}'
#: The size of the largest pack.
MOST_CARDS = 104


class Goal(NamedTuple):
    """At least `home` cards have left play, and `cards` are among them."""

    home: int = 0
    #: They are sorted. With two packs, a card that is named twice must be home twice.
    cards: tuple[Card, ...] = ()

    def to_json(self) -> dict[str, Any]:
        fields = {"home": self.home, "cards": list(self.cards)}
        return {key: value for key, value in fields.items() if value}

    def in_words(self) -> str:
        """As in `20 cards home, with KH and KS among them`."""
        if not self.home:
            return f"{join_words(self.cards)} home"
        among = f", with {join_words(self.cards)} among them" if self.cards else ""
        return f"{counted(self.home, 'card')} home{among}"


def read_goal(given: object) -> Goal:
    """Raises `InputError` unless it is a goal's JSON. Whether it suits a game is checked later."""
    if isinstance(given, Goal):
        return given
    if not isinstance(given, Mapping):
        raise InputError(f"'goal' must be an object such as {EXAMPLES}, not {quote(given)}.")
    for key in given:
        if key not in Goal._fields:
            raise unknown_name("key of 'goal'", key, Goal._fields)
    home, cards = given.get("home"), given.get("cards")
    if home is None and cards is None:
        raise InputError(f"'goal' needs 'home' or 'cards', as in {EXAMPLES}.")
    return Goal(
        0 if home is None else _read_home(home), () if cards is None else _read_cards(cards)
    )


def _read_home(given: object) -> int:
    if type(given) is not int or given < 1:
        raise InputError(f"The goal's 'home' must be a number of cards from 1, not {quote(given)}.")
    return given


def _read_cards(given: object) -> tuple[Card, ...]:
    names = given.replace(",", " ").split() if isinstance(given, str) else given
    if not isinstance(names, list | tuple) or not 1 <= len(names) <= MOST_CARDS:
        raise InputError(f"The goal's 'cards' must be a list of 1 to {MOST_CARDS} cards.")
    cards = [read_card(name, "the goal") for name in names]
    if UNKNOWN in cards:
        raise InputError("A goal cannot name an unknown card (??).")
    return tuple(sorted(cards))
