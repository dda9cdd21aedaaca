"""The interface of a game for several players. It is the sibling of `layouts/game.py`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, Generic, TypeVar

from winnable.layouts.cards import CARDS, UNKNOWN, Card, Pile
from winnable.layouts.deals import shuffles
from winnable.layouts.deals.numbers import DealNumber
from winnable.layouts.errors import InputError
from winnable.layouts.game import About
from winnable.layouts.rules.options import OptionValue

State = TypeVar("State")
Action = TypeVar("Action")


class TableGame(ABC, Generic[State, Action]):
    """A game under one choice of its options. Its states are never changed."""

    #: The verb that analyses a hand of it.
    verb: ClassVar[str]

    def __init__(
        self, about: About, rules: dict[str, OptionValue], ranks: str, seats: tuple[int, int]
    ) -> None:
        self.about = about
        #: The value of every option.
        self.rules = rules
        #: The fewest and the most seats that can play.
        self.seats = seats
        #: The cards suit by suit, with each suit in the order of `ranks`.
        self.pack: Pile = tuple(CARDS[rank + suit] for suit in "SHDC" for rank in ranks)
        self._in_pack = frozenset(self.pack)

    @abstractmethod
    def to_move(self, state: State) -> int | None:
        """The seat whose turn it is, or None once the hand is over."""

    @abstractmethod
    def legal_actions(self, state: State) -> Sequence[Action]: ...

    @abstractmethod
    def apply(self, state: State, action: Action) -> State:
        """The state after the action. Raises `IllegalActionError` if the rules forbid it."""

    @abstractmethod
    def returns(self, state: State) -> tuple[int, ...]:
        """What each seat has won so far."""

    @abstractmethod
    def observation(self, state: State, seat: int) -> State:
        """The state with `??` for each card that the seat cannot see."""

    def shuffled(self, deal: DealNumber) -> Pile:
        """The pack in the order in which this number deals it. That order never changes."""
        if deal.scheme != "pysol":
            raise InputError(
                f"'{deal.scheme}:' numbers deal only solitaires. "
                f"Give {self.about.name} a bare number."
            )
        return tuple(shuffles.pysol(self.pack, deal.number))

    def check_cards(self, places: Iterable[tuple[str, Sequence[Card]]]) -> None:
        """Raises `InputError` for a card that is not of the pack, or is in two of the places."""
        found: dict[Card, str] = {}
        for place, cards in places:
            for card in cards:
                if card is UNKNOWN:
                    continue
                if card not in self._in_pack:
                    raise InputError(f"{card} in {place} is not a card of {self.about.name}.")
                if card in found:
                    where = place if found[card] == place else f"{found[card]} and in {place}"
                    raise InputError(f"{card} occurs twice: in {where}.")
                found[card] = place


class IllegalActionError(InputError):
    """An action breaks a rule. The message is a clause, for the caller to put into a sentence."""
