"""A hand, a suit and a seat, in the ways in which people write them."""

import re
from contextlib import suppress

from winnable.layouts.cards import CARDS, SUIT_NAMES, UNKNOWN, Card, Pile
from winnable.layouts.errors import InputError, quote
from winnable.layouts.text.normalise import bare_name, normalised
from winnable.layouts.text.parse_cards import SUIT_LETTERS, read_card, split_cards

MOST_CARDS = 52
LONGEST_HAND = 2000
RANK = r"(?:10|[2-9AKQJT])"
SUIT = "[CDHS]"
#: As bridge players write a hand: spades, hearts, diamonds and clubs, with dots between them.
DOTTED_HAND = re.compile(rf"(?:(?:{RANK}*|-)\.){{3}}(?:{RANK}*|-)", re.IGNORECASE)
#: A word that starts as a card or a suit's ranks do, or that has the dots of a hand.
CARD_LIKE = rf"{RANK}+{SUIT}(?:[^A-Z].*|{RANK}.*)?|{SUIT}:?{RANK}+.?|(?:[^.]*\.){{3}}.*|\?\?.*"
DOTTED_SUITS = "SHDC"
SEPARATORS = re.compile(r"""[\s,;|"'()\[\]]+""")
SUIT_WORDS = {name[:-1]: letter for letter, name in SUIT_NAMES.items()}
SUIT_WORD = re.compile(rf"\b({'|'.join(SUIT_WORDS)})s?\b", re.IGNORECASE | re.ASCII)
#: Such as `Q of H`, once the suit's name has become its letter.
RANK_OF_SUIT = re.compile(rf"\b({RANK}) of ({SUIT})\b", re.IGNORECASE)
#: Such as `Q ♥`. It applies only if the text starts that way, since `♠ Q ♥ 2` has its suits first.
RANK_THEN_SUIT = re.compile(rf"\b({RANK}) ([♠-♧]|{SUIT}\b)", re.IGNORECASE)
MANY_UNSEEN = re.compile(r"\?\??[X*\N{MULTIPLICATION SIGN}]([0-9]{1,2})")
NO_TRUMPS = ("", "n", "nt", "no", "none", "null", "notrump", "notrumps")
#: The seats in the order of Portable Bridge Notation.
COMPASS = {"north": 1, "east": 2, "south": 3, "west": 4}


def read_cards(given: object, where: str) -> Pile:
    """From a list of cards, or from a text such as `AS KS 10h`, `♠AK ♥10` or `AK.T..`."""
    if isinstance(given, str):
        if len(given) > LONGEST_HAND:
            raise InputError(f"The text of {where} is over {LONGEST_HAND:,} characters.")
        given = _cards_in(given, where)
    if not isinstance(given, list | tuple):
        raise InputError(f"Give {where} as a list of cards or as text, not {quote(given)}.")
    if len(given) > MOST_CARDS:
        raise InputError(f"There are {len(given):,} cards in {where}, which is more than a pack.")
    return tuple([read_card(card, where) for card in given])


def words_of(text: str) -> list[str]:
    """The words that name cards, with letters for the names of suits."""
    text = SUIT_WORD.sub(lambda word: SUIT_WORDS[word[1].lower()], normalised(text))
    if RANK_THEN_SUIT.match(text.lstrip()):
        text = RANK_THEN_SUIT.sub(r"\1\2", text)
    words = SEPARATORS.split(RANK_OF_SUIT.sub(r"\1\2", text))
    return [word for word in words if word.lower() not in ("", "-", "--", ":", "void")]


def has_cards(text: str) -> bool:
    """Whether the text is meant as cards, even with a slip. A title that names one card is not."""
    with suppress(InputError):
        return bool(read_cards(text, "a line"))
    words = words_of(text.rpartition(":")[2]) or words_of(text)
    of_cards = [
        word for word in words if re.fullmatch(CARD_LIKE, word.upper().translate(SUIT_LETTERS))
    ]
    is_mostly_cards = 2 * len(of_cards) >= len(words)
    return is_mostly_cards or (len(SUIT_WORD.findall(text)) > 1 and " of " in text)


def _cards_in(text: str, where: str) -> list[Card]:
    cards: list[Card] = []
    suit = None  # the last that was written before its ranks
    for word in words_of(text):
        name = word.upper().translate(SUIT_LETTERS)
        if DOTTED_HAND.fullmatch(name):
            for dotted_suit, ranks in zip(DOTTED_SUITS, name.split("."), strict=True):
                cards += _of_suit(ranks, dotted_suit)
        elif many := MANY_UNSEEN.fullmatch(name):
            cards += [UNKNOWN] * int(many[1])
        elif re.fullmatch(rf"(?:{RANK}+{SUIT})+", name):
            for ranks, own_suit in re.findall(rf"({RANK}+)({SUIT})", name):
                cards += _of_suit(ranks, own_suit)
        elif re.fullmatch(rf"(?:{SUIT}:?(?:{RANK}+|-)?)+", name):
            for suit, ranks in re.findall(rf"({SUIT}):?({RANK}*)", name):
                cards += _of_suit(ranks, suit)
        elif suit and re.fullmatch(f"{RANK}+", name):
            cards += _of_suit(name, suit)
        else:
            cards += [read_card(part, where) for part in split_cards(word)]
    return cards


def _of_suit(ranks: str, suit: str) -> list[Card]:
    return [CARDS[rank + suit] for rank in ranks.replace("10", "T").strip("-")]


def _suit_letter(text: str) -> str:
    name = bare_name(text)
    return SUIT_WORDS.get(name.removesuffix("s")) or name.upper().translate(SUIT_LETTERS)


def is_suit(text: str) -> bool:
    return _suit_letter(text) in SUIT_NAMES


def read_suit(given: object, key: str) -> str:
    """A suit's letter. The suit may be given by its letter, its symbol or its name."""
    if isinstance(given, str) and is_suit(given):
        return _suit_letter(given)
    raise InputError(f"{key} must name a suit, such as S or hearts, not {quote(given)}.")


def read_trump(given: object) -> str | None:
    if given is None or (isinstance(given, str) and bare_name(given) in NO_TRUMPS):
        return None
    return read_suit(given, "'trump'")


def seat_named(text: str) -> int | None:
    """The seat that a text such as `2`, `Seat 2`, `East` or `E` names, if any."""
    if text.lstrip().startswith("-"):
        return None
    name = bare_name(text)
    if numbered := re.fullmatch("(?:seat|player|hand|p)?([1-9]|10)", name):
        return int(numbered[1])
    return next((seat for point, seat in COMPASS.items() if name in (point, point[0])), None)


def read_seat(given: object, key: str) -> int:
    if seat := seat_named(given if isinstance(given, str) else quote(given)):
        return seat
    raise InputError(f"{key} must be a seat, counted from 1, not {quote(given)}.")
