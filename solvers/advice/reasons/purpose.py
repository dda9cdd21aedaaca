"""What a hinted move is for, as data and in English. docs/reasons.md explains each code."""

from typing import Literal

from winnable.layouts.cards import CARDS, NO_CARD, UNKNOWN, Card
from winnable.layouts.structs.fields import field
from winnable.layouts.structs.struct import Struct
from winnable.layouts.text.english import join_words

Code = Literal[
    "win",
    "turn-up",
    "new-cards",
    "finish-suit",
    "make-run",
    "free",
    "free-for-foundation",
    "free-to-pair",
    "uncover",
    "make-place",
    "make-place-for-either",
    "make-space",
    "free-cell",
    "follow",
    "dig",
    "dig-for-foundation",
    "shift-draws",
    "before-draw",
    "allow-draw",
    "not-needed",
    "settle",
    "bring-together",
    "only-move",
    "play-on",
]

#: For each code, the clause that follows the instruction. A number stands for the purpose's card
#: with that index. A part in brackets is left out if the purpose has no card for it.
TEMPLATES: dict[Code, str] = {
    "win": "it wins the game",
    "turn-up": "it turns up a hidden card[ that goes with {0}]",
    "new-cards": "it brings new cards within reach",
    "finish-suit": "it finishes the suit that starts with {0}",
    "make-run": "it makes a run in suit from {0} to {1}",
    "free": "it frees {0}[ to go on {1}][, {aim}]",
    "free-for-foundation": "it frees {0} for the foundation",
    "free-to-pair": "it frees {0} to pair with {1}",
    "uncover": "it uncovers {0} for {1}[, {aim}]",
    "make-place": "it makes a place for {0}[, {aim}]",
    "make-place-for-either": "it makes a place for {0} or {1}[, {aim}]",
    "make-space": "it makes a space[ for {0}][, {aim}]",
    "free-cell": "it frees a cell[ for {0}][, {aim}]",
    "follow": "it lets {all} follow",
    "dig": "it helps to free {0}[ for {1}][, {aim}]",
    "dig-for-foundation": "it helps to get {0} to the foundation",
    "shift-draws": "it shifts the draws, so that {0} comes up in the next pass[, {aim}]",
    "before-draw": "the next draw would bury {0}",
    "allow-draw": "{0} blocks the next deal",
    "not-needed": "no card is left that could be built on it",
    "settle": "it puts {all} in place for good",
    "bring-together": "it brings {0} within reach of {1}",
    "only-move": "it is the only move",
    "play-on": "it is the next move of the best line that was found",
}


class Purpose(Struct):
    code: Code = field(description="What the move is for.")
    cards: list[str] = field(
        description="The cards concerned, in an order that depends on the code. `??` stands for "
        "a hidden card, and `--` for a space."
    )


def purpose_of(code: Code, *cards: Card | None) -> Purpose:
    """The cards from the first None on are left out, since a card's index gives its meaning."""
    present = cards[: cards.index(None)] if None in cards else cards
    return Purpose(code=code, cards=[str(card) for card in present])


def clause(purpose: Purpose) -> str:
    """The purpose in English."""
    template = TEMPLATES[purpose.code]
    names = [_card_in_words(card) for card in purpose.cards]
    required, *optional = template.replace("]", "").split("[")
    # Each optional part takes one card. If there is an aim, it is the last card.
    parts_with_cards = max(len(names) - required.count("{"), 0)
    aim = _aim_in_words(purpose.cards[-1]) if names else ""
    shown = "".join([required, *optional[:parts_with_cards]])
    return shown.format(*names, all=join_words(names), aim=aim)


def _card_in_words(card: str) -> str:
    if card == UNKNOWN:
        return "a hidden card"
    return "a space" if card == NO_CARD else f"the {CARDS[card].pretty}"


def _aim_in_words(card: str) -> str:
    if card == UNKNOWN:
        return "on the way to turning up a hidden card"
    return f"on the way to getting {_card_in_words(card)} to the foundation"
