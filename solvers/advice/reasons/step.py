"""What one move of a line takes, uses and lays bare."""

from collections.abc import Sequence
from dataclasses import dataclass

from winnable.layouts.cards import Card
from winnable.layouts.moves import Move


@dataclass(slots=True)
class Step:
    """One move of the line."""

    move: Move
    #: The cards that it moves, the most buried first, or the two of a pair. A draw has none.
    cards: Sequence[Card] = ()
    #: The cards that lay under them, from the bottom up.
    beneath: Sequence[Card] = ()
    #: The card that they go on. For a discard, it is the card that beats the discarded one.
    onto: Card | None = None
    #: The cards that show after the move, and did not before.
    opened: Sequence[Card] = ()
    #: The card that a refill puts in the place that it leaves.
    refill: Card | None = None
    #: Whether it shows a card that the player had not seen until then.
    turns_up: bool = False
    #: Whether its cards leave play.
    goes_home: bool = False
    #: Whether it takes the last free cell.
    fills_cells: bool = False
    #: Whether it takes the top card of the waste, just after a draw that left cards in the stock.
    ends_full_draw: bool = False
    #: Where whole suits are built: the run in suit that the move makes, if that is longer than the
    #: run that its cards were in before.
    run: Sequence[Card] = ()

    @property
    def is_draw_or_redeal(self) -> bool:
        return not self.cards

    @property
    def is_from_column(self) -> bool:
        return self.move.from_.startswith("t")

    @property
    def fills_space(self) -> bool:
        return self.onto is None and self.move.to.startswith("t")

    @property
    def makes_space(self) -> bool:
        """Whether there is one more empty column after it."""
        is_emptied = self.is_from_column and not self.beneath and not self.refill
        return is_emptied and not self.fills_space

    @property
    def heads(self) -> Sequence[Card]:
        """The cards that the move names."""
        return self.cards if self.move.with_ else self.cards[:1]
