"""The request of `tricks`, and the position that it is about."""

from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from winnable.layouts.cards import UNKNOWN, Pile
from winnable.layouts.errors import InputError
from winnable.layouts.multiplayer.check_position import (
    check_position,
    check_seat,
    check_seats,
    declarer_to_exchange,
)
from winnable.layouts.multiplayer.drunkard import Drunkard
from winnable.layouts.multiplayer.game import IllegalActionError
from winnable.layouts.multiplayer.matches import ThousandMatch
from winnable.layouts.multiplayer.position import MOST_SEATS, TrickPosition
from winnable.layouts.multiplayer.text.cards import read_trump
from winnable.layouts.multiplayer.text.hands import LONGEST_FILE, TypedHands, read_hands
from winnable.layouts.multiplayer.tricks import TrickGame
from winnable.layouts.structs.fields import Codec, Within, field
from winnable.solvers.verbs.base.common import BudgetedRequest
from winnable.solvers.verbs.base.fields import DealField
from winnable.solvers.verbs.base.table import (
    TableRequest,
    TrickPositionField,
    cards_in,
    seat_in,
    wrong_verb,
)

START_KEYS = ("deal", "position", "board")
#: Drunkard has no use for these.
KEYS_OF_PLAY = ("seat", "trump", "leader", "moves", "bid")
MOST_SAMPLES = 10_000
USUAL_SEATS = 4
#: In a request, this stands for no trumps, since null says the same as leaving a key out.
NO_TRUMPS = "NT"


def _read_trump(given: object) -> str | None:
    return None if given is None else read_trump(given) or NO_TRUMPS


class Situation(NamedTuple):
    #: After the request's moves, and with `??` for what the seat is not to see.
    position: TrickPosition
    #: The seat whose points are asked for.
    seat: int
    #: Whether the seat has yet to bid or to lay cards away, so that no card is to be played.
    is_declaring: bool


