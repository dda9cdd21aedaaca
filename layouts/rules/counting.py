"""Which cards a rule file's pack has, and how many of them the deal leaves for the stock."""

from winnable.layouts.cards import CARDS, RANKS, SUITS, Pile
from winnable.layouts.rules.schema import RuleFile

#: The suits that a deal has, by their number.
DEALT_SUITS = {1: "C", 2: "CH", 4: SUITS}


def ranks_of(file: RuleFile) -> str:
    """The pack's ranks from the lowest up. In a game that discards low cards, the ace is high."""
    ranks = "".join(rank for rank in RANKS[: file.pack.ranks] if rank not in file.pack.without)
    if file.foundations.build == "discard" and ranks.startswith("A"):
        return ranks[1:] + "A"
    return ranks


def copies_of_each_card(file: RuleFile) -> int:
    return file.pack.copies * len(SUITS) // file.pack.suits


def pack_of(file: RuleFile, suits: str = "") -> Pile:
    """Every card of the pack. A position may give `suits` in place of those that a deal has."""
    ranks, suits = ranks_of(file), suits or DEALT_SUITS[file.pack.suits]
    cards = tuple(card for card in CARDS.values() if card[0] in ranks and card.suit in suits)
    return cards * copies_of_each_card(file)


def cards_for_stock(file: RuleFile) -> int:
    """How many cards the deal leaves over. It is negative if the pack is too small."""
    dealt = sum(file.tableau.heights) + _cards_that_start_foundations(file)
    if file.grid:
        dealt += file.grid.places
    if file.reserve:
        dealt += file.reserve.cards
    if file.cells:
        dealt += file.cells.dealt
    return len(pack_of(file)) - dealt


def _cards_that_start_foundations(file: RuleFile) -> int:
    foundations = file.foundations
    cards = sum(pile.started * len(pile.suits) for pile in foundations.piles)
    if foundations.started:
        cards += len(SUITS) * file.pack.copies - file.deal.buried
    elif foundations.starts_with_one_card:
        cards += 1
    return cards
