"""The request of `survey`: which deals, under which rules, and which rules to compare with."""

from collections.abc import Callable, Mapping
from functools import partial
from hashlib import sha256
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any, Self, TypedDict

from winnable.layouts.deals.notes import note_on_loss, notes_on
from winnable.layouts.deals.numbers import DealNumber, read_deal_number
from winnable.layouts.errors import InputError, quote, unknown_name
from winnable.layouts.game import Game
from winnable.layouts.games.registry import find_game
from winnable.layouts.position import Position
from winnable.layouts.scoring import counts_only_cards_home, score_for_cards
from winnable.layouts.structs.fields import Codec, field
from winnable.solvers.survey.best_lines import BestLines
from winnable.solvers.survey.run import Question, Start, position_of
from winnable.solvers.verbs.base.challenges import BestRequest, ScoredRequest
from winnable.solvers.verbs.base.fields import (
    DealField,
    PositionJson,
    ReductionsField,
    reductions_field,
)
from winnable.solvers.verbs.base.parse import read_model
from winnable.solvers.verbs.base.requests import Request, SearchRequest

if TYPE_CHECKING:
    from winnable.solvers.survey.deal_lists import DealList

MOST_DEALS = 10**12
#: How many of the deals are looked at for notes on their numbers.
DEALS_FOR_NOTES = 1000


class Versus(TypedDict, total=False):
    game: str | dict[str, Any]
    rules: dict[str, Any]
    preset: str


def _read_versus(given: object) -> object:
    if not isinstance(given, Mapping) or not given:
        raise InputError(
            """'versus' needs 'rules', a 'preset' or a 'game': {"rules": {"draw": 1}}."""
        )
    for key in given:
        if key not in Versus.__annotations__:
            raise unknown_name("key in 'versus'", key, Versus.__annotations__)
    return {key: value for key, value in given.items() if value is not None}


def _read_deals(given: object) -> object:
    from winnable.solvers.survey.deal_lists import read_entries  # slow to import

    return read_entries(given)


def _write_deals(given: tuple[object, ...] | str) -> object:
    return given if isinstance(given, str) else list(map(str, given))


DealsField = Annotated[
    Any, Codec(_read_deals, list[int | str | PositionJson] | str, _write_deals, list[str] | str)
]
VersusField = Annotated[dict[str, Any], Codec(_read_versus, Versus)]


