"""What every reader of a board works with: the game, the user's answers, and notes to the user."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from winnable.layouts.building.check_position import dealt_shapes
from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import CARDS, Card
from winnable.layouts.deals import pysolfc
from winnable.layouts.formats.tokenise import BARE_RANK, TextLine, Word
from winnable.layouts.game import Game
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Form
from winnable.layouts.text.board_options import FaceDown, Order
from winnable.layouts.text.parse_cards import RankStyle, read_card


class Answers(NamedTuple):
    """The user's answers to what a board may leave open. None means that there is no answer."""

    order: Order | None = None
    face_down: FaceDown | None = None
    ranks: RankStyle | None = None


class Token(NamedTuple):
    """A card as it stands in the board's text."""

    card: Card
    #: For messages, as in `line 3`.
    where: str
    #: How the card is written there.
    text: str
    #: Whether it carries the format's mark for a face-down card.
    is_marked: bool = False

    @property
    def has_lower_case_suit(self) -> bool:
        return self.card.suit.lower() in self.text


Columns = list[list[Token]]


def cards_of(tokens: Iterable[Token]) -> list[Card]:
    return [token.card for token in tokens]


@dataclass
class Context:
    """What is known while one board is read."""

    #: None if the board is read for no game in particular.
    game: Game | None
    answers: Answers
    #: Notes to the user on what the board left open, and how that was settled.
    assumed: list[str] = field(default_factory=list)
    #: The suit of the ranks that stand alone, in a game of one suit.
    suit: str = ""
    #: Those of the notes that may explain an error too.
    warnings: tuple[str, ...] = ()
    #: Whether the board is in text lines, as one that a player copies from a screen is.
    may_be_copied: bool = False
    #: Whether the board only counts the cards of its stock, or says that they are unseen.
    has_unseen_stock: bool = False

    def warn(self, note: str) -> None:
        self.assumed.append(note)
        self.warnings += (note,)

    @property
    def form(self) -> Form | None:
        return self.game.form if isinstance(self.game, BuildingGame) else None

    @property
    def pack_size(self) -> int:
        return len(self.game.pack if self.game else CARDS)

    @cached_property
    def has_one_suit(self) -> bool:
        return self.game is not None and len({card.suit for card in self.game.pack}) == 1

    @property
    def cards_in_row_of_stock(self) -> int:
        """How many cards a draw deals onto the columns. 0 if it deals none."""
        return len(self.heights) if self.form and self.form.deals_to_columns else 0

    def card(self, word: Word, text_line: TextLine) -> Card:
        text = word.without_brackets
        if BARE_RANK.fullmatch(text):
            text += self.suit
        return read_card(text, text_line.where, self.answers.ranks)

    def token(self, word: Word, text_line: TextLine) -> Token:
        card = self.card(word, text_line)
        return Token(card, text_line.where, word.without_brackets, word.is_bracketed)

    def tokens(self, text_line: TextLine) -> list[Token]:
        return [self.token(word, text_line) for word in text_line.cards]

    @cached_property
    def fresh_deal(self) -> Position:
        """A deal of the game, which shows the shape that a board is likely to have."""
        return self.game.deal(self.game.pack) if self.game else Position()

    @cached_property
    def heights(self) -> list[int]:
        return [len(column) for column in self.fresh_deal.tableau]

    @cached_property
    def dealt_shapes(self) -> dict[tuple[int, ...], tuple[int, ...]]:
        """The heights that the columns of a fresh deal may have, each with its `face_down`."""
        shapes = dealt_shapes(tuple(self.heights), self.fresh_deal.face_down)
        if self.game and (theirs := pysolfc.other_shape(self.game)):
            shapes[tuple(map(len, theirs.tableau))] = theirs.face_down
        return shapes

    def is_as_dealt(self, columns: Sequence[Sequence[object]] | None) -> bool:
        """Whether the columns are as high as those of a fresh deal."""
        return columns is not None and tuple(map(len, columns)) in self.dealt_shapes
