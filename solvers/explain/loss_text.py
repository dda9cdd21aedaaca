"""What can be said of a lost position without blaming any cards."""

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Acceptance, Form, Group
from winnable.layouts.text.english import counted


def why_the_stock_stays(game: BuildingGame, position: Position) -> str | None:
    """Says so if too few cards are left to fill the columns for the next deal, as in Spider."""
    form = game.form_at(position)
    cards = len(list(position.cards_in_play())) - len(position.stock)
    if position.stock and cards < form.tableau.columns and _deal_needs_cards_on_table(form):
        left = {0: "no card is", 1: "only 1 card is"}.get(cards, f"only {cards} cards are")
        return (
            "The stock can never be dealt: that needs a card in each of the "
            f"{form.tableau.columns} columns, and {left} left on the table."
        )
    return None


def cards_left(game: BuildingGame, position: Position) -> int:
    """How many cards are in play, not counting a stock and a waste that a win may leave."""
    groups = game.cards_by_group(position)
    if Group.STOCK in game.form.goal.may_remain:
        del groups[Group.STOCK], groups[Group.WASTE]
    return sum(map(len, groups.values()))


def how_far(form: Form, left: int) -> str:
    """Says in words how far a line gets that ends with this many cards left."""
    all_cards = len(form.pack.cards)
    gone = all_cards - left
    if form.foundations.acceptance is Acceptance.WHOLE_SUIT:
        finished, suits = gone // form.pack.ranks, all_cards // form.pack.ranks
        return f"ends with {finished or 'none'} of the {suits} suits finished"
    if Group.STOCK in form.goal.may_remain:
        return f"leaves {counted(left, 'card')} on the table"
    if form.foundations.acceptance is not Acceptance.NEXT_CARD:
        return f"removes {gone or 'none'} of the {all_cards} cards"
    if form.foundations.count == 1:
        return f"leaves {counted(left, 'card')} in play"
    return f"ends with {gone or 'none'} of the {all_cards} cards on the foundations"


def _deal_needs_cards_on_table(form: Form) -> bool:
    """Whether a space bars the deal, and no card from the stock or a foundation can fill it."""
    return form.deals_to_columns and form.space_bars_draw and not form.allows_returns
