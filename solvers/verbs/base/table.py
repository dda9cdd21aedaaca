"""What the requests about games for several players have in common."""

from typing import Annotated, Any, TypedDict

from winnable.layouts.cards import Card, Pile
from winnable.layouts.errors import InputError, quote
from winnable.layouts.games.registry import find_game
from winnable.layouts.multiplayer.game import TableGame
from winnable.layouts.multiplayer.position import TrickPosition, read_trick_position
from winnable.layouts.multiplayer.registry import find_table_game, is_table_game
from winnable.layouts.multiplayer.text.cards import read_cards, read_seat
from winnable.layouts.structs.fields import Codec, field
from winnable.layouts.text.parse_cards import read_card
from winnable.solvers.verbs.base.common import AnyRequest


class KeysBesideHands(TypedDict, total=False):
    trump: str | None
    leader: int
    trick: list[str]
    taken: list[list[str]]
    aside: list[str]
    voids: list[list[str]]


class TrickPositionInput(KeysBesideHands, total=False):
    hands: list[list[str] | str]


class TrickPositionJson(KeysBesideHands, total=False):
    hands: list[list[str]]


def cards_in(key: str) -> Codec:
    """A marker for a field that takes a list of cards, or a hand as people type it."""
    return Codec(lambda given: read_cards(given, f"'{key}'"), list[str] | str, list, list[str])


def seat_in(key: str) -> Codec:
    """A marker for a field that takes a seat's number, or its point of the compass."""
    return Codec(lambda given: read_seat(given, f"'{key}'"), int | str)


CardField = Annotated[Card, Codec(read_card, str, str, str)]
CardsField = Annotated[Pile, cards_in("cards")]
TrickPositionField = Annotated[
    TrickPosition,
    Codec(read_trick_position, TrickPositionInput, TrickPosition.to_json, TrickPositionJson),
]


class TableRequest(AnyRequest):
    game: str = field(description="The id of a game for several players, such as whist.")

    def find_game(self) -> TableGame[Any, Any]:
        if not is_table_game(self.game) and _is_solitaire(self.game):
            raise InputError(f"{quote(self.game)} is a solitaire: use the verb 'solve' for it.")
        return find_table_game(self.game, self.rules)

    def heading(self, game: TableGame[Any, Any]) -> dict[str, Any]:
        """The fields that every result starts with."""
        return self.echo() | {"game": game.about.id, "rules": dict(game.rules)}


def wrong_verb(game: TableGame[Any, Any]) -> InputError:
    return InputError(f"{game.about.name} is analysed by the verb '{game.verb}'.")


def _is_solitaire(name: str) -> bool:
    try:
        find_game(name)
    except InputError:
        return False
    return True
