"""What can be said of a lost position for which no cards were found to blame."""

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import NO_CARD
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Acceptance, Form, Group
from winnable.layouts.text.english import counted


def plain_cause(game: BuildingGame, position: Position) -> str | None:
    """A cause that takes no search to see, if there is one."""
    form = game.form_at(position)
    cards = len(list(position.cards_in_play())) - len(position.stock)
    if position.stock and cards < form.tableau.columns and _deal_needs_cards_on_table(form):
        left = {0: "no card is", 1: "only 1 card is"}.get(cards, f"only {cards} cards are")
        return (
            "The stock can never be dealt: that needs a card in each of the "
            f"{form.tableau.columns} columns, and {left} left on the table."
        )
    return None if game.legal_moves(position) else "No move is left."


def search_in_words(form: Form, furthest: Position) -> str:
    """`furthest` is where the line that took most cards out of play ends."""
    return (
        "No small set of cards was found to blame, but a search of every line found no win. "
        f"The best line seen {_how_far(form, furthest)}."
    )


def _deal_needs_cards_on_table(form: Form) -> bool:
    """Whether a space bars the deal, and no card from the stock or a foundation can fill it."""
    return form.deals_to_columns and form.space_bars_draw and not form.allows_returns


def _how_far(form: Form, position: Position) -> str:
    all_cards, in_play = len(form.pack.cards), len(list(position.cards_in_play()))
    if form.foundations.acceptance is Acceptance.WHOLE_SUIT:
        finished, suits = len(position.foundations), all_cards // form.pack.ranks
        return f"ends with {finished or 'none'} of the {suits} suits finished"
    if Group.STOCK in form.goal.may_remain or form.foundations.are_called_waste:
        piles = (*position.grid, *position.tableau, position.reserve)
        on_table = sum(card != NO_CARD for pile in piles for card in pile)
        return f"leaves {counted(on_table, 'card')} on the table"
    if form.remove_pair:
        return f"removes {all_cards - in_play} of the {all_cards} cards"
    return f"brings {all_cards - in_play} of {all_cards} cards to the foundations"
