"""A building game: a rule file, brought to life."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Self

from winnable.layouts.cards import SUITS, Card, card_of
from winnable.layouts.errors import IllegalMoveError
from winnable.layouts.game import About, Game, signature_of
from winnable.layouts.law import Law
from winnable.layouts.moves import Move
from winnable.layouts.options import OptionValue
from winnable.layouts.places import Place, usual_places
from winnable.layouts.position import Position
from winnable.layouts.rule_file import RuleFile
from winnable.layouts.table import BrokenRuleError, Table
from winnable.layouts.validation import check_position

WORDING = {"name", "text", "source", "options", "presets"}


class BuildingGame(Game):
    def __init__(self, game_id: str, file: RuleFile) -> None:
        self.file = file
        self.about = About(game_id, file.name, file.text, file.source, file.options, file.presets)
        self.rules = file.option_values()
        ranks = range(1, file.pack.ranks + 1)
        self.pack = tuple(card_of(rank, suit) for rank in ranks for suit in SUITS)
        self.pack *= file.pack.copies
        self.signature = signature_of(file.model_dump(exclude=WORDING, exclude_defaults=True))
        self.law = Law(file)
        self._dealing_order = _dealing_order(file)

    def __reduce__(self) -> tuple[object, ...]:
        return _rebuilt, (self.about.id, self.file.model_dump_json())

    def with_rules(self, changes: Mapping[str, OptionValue]) -> Self:
        keys = {self.file.options[name].sets: value for name, value in changes.items()}
        return type(self)(self.about.id, self.file.changed(keys))

    def deal(self, cards: Sequence[Card]) -> Position:
        columns: list[list[Card]] = [[] for _ in self.file.tableau.heights]
        for column, card in zip(self._dealing_order, cards, strict=False):
            columns[column].append(card)
        stock_start = len(cards) - self.file.stock_size
        return Position(
            tableau=tuple(map(tuple, columns)),
            face_down=self.law.dealt_face_down,
            reserve=tuple(cards[len(self._dealing_order) : stock_start]),
            stock=tuple(cards[stock_start:]),
            listed=self.law.listed,
        )

    def check(self, position: Position) -> Position:
        return check_position(position, self.law, self.pack)

    def legal_moves(self, position: Position) -> list[Move]:
        return list(Table(self.law, position).legal_moves())

    def play(self, position: Position, moves: Iterable[Move]) -> Position:
        table = Table(self.law, position)
        for index, move in enumerate(moves, 1):
            try:
                table.play(move)
            except BrokenRuleError as broken:
                raise IllegalMoveError(index, str(move), str(broken)) from None
        return table.position()

    def is_won(self, position: Position) -> bool:
        return next(position.cards_in_play(), None) is None

    def places(self) -> list[Place]:
        return usual_places(
            self.deal(self.pack), self.law.cells, len(SUITS) * self.file.pack.copies
        )

    def essence(self, position: Position) -> Position:
        position = super().essence(position)
        return position if self.law.passes else replace(position, pass_=1)


@lru_cache(maxsize=16)
def _rebuilt(game_id: str, file: str) -> BuildingGame:
    """A process that is sent the same game again and again works its law out once."""
    return BuildingGame(game_id, RuleFile.model_validate_json(file))


def _dealing_order(file: RuleFile) -> list[int]:
    """The column that each dealt card goes to."""
    heights = file.tableau.heights
    columns = list(range(len(heights)))
    if file.deal.start == "right":
        columns.reverse()
    kept_back = int(file.deal.tops_last)
    rows = [c for row in range(max(heights)) for c in columns if row < heights[c] - kept_back]
    return rows + [c for c in columns if kept_back and heights[c]]
