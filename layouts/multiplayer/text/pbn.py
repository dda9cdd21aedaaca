"""Deals in Portable Bridge Notation. North is seat 1, and so on clockwise."""

import re

from winnable.layouts.cards import UNKNOWN, Pile
from winnable.layouts.errors import InputError, quote
from winnable.layouts.multiplayer.text.cards import DOTTED_HAND, read_cards, seat_named
from winnable.layouts.text.english import counted

SEATS = 4
TAG = re.compile(r'\[\s*(\w+)\s+"([^"\n]*)"\s*\]')
COMMENT = re.compile(r"^[%;].*|\{[^{}]*\}", re.MULTILINE)
#: The seat of the first hand, and the hands. A dash is a hand that is not given.
DEAL = re.compile(r"([NESW]):\s*((?:[\w.-]+\s+){3}[\w.-]+)", re.IGNORECASE)
CONTRACT = re.compile(r"[1-7]\s*(NT?|[CDHS])X{0,2}", re.IGNORECASE)

Tags = dict[str, str]


def is_pbn(text: str) -> bool:
    return bool(TAG.search(text) or (DEAL.fullmatch(text) and "." in text))


def read_pbn(text: str, board: int | None) -> tuple[dict[str, object], list[str]]:
    """A position's data, and notes on how it was read. `board` chooses among a file's deals."""
    games = _games_in(text) if TAG.search(text) else [{"deal": text}]
    tags, assumed = _choose(games, board)
    deal = DEAL.fullmatch(tags["deal"].strip())
    if not deal:
        raise InputError(
            f"The PBN deal {quote(tags['deal'])} must be a seat, a colon and four hands."
        )
    first = seat_named(deal[1])
    assert first
    data: dict[str, object] = {"hands": _hands_of(deal[2].split(), first), "leader": first}
    if contract := CONTRACT.fullmatch(tags.get("contract", "").strip()):
        data["trump"] = contract[1]
    if declarer := seat_named(tags.get("declarer", "").lstrip("^")):
        data["leader"] = declarer % SEATS + 1
    if "play" in tags:
        assumed.append("The file's Play section was not read. Give any cards played as 'moves'.")
    return data, assumed


def _games_in(text: str) -> list[Tags]:
    """The tags of each game that has a deal. A tag that comes again starts the next game."""
    games: list[Tags] = [{}]
    for name, value in TAG.findall(COMMENT.sub("", text)):
        name = name.lower()
        if name in games[-1] and name != "note":
            games.append({})
        repeats_last = value == "#" and len(games) > 1
        games[-1][name] = games[-2].get(name, "") if repeats_last else value
    return [tags for tags in games if tags.get("deal")]


def _choose(games: list[Tags], board: int | None) -> tuple[Tags, list[str]]:
    if not games:
        raise InputError("The PBN text has no Deal tag.")
    if board is None:
        note = f"The text has {len(games):,} deals, and this is the first. 'pbn_board' chooses one."
        return games[0], [note] if len(games) > 1 else []
    for place, tags in enumerate(games, 1):
        if tags.get("board", str(place)).strip() == str(board):
            return tags, []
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
