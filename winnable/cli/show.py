"""Puts the results of the solitaire verbs into text for a terminal."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from textwrap import fill
from typing import TYPE_CHECKING, Any

from winnable.cli.drawing import (
    TEXT_WIDTH,
    draw_position,
    styled,
    styled_cost,
    styled_verdict,
    with_red_cards,
)
from winnable.cli.show_analysis import analysis_table
from winnable.cli.show_survey import survey_paragraphs
from winnable.layouts.game import Game
from winnable.layouts.lengths import run_moves
from winnable.layouts.moves import Move
from winnable.layouts.position import Position
from winnable.layouts.text.describe import line_in_words, move_in_words, rules_in_words
from winnable.layouts.text.english import counted
from winnable.solvers.verbs.base.challenges import ChallengeRequest
from winnable.solvers.verbs.base.requests import PositionRequest, Request
from winnable.solvers.verbs.base.results import Result

if TYPE_CHECKING:  # A command imports only its own verb.
    from winnable.solvers.verbs.daily import DailyResult
    from winnable.solvers.verbs.deal import DealResult
    from winnable.solvers.verbs.explain import ExplainResult
    from winnable.solvers.verbs.generate import GeneratedDeal
    from winnable.solvers.verbs.hint import HintRequest, HintResult
    from winnable.solvers.verbs.rate import RateResult
    from winnable.solvers.verbs.review import ReviewResult
    from winnable.solvers.verbs.solve import SolveRequest, SolveResult
    from winnable.solvers.verbs.verify import PositionRequest as VerifyRequest
    from winnable.solvers.verbs.verify import VerifyResult

#: For each way of counting moves, what is said after the number of moves.
COUNTINGS = {"actions": "", "free-redeals": " besides redeals", "runs": " (a run counts as one)"}
REASONS = {
    "time": "the time ran out. A larger --timeout may settle it",
    "nodes": "the nodes ran out. A larger --max-nodes may settle it",
    "memory": "the memory ran out. A larger --max-memory may settle it",
    "cancelled": "the search was cancelled",
}


def show(verb: str, result: Result, request: Request) -> str:
    echo = request.echo()
    notes = [styled(f"Note: {note}", fg="yellow") for note in echo.get("assumed", [])]
    top = "\n".join([heading(request, echo.get("deal"), result.note), *notes])
    paragraphs = PARAGRAPHS.get(verb, _as_json)(result, request)
    return with_red_cards(_join_non_empty([top, *paragraphs], "\n\n"))


def heading(request: Request, deal: str | None = None, note: str | None = None) -> str:
    game = request.find_game()
    title = f"{game.about.name}, deal {deal}" if deal else game.about.name
    parts = [styled(title, bold=True), f"Rules: {rules_in_words(game.rules)}", note or game.note]
    if isinstance(request, ChallengeRequest) and (request.goal or request.limit):
        goal = request.goal.in_words() if request.goal else "a win"
        within = f" within {_moves(request.limit.most, request)}" if request.limit else ""
        parts.append(f"Goal: {goal}{within}")
    return _join_non_empty(parts, "\n")


def show_deal(deal: GeneratedDeal, game: Game) -> str:
    details = [f"{deal.difficulty}, score {deal.score:g}"] if deal.difficulty else []
    if deal.par is not None:
        details.append(f"par {deal.par}")
    title = _join_non_empty([styled(f"Deal {deal.deal}", bold=True), ", ".join(details)], ": ")
    line = _wrapped(deal.notation) or _numbered(game, deal.position, deal.moves or [])
    return with_red_cards(
        _join_non_empty([title, draw_position(deal.position, game), line], "\n\n")
    )


def _as_json(result: Result, _request: Request) -> list[str]:
    return [json.dumps(result.to_json(), indent=2, ensure_ascii=False)]


def _solve(result: SolveResult, request: SolveRequest) -> list[str]:
    situation = request.situation()
    line = result.moves or []
    length = _moves(len(line) if result.length is None else result.length, request)
    if result.shortest:
        length += ", and in no fewer"
    elif result.lower_bound:
        length += f"; no line has fewer than {result.lower_bound}"
    if result.verdict == "solvable":
        detail = f" in {length}"
    elif result.verdict == "unknown" and result.reason:
        detail = f": {REASONS[result.reason]}"
    else:
        outcome = "meets the goal" if request.goal or request.limit else "wins"
        detail = f": no way of playing {outcome}, even with every card known"
    sentences = [f"{styled_verdict(result.verdict)}{detail}."]
    if result.home is not None and result.verdict != "solvable":
        bound = (
            "No line brings more"
            if result.optimal
            else f"At most {result.upper_bound} can get there"
        )
        sentences.append(
            f"This line ends with {counted(result.home, 'card')} home, in {length}. {bound}."
        )
    sentences += [_score(result.score), styled_cost(result.stats)]
    written = _wrapped(result.notation) or _numbered(situation.game, situation.now, line)
    return [draw_position(situation.now, situation.game), written, _join_non_empty(sentences, " ")]


def _deal(result: DealResult, request: Request) -> list[str]:
    game = request.find_game()
    drawn = draw_position(result.position, game)
    moves = [f"  {move!s:<18}{move_in_words(move)}" for move in result.legal_moves]
    listing = "\n".join(["Legal moves:", *moves]) if moves else "No move is legal."
    ending = "The goal is met." if game.goal else "The game is won."
    return [drawn, ending if result.won else listing, _score(result.score)]


def _verify(result: VerifyResult, request: VerifyRequest) -> list[str]:
    game = request.find_game()
    start = request.start(game)
    line, error, *_ = request.reading(game, start)
    if error:
        return [str(error)]
    if result.index:
        move = move_in_words(line[result.index - 1])
        return [f"Move {result.index} ({move}) is illegal: {result.why}."]
    subject, done = ("the goal", "met") if request.goal else ("the game", "won")
    if result.won:
        ending = f"and {subject} is {done}"
    elif game.is_won(game.play(start, line)):
        ending = "but it is too long"
    else:
        ending = f"but {subject} is not {done} yet"
    length = _moves(len(line) if result.length is None else result.length, request)
    return [
        _join_non_empty([f"The line of {length} is legal, {ending}.", _score(result.score)], " ")
    ]


def _hint(result: HintResult, request: HintRequest) -> list[str]:
    options = [
        f"  {move_in_words(option.move):<44}{styled_verdict(option.verdict)}"
        for option in result.options or []
    ]
    if result.verdict:
        outlook = f"{styled_verdict(result.verdict)}."
    elif result.win_chance is None or not result.move or result.lost:  # the text tells of a loss
        outlook = ""
    elif result.samples:
        outlook = f"About {result.win_chance:.0%} to win if you follow the hints."
    else:
        outlook = "It can be won." if result.win_chance else "It can no longer be won."
    situation = request.situation()
    shown = situation.now if request.peek else situation.seen()
    advice = _join_non_empty([outlook, result.text], " ")
    plan = ""
    if result.plan and len(result.plan) > 1:  # The advice has named a single move already.
        plan = f"The plan:\n{_numbered(situation.game, shown, result.plan)}"
    return [draw_position(shown, situation.game), "\n".join(options), advice, plan]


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
        f"{styled_verdict(result.verdict)}.",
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
    return [_drawn(request), f"{styled_verdict(result.verdict)}{detail}."]


def _daily(result: DailyResult, request: Request) -> list[str]:
    game = request.find_game()
    days = result.deals or [result]
    return [text for day in days for text in (f"The deal of {day.date}", show_deal(day, game))]


#: For each verb, the paragraphs under the heading. A verb that is not listed shows its JSON.
PARAGRAPHS: dict[str, Callable[[Any, Any], list[str]]] = {
    "solve": _solve,
    "deal": _deal,
    "verify": _verify,
    "hint": _hint,
    "review": _review,
    "explain": _explain,
    "rate": _rate,
    "daily": _daily,
    "survey": survey_paragraphs,
}


def _drawn(request: PositionRequest) -> str:
    situation = request.situation()
    return draw_position(situation.now, situation.game)


def _join_non_empty(parts: Iterable[str | None], separator: str) -> str:
    return separator.join(part for part in parts if part)


def _moves(length: int, request: ChallengeRequest) -> str:
    return counted(length, "move") + COUNTINGS[request.counting]


def _score(score: int | None) -> str:
    return "" if score is None else f"The score is {score:,}."


def _wrapped(notation: str | None) -> str:
    return fill(notation or "", TEXT_WIDTH, break_on_hyphens=False)


def _numbered(game: Game, start: Position, line: list[Move]) -> str:
    numbered = line_in_words(line, run_moves(game, start, line))
    return "\n".join(f"{number:>4}. {words}" for number, words in numbered)
