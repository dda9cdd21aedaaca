"""The result of `survey`, and how the rows of its deals are summed up."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from importlib.metadata import version
from typing import Any, NotRequired, Self, TypedDict, cast

from winnable.layouts.deals.numbers import DealNumber, read_deal_number
from winnable.layouts.structs.fields import field, when_present
from winnable.solvers.answer import Reductions, Verdict
from winnable.solvers.survey.best_lines import BestLines, Estimate
from winnable.solvers.survey.comparison import (
    MOST_DEALS_NAMED,
    MOST_UNKNOWNS_NAMED,
    Comparison,
    Pairs,
)
from winnable.solvers.survey.run import Row, wilson_interval
from winnable.solvers.verbs.base.challenges import ChallengeResult
from winnable.solvers.verbs.base.results import Standing, Stats
from winnable.solvers.verbs.survey_request import SurveyRequest
from winnable.solvers.version import solver_version

COUNT_KEYS = ("count", "solvable", "unsolvable", "unknown")
BUDGET_KEYS = ("timeout", "max_nodes", "max_memory", "threads")
#: The columns that a row has a second time, for the rules of `versus`.
COMPARED_COLUMNS = ("verdict", "nodes", "seconds", "length", "method")
#: Each is a pair of a deal's verdicts: under the survey's own rules, and under those of `versus`.
GAINED, LOST = ("unsolvable", "solvable"), ("solvable", "unsolvable")


class SurveyRow(TypedDict):
    """A plain dictionary, so that pandas takes a list of them as it is."""

    deal: str
    verdict: Verdict
    nodes: int
    seconds: float
    home: NotRequired[int]
    upper_bound: NotRequired[int]
    length: int | None
    method: str | None
    versus_verdict: NotRequired[Verdict]
    versus_nodes: NotRequired[int]
    versus_seconds: NotRequired[float]
    versus_length: NotRequired[int | None]
    versus_method: NotRequired[str | None]


class SurveyResult(ChallengeResult):
    start: int = field(description="The first deal's number, or its place in `deals`.")
    numbering: str | None = when_present(
        "The scheme of the deal numbers. It is left out for a list of `deals`."
    )
    deals_digest: str | None = when_present(
        "With `deals`: a digest of the list, which is the same for the same list."
    )
    count: int = field(description="How many deals were surveyed.")
    solvable: int
    unsolvable: int
    unknown: int
    low: float = field(
        description="The lower end of the win rate's 95% Wilson interval, with every unknown "
        "deal counted as lost."
    )
    high: float = field(
        description="The upper end of that interval, with every unknown deal counted as won."
    )
    unknown_deals: list[str] = field(
        description=f"The first {MOST_UNKNOWNS_NAMED} deals whose verdict is unknown."
    )
    home: Estimate | None = when_present(
        "With `best`: how many cards a deal's best line brings home, on average."
    )
    score: Estimate | None = when_present(
        "With `best` and a scoring: the average score of a player who sees every card."
    )
    best_lines: BestLines | None = when_present(
        "With `best`: the counts that `home` and `score` are computed from."
    )
    versus: Comparison | None = when_present(
        "With `versus`: the results of the same deals under those rules."
    )
    rows: list[SurveyRow] | None = when_present("With `rows`: a row for each deal, in order.")
    version: str | None = when_present("The version of winnable that made the survey.")
    solver: str | None = when_present("A digest of that version's rules and searches.")
    rule_file: dict[str, Any] | None = when_present(
        "The rule file, if the request gave one in place of a game's id."
    )
    reductions: Reductions | None = when_present(
        "The shortcuts that the proofs of its losses were allowed to use."
    )
    timeout: float | None = when_present("The most seconds that each deal was given.")
    max_nodes: int | None = when_present(
        "The most nodes that each deal was given, if there was such a limit."
    )
    max_memory: int | None = when_present("The most memory that each deal was given, in megabytes.")
    threads: int | None = when_present("How many cores each deal was given.")
    reason: str | None = when_present(
        "This is `cancelled` if the survey was stopped before its last deal."
    )
    stats: Stats = field(description="The nodes and the seconds, summed over the deals.")

    @property
    def standing(self) -> Standing:
        has_open_lines = bool(self.best_lines and self.best_lines.optimal < self.count)
        has_unknowns = self.unknown > 0 or bool(self.versus and self.versus.unknown)
        return super().standing.provisional_if(has_unknowns or has_open_lines)

    def joined(self, other: Self) -> Self:
        """The survey of both sets of deals. If they are of a list, `other` has the later ones."""

        def in_order(*deals: str) -> list[str]:
            return list(deals) if is_of_list else sorted(deals, key=read_deal_number)

        is_of_list = other.deals_digest is not None
        counts = {key: getattr(self, key) + getattr(other, key) for key in COUNT_KEYS}
        unknown = in_order(*self.unknown_deals, *other.unknown_deals)
        update: dict[str, Any] = {
            **counts,
            **_interval(counts),
            "start": min(self.start, other.start),
            "unknown_deals": unknown[:MOST_UNKNOWNS_NAMED],
            "stats": Stats(
                nodes=self.stats.nodes + other.stats.nodes,
                seconds=round(self.stats.seconds + other.stats.seconds, 6),
                method=self.stats.method,
            ),
        }
        if self.best_lines and other.best_lines:
            update |= _fields_of(self.best_lines.joined(other.best_lines))
        if self.versus and other.versus:
            gained = in_order(*self.versus.gained, *other.versus.gained)
            lost = in_order(*self.versus.lost, *other.versus.lost)
            undecided = in_order(*self.versus.unknown_deals, *other.versus.unknown_deals)
            update["versus"] = self.versus.joined(other.versus, gained, lost, undecided)
        if self.rows is not None and other.rows is not None:
            rows = [*self.rows, *other.rows]
            if not is_of_list:
                rows.sort(key=lambda row: read_deal_number(row["deal"]))
            update["rows"] = rows
        return self.model_copy(update=update)


def _interval(counts: dict[str, int]) -> dict[str, float]:
    """The unknown deals count as lost for the lower end, and as won for the upper one."""
    low, _ = wilson_interval(counts["solvable"], counts["count"])
    _, high = wilson_interval(counts["solvable"] + counts["unknown"], counts["count"])
    return {"low": round(low, 8), "high": round(high, 8)}


def _fields_of(best_lines: BestLines | None) -> dict[str, Any]:
    return {"best_lines": best_lines, **best_lines.estimates()} if best_lines else {}


def names_of_deals(request: SurveyRequest) -> Callable[[int], str]:
    """What results call each deal of the survey. A board has only its place in the list."""
    start_of = request.starts()

    def name_of(number: int) -> str:
        start = start_of(number)
        return str(start) if isinstance(start, DealNumber) else f"board {number}"

    return name_of


def public_row(row: Row, name: str) -> SurveyRow:
    columns = row._asdict() | {"deal": name}
    del columns["versus"]
    if row.home is None:
        del columns["home"], columns["upper_bound"]
    if row.versus:
        columns |= {f"versus_{key}": getattr(row.versus, key) for key in COMPARED_COLUMNS}
    return cast(SurveyRow, columns)


def summed_up(request: SurveyRequest, rows: Iterable[Row]) -> SurveyResult:
    counts = dict.fromkeys(COUNT_KEYS, 0)
    nodes, seconds = 0, 0.0
    unknown: list[str] = []
    unknown_in_versus: list[str] = []
    kept_rows: list[SurveyRow] = []
    pairs: Pairs = Counter()
    differing: dict[tuple[str, str], list[str]] = {GAINED: [], LOST: []}
    best_lines, name_of = request.empty_best_lines(), names_of_deals(request)
    for row in rows:
        counts["count"] += 1
        counts[row.verdict] += 1
        for search in filter(None, (row, row.versus)):
            nodes += search.nodes
            seconds += search.seconds
        if row.verdict == "unknown" and len(unknown) < MOST_UNKNOWNS_NAMED:
            unknown.append(name_of(row.deal))
        if best_lines:
            best_lines = best_lines.with_row(row)
        if request.rows:
            kept_rows.append(public_row(row, name_of(row.deal)))
        if row.versus:
            pair = row.verdict, row.versus.verdict
            pairs[pair] += 1
            if pair in differing and pairs[pair] <= MOST_DEALS_NAMED:
                differing[pair].append(name_of(row.deal))
            if row.versus.verdict == "unknown" and len(unknown_in_versus) < MOST_UNKNOWNS_NAMED:
                unknown_in_versus.append(name_of(row.deal))
    versus = None
    if request.versus and (other := request.other_game()):
        rule_file = _rule_file(request.versus.get("game", request.game))
        gained, lost = differing[GAINED], differing[LOST]
        versus = Comparison.of(other, rule_file, pairs, gained, lost, unknown_in_versus)
    fields: dict[str, Any] = {**request.heading(request.find_game()), **counts, **_interval(counts)}
    return SurveyResult(
        **fields,
        **_fields_of(best_lines),
        **_to_repeat(request),
        unknown_deals=unknown,
        versus=versus,
        rows=kept_rows if request.rows else None,
        reason="cancelled" if counts["count"] < len(request.numbers) else None,
        stats=Stats(nodes=nodes, seconds=round(seconds, 6), method="search"),
    )


def _to_repeat(request: SurveyRequest) -> dict[str, Any]:
    """The fields besides the heading that are needed to run the same survey again."""
    return {
        "start": request.start.number,
        "numbering": request.start.scheme if request.deals is None else None,
        "deals_digest": request.digest_of_list(),
        "version": version("winnable"),
        "solver": solver_version(),
        "rule_file": _rule_file(request.game),
        "reductions": request.reductions,
        **{key: getattr(request, key) for key in BUDGET_KEYS},
    }


def _rule_file(game: str | Mapping[str, Any]) -> dict[str, Any] | None:
    return None if isinstance(game, str) else dict(game)
