"""`generate`: deals that are sure to be solvable."""

import secrets
from collections.abc import Generator
from contextlib import closing
from typing import Annotated, Any

from winnable.layouts.deals.notes import notes_on_own_numbers
from winnable.layouts.errors import InputError
from winnable.layouts.game import Game
from winnable.layouts.moves import Move
from winnable.layouts.notation.write import require_notation, write_line
from winnable.layouts.position import Position
from winnable.layouts.structs.fields import Within, field, when_present
from winnable.layouts.structs.struct import Struct
from winnable.layouts.text.english import counted
from winnable.solvers.budget import (
    CAUSES,
    NO_NODE_LIMIT,
    Budget,
    OutOfBudgetError,
    Reason,
    Watcher,
    reporting,
)
from winnable.solvers.difficulty.bands import Difficulty, require_choices
from winnable.solvers.generate.candidates import Find, Par
from winnable.solvers.generate.search import Cursor, Generation
from winnable.solvers.generate.seed_sequence import SEEDS
from winnable.solvers.verbs.base.challenges import CarriedRun, ChallengeRequest, ChallengeResult
from winnable.solvers.verbs.base.fields import (
    MovesField,
    NotationField,
    PositionField,
    any_spelling,
    max_memory_field,
    notation_field,
)
from winnable.solvers.verbs.base.results import Standing, Stats
from winnable.solvers.verbs.base.verb import Verb

MOST_DEALS = 10**9

DifficultyField = Annotated[Difficulty, any_spelling("difficulty", Difficulty)]


def difficulty_field() -> Any:
    return field(None, description="How hard a deal must be: easy, medium, hard or expert.")


class GenerateRequest(ChallengeRequest):
    count: int = field(1, ge=1, le=MOST_DEALS, description="How many deals to generate.")
    difficulty: DifficultyField | None = difficulty_field()
    seed: int = field(
        default_factory=lambda: secrets.randbelow(SEEDS),
        ge=0,
        lt=2**64,
        description="The same seed gives the same deals. By default it is random.",
    )
    solution: bool = field(True, description="Give each deal's winning line.")
    par: bool | None = field(
        None,
        description="Shorten each winning line, and give its length. By default this is on "
        "whenever `solution` is.",
    )
    notation: NotationField | None = notation_field()
    max_nodes: Annotated[int, Within(ge=1, le=NO_NODE_LIMIT)] | None = field(
        None, description="The most positions that may be searched, for all the deals together."
    )
    max_memory: int = max_memory_field()
    timeout: Annotated[float, Within(gt=0)] | None = field(
        None,
        description="This has no effect here, since a clock would make the deals depend on the "
        "machine.",
    )

    def check_keys_together(self) -> None:
        super().check_keys_together()
        if self.difficulty and self.goal:
            raise InputError(
                "'difficulty' rates the whole game, so it does not go with 'goal'. "
                "A lower 'max_moves' makes a goal harder."
            )
        if self.par is False and self.limit:
            raise InputError("'max_moves' needs each deal's par: leave out one of the two.")
        if self.notation and not self.solution:
            raise InputError("'notation' writes each deal's solution: leave out one of the two.")
        if self.notation:
            require_notation(self.find_game(), self.notation)

    def write(self, game: Game, position: Position, line: list[Move]) -> str | None:
        if not self.notation:
            return None
        return write_line(game, position, line, self.notation, self.counting)

    @property
    def wanted_par(self) -> Par | None:
        is_wanted = self.solution if self.par is None else self.par
        return Par(self.counting, self.max_moves) if is_wanted or self.limit else None

    def assumed(self) -> list[str]:
        return notes_on_own_numbers(self.find_game(), self.preset)

    def chosen_defaults(self) -> dict[str, Any]:
        return {"seed": self.seed}

    def effort(self) -> dict[str, float]:
        return {"max_memory": self.max_memory}

    def find_game(self) -> Game:
        game = super().find_game()
        if self.difficulty:
            require_choices(game)
        if self.goal and not self.goal.cards and game.is_won(game.deal(game.pack)):
            raise InputError(f"Every deal starts with {self.goal.in_words()}: ask for more.")
        return game


