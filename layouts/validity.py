"""The checks that positions of all games share: only the game's keys, and each card once."""

from collections import Counter
from collections.abc import Container, Iterable
from itertools import pairwise

from winnable.layouts.cards import NO_CARD, UNKNOWN, Card, Pile
from winnable.layouts.errors import InputError, WrongCardsError
from winnable.layouts.position import KEYS, Position
from winnable.layouts.text.english import counted, join_words

MOST_CARDS_NAMED = 12
MOST_CARDS_LOCATED = 4
FIELDS = {key: "pass_" if key == "pass" else key for key in KEYS}
#: Each key of a position, with its field and the value that leaving it out gives.
DEFAULTS = [(key, field, getattr(Position(), field)) for key, field in FIELDS.items()]


def check_keys(position: Position, game_name: str, keys: Container[str]) -> None:
    """Refuses cards or counts under any key but the given ones."""
    for key, field, default in DEFAULTS:
        if key not in keys and getattr(position, field) != default:
            raise InputError(f"A position of {game_name} has no '{key}'.")


def check_pass(position: Position, passes: int | None) -> None:
    if passes and position.pass_ > passes:
        raise InputError(f"The position is in pass {position.pass_}, but {passes} is the last.")


def check_cards(cards: list[Card], pack: Pile, position: Position | None = None) -> None:
    """With the position that the cards are from, the error also says where to look."""
    if faults := card_faults(cards, pack):
        sentences = [f"The position has the wrong cards: {faults}."]
        if position:
            sentences += _where_to_look(position, cards, pack)
        error = WrongCardsError(" ".join(sentences))
        error.lacking = len(pack) - len(cards)
        raise error


def _where_to_look(position: Position, cards: list[Card], pack: Pile) -> list[str]:
    piles = {f"column {number}": pile for number, pile in enumerate(position.tableau, 1)}
    piles |= {f"row {number}": pile for number, pile in enumerate(position.grid, 1)}
    piles |= {
        f"the {key}": getattr(position, key) for key in ("stock", "waste", "reserve", "cells")
    }
    piles["the locked reserve"] = position.locked
    extra = [card for card in Counter(cards) - Counter(pack) if card != UNKNOWN]
    if len(extra) > MOST_CARDS_LOCATED:
        return []
    if extra:
        return [_whereabouts(card, cards.count(card), piles) for card in extra]
    if UNKNOWN not in cards:
        return []
    hiding = [f"the {key}" for key in ("stock", "waste", "reserve") if key in position.listed]
    layout = "the columns" if position.tableau else "the rows"
    sentences = [f"Count the unseen cards in {join_words([layout, *hiding])} again."]
    if position.stock == (UNKNOWN,) and len(cards) < len(pack):
        sentences.append("A board may count its stock, as in 'stock: 12', or say 'stock: unknown'.")
    doubled = [
        f"{card} in {name}"
        for name, pile in piles.items()
        for card, following in pairwise(pile)
        if card == following and card not in (UNKNOWN, NO_CARD)
    ]
    if len(cards) > len(pack) and 0 < len(doubled) <= MOST_CARDS_LOCATED:
        sentences.append(f"Or a card was written twice: see {join_words(doubled)}.")
    return sentences


def _whereabouts(card: Card, copies: int, piles: dict[str, Pile]) -> str:
    counts = {name: pile.count(card) for name, pile in piles.items() if card in pile}
    places = [
        f"in {name}" if count == 1 else f"{count} times in {name}" for name, count in counts.items()
    ]
    if sum(counts.values()) < copies:
        places.append("on the foundations")
    return f"{card} lies {join_words(places)}."


def check_remaining(position: Position, pack: Pile, needed: list[Card]) -> None:
    """Checks the cards of a game that throws cards out. The `needed` ones must still be there."""
    cards = list(position.cards_in_play())
    check_cards([*cards, *thrown_out(cards, pack, needed)], pack, position)


def thrown_out(cards: list[Card], pack: Pile, needed: Iterable[Card]) -> list[Card]:
    """The cards that are gone: those not listed, unless they are `needed` or a `??` may be them."""
    if _are_the_same(cards, pack):  # as in a fresh deal
        return []
    absent = Counter(pack) - Counter(cards)
    may_be_gone = list((absent - Counter(needed)).elements())
    number_gone = max(len(pack) - len(cards), 0) if UNKNOWN in cards else len(may_be_gone)
    return may_be_gone[:number_gone]


def card_faults(cards: list[Card], pack: Pile) -> str:
    """What is wrong with the cards, or "". Each `??` stands for one of the missing ones."""
    if _are_the_same(cards, pack):
        return ""
    found, wanted = Counter(cards), Counter(pack)
    unknown = found.pop(UNKNOWN, 0)
    extra, missing = found - wanted, list((wanted - found).elements())
    faults = []
    if repeated := [card for card in extra if card in wanted]:
        faults.append(f"{cards_are(repeated)} there too often")
    if foreign := [card for card in extra if card not in wanted]:
        faults.append(f"{cards_are(foreign)} not in this game's pack")
    # A wrong card upsets the count too, which may be right once that card has been put right.
    if unknown and unknown != len(missing) and not extra:
        difference = counted(abs(len(missing) - unknown), "card")
        faults.append(
            f"with its {unknown} unseen (??), it has {difference} "
            f"too {'few' if unknown < len(missing) else 'many'}"
        )
    elif missing and not unknown:
        faults.append(f"{cards_are(missing)} missing")
    return "; ".join(faults)


def _are_the_same(cards: list[Card], pack: Pile) -> bool:
    if len(cards) != len(pack):
        return False
    different = set(cards)
    if len(different) == len(cards):  # Sorting is needed only to count copies.
        return different == set(pack)
    return sorted(cards) == sorted(pack)


def cards_are(cards: list[Card]) -> str:
    names: list[str] = list(cards[:MOST_CARDS_NAMED])
    if len(cards) > MOST_CARDS_NAMED:
        names.append(f"{len(cards) - MOST_CARDS_NAMED} more")
    return f"{join_words(names)} {'is' if len(cards) == 1 else 'are'}"
