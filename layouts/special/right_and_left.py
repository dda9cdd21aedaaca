"""Right and Left, which has a choice only if a pair may be left where it lies."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from winnable.layouts.cards import NO_RANK, Card
from winnable.layouts.display.places import Place
from winnable.layouts.errors import InputError
from winnable.layouts.game import About
from winnable.layouts.moves import DRAW, FOUNDATION, REDEAL, Move, Pair
from winnable.layouts.position import Position
from winnable.layouts.rules.options import Option, OptionValue, Preset
from winnable.layouts.special.base import StepwiseGame
from winnable.layouts.special.no_choice import FULL_PACK, NO_CHOICES, check_shape, stock_and_piles
from winnable.layouts.validity import check_remaining

ORDER = "The left pile is dealt to first, and the right one is gathered first."


class RightAndLeft(StepwiseGame):
    pack = FULL_PACK * 2
    passes = None

    def __init__(self, about: About, rules: Mapping[str, OptionValue]) -> None:
        super().__init__(about, rules)
        self.has_choices = rules["discard"] == "by-choice"
        self.note = ORDER if self.has_choices else f"{NO_CHOICES} {ORDER}"

    def signed_rules(self) -> object:
        # The default rules are signed without the option, since stored data has that signature.
        return [self.about.id, self.rules if self.has_choices else {}]

    def deal(self, cards: Sequence[Card]) -> Position:
        return Position(((), ()), stock=tuple(cards), listed=("stock",))

    def check(self, position: Position) -> Position:
        check_shape(self, position, 2, "stock")
        check_remaining(position, self.pack, [])
        ranks = [card.rank for card in position.cards_in_play()]
        has_unknown_card = NO_RANK in ranks
        may_be_paired = has_unknown_card or all(ranks.count(rank) % 2 == 0 for rank in ranks)
        left, right = position.tableau
        if not may_be_paired or len(ranks) % 2 == 1 or len(left) != len(right):
            raise InputError(
                "Cards are dealt and discarded in pairs: the piles must be equally high, "
                "and each rank must be left an even number of times."
            )
        return replace(position, face_down=(), listed=("stock",))

    def legal_moves(self, position: Position) -> list[Move]:
        """A discard comes first, since a fair hint gives the first move."""
        if self.is_won(position):
            return []
        turn = DRAW if position.stock else REDEAL
        left, right = position.tableau
        if self.has_choices and left and left[-1].rank == right[-1].rank != NO_RANK:
            return [Pair("t1", FOUNDATION, left[-1], right[-1]), turn]
        return [turn]

    def after(self, position: Position, move: Move) -> Position:
        left, right = position.tableau
        stock = position.stock
        if move == REDEAL:
            return self.deal(right + left)
        if move != DRAW:
            return replace(position, tableau=(left[:-1], right[:-1]))
        if self.has_choices or stock[0].rank != stock[1].rank:
            left, right = (*left, stock[0]), (*right, stock[1])
        return Position((left, right), stock=stock[2:], listed=("stock",))

    def is_won(self, position: Position) -> bool:
        return not position.stock and not any(position.tableau)

    def heuristic(self, position: Position) -> int:
        return len(position.stock) + sum(map(len, position.tableau))

    def places(self) -> list[Place]:
        return stock_and_piles(self, ["the left pile", "the right pile"], "none")


RIGHT_AND_LEFT = RightAndLeft(
    About(
        id="right-and-left",
        name="Right and Left",
        text="""\
Two packs are the stock. A draw deals a card to the left pile and one to the right, and discards
both if they have the same rank. A redeal makes a new stock of the right pile and then the left,
each from the bottom up. Redeals are unlimited. The game is won when all cards are discarded, and
lost when it comes back to a position.
""",
        source="""\
A Russian encyclopedia of card games gives the deal and the forced discard. The redeals and their
order are from PySolFC's Right and Left, which is probably the same game. PySolFC lets the player
leave a pair where it lies.
""",
        options={
            "discard": Option(
                text="With 'at-once', a pair is discarded as it is dealt. With 'by-choice', the "
                "player may discard it with a move such as 7H+7S t1-f.",
                choices=("at-once", "by-choice"),
            )
        },
        presets={
            "pysolfc": Preset(text="PySolFC's Right and Left.", rules={"discard": "by-choice"})
        },
    ),
    {"discard": "at-once"},
)
