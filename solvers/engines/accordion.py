"""The engine of Accordion and Late-Binding Solitaire. Its search is in kernel/search/accordion/."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from winnable.layouts.cards import SUIT_NAMES, SUITS, Pile
from winnable.layouts.moves import PLACE_NAMES, Move
from winnable.layouts.position import Position
from winnable.layouts.special.accordion import Accordion
from winnable.layouts.text.english import join_words
from winnable.solvers import _kernel
from winnable.solvers.advice.fair.stepwise import require_all_named
from winnable.solvers.answer import (
    Advice,
    Answer,
    Knowledge,
    LossProof,
    Reductions,
    SearchPlan,
    Shortening,
    ShorteningTask,
)
from winnable.solvers.budget import Budget
from winnable.solvers.difficulty.casual_players import play_casually
from winnable.solvers.engines import kernel
from winnable.solvers.engines.base import Engine, ScoreRange

if TYPE_CHECKING:
    from winnable.solvers.advice.reasons.purpose import Purpose

#: How many games the simulated player plays. Scores and daily deals depend on this number.
CASUAL_GAMES = 200


@dataclass
class AccordionEngine(Engine):
    game: Accordion

    def search(self, position: Position, budget: Budget, shortcuts: bool = True) -> Answer:
        layout = self._layout(position)
        return kernel.solve_special(
            lambda limits, watcher: _kernel.solve_accordion(layout, shortcuts, limits, watcher),
            lambda codes: _line(position, codes),
            budget,
        )

    def prove_again(
        self, loss: Answer, reductions: Reductions, position: Position, budget: Budget
    ) -> Answer:
        return self.search(position, budget, shortcuts=False)

    def plan(self, position: Position) -> SearchPlan:
        text = "The search for a row that closes up: depth first, and with beams if it is long."
        return SearchPlan("accordion", text, ("split_suits",))

    def shorten(self, position: Position, task: ShorteningTask, budget: Budget) -> Shortening:
        """Every win has the same length: a move for each pile but one."""
        length = len(position.grid[0]) - 1
        if length >= task.length_to_beat:
            return Shortening(None, task.length_to_beat, None)
        answer = self.solve(position, budget, task.reductions)
        bound = task.length_to_beat if answer.verdict == "unsolvable" else length
        return Shortening(answer.moves, bound, answer.reason)

    def purpose(
        self, position: Position, line: Sequence[Move], seen: Position
    ) -> "tuple[Purpose, Sequence[Move]]":
        from winnable.solvers.advice.reasons.special import purpose_in_accordion  # slow to import

        return purpose_in_accordion(self.game, position, line), line[:1]

    def instruction(self, seen: Position, moves: Sequence[Move]) -> str:
        from winnable.solvers.advice.reasons import instruction  # slow to import

        return instruction.instruction_in_rows(seen, moves)

    def fair_hint(self, knowledge: Knowledge, budget: Budget) -> Advice:
        """Every card shows, so a player can know all that the search does."""
        seen = knowledge.seen
        require_all_named(self.game, seen)
        answer = self.solve(seen, budget)
        if answer.moves is not None:
            return Advice(answer.moves, 1.0, 0, None)
        chance = None if answer.reason else 0.0
        return Advice(self.game.legal_moves(seen)[:1], chance, 0, answer.reason)

    def is_stuck(self, knowledge: Knowledge, budget: Budget) -> bool:
        """Every move covers a card, which is progress."""
        return not self.game.legal_moves(knowledge.seen)

    def explain_loss(self, position: Position, budget: Budget) -> LossProof:
        """See `split_suits`, in kernel/search/accordion/row.hpp."""
        row = position.grid[0]
        joined = _suits_joined_to_first(row)
        others = {card.suit for card in row} - joined
        if not others:
            return super().explain_loss(position, budget)
        summary = [
            f"No rank is on top both in {_in_words(joined)} and in {_in_words(others)}.",
            "So a pile of the one kind never matches a pile of the other, and two piles remain.",
        ]
        cards = [row[0], next(card for card in row if card.suit in others)]
        return LossProof("constraints", cards, summary, [], [])

    def score(
        self, position: Position, line: list[Move], nodes: int, budget: Budget, wanted: ScoreRange
    ) -> float:
        return self.try_for_daily(position, budget)[1]

    def try_for_daily(self, position: Position, budget: Budget) -> tuple[list[Move] | None, float]:
        moves = len(position.grid[0]) - 1
        codes, score = play_casually(self._layout(position), CASUAL_GAMES, moves, budget)
        return (None if codes is None else _line(position, codes)), score

    def nodes_per_deal(self) -> int:
        return 20_000

    def _layout(self, position: Position) -> _kernel.AccordionLayout:
        tops = [(card.rank - 1) * len(SUITS) + SUITS.index(card.suit) for card in position.grid[0]]
        return _kernel.AccordionLayout(tops, self.game.jumps)


def _line(position: Position, codes: Iterable[int]) -> list[Move]:
    row, moves = list(position.grid[0]), []
    for code in codes:
        source, target = code.to_bytes(2)
        moves.append(Move(PLACE_NAMES[source], PLACE_NAMES[target], row[source]))
        row[target] = row[source]
        del row[source]
    return moves


def _suits_joined_to_first(row: Pile) -> set[str]:
    """The first card's suit, and every suit that shared ranks link to it, directly or not."""
    suits = {row[0].suit}
    for _ in SUITS:
        ranks = {card.rank for card in row if card.suit in suits}
        suits |= {card.suit for card in row if card.rank in ranks}
    return suits


def _in_words(suits: set[str]) -> str:
    return join_words([SUIT_NAMES[suit] for suit in sorted(suits)], "or")
