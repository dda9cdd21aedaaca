"""What play can still achieve in a lost position of a building game, as far as that is known."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import Card
from winnable.layouts.position import Position
from winnable.layouts.rules.form import CardSet, Group
from winnable.solvers import _kernel
from winnable.solvers.answer import ProofKind
from winnable.solvers.budget import Budget
from winnable.solvers.engines import kernel
from winnable.solvers.engines.kernel_encoding import Encoding, encoding_for

#: A sweep of this many positions takes about a second.
SWEEP_NODES = 400_000
#: What a packed search may spend on one question, and on all questions about one position.
QUESTION_NODES = 300_000
ALL_QUESTIONS_NODES = 2_000_000


class Prospects(Protocol):
    """Each "never" here is proved. Where nothing is known, anything is taken to be possible."""

    @abstractmethod
    def can_clear(self, cards: Collection[Card]) -> bool | None:
        """Whether some line ends with every copy of these cards out of play. None if unknown."""

    @property
    @abstractmethod
    def kept(self) -> Sequence[int]:
        """For each column, how many cards at its bottom never move."""

    def kept_in_waste(self) -> int:
        """How many cards at the bottom of the waste never move. None do if a redeal is left."""
        return 0

    @abstractmethod
    def is_stranded(self, card: Card) -> bool:
        """Whether a card that is outside the columns never comes to one."""

    @abstractmethod
    def kind_of_proof(self, cards: Collection[Card]) -> ProofKind:
        """How it is known that these cards cannot all be cleared."""

    def fewest_cards_left(self) -> int | None:
        """How many of the cards that a win must clear the best line leaves. None if unknown."""
        return None


def cards_that_must_go(game: BuildingGame, position: Position) -> set[Card]:
    """The cards that a win may leave neither where they are now nor in a column."""
    may_remain = game.form.goal.may_remain
    return {
        card
        for group, cards in game.cards_by_group(position).items()
        for card in cards
        if card not in may_remain.get(group, ()) and card not in may_remain.get(Group.TABLEAU, ())
    }


def find_prospects(game: BuildingGame, position: Position, budget: Budget) -> Prospects | None:
    """The best prospects that can be proved within the budget. The position must be lost."""
    encoding = encoding_for(game, position)
    start = encoding.position(position)
    if _kernel.has_goal_search(start):
        return GoalSearches(game, position, budget)
    with budget.part(SWEEP_NODES) as own:
        if sweep := kernel.sweep(game, position, own):
            return Swept(encoding, sweep)
    if dead_end := _kernel.describe_dead_end(start):
        never_leave = frozenset(encoding.cards_of(dead_end.never_leave))
        return Blocked("constraints", never_leave, dead_end.kept)
    return None


@dataclass
class Blocked(Prospects):
    """What an argument without any search has shown."""

    kind: ProofKind
    never_leave: CardSet
    kept_cards: Sequence[int]
    stranded: CardSet = frozenset()

    def can_clear(self, cards: Collection[Card]) -> bool | None:
        return None if self.never_leave.isdisjoint(cards) else False

    @property
    def kept(self) -> Sequence[int]:
        return self.kept_cards

    def is_stranded(self, card: Card) -> bool:
        return card in self.stranded

    def kind_of_proof(self, cards: Collection[Card]) -> ProofKind:
        return self.kind


class Swept(Prospects):
    """What going through every line has shown. See kernel/explain/sweep.hpp."""

    def __init__(self, encoding: Encoding, sweep: _kernel.Sweep) -> None:
        self._mask, self._sweep, self._leftovers = encoding.mask, sweep, sweep.leftovers

    def can_clear(self, cards: Collection[Card]) -> bool:
        mask = self._mask(set(cards))
        return any(not mask & left for left in self._leftovers)

    @cached_property
    def kept(self) -> Sequence[int]:
        return self._sweep.kept

    def kept_in_waste(self) -> int:
        return self._sweep.kept_in_waste

    def is_stranded(self, card: Card) -> bool:
        return bool(self._mask([card]) & self._sweep.stranded)

    def kind_of_proof(self, cards: Collection[Card]) -> ProofKind:
        return "search"

    def fewest_cards_left(self) -> int:
        return self._sweep.fewest_cards_to_clear


class GoalSearches(Prospects):
    """Answers each question by a search of its own. See kernel/explain/goals.hpp."""

    def __init__(self, game: BuildingGame, position: Position, budget: Budget) -> None:
        self._game, self._position, self._budget = game, position, budget
        self._last_node = budget.nodes + ALL_QUESTIONS_NODES
        self._is_klondike = kernel.has_klondike_shape(game, position)
        self._answers: dict[tuple[kernel.GoalSearch, CardSet], bool | None] = {}

    def can_clear(self, cards: Collection[Card]) -> bool | None:
        return self._ask(_kernel.try_to_clear, cards)

    @cached_property
    def kept(self) -> Sequence[int]:
        kept = []
        for column, face_down in self._position.columns_with_face_down():
            # A card above the first face-up one may move from parent to parent, and the goal
            # searches do not count such moves. So only the cards up to that one are asked about.
            stack = list(column[: face_down + 1])
            while stack and not self._never_moves(stack[-1]):
                stack.pop()
            kept.append(len(stack))
        return kept

    def kept_in_waste(self) -> int:
        waste = list(self._position.waste if self._position.pass_ == self._game.form.passes else ())
        while waste and not self._never_moves(waste[-1]):
            waste.pop()
        return len(waste)

    def is_stranded(self, card: Card) -> bool:
        return self._never_moves(card)

    def kind_of_proof(self, cards: Collection[Card]) -> ProofKind:
        if self._is_klondike and self._ask(_kernel.try_to_clear_relaxed, cards) is False:
            return "constraints"
        return "search"

    def _never_moves(self, card: Card) -> bool:
        return self._is_klondike and self._ask(_kernel.try_to_release, [card]) is False

    def _ask(self, search: kernel.GoalSearch, cards: Collection[Card]) -> bool | None:
        question = search, frozenset(cards)
        if question not in self._answers:
            nodes = min(QUESTION_NODES, self._last_node - self._budget.nodes)
            with self._budget.part(nodes) as own:
                self._answers[question] = kernel.ask(*question, self._game, self._position, own)
        return self._answers[question]
