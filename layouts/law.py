"""A rule file, worked out once into the look-ups that each move needs."""

from winnable.layouts.cards import CARDS, Card, card_of
from winnable.layouts.moves import column_name
from winnable.layouts.rule_file import RuleFile

BUILD_IN_WORDS = {"alternate-colours": "in alternating colours", "same-suit": "in suit"}


class Law:
    def __init__(self, file: RuleFile) -> None:
        tableau = file.tableau
        self.file = file
        self.name = file.name
        self.columns = {column_name(index): index for index in range(tableau.columns)}
        self.groups = tableau.groups
        self.between_columns = tableau.between_columns
        self.returns = file.foundations.returns
        self.draw = file.stock.draw if file.stock else 0
        self.passes = file.stock.passes if file.stock else 1
        self.cells = file.cells.count if file.cells else 0
        self.dealt_face_down = tuple(max(h - 1, 0) for h in tableau.heights if tableau.hidden)
        self.listed = (
            *(("stock", "waste") if file.stock else ()),
            *(("pass",) if file.stock and self.passes else ()),
            *(("reserve",) if file.reserve else ()),
            *(("cells",) if file.cells else ()),
            "foundations",
        )
        cards = [card for card in CARDS.values() if card.rank <= file.pack.ranks]
        #: For each card, the cards that it may be built on.
        self.seats = {card: frozenset(s for s in cards if self._builds(card, s)) for card in cards}
        self.space_fillers = frozenset(
            card for card in cards if tableau.spaces == "any" or card.rank == file.pack.ranks
        )
        #: For each card, the card that it follows on a foundation; None for one that starts it.
        self.follows = {c: card_of(c.rank - 1, c.suit) if c.rank > 1 else None for c in cards}

    @property
    def build_in_words(self) -> str:
        tableau = self.file.tableau
        return f"{tableau.direction.replace('-', ' ')} {BUILD_IN_WORDS[tableau.build]}"

    def _builds(self, card: Card, seat: Card) -> bool:
        tableau = self.file.tableau
        step = seat.rank - card.rank
        if step != 1 and not (step == -1 and tableau.direction == "up-or-down"):
            return False
        return card.suit == seat.suit if tableau.build == "same-suit" else card.red != seat.red
