"""Chooses the cards to blame in a game in which cards are only taken off, and says what they need.

It is for the losses in which `partners.py` and `predecessors.py` find no deadlock. So the cards
still have mates, and only the search shows that those never come at the right time.
"""

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import Card
from winnable.layouts.position import Position
from winnable.layouts.text.describe import cards_in_words
from winnable.layouts.text.english import counted
from winnable.solvers.answer import LossProof
from winnable.solvers.explain.first_cards import first_cards_that_fail
from winnable.solvers.explain.mates import PAIRING, PLAYING, Cards
from winnable.solvers.explain.prospects import Prospects
from winnable.solvers.explain.wording import by_rank, never_all, one_of, only_some_can

#: More mates than this are not named one by one.
MOST_MATES_NAMED = 3


def blame_cards(game: BuildingGame, position: Position, prospects: Prospects) -> LossProof | None:
    """The game must have the `NEEDS` of `partners.py`, or those of `predecessors.py`."""
    table = _Table(game, position)
    wanted = sorted(table.must_go, key=lambda card: (len(table.above[card]), card))
    cards = first_cards_that_fail(wanted, prospects.can_clear)
    if not cards:
        return None
    if len(cards) == 1:
        summary, steps = table.of_one_card(cards[0]), []
    else:
        summary = [never_all(cards, table.words.leave), *only_some_can(cards, prospects)]
        if len({table.needs(card) for card in cards}) == 1:
            summary.append(f"Each {table.needs(cards[0])}.")
        steps = list(map(table.of_one_of_several, cards))
    return LossProof(prospects.kind_of_proof(cards), cards, summary, steps, [])


class _Table(Cards):
    def __init__(self, game: BuildingGame, position: Position) -> None:
        super().__init__(game, position)
        self._form = form = game.form_at(position)
        self.words = PAIRING if form.remove_pair else PLAYING

    def of_one_card(self, card: Card) -> list[str]:
        summary = [
            f"The {card.pretty} can never {self.words.leave}.",
            f"It {self._lies_and_needs(card)}.",
        ]
        if not self._mates_of(card):
            return summary
        mates = self._mates_that_could_serve(card)
        if not mates:
            return [*summary, "None that could serve is left."]
        ready = "free" if self._form.remove_pair else "on top of the pile"
        if len(mates) > MOST_MATES_NAMED:
            return [*summary, f"None is ever {ready} at a time when it is free."]
        they_are = "it is" if len(mates) == 1 else "they are"
        never = f"{they_are} never {ready} when the {card.pretty} is free"
        return [*summary, f"Only {cards_in_words(mates)} could serve, and {never}."]

    def of_one_of_several(self, card: Card) -> str:
        step = f"The {card.pretty} {self._lies_and_needs(card)}."
        mates = self._mates_that_could_serve(card)
        if 0 < len(mates) <= MOST_MATES_NAMED:
            step += f" Only {cards_in_words(mates)} could serve."
        return step

    def needs(self, card: Card) -> str:
        mates = self._mates_of(card)
        return f"needs {one_of(mates)} {self.words.purpose}" if mates else "needs to be free"

    def _lies_and_needs(self, card: Card) -> str:
        if covers := len(self.above[card]):
            return f"lies under {counted(covers, 'card')}, and {self.needs(card)}"
        return self.needs(card)

    def _mates_of(self, card: Card) -> list[Card]:
        if self._form.remove_pair:
            return by_rank(self._form.remove_pair.partners[card])
        below = self._form.foundations.cards_below.get(card, ())
        return by_rank(mate for mate in below if mate in self._form.pack.cards)

    def _mates_that_could_serve(self, card: Card) -> list[Card]:
        """The mates that are still there, and that can be free at the same time as the card."""
        pairs = self._form.remove_pair
        mates = [mate for mate in self._mates_of(card) if mate in self.left or mate in self.tops]
        if pairs and pairs.overlap:
            return mates
        mates = [mate for mate in mates if card not in self.above.get(mate, ())]
        return [mate for mate in mates if not pairs or mate not in self.above[card]]
