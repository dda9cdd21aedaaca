"""Whether a grid is valid, and whether the cards that are gone could have left in pairs."""

from collections import Counter

from winnable.layouts.cards import NO_CARD, UNKNOWN, Card
from winnable.layouts.errors import InputError, WrongCardsError
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Form, Grid
from winnable.layouts.text.english import counted, join_words
from winnable.layouts.validity import card_faults, cards_are


def check_grid(position: Position, form: Form, grid: Grid) -> None:
    if len(position.grid) != len(grid.offsets):
        fault = f"{form.name} has {counted(len(grid.offsets), 'row')}"
        raise _misshapen(f"{fault}, but the position has {len(position.grid)}", position, form)
    for number, (row, places) in enumerate(zip(position.grid, grid.offsets, strict=True), 1):
        if len(row) != len(places):
            fault = f"Row {number} has {counted(len(places), 'place')}"
            raise _misshapen(f"{fault}, but the position lists {len(row)}", position, form)
    for number, (card, covering) in enumerate(grid.with_covering_cards(position.grid), 1):
        if card == NO_CARD and covering:
            raise InputError(
                f"Place {number} cannot be empty while it is covered by {join_words(covering)}."
            )


def _misshapen(fault: str, position: Position, form: Form) -> InputError:
    """The error for a grid of the wrong shape. In a full grid, wrong cards are the likely cause."""
    is_full = not any(NO_CARD in row for row in position.grid)
    if is_full and (faults := card_faults(list(position.cards_in_play()), form.pack.cards)):
        return WrongCardsError(f"{fault}; {faults}. Write {NO_CARD} where a card has gone.")
    return InputError(f"{fault}: write {NO_CARD} where a card has gone.")


def check_gone_in_pairs(in_play: list[Card], form: Form) -> None:
    """Checks by their ranks that the cards that are not listed could have left in pairs."""
    assert form.remove_pair
    if UNKNOWN in in_play:
        return
    gone = [card for card in form.pack.cards if card not in in_play]
    gone_by_rank = Counter(card[0] for card in gone)
    for card in gone:
        rank = card[0]
        for other_rank in {partner[0] for partner in form.remove_pair.partners[card]}:
            if other_rank == rank:
                is_unpaired = gone_by_rank[rank] % 2 == 1
            else:
                is_unpaired = gone_by_rank[rank] > gone_by_rank[other_rank]
            if is_unpaired:
                raise WrongCardsError(
                    "The position has the wrong cards: "
                    f"{cards_are([each for each in gone if each[0] == rank])} missing, "
                    f"with too few cards of rank {other_rank} to have left in pairs."
                )
