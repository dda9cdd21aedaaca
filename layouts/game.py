"""The narrow interface that every game offers."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from winnable.layouts.cards import NO_CARD, UNKNOWN, Card, Pile
from winnable.layouts.display.places import Place
from winnable.layouts.errors import InputError
from winnable.layouts.goal import Goal
from winnable.layouts.moves import DRAW, REDEAL, Move, MovePattern
from winnable.layouts.position import Position
from winnable.layouts.rules.options import Option, OptionValue, Preset
from winnable.layouts.rules.schema import Scoring

SHUFFLE_NOTE = (
    "A redeal shuffles. The result holds for the shuffles that the position's seed fixes."
)


@dataclass(frozen=True)
class About:
    """What a game is called, and its rules in words."""

    id: str
    name: str
    #: How it is played.
    text: str
    #: Where the rules come from, and what was reconstructed.
    source: str
    options: Mapping[str, Option]
    presets: Mapping[str, Preset] = field(default_factory=dict)
    aliases: tuple[str, ...] = ()
    scorings: Mapping[str, Scoring] = field(default_factory=dict)


def hidden(cards: Pile) -> Pile:
    """The pile with `??` for each card."""
    return tuple([NO_CARD if card is NO_CARD else UNKNOWN for card in cards])


def hidden_columns(position: Position) -> tuple[Pile, ...]:
    """The columns with `??` for each face-down card."""
    columns = position.columns_with_face_down()
    return tuple([(UNKNOWN,) * count + column[count:] for column, count in columns])


class Game(ABC):
    """A game under one choice of its options."""

    about: About
    #: The value of every option.
    rules: dict[str, OptionValue]
    #: Every card of the game, as often as it occurs.
    pack: Pile
    #: A remark that every result carries. It is part of the cache's keys, so its words must stay.
    note: str | None = None
    #: Whether a player ever has more than one move.
    has_choices = True
    #: Whether it counts the cards that are home, which a goal needs.
    has_goals = False
    #: How often the cards may be dealt: one more than there are redeals. None is no limit.
    passes: int | None = 1
    #: What counts as a win in place of the game's own, if anything does. See `with_goal`.
    goal: Goal | None = None

    @cached_property
    def signature(self) -> str:
        """A digest of the rules of play, whatever the game is called."""
        from hashlib import sha256  # slow to import

        return sha256(json.dumps(self.signed_rules(), sort_keys=True).encode()).hexdigest()[:32]

    def signed_rules(self) -> object:
        """The data that the signature is a digest of."""
        return [self.about.id, self.rules]

    def rules_in_paragraphs(self) -> list[str]:
        """The rules in words. A building game writes them from the keys of its rule file."""
        return [" ".join(paragraph.split()) for paragraph in self.about.text.split("\n\n")]

    @abstractmethod
    def with_rules(self, changes: Mapping[str, OptionValue]) -> Self:
        """The same game with some options changed. The values have been checked."""

    def with_goal(self, goal: Goal | None) -> Self:
        """The same game, but won as soon as the goal is met. None restores its own way to win."""
        if goal:
            raise self._has_no_home()
        return self

    @property
    def most_home(self) -> int:
        """How many cards are home in a win. Raises `InputError` if the game does not count them."""
        raise self._has_no_home()

    def cards_home(self, position: Position) -> int:
        raise self._has_no_home()

    def _has_no_home(self) -> InputError:
        return InputError(
            f"{self.about.name} has no foundations, so 'goal' and 'best' do not apply to it."
        )

    @abstractmethod
    def deal(self, cards: Sequence[Card]) -> Position:
        """Lays out a shuffled pack, first card first."""

    @abstractmethod
    def check(self, position: Position) -> Position:
        """The position with its defaults filled in. Raises `InputError` if it is not valid."""

    @abstractmethod
    def legal_moves(self, position: Position) -> list[Move]: ...

    def moves_like(self, position: Position, pattern: MovePattern) -> list[Move]:
        """The legal moves of cards that fit the pattern."""
        moves = self.legal_moves(position)
        return [move for move in moves if move not in (DRAW, REDEAL) and pattern.allows(move)]

    @abstractmethod
    def play(self, position: Position, moves: Iterable[Move]) -> Position:
        """The position after the moves. Raises `IllegalMoveError` at the first illegal one."""

    @abstractmethod
    def is_won(self, position: Position) -> bool: ...

    def confirms_win(self, position: Position, moves: list[Move]) -> bool:
        """Whether a quick replay shows that the moves win. If not, `play` and `is_won` decide."""
        return False

    @abstractmethod
    def places(self) -> list[Place]:
        """How the game lies on a table."""

    def seen(self, position: Position, after_redeal: bool) -> Position:
        """The position with `??` for each card that its player has not yet seen.

        `after_redeal` says whether there has been a redeal, which not every position records.
        """
        stock = position.stock if after_redeal else hidden(position.stock)
        return replace(position, tableau=hidden_columns(position), stock=stock)

    def seen_after(self, position: Position, moves: Sequence[Move]) -> Position:
        """As `seen`, for a position that these moves led to. The seed of the shuffles is hidden
        too.
        """
        return self.seen(replace(position, seed=0), position.pass_ > 1 or REDEAL in moves)

    def has_unseen_cards(self, seen: Position) -> bool:
        """Whether the position has a `??`, or a shuffle to come."""
        return UNKNOWN in seen.cards_in_play() or self.will_shuffle(seen)

    def will_shuffle(self, position: Position) -> bool:
        """Whether a redeal is left that shuffles."""
        return False

    def essence(self, position: Position) -> Position:
        """The position without the details that no rule looks at."""
        return position

    def __repr__(self) -> str:
        with_goal = f".with_goal({self.goal!r})" if self.goal else ""
        return f"find_game({self.about.id!r}, {self.rules!r}){with_goal}"
