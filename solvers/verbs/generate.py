"""`generate`: deals that are sure to be solvable."""

import secrets
import time
from collections.abc import Generator
from contextlib import closing
from itertools import islice
from typing import Annotated, Any

from pydantic import Field

from winnable.layouts.errors import counted
from winnable.layouts.game import Game
from winnable.solvers.bands import Difficulty, require_choices
from winnable.solvers.budget import NO_NODE_LIMIT, OutOfBudgetError, Reason, Watcher, reporting
from winnable.solvers.candidates import Find
from winnable.solvers.generation import Generation
from winnable.solvers.shuffles import SEEDS
from winnable.solvers.verbs.fields import DifficultyField, MovesField, PositionField, when_present
from winnable.solvers.verbs.models import Model, Request, Result, Stats
from winnable.solvers.verbs.verb import Verb

MOST_DEALS = 10**9


class GenerateRequest(Request):
    count: int = Field(1, ge=1, le=MOST_DEALS, description="How many deals.")
    difficulty: DifficultyField | None = Field(None, description="easy, medium, hard or expert.")
    seed: int = Field(
        default_factory=lambda: secrets.randbelow(SEEDS),
        ge=0,
        lt=2**64,
        description="The same seed gives the same deals. Left out, it is random.",
    )
    solution: bool = Field(True, description="Give each deal's winning line.")
    max_nodes: Annotated[int, Field(ge=1, le=NO_NODE_LIMIT)] | None = Field(
        None, description="A budget for all the deals together."
    )
    timeout: Annotated[float, Field(gt=0)] | None = Field(
        None,
        description="It has no effect here: a clock would make the deals depend on the machine.",
    )

    def chosen(self) -> dict[str, Any]:
        return {"seed": self.seed}

    def effort(self) -> dict[str, float]:
        return {}

    def find_game(self) -> Game:
        game = super().find_game()
        if self.difficulty:
            require_choices(game)
        return game


class GeneratedDeal(Model):
    deal: str = Field(description="Its number, which gives the deal again.")
    position: PositionField
    moves: MovesField | None = when_present("A winning line, unless `solution` is false.")
    difficulty: Difficulty | None = Field(description="Null unless a difficulty was asked for.")
    score: float | None = Field(description="Null unless a difficulty was asked for.")

    @classmethod
    def fields_of(cls, find: Find, difficulty: Difficulty | None, solution: bool) -> dict[str, Any]:
        moves = find.moves if solution else None
        return find._asdict() | {"deal": str(find.deal), "moves": moves, "difficulty": difficulty}


class GenerateResult(Result):
    seed: int = Field(description="With this, the request gives the same deals again.")
    deals: list[GeneratedDeal]
    reason: Reason | None = when_present("Which budget ran out, if there are too few deals.")
    text: str | None = when_present("Why there are too few deals.")
    stats: Stats

    @property
    def is_unknown(self) -> bool:
        return self.reason is not None


class DealStream:
    """The deals one at a time, and then the rest of the result."""

    def __init__(self, request: GenerateRequest, jobs: int, watcher: Watcher | None) -> None:
        self._request, self._jobs, self._started = request, jobs, time.perf_counter()
        self._game = request.find_game()
        self._search = Generation(self._game, request.difficulty, request.seed, request.max_nodes)
        self._watcher = reporting(watcher, self._progress)
        self._reason: Reason | None = None

    def _progress(self) -> dict[str, int]:
        return {"done": self._search.found, "total": self._request.count}

    def __iter__(self) -> Generator[GeneratedDeal, None, None]:
        request = self._request
        try:
            with closing(self._search.finds(self._jobs, self._watcher)) as finds:
                for find in islice(finds, request.count):
                    fields = GeneratedDeal.fields_of(find, request.difficulty, request.solution)
                    yield GeneratedDeal.model_construct(**fields)
        except OutOfBudgetError as spent:
            self._reason = spent.reason

    def result(self, deals: list[GeneratedDeal]) -> GenerateResult:
        seconds = round(time.perf_counter() - self._started, 6)
        return GenerateResult.model_construct(
            **self._request.heading(self._game),
            seed=self._request.seed,
            deals=deals,
            reason=self._reason,
            text=self._reason and self._shortfall(),
            stats=Stats(nodes=self._search.nodes, seconds=seconds, method="search"),
        )

    def _shortfall(self) -> str:
        request, search = self._request, self._search
        wanted = counted(request.count, f"{request.difficulty or 'solvable'} deal")
        if self._reason != "nodes":
            cause = "the search was stopped"
        elif request.max_nodes:
            cause = "max_nodes ran out"
        else:
            cause = "such deals are too rare under these rules. With max_nodes it can look longer"
        return f"Found {search.found:,} of {wanted} in {counted(search.tried, 'shuffle')}: {cause}."


def generate(request: GenerateRequest, watcher: Watcher | None, jobs: int = 1) -> GenerateResult:
    stream = DealStream(request, jobs, watcher)
    return stream.result(list(stream))


GENERATE = Verb(
    "generate",
    "Generate deals that are sure to be solvable, at a chosen difficulty.",
    GenerateRequest,
    GenerateResult,
    generate,
    example={"game": "klondike", "count": 2, "difficulty": "easy", "seed": 7},
)
