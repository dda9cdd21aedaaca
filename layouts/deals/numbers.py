"""Deal numbers, as other programs deal them. A number's deal never changes."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from numbers import Integral
from typing import NamedTuple

from winnable.layouts.cards import Card, Pile
from winnable.layouts.deals import pysolfc, shuffles
from winnable.layouts.deals.dealing import Dealer, dealer_for, in_turn
from winnable.layouts.errors import InputError, quote
from winnable.layouts.game import Game
from winnable.layouts.position import Position
from winnable.layouts.text.normalise import find_name, normalised

LONGEST_TEXT = 500
#: Twice the digits of the largest number. Anything longer was not meant as a deal number.
MOST_DIGITS = 42
#: A deal number as results spell it.
PLAIN_NUMBER = re.compile(r"(?:(?P<scheme>[a-z-]+):)?(?P<digits>[0-9]{1,21})")
NUMBER = r"(?:(?P<scheme>[a-z][a-z _-]*?) ?(?::|(?=[#0-9])))?[ #]*(?P<digits>-?\d[\d _.,-]*)"
#: PySolFC takes `ms123` for Microsoft's shuffle in any game.
MS_SHUFFLE = re.compile(r"^(?:(pysol|pysolfc): ?)?ms(?=\d)")
#: Such as `1.5`. In `1.500` the dot only groups the digits.
DECIMAL_FRACTION = r"\d+[.,]\d{1,2}"
GREEN_FELT = r"(?:https?://)?(?:www\.)?greenfelt\.net/(?P<page>\w*)(?P<rest>\S*)"
#: How many cards a draw turns up in the game on each page.
GREEN_FELT_DRAWS = {"klondike": 1, "klondike3": 3}


class Layout(NamedTuple):
    """The heights of the columns and the size of the stock, for a scheme that deals only these."""

    name: str
    heights: tuple[int, ...]
    stock: int

    def matches(self, game: Game) -> bool:
        return _has_layout(game, self)


@lru_cache(maxsize=64)
def _has_layout(game: Game, layout: Layout) -> bool:
    fresh = game.deal(game.pack)
    return (
        tuple(map(len, fresh.tableau)) == layout.heights
        and len(fresh.stock) == layout.stock
        and len(game.pack) == sum(layout.heights) + layout.stock
    )


KLONDIKE = Layout("Klondike", (1, 2, 3, 4, 5, 6, 7), 24)
FREECELL = Layout("FreeCell", (7, 7, 7, 7, 6, 6, 6, 6), 0)


def _as_the_game_deals(game: Game, cards: list[Card]) -> Position:
    return game.deal(cards)


def _in_rows(game: Game, cards: list[Card], from_right: bool = False) -> Position:
    """Deals the tableau row by row, whatever the game's own way is. The rest is the stock."""
    fresh = game.deal(cards)
    heights = tuple(map(len, fresh.tableau))
    tableau = _row_dealer(heights, from_right)(tuple(cards))
    stock = tuple(cards[sum(heights) :])
    if tableau == fresh.tableau and stock == fresh.stock:
        return fresh
    return replace(fresh, tableau=tableau, stock=stock)


@lru_cache(maxsize=16)
def _row_dealer(heights: tuple[int, ...], from_right: bool) -> Dealer:
    return dealer_for(in_turn(heights, from_right), len(heights))


def _as_solvitaire_deals(game: Game, cards: list[Card]) -> Position:
    size = sum(KLONDIKE.heights)
    tableau, stock = cards[:size], cards[size:]
    return _in_rows(game, tableau[::-1] + stock, from_right=True)


def _dealer(
    shuffle: Callable[[Pile, int], list[Card]], lay_out: Callable[[Game, list[Card]], Position]
) -> Callable[[Game, int], Position]:
    return lambda game, number: lay_out(game, shuffle(game.pack, number))


class Scheme(NamedTuple):
    """One program's numbering of deals: its range of numbers, and how it shuffles and deals."""

    first: int
    last: int
    deal: Callable[[Game, int], Position]
    layout: Layout | None = None


