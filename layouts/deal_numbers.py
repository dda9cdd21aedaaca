"""Deal numbers, as other programs shuffle them. A number's deal never changes."""

import random
import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from winnable.layouts.building import BuildingGame
from winnable.layouts.cards import Card, Pile
from winnable.layouts.errors import InputError, quote, unknown_name
from winnable.layouts.game import Game
from winnable.layouts.position import Position

#: Given n, a number from 0 to n - 1.
Pick = Callable[[int], int]

WORD = 2**32
FIRST_PYSOL_TWISTER_DEAL = 32000
KLONDIKE_HEIGHTS = (1, 2, 3, 4, 5, 6, 7)


class DealNumber(NamedTuple):
    scheme: str
    number: int

    def __str__(self) -> str:
        return f"{self.scheme}:{self.number}"

    def position(self, game: Game) -> Position:
        scheme = SCHEMES[self.scheme]
        if scheme.klondike_only and not _has_klondike_layout(game):
            raise InputError(
                f"'{self.scheme}:' numbers deal only Klondike's layout, not {game.about.name}."
            )
        return scheme.deal(game, self.number)


class Scheme(NamedTuple):
    first: int
    last: int
    deal: Callable[[Game, int], Position]
    klondike_only: bool = False


def read_deal_number(given: object) -> DealNumber:
    """From `42`, `"42"` or `"solvitaire:42"`. A bare number is PySolFC's."""
    text = quote(given) if isinstance(given, int) else given
    match = isinstance(text, str) and re.fullmatch(r"(?:([^:]+):)?(-?[0-9]{1,40})", text.strip())
    if not match:
        raise InputError(f"A deal number looks like 42 or 'solvitaire:42', not {quote(given)}.")
    name, number = (match[1] or "pysol").lower(), int(match[2])
    if name not in SCHEMES:
        raise unknown_name("deal numbering", name, SCHEMES)
    first, last = SCHEMES[name].first, SCHEMES[name].last
    if not first <= number <= last:
        raise InputError(f"'{name}:' numbers run from {first} to {last}, and {number} is outside.")
    return DealNumber(name, number)


def _has_klondike_layout(game: Game) -> bool:
    return (
        isinstance(game, BuildingGame)
        and game.file.tableau.heights == KLONDIKE_HEIGHTS
        and (len(game.pack), game.file.stock_size) == (52, 24)
    )


@cache
def _by_rank(pack: Pile, suits: str) -> Pile:
    return tuple(sorted(pack, key=lambda card: (card.rank, suits.index(card.suit))))


@cache
def _by_suit(pack: Pile, suits: str) -> Pile:
    """Two packs lie one after the other."""
    single = sorted(set(pack), key=lambda card: (suits.index(card.suit), card.rank))
    return tuple(single) * (len(pack) // len(single))


def _shuffle_downward(pack: Pile, pick: Pick) -> list[Card]:
    cards = list(pack)
    for index in range(len(cards) - 1, 0, -1):
        other = pick(index + 1)
        cards[index], cards[other] = cards[other], cards[index]
    return cards


def _microsoft_pick(state: int) -> Pick:
    def pick(count: int) -> int:
        nonlocal state
        state = (214013 * state + 2531011) % WORD
        return (state >> 16) % 32768 % count

    return pick


def _deal_pysol(game: Game, number: int) -> Position:
    if number >= FIRST_PYSOL_TWISTER_DEAL:
        fraction = random.Random(number).random
        cards = _shuffle_downward(_by_suit(game.pack, "CSHD"), lambda n: int(fraction() * n))
    else:
        single = len(set(game.pack)) == len(game.pack)
        pack = _by_rank(game.pack, "CDHS") if single else _by_suit(game.pack, "CSHD")
        cards = _shuffle_downward(pack, _microsoft_pick(number))
    return game.deal(cards[::-1])


def _cpp_twister_pick(seed: int) -> Pick:
    """C++'s `mt19937(seed)`: Python's generator, but seeded from one word."""
    words = [seed]
    for index in range(1, 624):
        seed = (1812433253 * (seed ^ (seed >> 30)) + index) & (WORD - 1)
        words.append(seed)
    twister = random.Random(0)
    twister.setstate((3, (*words, len(words)), None))

    def pick(count: int) -> int:
        while (choice := twister.getrandbits(32) // (WORD // count)) >= count:
            pass
        return choice

    return pick


def _deal_solvitaire(game: Game, number: int) -> Position:
    cards = _shuffle_downward(_by_rank(game.pack, "CHSD"), _cpp_twister_pick(number))
    dealt = cards[: sum(KLONDIKE_HEIGHTS)]
    columns: list[list[Card]] = [[] for _ in KLONDIKE_HEIGHTS]
    for row in range(len(columns)):
        for column in reversed(columns[row:]):
            column.append(dealt.pop())
    return replace(game.deal(cards), tableau=tuple(map(tuple, columns)))


SCHEMES = {
    "pysol": Scheme(1, 10**20, _deal_pysol),
    "solvitaire": Scheme(0, 2**31 - 1, _deal_solvitaire, klondike_only=True),
}
