"""The rules of a trick game, such as Whist. What differs between them is data: see `Play`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from winnable.layouts.cards import CARDS, SUIT_NAMES, SUITS, UNKNOWN, Card, Pile
from winnable.layouts.deals.numbers import DealNumber
from winnable.layouts.game import About, hidden
from winnable.layouts.multiplayer.game import IllegalActionError, TableGame
from winnable.layouts.multiplayer.position import TrickPosition
from winnable.layouts.rules.options import OptionValue
from winnable.layouts.structs.fields import field
from winnable.layouts.structs.struct import Struct

Item = TypeVar("Item")


class Marriage(Struct):
    """Cards of one suit that are worth more when one seat has won them all."""

    ranks: str
    points: int
    in_trumps: int


class Play(Struct):
    order: str = field(description="The ranks of the pack, the highest first.")
    seats: tuple[int, int] = field(description="The fewest and the most seats that can play.")
    cards_each: int = field(description="How many cards a seat is dealt, if there are enough.")
    partners: tuple[tuple[int, ...], ...] = field((), description="Seats that share their points.")
    must_trump: bool = field(False, description="Whether a seat that cannot follow must trump.")
    ace_frees: bool = field(False, description="Whether the trump ace's holder may play any card.")
    trick_points: int = 0
    points: dict[str, int] = field({}, description="What a won card counts, by its rank.")
    marriage: Marriage | None = None
    exchange: int = field(0, description="How many cards a declarer takes and lays away.")


class TrickGame(TableGame[TrickPosition, Card]):
    """A trick game. Its methods take only positions that have passed `check_position`."""

    verb = "tricks"

    def __init__(self, about: About, rules: dict[str, OptionValue], play: Play) -> None:
        super().__init__(about, rules, play.order, play.seats)
        self.play = play

    def cards_each(self, seats: int) -> int:
        return min(self.play.cards_each, len(self.pack) // seats)

    def deal(self, deal: DealNumber, seats: int) -> TrickPosition:
        """Deals singly from seat 1. The last card sets trumps, unless a declarer names them."""
        cards = self.shuffled(deal)[: seats * self.cards_each(seats)]
        hands = tuple(self.sorted(cards[first::seats]) for first in range(seats))
        return TrickPosition(hands, trump=None if self.play.exchange else cards[-1].suit, leader=1)

    def sorted(self, cards: Sequence[Card]) -> Pile:
        return tuple(sorted(cards, key=self.pack.index))

    def side_of(self, seat: int) -> tuple[int, ...]:
        return next((side for side in self.play.partners if seat in side), (seat,))

    def freeing_card(self, position: TrickPosition) -> Card | None:
        if self.play.ace_frees and position.trump:
            return CARDS[self.play.order[0] + position.trump]
        return None

    def to_move(self, state: TrickPosition) -> int | None:
        seat = state.seat_at(len(state.trick))
        return seat if state.hands[seat - 1] else None

    def legal_actions(self, state: TrickPosition) -> Pile:
        """The cards that may be played, in the order of the hand. The whole hand must be known."""
        hand = state.hands[state.seat_at(len(state.trick)) - 1]
        if self.freeing_card(state) not in hand:
            for suit in self._duties(state):
                if cards := tuple(card for card in hand if card.suit == suit):
                    return cards
        return hand

    def apply(self, state: TrickPosition, action: Card) -> TrickPosition:
        """A card that the position does not name may be played for one of the seat's `??`."""
        seat = self.to_move(state)
        if seat is None:
            raise IllegalActionError("the hand is over")
        hand, voids = self._hand_after(state, seat, action)
        hands, trick = with_entry(state.hands, seat, hand), (*state.trick, action)
        after = replace(state, hands=hands, trick=trick, voids=state.voids_with(seat, voids))
        if len(trick) < len(hands):
            return after
        winner = self.winner(after)
        taken = with_entry(state.taken, winner, state.taken[winner - 1] + trick)
        return replace(after, leader=winner, trick=(), taken=taken)

    def winner(self, position: TrickPosition) -> int:
        """The seat that has the best card of the trick."""
        trick = position.trick
        trumps = [card for card in trick if card.suit == position.trump]
        contenders = trumps or [card for card in trick if card.suit == trick[0].suit]
        best = min(contenders, key=lambda card: self.play.order.index(card[0]))
        return position.seat_at(trick.index(best))

    def returns(self, state: TrickPosition) -> tuple[int, ...]:
        won = [self._points_in(cards, state) for cards in state.taken]
        return tuple(sum(won[each - 1] for each in self.side_of(seat)) for seat in state.seats)

    def observation(self, state: TrickPosition, seat: int) -> TrickPosition:
        hands = tuple(map(hidden, state.hands))
        return replace(state, hands=with_entry(hands, seat, state.hands[seat - 1]))

    def marriages(self, trump: str | None) -> list[tuple[set[Card], int]]:
        """The cards and the points of each suit's marriage, in the order of `SUITS`."""
        marriage = self.play.marriage
        if marriage is None:
            return []
        return [
            (
                {CARDS[rank + suit] for rank in marriage.ranks},
                marriage.in_trumps if suit == trump else marriage.points,
            )
            for suit in SUITS
        ]

    def _points_in(self, won: Pile, position: TrickPosition) -> int:
        points = len(won) // len(position.hands) * self.play.trick_points
        points += sum(self.play.points.get(card[0], 0) for card in won)
        for couple, bonus in self.marriages(position.trump):
            if couple.issubset(won):
                points += bonus
        return points

    def _duties(self, position: TrickPosition) -> str:
        """The seat to play must play the first of these suits that it has."""
        if not position.trick:
            return ""
        led = position.trick[0].suit
        return led + position.trump if self.play.must_trump and position.trump else led

    def _hand_after(self, position: TrickPosition, seat: int, card: Card) -> tuple[Pile, str]:
        """The seat's hand and its voids, once it has played the card."""
        hand, voids = list(position.hands[seat - 1]), position.voids_of(seat)
        fault = None
        if card in hand and card is not UNKNOWN:
            hand.remove(card)
        elif UNKNOWN in hand and card in self.pack and card not in position.named_cards():
            hand.remove(UNKNOWN)
            if card.suit in voids:
                fault = f"seat {seat} has shown that it has no {SUIT_NAMES[card.suit]}"
        else:
            raise IllegalActionError(f"it is seat {seat}'s turn, and it does not hold {card}")

        ace = self.freeing_card(position)
        if ace is card or ace in hand:
            return tuple(hand), ""
        passed_over, _, _ = self._duties(position).partition(card.suit)
        for suit in passed_over:
            if held := next((other for other in hand if other.suit == suit), None):
                duty = "follow suit" if suit == position.trick[0].suit else "play a trump"
                fault = fault or f"seat {seat} holds {held}, and must {duty}"
        if fault is None:
            # Voids matter only as long as the hand has unseen cards.
            return tuple(hand), (voids + passed_over) if UNKNOWN in hand else ""
        if ace and UNKNOWN in hand and ace not in position.named_cards():
            hand[hand.index(UNKNOWN)] = ace  # Nothing else would have allowed the card.
            return tuple(hand), ""
        raise IllegalActionError(fault)


def with_entry(by_seat: tuple[Item, ...], seat: int, entry: Item) -> tuple[Item, ...]:
    return (*by_seat[: seat - 1], entry, *by_seat[seat:])