SCHEMES = {
    "pysol": Scheme(1, 10**20, _dealer(shuffles.pysol, _as_the_game_deals)),
    "pysol-ms": Scheme(1, 2**33 - 1, _dealer(shuffles.microsoft, _as_the_game_deals)),
    "ms": Scheme(1, 2**33 - 1, _dealer(shuffles.microsoft, _in_rows), FREECELL),
    "greenfelt": Scheme(1, 2**31 - 2, _dealer(shuffles.green_felt, _in_rows), KLONDIKE),
    "solvitaire": Scheme(
        0, 2**31 - 1, _dealer(shuffles.solvitaire, _as_solvitaire_deals), KLONDIKE
    ),
    "klondike-solver": Scheme(0, 2**31 - 1, _dealer(shuffles.klondike_solver, _in_rows), KLONDIKE),
    "pysolfc": Scheme(1, 10**20, pysolfc.deal),
    "pysolfc-ms": Scheme(1, 2**33 - 1, partial(pysolfc.deal, is_microsoft=True)),
}


class DealNumber(NamedTuple):
    scheme: str
    number: int
    #: If the number was read from a page's address: the `draw` rule of the game on that page.
    draw: int | None = None
    #: Whether the number was given without the name of a scheme.
    is_bare: bool = False

    def __str__(self) -> str:
        return f"{self.scheme}:{self.number}"

    def position(self, game: Game) -> Position:
        scheme = SCHEMES[self.scheme]
        if scheme.layout and not scheme.layout.matches(game):
            raise InputError(
                f"'{self.scheme}:' numbers deal only {scheme.layout.name}'s layout, "
                f"not {game.about.name}. A bare number deals any game."
            )
        return scheme.deal(game, self.number)


def looks_like_deal_number(text: str) -> bool:
    if text.isascii() and text.isdigit():
        return True
    text = normalised(text).strip().lower()
    return bool(
        re.fullmatch(r"(?:[a-z _-]{2,}:|ms)?(?:ms)?[\d #_.,-]+", text)
        or "://" in text
        or re.match(GREEN_FELT, text)
    )


def read_deal_number(given: object) -> DealNumber:
    """From `42`, `"42"`, `"ms:42"` or a Green Felt address. A bare number is PySolFC's."""
    if type(given) is int and 0 < given <= SCHEMES["pysol"].last:
        return DealNumber("pysol", given, is_bare=True)
    if isinstance(given, str) and (plain := PLAIN_NUMBER.fullmatch(given)):
        scheme = plain["scheme"] or "pysol"
        if scheme in SCHEMES:
            return _in_range(DealNumber(scheme, int(plain["digits"]), is_bare=not plain["scheme"]))
    return _read_any_spelling(given)


def _read_any_spelling(given: object) -> DealNumber:
    text = _as_text(given)
    if address := re.fullmatch(GREEN_FELT, text):
        return _read_address(address["page"], address["rest"])
    match = re.fullmatch(NUMBER, MS_SHUFFLE.sub(lambda ms: f"{ms[1] or 'pysol'}-ms:", text))
    if not match or re.fullmatch(DECIMAL_FRACTION, match["digits"]):
        raise InputError(
            "A deal number looks like 42, 'ms:42' or the address of a game at greenfelt.net, "
            f"not {quote(given)}."
        )
    name = find_name("deal numbering", match["scheme"] or "pysol", SCHEMES)
    sign = "-" if match["digits"].startswith("-") else ""
    digits = sign + re.sub(r"\D", "", match["digits"])
    if len(digits) > MOST_DIGITS:
        raise InputError(
            f"{len(digits)} digits are too many for a deal number. "
            "If they are a deck string, give them as the board."
        )
    return _in_range(DealNumber(name, int(digits), is_bare=not match["scheme"]))


def _as_text(given: object) -> str:
    """A number or a text in lower case, or "" for anything that cannot be a deal number."""
    if isinstance(given, Integral) and not isinstance(given, int):  # such as NumPy's
        given = int(given)
    if isinstance(given, int):
        given = quote(given)  # unlike `str`, this copes with a number of any size
    if not isinstance(given, str) or len(given) >= LONGEST_TEXT:
        return ""
    return normalised(given).strip().lower()


def _read_address(page: str, rest: str) -> DealNumber:
    """The deal number in a Green Felt address. The page is never fetched."""
    number = re.search(r"[?&#]game=([0-9]{1,40})(?![^&#])", rest)
    if page not in GREEN_FELT_DRAWS or not number:
        raise InputError(
            "A Green Felt address must be that of /klondike or /klondike3, with game= and a number."
        )
    return _in_range(DealNumber("greenfelt", int(number[1]), GREEN_FELT_DRAWS[page]))


def _in_range(deal: DealNumber) -> DealNumber:
    scheme = SCHEMES[deal.scheme]
    first, last = scheme.first, scheme.last
    if not first <= deal.number <= last:
        raise InputError(
            f"'{deal.scheme}:' numbers run from {first} to {last}, and {deal.number} is outside."
        )
    return deal
