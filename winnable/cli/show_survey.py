"""Puts a survey's result into text for a terminal."""

from __future__ import annotations

from textwrap import fill
from typing import TYPE_CHECKING, Any

from winnable.cli.drawing import COLOURS, TEXT_WIDTH, styled, styled_cost, styled_verdict
from winnable.layouts.games.registry import find_game
from winnable.layouts.text.describe import rules_in_words
from winnable.layouts.text.english import counted, join_words

if TYPE_CHECKING:  # A command imports only its own verb.
    from winnable.solvers.survey.comparison import Comparison
    from winnable.solvers.verbs.base.requests import Request
    from winnable.solvers.verbs.survey import SurveyResult

#: A longer list would bury the totals. Whoever needs all of the deals can ask for the rows.
MOST_DEALS_TO_NAME = 20


def survey_paragraphs(result: SurveyResult, _request: Request) -> list[str]:
    interval = styled(f"{result.low:.2%} to {result.high:.2%}", bold=True)
    rate = f"The 95% interval of the rate is {interval}. {styled_cost(result.stats)}"
    return [
        "\n".join([_title(result), *_counts(result, result.count)]),
        "\n".join(_best_lines(result)),
        rate,
        _named("Undecided", result.unknown_deals, result.unknown),
        *(_comparison(result.versus, result) if result.versus else []),
        styled(fill(_to_repeat(result), TEXT_WIDTH, break_on_hyphens=False), dim=True),
    ]


def _title(result: SurveyResult) -> str:
    numbers = f"{result.start} to {result.start + result.count - 1}"
    if result.numbering is None:
        return f"Deals of the list, {numbers}"
    if result.numbering == "pysol":
        return f"Deals {numbers}"
    return f"Deals {result.numbering}:{numbers}"


def _counts(counts: SurveyResult | Comparison, total: int) -> list[str]:
    by_verdict = {verdict: getattr(counts, verdict) for verdict in COLOURS}
    return [
        f"{count:>12,} {count / total:>8.2%}  {styled_verdict(verdict)}"
        for verdict, count in by_verdict.items()
    ]


def _best_lines(result: SurveyResult) -> list[str]:
    def interval(low: float, high: float) -> str:
        return f"(95% interval {low:.2f} to {high:.2f})"

    sentences = []
    if home := result.home:
        mean = f"The best line has {home.mean:.2f} cards home on average"
        sentences.append(f"{mean} {interval(home.low, home.high)}.")
    if score := result.score:
        sentences.append(f"It scores {score.mean:.2f} {interval(score.low, score.high)}.")
    if result.best_lines:
        sentences.append(f"It is proved best in {counted(result.best_lines.optimal, 'deal')}.")
    return sentences


def _comparison(versus: Comparison, result: SurveyResult) -> list[str]:
    title = f"The same deals in {versus.game}, with {rules_in_words(versus.rules)}"
    difference = styled(f"{100 * versus.difference:+.2f} points", bold=True)
    interval = f"{100 * versus.low:+.2f} to {100 * versus.high:+.2f}"
    sentences = [
        f"That is {difference}, and the paired 95% interval is {interval}.",
        _named("Won only under these rules", versus.gained, versus.pairs["unsolvable"]["solvable"]),
        _named("Lost only under these rules", versus.lost, versus.pairs["solvable"]["unsolvable"]),
        _named("Undecided under these rules", versus.unknown_deals, versus.unknown),
    ]
    return ["\n".join([title, *_counts(versus, result.count)]), "\n".join(filter(None, sentences))]


def _to_repeat(result: SurveyResult) -> str:
    """What a reader needs to know to run the same survey again."""
    nodes = f", {counted(result.max_nodes, 'node')}" if result.max_nodes else ""
    sentences = [
        f"winnable {result.version}, solver {result.solver}, reductions: {result.reductions}.",
        f"Each deal had {result.timeout:g} s{nodes}, {result.max_memory:,} MB and "
        f"{counted(result.threads or 1, 'thread')}.",
        _citation(result.rule_file),
    ]
    if result.versus and result.versus.rule_file != result.rule_file:
        sentences.append(_citation(result.versus.rule_file))
    return " ".join(filter(None, sentences))


def _citation(rule_file: dict[str, Any] | None) -> str:
    """A file's name does not show whether its rules have changed, but its signature does."""
    if not rule_file:
        return ""
    game = find_game(rule_file)
    return f"The rule file of {game.about.id} has the signature {game.signature}."


def _named(label: str, first_deals: list[str], count: int) -> str:
    """Names the first of `count` deals, so that the user can study them or search them longer."""
    names = [deal.removeprefix("pysol:") for deal in first_deals[:MOST_DEALS_TO_NAME]]
    if count > len(names):
        names.append(f"{count - len(names):,} more")
    return fill(f"{label}: {join_words(names)}.", TEXT_WIDTH) if count else ""
