"""Lays a numbered deal out exactly as PySolFC 3.6.1 does.

Most games deal as PySolFC does anyway. Those in `LAYOUTS` have another order of dealing, which
their bare numbers must keep. Thirty Six differs on purpose: its published win rate is for deals
that leave the aces in the columns.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from winnable.layouts.cards import ACE, CARDS, Card
from winnable.layouts.deals import shuffles
from winnable.layouts.deals.dealing import dealer_for, in_turn
from winnable.layouts.deals.shuffles import Copy
from winnable.layouts.errors import InputError
from winnable.layouts.game import Game
from winnable.layouts.games.registry import is_built_in
from winnable.layouts.position import Position

#: The preset with PySolFC's rules. Every built-in game that PySolFC has, has this preset.
PRESET = "pysolfc"
#: PySolFC's nearest game to each of these has other cards or other draws, so no deal is the same.
OTHER_GAMES = {"metternich": "Doublets", "secret": "Grand Duchess", "thirty": "Thirty"}

#: The games in which PySolFC always deals columns of other heights than the rule file does.
OTHER_SHAPES = ("fan", "simple-simon", "small-piano")
FANS = (3,) * 17 + (1,)
STAIRS = (1, 2, 3, 4, 5, 6, 7)
#: For Addition: how many of the last cards of each rank are its markers and foundations.
BETSY_ROSS_CARDS = {"A": 1, "2": 2, "3": 1, "4": 2, "6": 1, "8": 1}


def deal(game: Game, number: int, is_microsoft: bool = False) -> Position:
    """PySolFC's deal of this number. A user's own game is laid out as its rule file says."""
    about = game.about
    if PRESET not in about.presets and is_built_in(game):
        nearest = OTHER_GAMES.get(about.id)
        fault = f"PySolFC's {nearest} is not" if nearest else "PySolFC does not have"
        raise InputError(
            f"{fault} {about.name}, so 'pysolfc:' numbers do not deal it. A bare number does."
        )
    lay_out = LAYOUTS[about.id] if deals_differently(game) else _as_the_game_deals
    return lay_out(game, shuffles.pysolfc(game.pack, number, is_microsoft))


def deals_differently(game: Game) -> bool:
    """Whether a bare number may give other cards than PySolFC does."""
    return game.about.id in LAYOUTS and is_built_in(game)


def other_shape(game: Game) -> Position | None:
    """One of PySolFC's deals, if its columns always have other heights than the game's own."""
    return deal(game, 1) if game.about.id in OTHER_SHAPES and is_built_in(game) else None


def _cards(pack: Iterable[Copy]) -> list[Card]:
    return [copy.card for copy in pack]


def _as_the_game_deals(game: Game, pack: list[Copy]) -> Position:
    return game.deal(_cards(pack))


def _tops_last(
    game: Game, pack: list[Copy], heights: Sequence[int] = (), from_right: bool = False
) -> Position:
    """Rows of the covered cards, and then one row of the top cards."""
    cards = _cards(pack)
    fresh = game.deal(cards)
    heights = heights or [len(column) for column in fresh.tableau]
    dealer = dealer_for(in_turn(heights, from_right, tops_last=True), len(heights))
    face_down = tuple(height - 1 for height in heights) if fresh.face_down else ()
    return replace(fresh, tableau=dealer(tuple(cards)), face_down=face_down)


def _taking_out(game: Game, pack: list[Copy], chosen: list[Copy]) -> Position:
    """Deals with the chosen cards at the front, since a game takes out the first that fit."""
    return _as_the_game_deals(game, sorted(pack, key=lambda copy: copy not in chosen))


def _betsy_ross(game: Game, pack: list[Copy]) -> Position:
    chosen = []
    for rank, count in BETSY_ROSS_CARDS.items():
        chosen += [copy for copy in pack if copy.card[0] == rank][-count:]
    return _taking_out(game, pack, chosen)


def _catherine_the_great(game: Game, pack: list[Copy]) -> Position:
    return _taking_out(game, pack, [Copy(CARDS["KH"], pack=0), Copy(CARDS["QH"], pack=1)])


def _st_helena(game: Game, pack: list[Copy]) -> Position:
    chosen = [copy for copy in pack if copy.pack == 0 and copy.card[0] in "AK"]
    return _taking_out(game, pack, chosen)


def _canfield(game: Game, pack: list[Copy]) -> Position:
    """The base card, the reserve, and the columns from right to left."""
    base, *cards = _cards(pack)
    reserve, tops, stock = cards[:13], cards[13:17], cards[17:]
    return replace(
        _as_the_game_deals(game, pack),
        tableau=tuple((top,) for top in reversed(tops)),
        reserve=tuple(reserve),
        stock=tuple(stock),
        foundations=(base,),
        base=base[0],
    )


def _der_kleine_napoleon(game: Game, pack: list[Copy]) -> Position:
    """Five rows over eight columns, and then four over the two reserves."""
    fresh = _as_the_game_deals(game, pack)
    cards = tuple(card for card in _cards(pack) if card[0] != fresh.base)
    return replace(fresh, tableau=dealer_for([*range(8)] * 5 + [8, 9] * 4, 10)(cards))


def _kings(game: Game, pack: list[Copy]) -> Position:
    """With `dealing=kings-first`, it is the last king that heads column 1."""
    if game.rules["dealing"] == "kings":
        return _as_the_game_deals(game, pack)
    return _taking_out(game, pack, [copy for copy in pack if copy.card[0] == "K"][-1:])


def _aces_go_home(game: Game, pack: list[Copy]) -> Position:
    """An ace goes to its foundation as it is dealt, and leaves its column short."""
    fresh = _as_the_game_deals(game, pack)
    columns = tuple(tuple(card for card in each if card.rank != ACE) for each in fresh.tableau)
    aces = tuple(card for card in _cards(pack) if card.rank == ACE and card not in fresh.stock)
    return replace(fresh, tableau=columns, foundations=aces)


LAYOUTS: dict[str, Callable[[Game, list[Copy]], Position]] = {
    "addition": _betsy_ross,
    "canfield": _canfield,
    "catherine-the-great": _catherine_the_great,
    "daemon": _canfield,
    "fan": partial(_tops_last, heights=FANS),
    "la-belle-lucie": _tops_last,
    "napoleon": _der_kleine_napoleon,
    "northwest-territory": _tops_last,
    "paganini": _as_the_game_deals,  # It is the shuffle that differs, for a pack of 36.
    "royal-retinue": _kings,
    "shamrock": _aces_go_home,
    "simple-simon": partial(_tops_last, heights=(8, 8, 8, 7, 6, 5, 4, 3, 2, 1)),
    "small-piano": partial(_tops_last, heights=STAIRS, from_right=True),
    "spiderette": _tops_last,
    "st-helena": _st_helena,
    "thirty-six": _aces_go_home,
    "trigon": partial(_tops_last, from_right=True),
}
