"""The rules of Drunkard. Nobody has a choice, so the only action is to play the next trick."""

from typing import Literal, NamedTuple

from winnable.layouts.cards import UNKNOWN, Card, Pile
from winnable.layouts.deals.numbers import DealNumber
from winnable.layouts.errors import InputError
from winnable.layouts.game import About, hidden
from winnable.layouts.multiplayer.game import IllegalActionError, TableGame
from winnable.layouts.multiplayer.position import TrickPosition
from winnable.layouts.rules.options import OptionValue

#: The ranks, the highest first.
ORDER = "AKQJT9876"
TRICK: Literal["trick"] = "trick"


class Piles(NamedTuple):
    """The piles of the two seats, each with its top card first."""

    first: Pile
    second: Pile


class Drunkard(TableGame[Piles, Literal["trick"]]):
    verb = "tricks"

    def __init__(self, about: About, rules: dict[str, OptionValue]) -> None:
        super().__init__(about, rules, ORDER, seats=(2, 2))

    def deal(self, deal: DealNumber) -> TrickPosition:
        cards = self.shuffled(deal)
        return TrickPosition((cards[0::2], cards[1::2]))

    def check(self, position: TrickPosition) -> None:
        """Raises `InputError` unless it is two piles of known cards, and nothing else."""
        for key, value in vars(position).items():
            if key != "hands" and value:
                raise InputError(f"Drunkard has no '{key}': its position holds only 'hands'.")
        if len(position.hands) != 2:
            raise InputError(f"Drunkard takes 2 hands, not {len(position.hands)}.")
        self.check_cards(position.places())
        for seat, pile in enumerate(position.hands, 1):
            if not pile:
                raise InputError(f"The pile of seat {seat} is empty.")
            if UNKNOWN in pile:
                raise InputError(f"The pile of seat {seat} has ??, and Drunkard needs every card.")

    def to_move(self, state: Piles) -> int | None:
        """Both seats play at once, and seat 1 stands for the two."""
        return 1 if state.first and state.second else None

    def legal_actions(self, state: Piles) -> list[Literal["trick"]]:
        return [TRICK] if self.to_move(state) else []

    def apply(self, state: Piles, action: Literal["trick"]) -> Piles:
        if not self.to_move(state):
            raise IllegalActionError("the game is over")
        first, second = state
        shorter = min(len(first), len(second))
        # After a tie, one card of each goes face down, so every other pair is judged.
        for place in range(0, shorter, 2):
            if winner := self._winner(first[place], second[place]):
                return self._after_trick(state, place + 1, winner)
        # The trick stays unfinished, and whoever has laid their last card has lost.
        return Piles(first[shorter:], second[shorter:])

    def returns(self, state: Piles) -> tuple[int, int]:
        """1 for the winner and -1 for the loser. A draw, or a game that goes on, gives 0."""
        if state.first and not state.second:
            return 1, -1
        if state.second and not state.first:
            return -1, 1
        return 0, 0

    def observation(self, state: Piles, seat: int) -> Piles:
        """A seat does not see its own pile either."""
        return Piles(hidden(state.first), hidden(state.second))

    def _winner(self, first: Card, second: Card) -> int | None:
        """The seat whose card wins, or None for a tie."""
        ranks = first[0] + second[0]
        if ranks in ("6A", "A6") and self.rules["six_ace"] != "ace":
            seat_with_six = 1 if first[0] == "6" else 2
            return seat_with_six if self.rules["six_ace"] == "six" else None
        if first[0] == second[0]:
            return None
        return 1 if ORDER.index(first[0]) < ORDER.index(second[0]) else 2

    def _after_trick(self, piles: Piles, laid: int, winner: int) -> Piles:
        first, second = piles
        if winner == 1:
            return Piles(first[laid:] + first[:laid] + second[:laid], second[laid:])
        if self.rules["pickup"] == "winner":
            return Piles(first[laid:], second[laid:] + second[:laid] + first[:laid])
        return Piles(first[laid:], second[laid:] + first[:laid] + second[:laid])
