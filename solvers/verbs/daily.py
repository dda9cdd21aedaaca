"""`daily`: one solvable deal for a date, the same on every server and in every release."""

import datetime
import math
import re
from contextlib import suppress
from typing import Annotated, Any, Self

from winnable.layouts.deals.notes import notes_on_own_numbers
from winnable.layouts.errors import InputError, quote
from winnable.layouts.game import Game
from winnable.layouts.structs.fields import Prepared, Within, field, when_present
from winnable.solvers.budget import Budget, OutOfBudgetError, Reason, Watcher
from winnable.solvers.generate.candidates import Par, with_par
from winnable.solvers.generate.daily_v1 import RECIPE, daily_deal
from winnable.solvers.verbs.base.common import LONGEST_TIMEOUT
from winnable.solvers.verbs.base.fields import CountingField, counting_field, max_memory_field
from winnable.solvers.verbs.base.requests import Request
from winnable.solvers.verbs.base.results import Result
from winnable.solvers.verbs.base.verb import Verb
from winnable.solvers.verbs.generate import DifficultyField, GeneratedDeal, difficulty_field

MOST_DAYS = 1000


def today() -> datetime.date:
    return datetime.datetime.now(datetime.UTC).date()


def _read_date(given: object) -> object:
    if not isinstance(given, str):
        return given
    if re.fullmatch(r"\d{4}-\d\d-\d\d", given):  # `fromisoformat` would take other forms too
        with suppress(ValueError):
            return datetime.date.fromisoformat(given)
    raise InputError(f"'date' must be a day such as 2026-12-25, not {quote(given)}.")


class DailyRequest(Request):
    date: Annotated[datetime.date, Prepared(_read_date)] = field(
        default_factory=today, description="A day, such as 2026-12-25. The default is today in UTC."
    )
    days: Annotated[int, Within(ge=1, le=MOST_DAYS)] | None = field(
        None, description="Also give the deals of this many days, from `date` on, as `deals`."
    )
    difficulty: DifficultyField | None = difficulty_field()
    solution: bool = field(False, description="Give the winning line too.")
    counting: CountingField = counting_field()
    timeout: Annotated[float, Within(gt=0, le=LONGEST_TIMEOUT)] | None = field(
        None,
        description="The most seconds that the search may take for each date. By default there "
        "is no limit.",
    )
    max_memory: int = max_memory_field()

    def check_keys_together(self) -> None:
        super().check_keys_together()
        if (datetime.date.max - self.date).days < (self.days or 1) - 1:
            raise InputError(f"'days' goes past the last date that there is, {datetime.date.max}.")

    def each_day(self) -> list[Self]:
        """A request for each of its dates."""
        dates = [self.date + datetime.timedelta(days) for days in range(self.days or 1)]
        return [self.model_copy(update={"date": date, "days": None}) for date in dates]

    def heading(self, game: Game) -> dict[str, Any]:
        counting = {} if self.counting == "actions" else {"counting": self.counting}
        return super().heading(game) | counting

    def assumed(self) -> list[str]:
        return notes_on_own_numbers(self.find_game(), self.preset)

    def chosen_defaults(self) -> dict[str, Any]:
        return {"date": self.date.isoformat()}


class DailyDeal(GeneratedDeal):
    date: datetime.date
    recipe: int = field(description="The version of the recipe that chose the deal.")


class DailyResult(DailyDeal, Result):
    counting: CountingField | None = when_present(
        "How the moves of `par` are counted. It is left out for `actions`."
    )
    deals: list[DailyDeal] | None = when_present(
        "With `days`: the deal of each date, starting with this one."
    )


def daily(request: DailyRequest, watcher: Watcher | None) -> DailyResult:
    days = [_fields_of_day(day, watcher) for day in request.each_day()]
    deals = [DailyDeal(**fields) for fields in days] if request.days else None
    return DailyResult(**request.heading(request.find_game()), **days[0], deals=deals)


def _fields_of_day(request: DailyRequest, watcher: Watcher | None) -> dict[str, Any]:
    game = request.find_game()
    budget = Budget(request.timeout or math.inf, megabytes=request.max_memory, watcher=watcher)
    try:
        find = daily_deal(game, request.date, request.difficulty, budget)
        shortened = with_par(game, find, Par(request.counting), budget)
    except OutOfBudgetError as spent:
        raise OutOfBudgetError(spent.reason, _where_it_stopped(request, spent.reason)) from None
    assert shortened
    fields = GeneratedDeal.fields_of(game, shortened, request.difficulty, request.solution)
    return fields | {"date": request.date, "recipe": RECIPE}


def _where_it_stopped(request: DailyRequest, reason: Reason) -> str:
    """Names the date, and the limit that the search for its deal came to."""
    where = f"for the deal of {request.date}"
    if reason == "time":
        return f"{where}, as 'timeout' gives each date {request.timeout:g} s"
    if reason == "memory":
        return f"{where}, at {request.max_memory:,} MB"
    return where


DAILY = Verb(
    "daily",
    "Give the day's deal, which is solvable and the same for everyone.",
    DailyRequest,
    DailyResult,
    daily,
    example={"game": "klondike", "date": "2026-01-01", "difficulty": "medium"},
)
