"""A survey's result as people read it."""

from __future__ import annotations

from textwrap import fill
from typing import TYPE_CHECKING

from winnable.cli.drawing import COLOURS, TEXT_WIDTH, styled, styled_cost, styled_verdict
from winnable.layouts.text.describe import rules_in_words
from winnable.layouts.text.english import counted, join_words

if TYPE_CHECKING:  # A command imports only its own verb.
    from winnable.solvers.survey.comparison import Comparison
    from winnable.solvers.verbs.base.requests import Request
    from winnable.solvers.verbs.survey import SurveyResult

#: More would bury the sum, and a row for each deal says the same.
MOST_DEALS_TO_NAME = 20


def survey_paragraphs(result: SurveyResult, _request: Request) -> list[str]:
    numbering = {"pysol": "", None: "of the list, "}.get(result.numbering, f"{result.numbering}:")
    title = f"Deals {numbering}{result.start} to {result.start + result.count - 1}"
    interval = styled(f"{result.low:.2%} to {result.high:.2%}", bold=True)
    rate = f"The 95% interval of the rate is {interval}. {styled_cost(result.stats)}"
    return [
        "\n".join([title, *_counts(result, result.count)]),
        "\n".join(_best_lines(result)),
        rate,
        *(_comparison(result.versus, result) if result.versus else []),
        styled(fill(_to_repeat(result), TEXT_WIDTH), dim=True),
        _named("Undecided", result.unknown_deals, result.unknown),
    ]


def _counts(counts: SurveyResult | Comparison, total: int) -> list[str]:
    by_verdict = {verdict: getattr(counts, verdict) for verdict in COLOURS}
    return [
        f"{count:>12,} {count / total:>8.2%}  {styled_verdict(verdict)}"
        for verdict, count in by_verdict.items()
    ]


def _best_lines(result: SurveyResult) -> list[str]:
    means = {
        "The best line has {} cards home on average": result.home,
        "It scores {}": result.score,
    }
    sentences = [
        f"{sentence.format(f'{each.mean:.2f}')} (95% interval {each.low:.2f} to {each.high:.2f})."
        for sentence, each in means.items()
        if each
    ]
    if result.best_lines:
        sentences.append(f"It is proved best in {counted(result.best_lines.optimal, 'deal')}.")
    return sentences


def _comparison(versus: Comparison, result: SurveyResult) -> list[str]:
    title = f"The same deals in {versus.game}, with {rules_in_words(versus.rules)}"
    difference = styled(f"{100 * versus.difference:+.2f} points", bold=True)
    interval = f"{100 * versus.low:+.2f} to {100 * versus.high:+.2f}"
    sentences = [
        f"That is {difference}, and the paired 95% interval is {interval}.",
        _named("Won only there", versus.gained, versus.pairs["unsolvable"]["solvable"]),
        _named("Lost only there", versus.lost, versus.pairs["solvable"]["unsolvable"]),
    ]
    return ["\n".join([title, *_counts(versus, result.count)]), "\n".join(filter(None, sentences))]


def _to_repeat(result: SurveyResult) -> str:
    nodes = f", {counted(result.max_nodes, 'node')}" if result.max_nodes else ""
    return (
        f"winnable {result.version}, solver {result.solver}, reductions: {result.reductions}. "
        f"Each deal had {result.timeout:g} s{nodes}, {result.max_memory:,} MB and "
        f"{counted(result.threads or 1, 'thread')}."
    )


def _named(label: str, first_deals: list[str], count: int) -> str:
    """A few deals, so that they can be looked at, or be given a larger budget."""
    names = [deal.removeprefix("pysol:") for deal in first_deals[:MOST_DEALS_TO_NAME]]
    if count > len(names):
        names.append(f"{count - len(names):,} more")
    return fill(f"{label}: {join_words(names)}.", TEXT_WIDTH) if count else ""