class GeneratedDeal(Struct):
    deal: str = field(description="The deal's number, which gives the same deal again.")
    position: PositionField
    moves: MovesField | None = when_present("A winning line, unless `solution` is false.")
    notation: str | None = when_present(
        "With `notation`: the winning line, written in that notation."
    )
    par: int | None = when_present("The length of a short winning line. `moves` is that line.")
    runs: list[CarriedRun] | None = when_present("The runs that `moves` carries card by card.")
    difficulty: Difficulty | None = field(
        description="The deal's difficulty. It is null unless one was asked for."
    )
    score: float | None = field(
        description="The score that the difficulty rests on. It is null unless a difficulty was "
        "asked for."
    )

    @classmethod
    def fields_of(
        cls, game: Game, find: Find, difficulty: Difficulty | None, solution: bool
    ) -> dict[str, Any]:
        shows_runs = solution and find.par is not None
        return {
            "deal": str(find.deal),
            "position": find.position,
            "moves": find.moves if solution else None,
            "par": find.par,
            "runs": CarriedRun.all_in(game, find.position, find.moves) if shows_runs else None,
            "score": find.score,
            "difficulty": difficulty,
        }


class GenerateResult(ChallengeResult):
    seed: int = field(description="With this seed, the same request gives the same deals again.")
    deals: list[GeneratedDeal]
    reason: Reason | None = when_present("Which budget ran out, if there are too few deals.")
    text: str | None = when_present("Why there are too few deals, in words.")
    stats: Stats

    @property
    def is_unknown(self) -> bool:
        return self.reason is not None

    @property
    def standing(self) -> Standing:
        """A result is void if time ran out. Only a service's own limit can make it do so."""
        return Standing.VOID if self.reason == "time" else super().standing


class DealStream:
    """Iterating gives the deals as they are found. Then `result` says how the search ended."""

    def __init__(self, request: GenerateRequest, jobs: int, watcher: Watcher | None) -> None:
        self._request = request
        self._jobs = jobs
        self._game = request.find_game()
        budget = Budget(
            max_nodes=request.max_nodes or NO_NODE_LIMIT,
            megabytes=request.max_memory,
            watcher=reporting(watcher, self._progress),
        )
        self.search = Generation(
            self._game, request.difficulty, request.wanted_par, Cursor(request.seed), budget
        )
        self._reason: Reason | None = None

    def _progress(self) -> dict[str, int]:
        return {"done": self.search.found, "total": self._request.count}

    def __iter__(self) -> Generator[GeneratedDeal, None, None]:
        with closing(self.steps()) as steps:
            yield from (deal for deal in steps if deal is not None)

    def steps(self) -> Generator[GeneratedDeal | None, None, None]:
        """Yields wherever another process could take over: a new deal, or None if none is new."""
        request = self._request
        try:
            with closing(self.search.steps(self._jobs, gives_up=not request.max_nodes)) as steps:
                while self.search.found < request.count:
                    if find := next(steps):
                        fields = GeneratedDeal.fields_of(
                            self._game, find, request.difficulty, request.solution
                        )
                        written = request.write(self._game, find.position, find.moves)
                        yield GeneratedDeal(**fields, notation=written)
                    else:
                        yield None
        except OutOfBudgetError as error:
            self._reason = error.reason

    def result(self, deals: list[GeneratedDeal]) -> GenerateResult:
        return GenerateResult(
            **self._request.heading(self._game),
            seed=self._request.seed,
            deals=deals,
            reason=self._reason,
            text=self._shortfall(self._reason) if self._reason else None,
            stats=Stats.of(self.search.budget, "search"),
        )

    def _shortfall(self, reason: Reason) -> str:
        """Says why there are fewer deals than were asked for."""
        request, cursor = self._request, self.search.cursor
        wanted = counted(request.count, f"{request.difficulty or 'solvable'} deal")
        cause = CAUSES[reason]
        if request.difficulty and not cursor.wanted:
            cause += " while the bands of difficulty were measured for these rules"
        elif reason == "nodes" and not request.max_nodes:
            terms = "under these rules"
            if request.limit:
                terms = f"within {counted(request.limit.most, 'move')}"
            cause = f"such deals are too rare {terms}. With max_nodes it can look longer"
        tried = counted(cursor.tried, "shuffle")
        return f"Found {self.search.found:,} of {wanted} in {tried}: {cause}."


def generate_deals(
    request: GenerateRequest, watcher: Watcher | None, jobs: int = 1
) -> GenerateResult:
    stream = DealStream(request, jobs, watcher)
    return stream.result(list(stream))


GENERATE = Verb(
    "generate",
    "Generate deals that are sure to be solvable, at a chosen difficulty.",
    GenerateRequest,
    GenerateResult,
    generate_deals,
    example={"game": "klondike", "count": 2, "difficulty": "easy", "seed": 7},
)
