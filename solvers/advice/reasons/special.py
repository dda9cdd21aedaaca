"""Chooses the purpose of a move in the games that are written in Python."""

from collections.abc import Sequence

from winnable.layouts.cards import Card
from winnable.layouts.moves import DRAW, REDEAL, Move, pile_index
from winnable.layouts.position import Position
from winnable.layouts.special.accordion import Accordion
from winnable.layouts.special.gaps import Gaps
from winnable.layouts.special.magic_square import Puzzle
from winnable.solvers.advice.reasons.purpose import Purpose, purpose_of


def purpose_in_any_game(move: Move) -> Purpose:
    """What can be said of a move without knowing the game."""
    if move in (DRAW, REDEAL):
        return purpose_of("new-cards")
    return purpose_of("play-on" if move.with_ else "turn-up")


def purpose_in_gaps(game: Gaps, position: Position, line: Sequence[Move]) -> Purpose:
    """A move leaves a gap behind, and may give the gap on its right a card to follow."""
    if line[0] == REDEAL:
        return purpose_of("new-cards")
    move, after = line[0], game.after(position, line[0])
    row, place = divmod(pile_index(move.to), game.width)
    run = game.runs(after)[row]
    if place < len(run) and len(run) > 1:
        return purpose_of("make-run", run[0], run[-1])
    for later in line[1:]:
        if later.card is None:  # a redeal
            break
        follows = pile_index(later.to) == pile_index(move.to) + 1
        if later.card == move.card:
            break
        if later.to == move.from_ or follows:
            return purpose_of("make-space", later.card)
    was_legal = game.legal_moves(position)
    new_moves = [later for later in game.legal_moves(after) if later not in was_legal]
    cards = [later.card for later in new_moves if later.card and later.card != move.card]
    return purpose_of("make-space", cards[0]) if cards else purpose_of("play-on")


def purpose_in_accordion(game: Accordion, position: Position, line: Sequence[Move]) -> Purpose:
    """A move puts another card on top of a pile, and brings others nearer to each other."""
    possible = {_meeting(position, move) for move in game.legal_moves(position)}
    after = game.after(position, line[0])
    now_possible = {_meeting(after, move) for move in game.legal_moves(after)} - possible
    for later in line[1:]:
        if (meeting := _meeting(after, later)) in now_possible:
            return purpose_of("bring-together", *meeting)
        after = game.after(after, later)
    return purpose_of("play-on")


def _meeting(position: Position, move: Move) -> tuple[Card, Card]:
    """The card that moves in Accordion, and the one that it covers."""
    row = position.grid[0]
    return row[pile_index(move.from_)], row[pile_index(move.to)]


def purpose_in_puzzle(game: Puzzle, position: Position, line: Sequence[Move]) -> Purpose:
    end = game.play(position, line)
    swapped_later = {place for later in line[1:] for place in (later.from_, later.to)}
    settled = [place for place in (line[0].to, line[0].from_) if place not in swapped_later]
    if not settled or not game.is_won(end):
        return purpose_of("play-on")
    cards = list(end.cards_in_play())
    return purpose_of("settle", *(cards[pile_index(place)] for place in settled))
