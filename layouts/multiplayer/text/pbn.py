"""Deals in Portable Bridge Notation. North is seat 1, and so on clockwise."""

import re

from winnable.layouts.cards import UNKNOWN, Pile
from winnable.layouts.errors import InputError, quote
from winnable.layouts.multiplayer.text.cards import DOTTED_HAND, read_cards, seat_named
from winnable.layouts.text.english import counted
from winnable.layouts.text.parse_cards import SUIT_LETTERS

SEATS = 4
TAG = r'\[\s*(?P<name>\w+)\s+"(?P<value>[^"\n]*)"\s*\]'
#: A tag, a comment, or an empty line.
PART = re.compile(rf"{TAG}|[%;].*|\{{[^{{}}]*\}}|(?P<gap>\n[ \t]*\n)")
#: The seat of the first hand, and the hands. A dash is a hand that is not given.
DEAL = re.compile(r'[ "]*([NESW]):\s*((?:[\w.-]+[\s/]+){3}[\w.-]+)[ "]*', re.IGNORECASE)
CONTRACT = re.compile(r"[1-7]\s*(NT?|[CDHS])X{0,2}", re.IGNORECASE)

Tags = dict[str, str]


def has_tags(text: str) -> bool:
    return bool(re.search(TAG, text))


def is_deal(text: str) -> bool:
    """Whether it is a bare deal, such as `N:AQ... K2... - -`."""
    return "." in text and bool(DEAL.fullmatch(text))


def read_deal(text: str) -> tuple[list[Pile], int]:
    """The hands by seat, and the seat that the text starts with."""
    deal = DEAL.fullmatch(text)
    if not deal:
        raise InputError(f"The PBN deal {quote(text)} must be a seat, a colon and four hands.")
    first = seat_named(deal[1])
    assert first
    return _hands_of(deal[2].replace("/", " ").split(), first), first


def read_pbn(text: str, board: int | None) -> tuple[dict[str, object], list[str]]:
    """A position's data, and notes on how it was read. `board` chooses among a file's deals."""
    tags, assumed = _choose(_games_in(text), board)
    hands, first = read_deal(tags["deal"])
    data: dict[str, object] = {"hands": hands, "leader": first}
    if contract := CONTRACT.fullmatch(tags.get("contract", "").strip().translate(SUIT_LETTERS)):
        data["trump"] = contract[1]
    if declarer := seat_named(tags.get("declarer", "").lstrip("^")):
        data["leader"] = declarer % SEATS + 1
    if "play" in tags:
        assumed.append("The file's Play section was not read. 'moves' gives the cards played.")
    return data, assumed


def _games_in(text: str) -> list[Tags]:
    """The tags of each game that has a deal. It ends at an empty line, or if a tag comes again."""
    games: list[Tags] = [{}]
    for part in PART.finditer(text):
        name = (part["name"] or "").lower()
        is_repeat = name in games[-1] and name != "note"
        if is_repeat or (part["gap"] and "deal" in games[-1]):
            games.append({})
        if name:
            repeats_last = part["value"] == "#" and len(games) > 1
            games[-1][name] = games[-2].get(name, "") if repeats_last else part["value"]
    return [tags for tags in games if tags.get("deal")]


def _choose(games: list[Tags], board: int | None) -> tuple[Tags, list[str]]:
    if not games:
        raise InputError("The PBN text has no Deal tag.")
    if board is None:
        note = f"The text has {len(games):,} deals, and this is the first. 'pbn_board' chooses one."
        return games[0], [note] if len(games) > 1 else []
    numbers = [tags.get("board", str(place)).strip() for place, tags in enumerate(games, 1)]
    if times := numbers.count(str(board)):
        note = f"Board {board} occurs {times} times, and this is the first."
        return games[numbers.index(str(board))], [note] if times > 1 else []
    raise InputError(f"There is no board {board} among the text's {counted(len(games), 'deal')}.")


def _hands_of(written: list[str], first: int) -> list[Pile]:
    given: dict[int, Pile] = {}
    for place, hand in enumerate(written):
        seat = (first - 1 + place) % SEATS + 1
        if hand == "-":
            continue
        if not DOTTED_HAND.fullmatch(hand):
            raise InputError(
                f"{quote(hand)}, the hand of seat {seat}, must be the ranks of its spades, hearts, "
                "diamonds and clubs, with a dot between each two."
            )
        given[seat] = read_cards(hand, f"the hand of seat {seat}")
    unseen = (UNKNOWN,) * max(map(len, given.values()), default=0)
    return [given.get(seat, unseen) for seat in range(1, SEATS + 1)]
