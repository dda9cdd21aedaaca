"""A position of a game of tricks, and its JSON form."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any

from winnable.layouts.cards import UNKNOWN, Card, Pile
from winnable.layouts.errors import InputError, given_values, quote
from winnable.layouts.multiplayer.text.cards import read_cards, read_seat, read_suit, read_trump

MOST_SEATS = 10


@dataclass(frozen=True)
class TrickPosition:
    """A hand in progress. Lists start with seat 1. A card not named is out of play or unseen."""

    hands: tuple[Pile, ...]
    trump: str | None = None
    #: The seat that led this trick, or will. Drunkard has none.
    leader: int | None = None
    trick: Pile = ()
    #: Each seat's won cards.
    taken: tuple[Pile, ...] = ()
    #: Cards that are known to be out of play, so that no `??` is one of them.
    aside: Pile = ()
    #: Each seat with each suit that it failed to play when it had to. None of that seat's `??` is
    #: of that suit, unless one of them is the ace that lets it play any card.
    voids: frozenset[tuple[int, str]] = frozenset()

    @property
    def seats(self) -> range:
        return range(1, len(self.hands) + 1)

    def seat_at(self, place: int) -> int:
        """The seat that plays a trick's card, counted from 0."""
        assert self.leader is not None
        return (self.leader - 1 + place) % len(self.hands) + 1

    def voids_of(self, seat: int) -> str:
        return "".join(sorted(suit for holder, suit in self.voids if holder == seat))

    def voids_with(self, seat: int, suits: str) -> frozenset[tuple[int, str]]:
        """The voids, with these in place of the seat's own."""
        others = {(holder, suit) for holder, suit in self.voids if holder != seat}
        return frozenset(others | {(seat, suit) for suit in suits})

    @property
    def has_unseen_cards(self) -> bool:
        return any(UNKNOWN in hand for hand in self.hands)

    def places(self) -> Iterator[tuple[str, Pile]]:
        """Every pile, with its name for a message."""
        for seat, hand in enumerate(self.hands, 1):
            yield f"the hand of seat {seat}", hand
        yield "the trick", self.trick
        for seat, won in enumerate(self.taken, 1):
            yield f"the cards taken by seat {seat}", won
        yield "the cards aside", self.aside

    def named_cards(self) -> set[Card]:
        return {card for _, cards in self.places() for card in cards} - {UNKNOWN}

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {"hands": [list(hand) for hand in self.hands]}
        if self.leader is not None:
            data |= {"trump": self.trump, "leader": self.leader, "trick": list(self.trick)}
            data["taken"] = [list(won) for won in self.taken]
        if self.aside:
            data["aside"] = list(self.aside)
        if self.voids:
            data["voids"] = [list(self.voids_of(seat)) for seat in self.seats]
        return data


KEYS = [each.name for each in fields(TrickPosition)]


def read_trick_position(given: object) -> TrickPosition:
    """Checks only the form. Whether a game can have the position is for the game to say."""
    if isinstance(given, TrickPosition):
        given = given.to_json()
    if not isinstance(given, Mapping):
        raise InputError(f"'position' must be an object, not {quote(given)}.")
    data = given_values(given, "key of a position", KEYS)
    if "hands" not in data:
        raise InputError("The position needs 'hands'.")
    return TrickPosition(
        hands=tuple(
            read_cards(hand, f"the hand of seat {seat}") for seat, hand in _by_seat(data, "hands")
        ),
        trump=read_trump(data.get("trump")),
        leader=read_seat(data["leader"], "'leader'") if "leader" in data else None,
        trick=read_cards(data.get("trick", ()), "the trick"),
        taken=tuple(
            read_cards(won, f"the cards taken by seat {seat}")
            for seat, won in _by_seat(data, "taken")
        ),
        aside=read_cards(data.get("aside", ()), "the cards aside"),
        voids=frozenset(
            (seat, suit)
            for seat, suits in _by_seat(data, "voids")
            for suit in _read_suits(suits, seat)
        ),
    )


def _by_seat(data: Mapping[str, Any], key: str) -> Iterator[tuple[int, object]]:
    entries = data.get(key, ())
    if not isinstance(entries, list | tuple):
        raise InputError(f"'{key}' must be a list with one entry a seat, not {quote(entries)}.")
    if len(entries) > MOST_SEATS:
        raise InputError(f"'{key}' has {len(entries):,} seats, and the most is {MOST_SEATS}.")
    if entries and len(entries) != len(data["hands"]):
        raise InputError(f"'{key}' needs an entry for each hand, and has {len(entries)}.")
    return enumerate(entries, 1)


def _read_suits(given: object, seat: int) -> list[str]:
    where = f"'voids' of seat {seat}"
    if not isinstance(given, list | tuple) or len(given) > 4:
        raise InputError(f"{where} must be a list of up to four suits, not {quote(given)}.")
    return [read_suit(suit, where) for suit in given]
