"""The words of a hint in games of pairs or with a grid, such as Pyramid and TriPeaks."""

from collections.abc import Sequence

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import NO_CARD, Card, Pile
from winnable.layouts.moves import FOUNDATION, WASTE, Move
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Form, Group
from winnable.layouts.text.describe import cards_in_words
from winnable.layouts.text.english import join_words


def applies_to(form: Form, move: Move) -> bool:
    """Whether the move takes cards off the table in such a game."""
    return bool(form.remove_pair or form.grid) and move.to in (FOUNDATION, WASTE)


def order_and_purpose(
    game: BuildingGame, position: Position, line: Sequence[Move]
) -> tuple[str, str]:
    """What to do with the line's first move, and what "it" then does."""
    move, form = line[0], game.form
    cards = " with ".join(f"the {card.pretty}" for card in _cards_of(move))
    if form.remove_pair:
        order = f"Remove {cards}"
    else:
        order = f"Play {cards} on {cards_in_words([_top_of_foundation(form, position)])}"
    after = game.play(position, [move])
    if game.is_won(after):
        return order, "wins the game"
    return order, _what_it_frees(form, position, after) or _preparation(form, position, after, line)


def aim_of_draws(form: Form, position: Position, next_move: Move) -> str | None:
    """What some draws were for, given the position after them and the move that follows."""
    if not applies_to(form, next_move):
        return None
    cards = _cards_of(next_move)
    if form.foundations.are_called_waste:
        return f"reach {cards_in_words(position.waste[-1:])}, which takes {cards_in_words(cards)}"
    reached = [card for card in cards if card in (*position.stock, *position.waste)]
    others = [card for card in cards if card not in reached]
    if not reached:
        return None
    aim = f"reach {cards_in_words(reached)}"
    if others:
        return f"{aim}, which pairs with {cards_in_words(others)}"
    return f"{aim}, which make a pair" if len(reached) > 1 else aim


def _cards_of(move: Move) -> list[Card]:
    return [card for card in (move.card, move.with_) if card]


def _top_of_foundation(form: Form, position: Position) -> Card:
    return position.waste[-1] if form.foundations.are_called_waste else position.foundations[0]


def _what_it_frees(form: Form, before: Position, after: Position) -> str | None:
    was_free = _free_cards(form, before)
    cards_by_verb: dict[str, list[Card]] = {}
    for card in _free_cards(form, after):
        if card not in was_free:
            verb = "turns up" if _is_face_down(card, form, before) else "frees"
            cards_by_verb.setdefault(verb, []).append(card)
    clauses = [f"{verb} {cards_in_words(cards)}" for verb, cards in cards_by_verb.items()]
    return join_words(clauses) or None


def _preparation(form: Form, before: Position, after: Position, line: Sequence[Move]) -> str:
    """What a move is for that frees no card."""
    if not form.remove_pair and line[1:] and line[1].card and line[1].to == line[0].to:
        return f"lets {cards_in_words(_cards_of(line[1]))} follow"
    if uncovered := _touched_by(_cards_of(line[0]), form, before):
        return f"helps to free {cards_in_words(uncovered)}"
    if form.has_waste and after.waste and after.waste != before.waste:
        return f"uncovers {cards_in_words(after.waste[-1:])} in the waste"
    if after.stock and after.stock != before.stock:
        return f"brings {cards_in_words(after.stock[:1])} to the top of the stock"
    is_from_table = (after.grid, after.tableau) != (before.grid, before.tableau)
    return "helps to clear the table" if is_from_table else "leaves fewer cards in the way"


def _covering_cards(form: Form, position: Position) -> dict[Card, Pile]:
    """For each card of the grid, those that lie directly on it."""
    places = form.grid.with_covering_cards(position.grid) if form.grid else []
    return {card: covering for card, covering in places if card != NO_CARD}


def _free_cards(form: Form, position: Position) -> list[Card]:
    in_grid = [card for card, covering in _covering_cards(form, position).items() if not covering]
    return in_grid + [column[-1] for column in position.tableau if column]


def _touched_by(cards: list[Card], form: Form, position: Position) -> list[Card]:
    """The other cards of the grid on which one of these lies directly."""
    return [
        card
        for card, covering in _covering_cards(form, position).items()
        if card not in cards and not set(cards).isdisjoint(covering)
    ]


def _is_face_down(covered: Card, form: Form, position: Position) -> bool:
    if any(covered in row for row in position.grid):
        return Group.GRID in form.visibility
    return any(covered in column[:down] for column, down in position.columns_with_face_down())
