"""A position: where every card lies. It knows no rules."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, cast

from winnable.layouts.cards import CARDS, NO_CARD, RANKS, Card, Pile
from winnable.layouts.errors import InputError, given_values, quote
from winnable.layouts.moves import column_name
from winnable.layouts.text.normalise import find_name
from winnable.layouts.text.parse_cards import read_card

PILE_KEYS = ("stock", "waste", "reserve", "locked", "cells", "foundations")
COUNT_KEYS = ("pass", "swaps", "seed")
WORD_KEYS = {"base": tuple(RANKS), "direction": ("up", "down")}
#: The lists in which a place may be empty.
GAPPED_KEYS = ("locked", "foundations", "grid")
KEYS = ("tableau", "face_down", *PILE_KEYS, "pass", "grid", "swaps", "seed", *WORD_KEYS)
#: Other ways to write the rank in `base`.
RANK_SPELLINGS = {"10": "T", "1": "A"}
LONGEST_LIST = 4 * 52
LARGEST_COUNT = 1_000_000


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    """Columns list their most buried card first, the stock its next card first, and the waste
    its playable card last. `foundations` holds the top card of each started foundation.
    """

    tableau: tuple[Pile, ...] = ()
    face_down: tuple[int, ...] = ()
    stock: Pile = ()
    waste: Pile = ()
    reserve: Pile = ()
    cells: Pile = ()
    foundations: Pile = ()
    pass_: int = 1
    grid: tuple[Pile, ...] = ()
    swaps: int = 0
    locked: Pile = ()
    base: str = ""
    direction: str = ""
    seed: int = 0
    #: The keys that matter in the game, which the JSON form lists even at their defaults.
    listed: tuple[str, ...] = field(default=(), compare=False)

    def cards_in_play(self) -> Iterator[Card]:
        """Every card that is not on a foundation."""
        cards = chain(*self.tableau, self.stock, self.waste, self.reserve, self.cells)
        if not self.grid and not self.locked:
            return cards
        return chain(cards, filter(NO_CARD.__ne__, chain(*self.grid, self.locked)))

    def columns_with_face_down(self) -> Iterator[tuple[Pile, int]]:
        """Each column, and how many of its cards lie face down (0 if `face_down` is empty)."""
        return zip(self.tableau, self.face_down or [0] * len(self.tableau), strict=True)

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {}
        if self.tableau:
            data["tableau"] = list(map(list, self.tableau))
        if self.face_down:
            data["face_down"] = list(self.face_down)
        if self.grid:
            data["grid"] = list(map(list, self.grid))
        for key in PILE_KEYS:
            if (pile := getattr(self, key)) or key in self.listed:
                data[key] = list(pile)
        if self.pass_ != 1 or "pass" in self.listed:
            data["pass"] = self.pass_
        for key in ("swaps", "seed", *WORD_KEYS):
            if value := getattr(self, key):
                data[key] = value
        return data

    def __str__(self) -> str:
        """The board as text, with a text line for each pile. `read_board` reads it back."""
        return "\n".join(self._text_lines())

    def __repr__(self) -> str:
        return f"read_board({' | '.join(self._text_lines())!r})"

    def marked_column(self, index: int) -> list[str]:
        """The column's cards, with the face-down ones in angle brackets."""
        column = self.tableau[index]
        hidden = self.face_down[index] if index < len(self.face_down) else 0
        return [*(f"<{card}>" for card in column[:hidden]), *column[hidden:]]

    def _text_lines(self) -> Iterator[str]:
        for index in range(len(self.tableau)):
            yield " ".join([f"{column_name(index)}:", *self.marked_column(index)])
        for row in self.grid:
            yield " ".join(["row:", *row])
        for key, value in self.to_json().items():
            if key in PILE_KEYS:
                yield " ".join([f"{key}:", *value])
            elif isinstance(value, int | str):
                yield f"{key}: {value}"


def read_position(given: object) -> Position:
    """A position from its JSON form. Only `Game.check` says whether it is valid in a game."""
    if isinstance(given, Position):
        given = given.to_json()
    if not isinstance(given, Mapping):
        raise InputError(f"A position is an object of piles, not {quote(given)}.")
    data = given_values(given, "position key", KEYS)
    piles = {key: _read_pile(data[key], key, key) if key in data else () for key in PILE_KEYS}
    return Position(
        tableau=_read_piles(data, "tableau", "column"),
        face_down=_read_face_down(data["face_down"]) if "face_down" in data else (),
        stock=piles["stock"],
        waste=piles["waste"],
        reserve=piles["reserve"],
        locked=piles["locked"],
        cells=piles["cells"],
        foundations=piles["foundations"],
        pass_=_read_count(data["pass"], "pass", least=1) if "pass" in data else 1,
        grid=_read_piles(data, "grid", "row"),
        swaps=_read_count(data["swaps"], "swaps", least=0) if "swaps" in data else 0,
        seed=_read_count(data["seed"], "seed", least=0) if "seed" in data else 0,
        base=_read_word(data, "base"),
        direction=_read_word(data, "direction"),
        listed=tuple(filter(data.__contains__, KEYS)),
    )


def _read_piles(data: Mapping[str, object], key: str, noun: str) -> tuple[Pile, ...]:
    if key not in data:
        return ()
    piles = read_list(data[key], key)
    plain = tuple(map(_plain_pile, piles))
    if None not in plain:
        return cast("tuple[Pile, ...]", plain)
    return tuple(_read_pile(pile, f"{noun} {number}", key) for number, pile in enumerate(piles, 1))


def _read_pile(given: object, where: str, key: str) -> Pile:
    if (plain := _plain_pile(given)) is not None:
        return plain
    names = read_list(given, where)
    if key in GAPPED_KEYS:
        return tuple([NO_CARD if name == NO_CARD else read_card(name, where) for name in names])
    return tuple([read_card(name, where) for name in names])


def _plain_pile(given: object) -> Pile | None:
    """The pile, if it is a list of known cards that are spelt as results spell them."""
    if type(given) is not list or len(given) > LONGEST_LIST:
        return None
    try:
        return tuple([CARDS[name] for name in given])
    except (KeyError, TypeError):
        return None


def _read_face_down(given: object) -> tuple[int, ...]:
    counts = read_list(given, "face_down")
    return tuple([_read_count(count, "face_down", least=0) for count in counts])


def _read_word(data: Mapping[str, object], key: str) -> str:
    """One of the words that `WORD_KEYS` allows, or "" if the key is left out."""
    given = data.get(key)
    if given is None:
        return ""
    if isinstance(given, int):  # a rank may be given as a number
        given = quote(given)
    if isinstance(given, str):
        given = RANK_SPELLINGS.get(given, given)
    return find_name(key, given, WORD_KEYS[key])


def read_list(given: object, where: str) -> list[object] | tuple[object, ...]:
    if not isinstance(given, list | tuple):
        raise InputError(f"The position's {where} must be a list, not {quote(given)}.")
    if len(given) > LONGEST_LIST:
        raise InputError(f"The position's {where} has {len(given):,} entries, too many for a game.")
    return given


def _read_count(given: object, key: str, least: int) -> int:
    if isinstance(given, bool) or not isinstance(given, int) or not least <= given <= LARGEST_COUNT:
        raise InputError(
            f"The position's {key} takes whole numbers from {least} to {LARGEST_COUNT:,}, "
            f"not {quote(given)}."
        )
    return given
