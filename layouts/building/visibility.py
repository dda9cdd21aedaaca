"""A position of a building game as its player knows it."""

from dataclasses import replace

from winnable.layouts.cards import UNKNOWN, Pile
from winnable.layouts.game import hidden, hidden_columns
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Form, Group, Visibility


def as_seen(form: Form, position: Position, after_redeal: bool) -> Position:
    """The position with `??` for each unseen card. The player is taken to forget nothing."""

    def seen(group: Group, cards: Pile) -> Pile:
        match form.visibility.get(group):
            case Visibility.HIDDEN:
                return hidden(cards)
            case Visibility.HIDDEN_BELOW_THE_TOP:
                return hidden(cards[:-1]) + cards[-1:]
            case Visibility.HIDDEN_WHILE_STOCK_LASTS if position.stock:
                return hidden(cards)
            case Visibility.HIDDEN_IN_THE_FIRST_PASS if position.stock and not after_redeal:
                return hidden(cards)
        return cards

    shown = 1 if form.shows_top_of_stock else 0
    return replace(
        position,
        tableau=hidden_columns(position),
        grid=_seen_grid(form, position),
        stock=position.stock[:shown] + seen(Group.STOCK, position.stock[shown:]),
        reserve=seen(Group.RESERVE, position.reserve),
        locked=seen(Group.LOCKED, position.locked),
    )


def _seen_grid(form: Form, position: Position) -> tuple[Pile, ...]:
    if not form.grid or form.visibility.get(Group.GRID) is not Visibility.HIDDEN_WHILE_COVERED:
        return position.grid
    places = form.grid.with_covering_cards(position.grid)
    return form.grid.in_rows(UNKNOWN if covering else card for card, covering in places)
