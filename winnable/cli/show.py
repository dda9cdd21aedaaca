"""Results as people read them."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from textwrap import fill
from typing import TYPE_CHECKING, Any

from winnable.cli.analysis_table import analysis_table
from winnable.cli.drawing import draw_position, styled, with_red_cards
from winnable.layouts.game import Game
from winnable.layouts.moves import Move
from winnable.layouts.text.describe import line_in_words, move_in_words, rules_in_words
from winnable.layouts.text.english import counted, join_words
from winnable.solvers.verbs.base.requests import PositionRequest, Request
from winnable.solvers.verbs.base.results import Result, Stats

if TYPE_CHECKING:  # A command imports only its own verb.
    from winnable.solvers.verbs.daily import DailyResult
    from winnable.solvers.verbs.deal import DealResult
    from winnable.solvers.verbs.explain import ExplainResult
    from winnable.solvers.verbs.generate import GeneratedDeal
    from winnable.solvers.verbs.hint import HintRequest, HintResult
    from winnable.solvers.verbs.rate import RateResult
    from winnable.solvers.verbs.review import ReviewResult
    from winnable.solvers.verbs.solve import SolveResult
    from winnable.solvers.verbs.survey import SurveyResult
    from winnable.solvers.verbs.verify import VerifyResult

TEXT_WIDTH = 100
COLOURS = {"solvable": "green", "unsolvable": "red", "unknown": "yellow"}
REASONS = {
    "time": "the time ran out. A larger --timeout may settle it",
    "nodes": "the nodes ran out. A larger --max-nodes may settle it",
    "memory": "the memory ran out. A larger --max-memory may settle it",
    "cancelled": "the search was cancelled",
}


def show(verb: str, result: Result, request: Request) -> str:
    echo = request.echo()
    notes = [styled(f"Note: {note}", fg="yellow") for note in echo.get("assumed", [])]
    top = "\n".join([heading(request.find_game(), echo.get("deal")), *notes])
    paragraphs = PARAGRAPHS.get(verb, _as_json)(result, request)
    return with_red_cards(_join_non_empty([top, *paragraphs], "\n\n"))


def heading(game: Game, deal: str | None = None) -> str:
    title = f"{game.about.name}, deal {deal}" if deal else game.about.name
    parts = [styled(title, bold=True), f"Rules: {rules_in_words(game.rules)}", game.note]
    return _join_non_empty(parts, "\n")


def show_deal(deal: GeneratedDeal, game: Game | None = None) -> str:
    title = styled(f"Deal {deal.deal}", bold=True)
    if deal.difficulty:
        title += f": {deal.difficulty}, score {deal.score:g}"
    parts = [title, draw_position(deal.position, game), _numbered(deal.moves or [])]
    return with_red_cards(_join_non_empty(parts, "\n\n"))


def show_undecided(first_deals: list[int], count: int) -> str:
    """The deals that a survey left open, so that a larger budget need be spent on them alone."""
    names = [str(number) for number in first_deals]
    if count > len(names):
        names.append(f"{count - len(names):,} more")
    return fill(f"Undecided: {join_words(names)}.", TEXT_WIDTH)


def _as_json(result: Result, _request: Request) -> list[str]:
    return [json.dumps(result.to_json(), indent=2, ensure_ascii=False)]


def _solve(result: SolveResult, request: PositionRequest) -> list[str]:
    if result.moves is not None:
        detail = f" in {counted(len(result.moves), 'move')}"
        if result.shortest:
            detail += ", and in no fewer"
        elif result.lower_bound:
            detail += f"; no line has fewer than {result.lower_bound}"
    elif result.reason:
        detail = f": {REASONS[result.reason]}"
    else:
        detail = ": no way of playing wins, even with every card known"
    return [
        _drawn(request),
        _numbered(result.moves or []),
        f"{_verdict(result.verdict)}{detail}. {_cost(result.stats)}",
    ]


def _deal(result: DealResult, request: Request) -> list[str]:
    drawn = draw_position(result.position, request.find_game())
    moves = [f"  {move!s:<18}{move_in_words(move)}" for move in result.legal_moves]
    if result.won:
        return [drawn, "The game is won."]
    listing = "\n".join(["Legal moves:", *moves]) if moves else "No move is legal."
    return [drawn, listing]


def _verify(result: VerifyResult, request: PositionRequest) -> list[str]:
    game = request.find_game()
    line = request.line(game, request.start(game))
    if result.index:
        move = move_in_words(line[result.index - 1])
        return [f"Move {result.index} ({move}) is illegal: {result.why}."]
    ending = "and the game is won" if result.won else "but the game is not won yet"
    return [f"The line of {counted(len(line), 'move')} is legal, {ending}."]


def _hint(result: HintResult, request: HintRequest) -> list[str]:
    options = [
        f"  {move_in_words(option.move):<44}{_verdict(option.verdict)}"
        for option in result.options or []
    ]
    if result.verdict:
        outlook = f"{_verdict(result.verdict)}."
    elif result.win_chance is None or not result.move:
        outlook = ""
    elif result.samples:
        outlook = f"About {result.win_chance:.0%} to win, from {counted(result.samples, 'sample')}."
    else:
        outlook = "It can be won." if result.win_chance else "It can no longer be won."
    situation = request.situation()
    shown = situation.now if request.peek else situation.seen()
    advice = _join_non_empty([outlook, result.text], " ")
    return [draw_position(shown, situation.game), "\n".join(options), advice]


def _review(result: ReviewResult, request: PositionRequest) -> list[str]:
    game, start, moves, now = request.situation()
    analysis = []
    if result.summary:
        analysis = [analysis_table(result.analysis or [], TEXT_WIDTH)]
        analysis.append(fill(result.summary.text, TEXT_WIDTH))
    if result.losing_move:
        before = game.play(start, moves[: result.losing_move - 1])
        return [
            *analysis,
            f"Before move {result.losing_move}:",
            draw_position(before, game),
            fill(result.text, TEXT_WIDTH),
        ]
    return [*analysis, draw_position(now, game), fill(result.text, TEXT_WIDTH)]


def _explain(result: ExplainResult, request: PositionRequest) -> list[str]:
    sentences = result.text.replace(". ", ".\n").splitlines()
    parts = [
        _drawn(request),
        f"{_verdict(result.verdict)}.",
        "\n".join(fill(sentence, TEXT_WIDTH) for sentence in sentences),
    ]
    if result.steps:
        steps = (
            fill(step, TEXT_WIDTH, initial_indent="- ", subsequent_indent="  ")
            for step in result.steps
        )
        parts.append("\n".join(["In detail:", *steps]))
    return parts


def _rate(result: RateResult, request: PositionRequest) -> list[str]:
    if result.difficulty:
        detail = f", and {styled(result.difficulty, bold=True)}: its score is {result.score:g}"
    elif result.reason and result.verdict == "solvable":
        score = "" if result.score is None else f" with a score of {result.score:g}"
        detail = f"{score}, but its difficulty is not known: {REASONS[result.reason]}"
    elif result.reason:
        detail = f": {REASONS[result.reason]}"
    else:
        detail = ", so it has no difficulty"
    return [_drawn(request), f"{_verdict(result.verdict)}{detail}."]


def _daily(result: DailyResult, request: Request) -> list[str]:
    return [f"The deal of {result.date}", show_deal(result, request.find_game())]


def _survey(result: SurveyResult, _request: Request) -> list[str]:
    rows = [f"Deals {result.start} to {result.start + result.count - 1}"]
    for verdict in COLOURS:
        count = getattr(result, verdict)
        rows.append(f"{count:>12,} {count / result.count:>8.2%}  {_verdict(verdict)}")
    interval = styled(f"{result.low:.2%} to {result.high:.2%}", bold=True)
    return ["\n".join(rows), f"The 95% interval of the rate is {interval}. {_cost(result.stats)}"]


#: What stands under the heading. A verb without a form of its own shows its JSON.
PARAGRAPHS: dict[str, Callable[[Any, Any], list[str]]] = {
    "solve": _solve,
    "deal": _deal,
    "verify": _verify,
    "hint": _hint,
    "review": _review,
    "explain": _explain,
    "rate": _rate,
    "daily": _daily,
    "survey": _survey,
}


def _drawn(request: PositionRequest) -> str:
    situation = request.situation()
    return draw_position(situation.now, situation.game)


def _join_non_empty(parts: Iterable[str | None], separator: str) -> str:
    return separator.join(part for part in parts if part)


def _verdict(verdict: str) -> str:
    return styled(verdict.capitalize(), fg=COLOURS[verdict], bold=True)


def _cost(stats: Stats) -> str:
    time = f"{stats.seconds:.1f} s" if stats.seconds >= 1 else f"{1000 * stats.seconds:.1f} ms"
    return styled(f"({counted(stats.nodes, 'position')}, {time})", dim=True)


def _numbered(moves: Iterable[Move]) -> str:
    return "\n".join(f"{number:>4}. {words}" for number, words in line_in_words(moves))
