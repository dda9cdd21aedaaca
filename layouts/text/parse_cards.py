"""The ways in which people spell a card."""

import re
from typing import Literal

from winnable.layouts.cards import CARDS, RANKS, UNKNOWN, Card
from winnable.layouts.errors import InputError, quote
from winnable.layouts.text.normalise import normalised

RankStyle = Literal["numbers", "zero-ten", "german", "french"]

USUAL_RANKS = {rank: rank for rank in RANKS} | {"10": "T"}
#: Ranks that mean different things to different people, so they are read only on request.
DOUBTFUL_RANKS: dict[RankStyle, dict[str, str]] = {
    "numbers": {"11": "J", "12": "Q", "13": "K"},
    "zero-ten": {"0": "T"},
    "german": {"B": "J", "D": "Q"},
    "french": {"V": "J", "D": "Q", "R": "K"},
}
SUIT_LETTERS = str.maketrans("♠♤♥♡♦♢♣♧", "SSHHDDCC")
UNSEEN = ("??", "?", "XX", "X", "##", "*", "\N{PLAYING CARD BACK}")
#: The code point of each suit's ace among Unicode's playing cards.
PICTURE_ACES = {"S": 0x1F0A1, "H": 0x1F0B1, "D": 0x1F0C1, "C": 0x1F0D1}
#: The name of each of those cards. They have a knight (N) between the jack and the queen.
PICTURES = {
    chr(ace + offset): rank + suit
    for suit, ace in PICTURE_ACES.items()
    for offset, rank in enumerate("A23456789TJNQK")
}
LONGEST_SPELLING = 16
#: Regular expressions for a rank and a suit in lower case. `1` is an ace.
RANK_PATTERN, SUIT_PATTERN = "(?:10|[1-9atjqk])", "[cdhs♠-♧]"
#: A card among others that are run together. There, `1` is not read as an ace.
ONE_CARD = rf"(?:10|[2-9atjqk]){SUIT_PATTERN}|[\U0001f0a0-\U0001f0df]"


def read_card(text: object, where: str = "the input", style: RankStyle | None = None) -> Card:
    """The card that `text` names. `where` goes into the error when it names none."""
    if not isinstance(text, str):
        text = quote(text)
    elif card := CARDS.get(text) or spelt_card(text, style):
        return card
    raise InputError(f"{quote(text)} in {where} is not a card: {_advice(text)}.")


def spelt_card(text: str, style: RankStyle | None = None) -> Card | None:
    """The card that `text` spells, with its rank or its suit first. None if it spells no card."""
    name = _letters(text)
    if not name:
        return None
    if name in UNSEEN:
        return UNKNOWN
    ranks = (USUAL_RANKS | DOUBTFUL_RANKS[style]) if style else USUAL_RANKS
    rank, suit = name[:-1], name[-1]
    if rank == "1":  # `1H` is an ace, but `H1` is not
        rank = "A"
    if card := CARDS.get(ranks.get(rank, "") + suit):
        return card
    suit, rank = name[0], name[1:]
    return CARDS.get(ranks.get(rank, "") + suit)


def looks_like_card(text: str) -> bool:
    return any(spelt_card(text, style) for style in DOUBTFUL_RANKS)


def split_cards(word: str) -> list[str]:
    """Splits cards that are run together, as in `A♠K♥`. Any other word stays whole."""
    if re.fullmatch(f"(?:{ONE_CARD})+", word, re.IGNORECASE):
        return re.findall(ONE_CARD, word, re.IGNORECASE)
    return [word]


def _letters(text: str) -> str:
    """The text in capitals, with letters for symbols and pictures. "" if too long for a card."""
    if len(text) > LONGEST_SPELLING:
        return ""
    name = normalised(text).strip()
    return PICTURES.get(name) or name.upper().translate(SUIT_LETTERS)


def _advice(text: str) -> str:
    if text in PICTURES:
        return "it is a knight, which these packs do not have"
    for style in DOUBTFUL_RANKS:
        if card := spelt_card(text, style):
            return (
                f"its rank has more than one meaning. If it is {card}, write that, "
                f"or give a board with board_ranks={style}"
            )
    return "write the rank, then the suit, as in AS or TD, or ?? for an unseen card"