class TricksRequest(TableRequest, BudgetedRequest):
    position: TrickPositionField | None = field(
        None, description="The hands and the current trick, as JSON."
    )
    deal: DealField | None = field(None, description="A deal number, such as 42.")
    board: Annotated[str, Within(max_length=LONGEST_FILE)] | None = field(
        None, description="The hands as text, such as 'AS 2H / KH QH', or in PBN."
    )
    pbn_board: Annotated[int, Within(ge=0, le=10**9)] | None = field(
        None, description="The number of the board to take from a PBN text that has several."
    )
    seats: Annotated[int, Within(ge=2, le=MOST_SEATS)] | None = field(
        None, description="How many seats a deal number deals to. In Tarot the default is 4."
    )
    trump: Annotated[str, Codec(_read_trump, str)] | None = field(
        None, description="The trump suit, or NT for none. It replaces the position's trumps."
    )
    leader: Annotated[int, seat_in("leader")] | None = field(
        None, description="The seat that leads. It replaces the position's leader."
    )
    moves: Annotated[Pile, cards_in("moves")] = field(
        (), description="The cards that have already been played from the position, in order."
    )
    seat: Annotated[int, seat_in("seat")] | None = field(
        None,
        description="The seat whose points are asked for. The default is the seat that is to play.",
    )
    peek: bool = field(
        True,
        description="Whether the other seats' hands may be looked at. If not, they count as "
        "unseen.",
    )
    samples: int = field(
        100,
        ge=1,
        le=MOST_SAMPLES,
        description="If some hands are unseen: how many deals of them to play.",
    )
    seed: int = field(
        0, ge=0, le=2**53, description="If some hands are unseen: the seed that fixes those deals."
    )
    bid: Annotated[int, Within(ge=ThousandMatch.BIDS[0], le=ThousandMatch.BIDS[-1])] | None = field(
        None, description="For the exchange in Thousand: the bid that the declarer must make."
    )

    def check_keys_together(self) -> None:
        if self.bid and self.bid not in ThousandMatch.BIDS:
            raise InputError(f"'bid' must be 60 to 120 in tens, not {self.bid}.")

    def assumed(self) -> list[str]:
        if self.board is None:
            return []
        game, typed = self.find_game(), self._typed()
        is_trump_open = not typed.names_trump and not self.trump
        if is_trump_open and isinstance(game, TrickGame) and not self.situation(game).is_declaring:
            return [*typed.assumed, "No trumps are named, so there are none. 'trump' names them."]
        return typed.assumed

    def identity(self) -> dict[str, Any]:
        game = self.find_game()
        keys: dict[str, Any] = {"game": game.about.id, "rules": game.rules}
        keys["max_nodes"] = self.max_nodes
        if isinstance(game, Drunkard):
            return keys | {"position": self.piles(game).to_json()}
        if not isinstance(game, TrickGame):
            raise wrong_verb(game)
        position, seat, is_declaring = self.situation(game)
        keys |= {"position": position.to_json(), "seat": seat, "is_declaring": is_declaring}
        keys["play"] = game.play.model_dump()
        return keys | {"samples": self.samples, "seed": self.seed, "bid": self.bid}

    def piles(self, game: Drunkard) -> TrickPosition:
        for key in KEYS_OF_PLAY:
            if getattr(self, key):
                raise InputError(f"Drunkard takes no '{key}': nobody has a choice in it.")
        if self.seats not in (None, 2):
            raise InputError(f"Drunkard takes 2 hands, not {self.seats}.")
        position = self._written() or game.deal(self._deal_number())
        game.check(position)
        return position

    def situation(self, game: TrickGame) -> Situation:
        start = check_position(game, self._start(game))
        declarer = declarer_to_exchange(game, start)
        if declarer and self.moves:
            raise InputError(f"Seat {declarer} must lay cards away before any are played.")
        now = self._after_moves(game, start)
        seat = self.seat or now.seat_at(len(now.trick))
        check_seat(now, seat, "'seat'")
        is_unbid = not self.trump and _is_before_trumps(game, now)
        if not self.peek or (self.deal and is_unbid):
            now = self._after_moves(game, game.observation(start, seat))
        is_declaring = bool(declarer) or (is_unbid and now.has_unseen_cards)
        if declarer and seat != declarer:
            raise InputError(f"Seat {declarer} has yet to lay cards away, so 'seat' must be it.")
        if is_declaring and UNKNOWN in now.hands[seat - 1]:
            raise InputError(f"Advice for seat {seat} needs all its cards, and its hand has ??.")
        if self.bid and not declarer:
            raise InputError("'bid' is for a declarer in Thousand who has yet to lay cards away.")
        return Situation(now, seat, is_declaring)

    def _written(self) -> TrickPosition | None:
        """The position, unless a deal number gives it."""
        self.require_one_of(START_KEYS)
        position = self.position if self.board is None else self._typed().position
        if position and self.seats and self.seats != len(position.hands):
            raise InputError(f"'seats' is {self.seats}, and there are {len(position.hands)} hands.")
        return position

    def _deal_number(self) -> DealField:
        assert self.deal
        return self.deal

    def _typed(self) -> TypedHands:
        return read_hands(self.board or "", self.pbn_board)

    def _start(self, game: TrickGame) -> TrickPosition:
        position = self._written()
        if position is None:
            seats = self.seats or min(USUAL_SEATS, game.seats[1])
            check_seats(game, seats)
            position = game.deal(self._deal_number(), seats)
        if self.trump:
            position = replace(position, trump=read_trump(self.trump))
        return replace(position, leader=self.leader or position.leader)

    def _after_moves(self, game: TrickGame, position: TrickPosition) -> TrickPosition:
        for number, card in enumerate(self.moves, 1):
            try:
                position = game.apply(position, card)
            except IllegalActionError as error:
                raise InputError(f"Move {number} ({card}) is illegal: {error}.") from None
        return position


def _is_before_trumps(game: TrickGame, position: TrickPosition) -> bool:
    """Whether the hands are as dealt, in a game in which a declarer has yet to name trumps."""
    if not game.play.exchange or position.trump is not None:
        return False
    if position.aside or any(position.taken):
        return False
    dealt = game.cards_each(len(position.hands))
    return all(len(hand) == dealt for hand in position.hands)
