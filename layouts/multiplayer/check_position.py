"""Checks that a trick game can have a position, and fills in what the position leaves out."""

from collections import Counter
from dataclasses import replace

from winnable.layouts.cards import UNKNOWN
from winnable.layouts.errors import InputError
from winnable.layouts.multiplayer.game import IllegalActionError
from winnable.layouts.multiplayer.position import TrickPosition
from winnable.layouts.multiplayer.tricks import TrickGame, with_entry
from winnable.layouts.text.english import counted


def check_position(game: TrickGame, position: TrickPosition) -> TrickPosition:
    """The completed position, or an `InputError`. It need not be one that a deal can lead to."""
    seats = len(position.hands)
    check_seats(game, seats)
    position = replace(
        position,
        leader=position.leader or declarer_to_exchange(game, position) or 1,
        taken=position.taken or ((),) * seats,
    )
    check_seat(position, position.leader, "'leader'")
    game.check_cards(position.places())
    _check_taken(game, position)
    _check_unseen(game, position)
    if len(position.trick) >= seats:
        raise InputError(
            f"The trick has {counted(len(position.trick), 'card')}, and there are {seats} seats. "
            "A finished trick belongs in 'taken'."
        )
    start = before_trick(position)
    if declarer := declarer_to_exchange(game, position):
        if position.leader != declarer:
            raise InputError(f"Seat {declarer} holds the talon's cards, so it must be the leader.")
    else:
        _check_lengths(game, start)
    return _with_trick_played(game, start, position)


def check_seats(game: TrickGame, seats: int) -> None:
    fewest, most = game.seats
    if not fewest <= seats <= most:
        allowed = str(most) if fewest == most else f"{fewest} to {most}"
        raise InputError(f"{game.about.name} takes {allowed} hands, not {seats}.")


def check_seat(position: TrickPosition, seat: int | None, key: str) -> None:
    if seat not in position.seats:
        raise InputError(f"{key} is seat {seat}, and there are {len(position.hands)} seats.")


def declarer_to_exchange(game: TrickGame, position: TrickPosition) -> int | None:
    """The seat that has taken cards from the talon and has yet to lay as many away, if any."""
    if not game.play.exchange or position.trick or any(position.taken):
        return None
    dealt = game.cards_each(len(position.hands))
    others = [seat for seat in position.seats if len(position.hands[seat - 1]) != dealt]
    if len(others) == 1 and len(position.hands[others[0] - 1]) == dealt + game.play.exchange:
        return others[0]
    return None


def before_trick(position: TrickPosition) -> TrickPosition:
    """The position with the cards of the trick back in their hands."""
    hands = position.hands
    for place, card in enumerate(position.trick):
        seat = position.seat_at(place)
        hands = with_entry(hands, seat, (*hands[seat - 1], card))
    return replace(position, hands=hands, trick=())


def _check_taken(game: TrickGame, position: TrickPosition) -> None:
    seats = len(position.hands)
    for seat, won in enumerate(position.taken, 1):
        if len(won) % seats:
            raise InputError(
                f"Seat {seat} has taken {counted(len(won), 'card')}, "
                f"which is not a number of whole tricks of {seats}."
            )
        if UNKNOWN in won and game.play.points:
            raise InputError(f"The cards taken by seat {seat} count, so none of them can be ??.")


def _check_unseen(game: TrickGame, position: TrickPosition) -> None:
    for place, cards in (("the trick", position.trick), ("the cards aside", position.aside)):
        if UNKNOWN in cards:
            raise InputError(f"?? cannot stand in {place}, which must be known.")
    unseen = sum(cards.count(UNKNOWN) for _, cards in position.places())
    unnamed = len(game.pack) - len(position.named_cards())
    if unseen > unnamed:
        raise InputError(
            f"The position has {counted(unseen, 'unseen card')} (??), "
            f"and the pack has only {unnamed} more than it names."
        )


def _check_lengths(game: TrickGame, start: TrickPosition) -> None:
    lengths = [len(hand) for hand in start.hands]
    ((usual, _),) = Counter(lengths).most_common(1)
    for seat, length in enumerate(lengths, 1):
        if length != usual:
            raise InputError(
                f"The hands are uneven: seat {seat} has {counted(length, 'card')} and seat "
                f"{lengths.index(usual) + 1} has {usual}, counting any in the trick."
            )
    most = game.cards_each(len(lengths))
    if usual > most:
        raise InputError(f"Each seat has {usual} cards, and {game.about.name} deals only {most}.")


def _with_trick_played(
    game: TrickGame, start: TrickPosition, position: TrickPosition
) -> TrickPosition:
    """Playing the trick's cards again shows any that is illegal, and notes the voids they show."""
    for card in position.trick:
        try:
            start = game.apply(start, card)
        except IllegalActionError as error:
            raise InputError(f"{card} in the trick could not be played: {error}.") from None
    return start
