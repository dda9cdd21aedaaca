"""The keys that several verbs share for goals, limits on moves, and scores."""

from collections.abc import Sequence
from typing import Annotated, Any

from winnable.layouts.errors import InputError
from winnable.layouts.game import Game
from winnable.layouts.lengths import run_moves
from winnable.layouts.moves import Move
from winnable.layouts.notation.steps import count_written
from winnable.layouts.position import Position
from winnable.layouts.rules.schema import Scoring
from winnable.layouts.scoring import score_of, scoring_name
from winnable.layouts.structs.fields import Within, field, when_present
from winnable.layouts.structs.struct import Struct
from winnable.solvers.attempt import Attempt
from winnable.solvers.best import Best
from winnable.solvers.short_lines import MoveLimit
from winnable.solvers.verbs.base.fields import CountingField, GoalField, MoveField, counting_field
from winnable.solvers.verbs.base.requests import Request, Situation
from winnable.solvers.verbs.base.results import Result

MOST_MOVES = 100_000
#: The most moves that a request may hold where runs are counted. Finding the runs in a line takes
#: far longer than replaying it.
MOST_MOVES_WITH_RUNS = 2000


class GoalRequest(Request):
    """A request that may ask for less than the game's own win."""

    goal: GoalField | None = field(
        None,
        description="Count this as a win instead: a number of cards `home`, or certain `cards` "
        "home.",
    )

    def find_game(self) -> Game:
        return super().find_game().with_goal(self.goal)


class ChallengeRequest(GoalRequest):
    """A request that may also limit the number of moves in a win."""

    max_moves: Annotated[int, Within(ge=0, le=MOST_MOVES)] | None = field(
        None, description="The most moves that a win may take, including those in the request."
    )
    counting: CountingField = counting_field()

    def check_keys_together(self) -> None:
        super().check_keys_together()
        moves = getattr(self, "moves", ())
        if self.counts_runs and count_written(moves) > MOST_MOVES_WITH_RUNS:
            raise InputError(f"To count runs, 'moves' may hold at most {MOST_MOVES_WITH_RUNS:,}.")

    @property
    def counts_runs(self) -> bool:
        return self.counting == "runs"

    @property
    def limit(self) -> MoveLimit | None:
        return None if self.max_moves is None else MoveLimit(self.max_moves, self.counting)

    @property
    def asks_for_length(self) -> bool:
        return self.max_moves is not None or self.counting != "actions"

    def attempt(self, situation: Situation) -> Attempt:
        return Attempt(*situation, self.limit)

    def heading(self, game: Game) -> dict[str, Any]:
        counting = None if self.counting == "actions" else self.counting
        terms = {"goal": self.goal, "max_moves": self.max_moves, "counting": counting}
        given = {key: value for key, value in terms.items() if value is not None}
        return super().heading(game) | given


class ChallengeResult(Result):
    goal: GoalField | None = when_present("The request's goal, which the result holds for.")
    max_moves: int | None = when_present(
        "The request's limit on moves, which the result holds for."
    )
    counting: CountingField | None = when_present(
        "How the request counts moves. It is left out for `actions`."
    )


class BestRequest(ChallengeRequest):
    best: bool = field(
        False, description="If the game cannot be won, bring as many cards home as possible."
    )

    def check_keys_together(self) -> None:
        super().check_keys_together()
        if self.best and self.goal:
            raise InputError("'best' finds its own goal: leave out 'best' or 'goal'.")


class BestResult(ChallengeResult):
    home: int | None = when_present(
        "With `best`: how many cards are home at the end of the best line."
    )
    upper_bound: int | None = when_present(
        "With `best`: it is proved that no line brings more cards home than this."
    )
    optimal: bool | None = when_present("With `best`: whether `home` equals `upper_bound`.")

    @staticmethod
    def fields_of(best: Best) -> dict[str, Any]:
        is_optimal = best.home == best.upper_bound
        return {"home": best.home, "upper_bound": best.upper_bound, "optimal": is_optimal}


class ScoredRequest(Request):
    scoring: str | None = field(
        None,
        description="The name of one of the game's scorings, such as vegas. A preset may choose "
        "one.",
    )

    def check_keys_together(self) -> None:
        super().check_keys_together()
        # A wrong name is refused even if no line is found to score.
        if self.scoring is not None:
            self.find_scoring(self.find_game())

    def find_scoring(self, game: Game) -> Scoring | None:
        name = scoring_name(game, self.scoring, self.preset)
        return None if name is None else game.about.scorings[name]

    def score(self, game: Game, start: Position, line: Sequence[Move]) -> int | None:
        scoring = self.find_scoring(game)
        return score_of(game, scoring, start, line) if scoring else None

    def identity(self) -> dict[str, Any]:
        """A scoring is no rule of play, so the game's signature does not cover it."""
        keys = super().identity()
        if scoring := self.find_scoring(self.find_game()):
            keys["scoring"] = scoring.model_dump(exclude_defaults=True)
        return keys


class CarriedRun(Struct):
    """Moves of a line that carry one run card by card. An app shows them as one move."""

    first: int = field(description="The number of the first of these moves, counted from 1.")
    last: int = field(description="The number of the last of these moves.")
    move: MoveField = field(description="The move of the whole run that these moves amount to.")

    @classmethod
    def all_in(cls, game: Game, start: Position, line: Sequence[Move]) -> "list[CarriedRun] | None":
        runs = run_moves(game, start, line)
        return [cls(first=run.first + 1, last=run.end, move=run.move) for run in runs] or None
