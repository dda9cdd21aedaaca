"""Cards, moves and rules as a person would say them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile

from winnable.layouts.cards import Card
from winnable.layouts.moves import DRAW, REDEAL, Move
from winnable.layouts.rules.options import OptionValue, value_in_words
from winnable.layouts.text.english import ORDINALS, join_words

PILES = {
    "f": "the foundation",
    "stock": "the stock",
    "waste": "the waste",
    "reserve": "the reserve",
    "cell": "a cell",
}
NUMBERED_PILES = {"t": "column", "f": "foundation", "g": "place"}
#: What people call the places of a grid of three by three. A move between two of them that names
#: no card is a swap.
SQUARE_PLACES = {
    "g1": "top left",
    "g2": "top",
    "g3": "top right",
    "g4": "left",
    "g5": "centre",
    "g6": "right",
    "g7": "bottom left",
    "g8": "bottom",
    "g9": "bottom right",
}


def pile_in_words(pile: str) -> str:
    if pile in PILES:
        return PILES[pile]
    letter, number = pile[0], pile[1:]
    return f"{NUMBERED_PILES.get(letter, 'card')} {number}"


def draws_in_words(count: int) -> str:
    if count == 1:
        return "draw"
    if count == 2:
        return "draw twice"
    return f"draw {count} times"


def cards_in_words(cards: Iterable[Card]) -> str:
    """`the 6♦ and the 6♥`."""
    return join_words(f"the {card.pretty}" for card in cards)


def move_in_words(move: Move) -> str:
    if move == DRAW:
        return draws_in_words(1)
    if move == REDEAL:
        return "redeal"
    if move.from_ in SQUARE_PLACES and move.to in SQUARE_PLACES and not move.card:
        return f"swap {SQUARE_PLACES[move.from_]} with {SQUARE_PLACES[move.to]}"
    card = move.card.pretty if move.card else "a card"
    if move.with_:  # The two cards are enough to tell where a pair lies.
        return f"{card} with {move.with_.pretty}"
    if move.copy > 1:
        card = f"{ORDINALS[move.copy]} {card}"
    return f"{card} from {pile_in_words(move.from_)} to {pile_in_words(move.to)}"


def line_in_words(
    moves: Sequence[Move], runs: Iterable[tuple[int, int, Move]] = ()
) -> Iterator[tuple[int, str]]:
    """Each move in words, with its number.

    Consecutive draws make one entry, and so do the single moves that carry a run. Each of `runs`
    gives the start and the end of those moves in the line, and the run move that they amount to.
    """
    run_from = {first: (end, move) for first, end, move in runs}
    index = 0
    while index < len(moves):
        if index in run_from:
            end, move = run_from[index]
            # As a comment, the remark lets the line be read back.
            words = f"{move_in_words(move)}  # with its run, in {end - index} moves"
        elif moves[index] == DRAW:
            end = index + len(list(takewhile(DRAW.__eq__, moves[index:])))
            words = draws_in_words(end - index)
        else:
            end, words = index + 1, move_in_words(moves[index])
        yield index + 1, words
        index = end


def rules_in_words(rules: Mapping[str, OptionValue]) -> str:
    if not rules:
        return "no options"
    return ", ".join(f"{name}={value_in_words(value)}" for name, value in rules.items())
