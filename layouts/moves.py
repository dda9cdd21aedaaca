"""Moves, their JSON form and their short text form."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self

from winnable.layouts.cards import CARDS, Card, Pile
from winnable.layouts.errors import InputError, quote, unknown_name
from winnable.layouts.text.parse_cards import read_card

FOUNDATION, STOCK, WASTE, RESERVE, CELL = "f", "stock", "waste", "reserve", "cell"

PILE_NAME = re.compile(r"[tgf][1-9][0-9]?|f|stock|waste|reserve|cell")
MOVE_TEXT = re.compile(
    r"(?:(?P<card>[^\s+(]+)(?:\+(?P<with>\S+)|\((?P<copy>[1-8])\))? )?(?P<from>\w+)-(?P<to>\w+)"
)
MOVE_KEYS = ("from", "to", "card", "with", "copy")
#: How often each card occurs in two packs of a single suit.
MOST_COPIES = 8


class Move(NamedTuple):
    """One action of a player. `card` is the most buried card that moves."""

    from_: str
    to: str
    card: Card | None = None

    @property
    def with_(self) -> Card | None:
        """The second card of a pair that leaves play together."""
        return None

    @property
    def copy(self) -> int:
        """Which of the like cards in its column `card` is, counted from the top."""
        return 1

    def __str__(self) -> str:
        if self == DRAW:
            return "draw"
        if self == REDEAL:
            return "redeal"
        if self.card:
            return f"{self.card} {self.from_}-{self.to}"
        return f"{self.from_}-{self.to}"

    def to_json(self) -> dict[str, Any]:
        from_, to, card = self
        if card:
            return {"from": from_, "to": to, "card": card}
        return {"from": from_, "to": to}


class DetailedMove(Move):
    """A move that needs one more detail than its piles and its card.

    It is a tuple of three like any other move, since programs unpack moves.
    """

    _detail: Any
    #: The name of the property that gives the detail.
    _detail_name: ClassVar[str]

    def _replace(self, /, **changes: Any) -> Self:
        detail = changes.pop(self._detail_name, self._detail)
        return type(self)(*Move(*self)._replace(**changes), *[detail])

    def __getnewargs__(self) -> tuple[object, ...]:
        return *self, self._detail

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.__getnewargs__() == other.__getnewargs__()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.__getnewargs__())

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self.__getnewargs__()!r}"


class Pair(DetailedMove):
    """A move that takes two cards out of play. `from_` is where `card` lies."""

    _detail: Card
    _detail_name = "with_"

    def __new__(cls, from_: str, to: str, card: Card | None, with_: Card) -> Self:
        pair = tuple.__new__(cls, (from_, to, card))
        pair._detail = with_
        return pair

    @property
    def with_(self) -> Card:
        return self._detail

    def __str__(self) -> str:
        return f"{self.card}+{self.with_} {self.from_}-{self.to}"

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"with": self.with_}


class LowerCopy(DetailedMove):
    """The move of a card that carries a like card, as it can where there are two packs."""

    _detail: int
    _detail_name = "copy"

    def __new__(cls, from_: str, to: str, card: Card | None, copy: int) -> Self:
        move = tuple.__new__(cls, (from_, to, card))
        move._detail = copy
        return move

    @property
    def copy(self) -> int:
        return self._detail

    def __str__(self) -> str:
        return f"{self.card}({self.copy}) {self.from_}-{self.to}"

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"copy": self.copy}


def move_of_run(source: str, target: str, run: Sequence[Card]) -> Move:
    """The move of these cards, of which the most buried comes first."""
    card = run[0]
    copy = run.count(card)
    return Move(source, target, card) if copy == 1 else LowerCopy(source, target, card, copy)


def cards_moved(move: Move, column: Pile) -> Pile:
    """The cards that a legal move takes from the column."""
    depths = [depth for depth, card in enumerate(column) if card == move.card]
    return column[depths[-move.copy] :]


class MovePattern(NamedTuple):
    """A filter on moves of cards. A field that is None allows any value."""

    card: Card | None = None
    #: In `sources` and `targets`, `f` also stands for the numbered foundations.
    sources: Collection[str] | None = None
    targets: Collection[str] | None = None

    def allows_source(self, pile: str) -> bool:
        return _is_among(pile, self.sources)

    def allows_card(self, card: Card | None) -> bool:
        return self.card is None or self.card == card

    def allows_target(self, pile: str) -> bool:
        return _is_among(pile, self.targets)

    def allows(self, move: Move) -> bool:
        source, target, card = move
        return self.allows_source(source) and self.allows_card(card) and self.allows_target(target)


def _is_among(pile: str, names: Collection[str] | None) -> bool:
    if names is None or pile in names:
        return True
    return FOUNDATION in names and pile.startswith(FOUNDATION)


ANY_MOVE = MovePattern()
DRAW = Move(STOCK, WASTE)
REDEAL = Move(WASTE, STOCK)
NAMED_MOVES = {str(move): move for move in (DRAW, REDEAL)}


def column_name(index: int) -> str:
    """What moves call the column with this index: `t1` for 0."""
    return f"t{index + 1}"


def place_name(index: int) -> str:
    """What moves call the place of a grid with this index: `g1` for 0."""
    return f"g{index + 1}"


PLACE_NAMES = [place_name(index) for index in range(len(CARDS))]


def pile_index(name: str) -> int:
    """The index of a numbered pile: 0 for `t1` or `g1`."""
    return int(name[1:]) - 1


def read_move(given: object, where: str = "the move") -> Move:
    """A move from its JSON form or its text form, such as `9H t4-t7`."""
    if isinstance(given, Move):
        given = given.to_json()
    if isinstance(given, str):
        if given in NAMED_MOVES:
            return NAMED_MOVES[given]
        if match := MOVE_TEXT.fullmatch(given):
            given = match.groupdict() | {"copy": int(match["copy"] or 1)}
    if not isinstance(given, Mapping):
        raise InputError(
            f"Cannot read {where}, {quote(given)}: write it as '9H t4-t7' "
            'or {"from": "t4", "to": "t7", "card": "9H"}.'
        )
    for key in given:
        if key not in MOVE_KEYS:
            raise unknown_name(f"key in {where}", key, MOVE_KEYS)
    card, partner = given.get("card"), given.get("with")
    move = Move(
        _read_pile(given, "from", where),
        _read_pile(given, "to", where),
        None if card is None else read_card(card, where),
    )
    if (copy := _read_copy(given, where)) > 1:
        return LowerCopy(*move, copy)
    return move if partner is None else Pair(*move, read_card(partner, where))


def _read_copy(move: Mapping[object, object], where: str) -> int:
    copy = move.get("copy")
    if copy is None:
        return 1
    if type(copy) is not int or not 1 <= copy <= MOST_COPIES:
        raise InputError(f"'copy' in {where} must be 1 to {MOST_COPIES}, not {quote(copy)}.")
    if copy > 1 and (move.get("card") is None or move.get("with") is not None):
        raise InputError(f"'copy' in {where} needs a 'card', and no 'with'.")
    return copy


def _read_pile(move: Mapping[object, object], key: str, where: str) -> str:
    name = move.get(key)
    if not isinstance(name, str) or not PILE_NAME.fullmatch(name):
        raise InputError(
            f"'{key}' in {where} is {quote(name)}, which is not a pile: "
            "use t1, t2, …, f, stock, waste, reserve, cell or g1, g2, …."
        )
    return name
