"""`score`: how does a match stand after some hands?"""

from collections.abc import Mapping
from typing import Annotated, TypedDict

from winnable.layouts.errors import InputError, quote
from winnable.layouts.multiplayer.matches import MATCHES, Match, Round
from winnable.layouts.multiplayer.text.rounds import Sheet, read_sheet
from winnable.layouts.structs.fields import Codec, field
from winnable.layouts.text.english import join_words
from winnable.solvers.budget import Watcher
from winnable.solvers.verbs.base.results import Result
from winnable.solvers.verbs.base.table import TableRequest
from winnable.solvers.verbs.base.verb import Verb

MOST_ROUNDS = 10_000
LONGEST_SHEET = 65_536


class RoundJson(TypedDict, total=False):
    points: list[int]
    declarer: int
    bid: int | None
    left: bool
    slam: bool
    knocker: int
    score: int


def _read_rounds(given: object) -> str | list[Round]:
    """What a round may hold depends on the game, and is checked when it is scored."""
    if isinstance(given, str):
        if len(given) > LONGEST_SHEET:
            raise InputError(f"The text of 'rounds' is over {LONGEST_SHEET:,} characters.")
        return given
    if not isinstance(given, list | tuple):
        raise InputError(f"'rounds' must be a list or a text, not {quote(given)}.")
    if len(given) > MOST_ROUNDS:
        raise InputError(f"There are {len(given):,} rounds, and the limit is {MOST_ROUNDS:,}.")
    for number, round_ in enumerate(given, 1):
        if not isinstance(round_, Mapping):
            raise InputError(f"Round {number} must be an object, not {quote(round_)}.")
    return list(given)


class ScoreRequest(TableRequest):
    rounds: Annotated[str | list[Round], Codec(_read_rounds, list[RoundJson] | str)] = field(
        [], description="The finished hands in order, as objects or as the rows of a score sheet."
    )

    def sheet(self, match: Match) -> Sheet:
        if isinstance(self.rounds, str):
            return read_sheet(self.rounds, match.keys)
        return Sheet(self.rounds, [])

    def match(self) -> Match:
        game = self.find_game()
        if game.about.id not in MATCHES:
            raise InputError(f"{game.about.name} keeps no score: only {join_words(MATCHES)} do.")
        return MATCHES[game.about.id](game.rules)

    def assumed(self) -> list[str]:
        return self.sheet(self.match()).assumed


class ScoreResult(Result):
    totals: list[int] = field(
        description="Each seat's total. In Gin rummy, the bonuses are added only at the end of "
        "the match."
    )
    winners: list[int] = field(
        description="The seats that have won. The list is empty while the match goes on."
    )
    must_bid: int | None = field(
        description="In Thousand: the seat that may not pass in the next hand, if there is one."
    )
    history: list[list[int]] = field(description="The totals after each round.")


def score(request: ScoreRequest, _watcher: Watcher | None) -> ScoreResult:
    match = request.match()
    for round_ in request.sheet(match).rounds:
        match.add(round_)
    return ScoreResult(
        **request.heading(request.find_game()),
        totals=match.totals,
        winners=match.winners,
        must_bid=match.must_bid,
        history=match.history,
    )


SCORE = Verb(
    "score",
    "Add up a match of Gin rummy, Tarot or Thousand, and name its winners.",
    ScoreRequest,
    ScoreResult,
    score,
    example={
        "game": "gin-rummy",
        "rounds": [{"knocker": 1, "score": 60}, {"knocker": 2, "score": -27}],
    },
    searches=False,
)