class SurveyRequest(ScoredRequest, BestRequest, SearchRequest):
    count: int = field(1000, ge=1, le=MOST_DEALS, description="How many deals to solve.")
    start: DealField = field(
        DealNumber("pysol", 1, is_bare=True),
        description="The first deal, such as 1 or ms:1. With `deals`, it is a place in that "
        "list, counted from 1.",
    )
    deals: DealsField | None = field(
        None,
        description="A list of deal numbers, boards or positions to solve, in place of a range "
        "of numbers.",
    )
    versus: VersusField | None = field(
        None,
        description="Solve the same deals again with other `rules`, another `preset` or another "
        "`game`, and compare.",
    )
    rows: bool = field(False, description="Also give a row for each deal.")
    reductions: ReductionsField = reductions_field()

    def check_keys_together(self) -> None:
        super().check_keys_together()
        if self.scoring is not None and not self.best:
            raise InputError("A survey's 'scoring' needs 'best', which finds the lines to score.")
        if self.versus and self.best:
            raise InputError("'versus' compares verdicts: leave out 'versus' or 'best'.")
        self.empty_best_lines()  # raises if the game or the scoring does not allow them
        self._check_deals()

    def _check_deals(self) -> None:
        """Any fault must show now, and not hours into the survey."""
        starts: list[Start] = [self.start]
        if not (listed := self._list()):
            read_deal_number(f"{self.start.scheme}:{self.numbers[-1]}")  # raises if out of range
        elif not self.start.is_bare or not self.numbers:
            places = f"from 1 to {len(listed.starts):,}"
            raise InputError(f"With 'deals', 'start' is a place among them, {places}.")
        else:
            # If a scheme can deal a game at all, it can with any number, so one of each will do.
            numbered = {each.scheme: each for each in listed.starts if isinstance(each, DealNumber)}
            positions = [each for each in listed.starts if isinstance(each, Position)]
            starts = [*numbered.values(), *positions]
        for game in filter(None, (self.find_game(), self.other_game())):
            for start in starts:
                position_of(start, game)

    def empty_best_lines(self) -> BestLines | None:
        """With `best`, the tally before the first deal. Raises `InputError` if none can be kept."""
        if not self.best:
            return None
        game = self.find_game()
        scoring, scores = self.find_scoring(game), None
        if scoring and counts_only_cards_home(scoring):
            scores = [score_for_cards(game, scoring, home) for home in range(game.most_home + 1)]
        elif self.scoring is not None:
            raise InputError(
                f"The scoring {quote(self.scoring)} depends on the moves, so the line with the "
                "most cards home need not score best. A survey cannot use it."
            )
        return BestLines.empty(game.most_home, scores)

    def other_game(self) -> Game | None:
        """The game of `versus`. If that has only `rules`, they change the survey's own rules."""
        if not self.versus:
            return None
        if (name := self.versus.get("game")) in list(self.find_game().about.presets):
            raise InputError(f"In 'versus', {quote(name)} is not a game: give it as preset={name}.")
        try:
            other = read_model(Request, {"game": self.game} | self.versus)
            game = other.find_game()
            if self.versus.keys() <= {"rules"}:
                game = find_game(self.game, self.find_game().rules | other.rules)
            return game.with_goal(self.goal)
        except InputError as error:
            raise InputError(f"In 'versus': {error}") from None

    def question(self) -> Question:
        game, other = self.find_game(), self.other_game()
        return Question(game, self.limit, self.counting, self.best, self.reductions, other)

    def _list(self) -> "DealList | None":
        if self.deals is None:
            return None
        from winnable.solvers.survey.deal_lists import deal_list  # slow to import

        return deal_list(self.find_game(), self.deals)

    @property
    def numbers(self) -> range:
        """The deals' numbers, or their places in the list. Without a `count`, a list is whole."""
        first = self.start.number
        if not (listed := self._list()):
            return range(first, first + self.count)
        places = range(first, len(listed.starts) + 1)
        return places[: self.count] if "count" in self.model_fields_set else places

    def part(self, numbers: range) -> Self:
        """The survey of some of this one's deals."""
        start = self.start._replace(number=numbers.start)
        return self.model_copy(update={"start": start, "count": len(numbers)})

    def starts(self) -> Callable[[int], Start]:
        """A function that gives the deal for each of `numbers`."""
        if listed := self._list():
            return lambda place: listed.starts[place - 1]
        return partial(DealNumber, self.start.scheme)

    def assumed(self) -> list[str]:
        """What the list left open, and the notes on the first deal number that has any."""
        game, listed = self.find_game(), self._list()
        if listed:
            starts, assumed = listed.starts, listed.assumed
        else:
            starts, assumed = [self.start, self.start._replace(number=self.numbers[-1])], []
        deals = (each for each in starts if isinstance(each, DealNumber))
        for deal in islice(deals, DEALS_FOR_NOTES):
            notes = [*notes_on(deal, game), note_on_loss(deal, game, self.preset)]
            if any(notes):
                return [*assumed, *filter(None, notes)]
        return list(assumed)

    def digest_of_list(self) -> str | None:
        listed = self._list()
        if not listed:
            return None
        return sha256(" ".join(map(str, listed.starts)).encode()).hexdigest()[:16]

    def identity(self) -> dict[str, Any]:
        other = self.other_game()
        versus = other and [other.about.id, other.signature, other.rules]
        return super().identity() | {"versus": versus, "count": len(self.numbers)}

    def signature(self) -> dict[str, Any]:
        """What a survey must share with this one to go on from its rows. The count may differ."""
        keys: dict[str, Any] = {"game": self.find_game().signature, "start": self.start.number}
        # A heading without one of these keys stands for its default.
        if self.reductions != "all":
            keys["reductions"] = self.reductions
        if self.start.scheme != "pysol":
            keys["numbering"] = self.start.scheme
        if digest := self.digest_of_list():
            keys["deals"] = digest
        if other := self.other_game():
            keys["versus"] = other.signature
        keys |= self.model_dump(include={"max_moves", "counting", "best"}, exclude_defaults=True)
        return keys | {"max_nodes": self.max_nodes} | self.effort()
