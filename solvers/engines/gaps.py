"""The engines of Gaps, Royal and Paganini. Their search is in kernel/search/gaps/."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from winnable.layouts.cards import ACE, RANKS, SUITS
from winnable.layouts.deals.shuffles import reshuffled
from winnable.layouts.moves import REDEAL, Move, place_name
from winnable.layouts.position import Position
from winnable.layouts.special.gaps import Gaps
from winnable.solvers import _kernel
from winnable.solvers.advice.fair.stepwise import line_to_progress, require_all_named
from winnable.solvers.advice.steady_twos import steadied, way_to_lasting_move
from winnable.solvers.answer import Advice, Answer, Knowledge, Reductions, SearchPlan
from winnable.solvers.budget import Budget, OutOfBudgetError
from winnable.solvers.difficulty.casual_players import play_casually
from winnable.solvers.engines import kernel
from winnable.solvers.engines.base import Engine, ScoreRange
from winnable.solvers.engines.python_best_first import StepwiseEngine

if TYPE_CHECKING:
    from winnable.solvers.advice.reasons.purpose import Purpose

#: All deals that take the search in Python more nodes get the same score.
MOST_NODES_FOR_A_SCORE = 20_000
#: A fair hint first looks for a win that needs no shuffle.
NODES_FOR_A_WIN_IN_THIS_PASS = 20_000
#: How many games the simulated player plays. Scores and daily deals depend on this number.
CASUAL_GAMES = 2000
#: The kernel's grid always has room for this many cards of a suit, and places in a row.
KERNEL_RANKS, KERNEL_COLUMNS = len(RANKS) - 1, len(RANKS)
EVERY_SHORTCUT = _kernel.GapsShortcuts(True, True, True, True)
NO_SHORTCUT = _kernel.GapsShortcuts(False, False, False, False)


@dataclass
class GapsEngine(Engine):
    game: Gaps

    def __post_init__(self) -> None:
        ranks = sorted({card.rank for card in self.game.pack} - {ACE})
        #: The kernel's number for each card. Its grid leaves the aces out.
        self._numbers = {
            card: SUITS.index(card.suit) * KERNEL_RANKS + ranks.index(card.rank)
            for card in self.game.pack
            if card.rank != ACE
        }

    def search(
        self, position: Position, budget: Budget, shortcuts: _kernel.GapsShortcuts = EVERY_SHORTCUT
    ) -> Answer:
        layout = self._layout(position)
        return kernel.solve_special(
            lambda limits, watcher: _kernel.solve_gaps(layout, shortcuts, limits, watcher),
            self._line,
            budget,
        )

    def prove_again(
        self, loss: Answer, reductions: Reductions, position: Position, budget: Budget
    ) -> Answer:
        return self.search(position, budget, NO_SHORTCUT)

    def plan(self, position: Position) -> SearchPlan:
        game = self.game
        in_last_pass = {"gaps_reach", "persistent_gaps", "sleeping_cards"}
        if not game.suits_of_rows(position):
            in_last_pass.add("floating_twos")
        if position.pass_ >= game.passes:
            in_this_pass = in_last_pass
        elif game.rules["redeal_when"] == "any":
            in_this_pass = {"sleeping_cards"}
        else:
            in_this_pass = {"persistent_gaps", "sleeping_cards"}
        later = in_last_pass - in_this_pass
        text = "The search for games with gaps in a grid, depth first in many short runs."
        return SearchPlan("gaps", text, tuple(sorted(in_this_pass)), tuple(sorted(later)))

    def steady_line(self, position: Position, budget: Budget) -> Answer:
        def plan(start: Position) -> list[Move]:
            with budget.part(budget.nodes_left) as own:
                own.threads = 1  # so that it always finds the same line
                found = self.solve(start, own)
            if found.reason:
                raise OutOfBudgetError(found.reason)
            return found.moves or []

        answer = self.solve(position, budget)
        if not answer.moves:
            return answer
        try:
            return replace(answer, moves=steadied(self.game, position, answer.moves, plan, budget))
        except OutOfBudgetError as spent:
            return replace(answer, reason=spent.reason)

    def guess(self, position: Position, budget: Budget) -> list[Move]:
        """It spends a few nodes of its own, since the search has used up the budget."""
        return way_to_lasting_move(self.game, position, Budget())

    def purpose(
        self, position: Position, line: Sequence[Move], seen: Position
    ) -> "tuple[Purpose, Sequence[Move]]":
        from winnable.solvers.advice.reasons.special import purpose_in_gaps  # slow to import

        return purpose_in_gaps(self.game, position, line), line[:1]

    def instruction(self, seen: Position, moves: Sequence[Move]) -> str:
        from winnable.solvers.advice.reasons import instruction  # slow to import

        return instruction.instruction_in_rows(seen, moves)

    def fair_hint(self, knowledge: Knowledge, budget: Budget) -> Advice:
        seen = knowledge.seen
        require_all_named(self.game, seen)

        def plan(start: Position) -> list[Move]:
            with budget.part(NODES_FOR_A_WIN_IN_THIS_PASS) as own:
                answer = self.solve(replace(start, pass_=self.game.passes), own)
            return answer.moves or line_to_progress(self.game, start, budget)

        line = steadied(self.game, seen, plan(seen), plan, budget)
        if REDEAL in line:  # what follows it rests on a shuffle that the player cannot know
            return Advice(line[: line.index(REDEAL) + 1], None, 0, None)
        if self.game.is_won(self.game.play(seen, line)):
            return Advice(line, 1.0, 0, None)
        return Advice(line, None if line else 0.0, 0, None)

    def is_stuck(self, knowledge: Knowledge, budget: Budget) -> bool:
        return not line_to_progress(self.game, knowledge.seen, budget, positions=0)

    def score(
        self, position: Position, line: list[Move], nodes: int, budget: Budget, wanted: ScoreRange
    ) -> float:
        return self.try_for_daily(position, budget)[1]

    def try_for_daily(self, position: Position, budget: Budget) -> tuple[list[Move] | None, float]:
        layout, cards = self._layout(position), len(self._numbers)
        codes, score = play_casually(layout, CASUAL_GAMES, cards, budget)
        return (None if codes is None else self._line(codes)), score

    def nodes_per_deal(self) -> int:
        return 50_000

    def _layout(self, position: Position) -> _kernel.GapsLayout:
        game, numbers = self.game, self._numbers
        shuffles = [
            reshuffled(game.pack, position.seed, pass_)
            for pass_ in range(position.pass_ + 1, game.passes + 1)
        ]
        return _kernel.GapsLayout(
            rows=[list(map(numbers.get, row[game.ace_columns :])) for row in position.grid],
            suits=[SUITS.index(suit) for suit in game.suits_of_rows(position)],
            shuffles=[[numbers[card] for card in cards if card in numbers] for cards in shuffles],
            redeals_at_any_time=game.rules["redeal_when"] == "any",
        )

    def _line(self, codes: Iterable[int]) -> list[Move]:
        cards = {number: card for card, number in self._numbers.items()}

        def name_of(place: int) -> str:
            row, column = divmod(place, KERNEL_COLUMNS)
            return place_name(row * self.game.width + self.game.ace_columns + column)

        def move_of(code: int) -> Move:
            source, target, card = code.to_bytes(3)
            return Move(name_of(source), name_of(target), cards[card])

        return [REDEAL if code == _kernel.GAPS_REDEAL else move_of(code) for code in codes]


class GapsBehindAcesEngine(GapsEngine):
    """Scores and daily deals come from the search in Python, whose order never changes."""

    def score(
        self, position: Position, line: list[Move], nodes: int, budget: Budget, wanted: ScoreRange
    ) -> float:
        """Counts the nodes of the search in Python. The kernel's depend too much on luck."""
        in_python = StepwiseEngine(self.game)
        _, nodes = in_python.solve_within(position, MOST_NODES_FOR_A_SCORE, budget)
        return in_python.score(position, line, nodes, budget, wanted)

    def try_for_daily(self, position: Position, budget: Budget) -> tuple[list[Move] | None, float]:
        return StepwiseEngine(self.game).try_for_daily(position, budget)

    def nodes_per_deal(self) -> int:
        return 4000
