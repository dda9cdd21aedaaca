"""Says what the first move of a line is for."""

from collections.abc import Sequence
from itertools import takewhile

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import UNKNOWN
from winnable.layouts.game import Game
from winnable.layouts.moves import DRAW, FOUNDATION, REDEAL, RESERVE, WASTE, Move, pile_index
from winnable.layouts.position import Position
from winnable.layouts.text.describe import draws_in_words, move_in_words
from winnable.layouts.text.english import capitalised, counted
from winnable.solvers.advice import column_hint_text, removal_hint_text

#: How many moves of a line are searched for one that its first move prepares.
LOOKAHEAD = 30


def hint_sentence(game: Game, position: Position, line: Sequence[Move]) -> str:
    """Tells the player to make the line's first move, and why."""
    move = line[0]
    if move in (DRAW, REDEAL):
        return _stock_sentence(game, position, line)
    if move.card is None:  # only a swap names no card
        return _swap_sentence(line)
    order, purpose = f"Move the {move_in_words(move)}", None
    if isinstance(game, BuildingGame):
        if removal_hint_text.applies_to(game.form, move):
            order, purpose = removal_hint_text.order_and_purpose(game, position, line)
        elif column_hint_text.applies_to(game.form):
            order = column_hint_text.order(game.form, position, move)
            purpose = column_hint_text.purpose(game, position, line)
    purpose = purpose or _achievement(game, position, move) or _preparation(position, line)
    return f"{order}: it {purpose}."


def _swap_sentence(line: Sequence[Move]) -> str:
    swaps_left = len(line) - 1
    outlook = f"{counted(swaps_left, 'more swap')} will do it" if swaps_left else "that wins"
    return f"{capitalised(move_in_words(line[0]))}: {outlook}."


def _stock_sentence(game: Game, position: Position, line: Sequence[Move]) -> str:
    """Tells of the draws and the redeal that the line starts with, and the card that they reach."""
    has_waste = WASTE in position.listed
    if not has_waste:
        if isinstance(game, BuildingGame) and column_hint_text.is_deal(game.form, line[0]):
            return column_hint_text.deal_sentence(position)
        return f"{capitalised(move_in_words(line[0]))}."
    stock_moves = list(takewhile(lambda move: move in (DRAW, REDEAL), line))
    steps = []
    if draws_before := _leading_draws(stock_moves):
        steps.append(draws_in_words(draws_before))
    if REDEAL in stock_moves:
        steps.append(move_in_words(REDEAL))
        if draws_after := _leading_draws(stock_moves[draws_before + 1 :]):
            steps.append(draws_in_words(draws_after))
    after = game.play(position, stock_moves)
    waste = after.waste
    aim = f"reach the {waste[-1].pretty}" if waste and waste[-1] != UNKNOWN else "see another card"
    if isinstance(game, BuildingGame) and line[len(stock_moves) :]:
        aim = removal_hint_text.aim_of_draws(game.form, after, line[len(stock_moves)]) or aim
    return f"{capitalised(', then '.join(steps))} to {aim}."


def _leading_draws(moves: Sequence[Move]) -> int:
    return len(list(takewhile(lambda move: move == DRAW, moves)))


def _achievement(game: Game, position: Position, move: Move) -> str | None:
    """What the move gains at once: the win, or what it uncovers in its column. Else None."""
    after = game.play(position, [move])
    if game.is_won(after):
        return "wins the game"
    is_from_column = move.from_.startswith("t")
    if not is_from_column or not game.has_choices:
        return None
    index = pile_index(move.from_)
    column = after.tableau[index]
    if not column:
        return f"empties column {index + 1}"
    if column[-1] == UNKNOWN:
        return "turns up a new card"
    if position.face_down != after.face_down:
        return f"turns up the {column[-1].pretty}"
    return f"frees the {column[-1].pretty}"


def _preparation(position: Position, line: Sequence[Move]) -> str:
    """What the line's first move is for, when it gains nothing at once."""
    move = line[0]
    if move.to.startswith(FOUNDATION):
        return "builds the foundation up"
    if move.to.startswith("g"):  # only Gaps moves a card to a place of a grid
        return "opens another gap"
    for later in line[1:LOOKAHEAD]:
        if later.card and later.to == move.to:
            return f"gives the {later.card.pretty} a place"
        if later.card and later.from_ == move.to:  # it moves on before a card is built on it
            break
    if move.from_ == WASTE:
        if len(position.waste) > 1 and position.waste[-2] != UNKNOWN:
            return f"uncovers the {position.waste[-2].pretty}"
        return "thins the stock"
    if move.from_ == RESERVE:
        return "clears the reserve"
    return "makes way"
