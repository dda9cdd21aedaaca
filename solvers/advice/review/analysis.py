"""Judges each move of a played game, and sums up."""

from collections import Counter
from typing import Any, Literal, NamedTuple

from winnable.layouts.moves import Move
from winnable.layouts.structs.fields import field, when_present
from winnable.layouts.structs.struct import Struct
from winnable.solvers.advice.reasons import HintReason, Purpose
from winnable.solvers.advice.review import wording
from winnable.solvers.advice.review.played_game import PlayedGame
from winnable.solvers.advice.review.shortcuts import find_shortcuts
from winnable.solvers.advice.review.shortest_wins import find_longer_wins
from winnable.solvers.advice.review.verdicts import Verdicts
from winnable.solvers.advice.review.waste import Finding, Waste
from winnable.solvers.answer import Verdict
from winnable.solvers.budget import Budget, OutOfBudgetError, Reason
from winnable.solvers.verbs.base.fields import MoveField

Judgement = Literal["safe", "wasteful", "losing", "too_late", "unknown"]


class JudgedMove(Struct):
    number: int = field(description="The number of the move, counted from 1.")
    move: MoveField
    verdict: Verdict = field(description="The verdict of the position after the move.")
    judgement: Judgement
    text: str
    better: MoveField | None = when_present(
        "If the move lost the game or wasted moves: what to play instead."
    )
    purpose: Purpose | None = when_present(
        "If the move lost the game: what the better move is for."
    )
    waste: Waste | None = when_present("If the move wasted moves: how many, and the proof.")


class ReviewSummary(Struct):
    moves: int = field(
        description="How many moves were played. Each of the next five keys counts the moves "
        "with that judgement."
    )
    safe: int
    wasteful: int
    losing: int
    too_late: int
    unknown: int
    moves_lost: int = field(description="How many moves the wasteful ones cost in all.")
    text: str


class Analysis(NamedTuple):
    moves: list[JudgedMove]
    summary: ReviewSummary
    #: If the budget ended, some wasteful moves may have been missed.
    reason: Reason | None


def analyse(
    played: PlayedGame,
    verdicts: Verdicts,
    win: list[Move],
    advice: HintReason | None,
    budget: Budget,
) -> Analysis:
    """`win` starts at the last won position. If the next move lost, `advice` is about that line."""
    findings, reason = _find_waste(played, verdicts, win, budget)
    judged = []
    for made, move in enumerate(played.moves):
        before, after = verdicts.of(made), verdicts.of(made + 1)
        entry: dict[str, Any] = {"number": made + 1, "move": move, "verdict": after}
        if (before, after) == ("solvable", "unsolvable"):
            entry |= {"judgement": "losing", "text": wording.losing(advice)}
            if advice:
                entry |= {"better": win[0], "purpose": advice.purpose}
        elif finding := findings.get(made):
            entry |= {"judgement": "wasteful", "text": wording.wasteful(finding, move)}
            entry |= {"better": finding.better, "waste": finding.waste}
        elif after == "solvable":
            has_won = made + 1 == len(played.moves) and not win
            entry |= {"judgement": "safe", "text": wording.WON if has_won else wording.STILL_WON}
        elif before == "unsolvable":
            entry |= {"judgement": "too_late", "text": wording.TOO_LATE}
        else:
            entry |= {"judgement": "unknown", "text": wording.unknown(before, after)}
        judged.append(JudgedMove(**entry))
    return Analysis(judged, _summed_up(judged, is_complete=reason is None), reason)


def _find_waste(
    played: PlayedGame, verdicts: Verdicts, win: list[Move], budget: Budget
) -> tuple[dict[int, Finding], Reason | None]:
    """The findings, by the moves made before each. No move is wasteful once the game is lost."""
    findings: dict[int, Finding] = {}

    def add(finding: Finding) -> None:
        # The new finding spans the one that was found before, so it takes over its lost moves.
        if inner := findings.get(finding.made):
            lost = finding.waste.moves_lost + inner.waste.moves_lost
            finding = finding._replace(waste=finding.waste.model_copy(update={"moves_lost": lost}))
        findings[finding.made] = finding

    last_won, last_not_lost = max(verdicts.last_won, 0), verdicts.first_lost - 1
    try:
        if last_won > 0:
            with budget.share(0.5):
                exact = find_longer_wins(played, last_won, budget)
            shown = find_shortcuts(played, 0, last_won, win, budget) if exact is None else exact
            for finding in shown:
                add(finding)
        # No shortcut may lead from a won position to one in doubt, so the positions in doubt are
        # searched separately.
        for finding in find_shortcuts(played, verdicts.last_won + 1, last_not_lost, None, budget):
            add(finding)
    except OutOfBudgetError as spent:
        return findings, spent.reason
    return findings, None


def _summed_up(judged: list[JudgedMove], is_complete: bool) -> ReviewSummary:
    counts: Counter[str] = Counter(each.judgement for each in judged)
    lost = sum(each.waste.moves_lost for each in judged if each.waste)
    return ReviewSummary(
        moves=len(judged),
        safe=counts["safe"],
        wasteful=counts["wasteful"],
        losing=counts["losing"],
        too_late=counts["too_late"],
        unknown=counts["unknown"],
        moves_lost=lost,
        text=wording.summary(counts, lost, is_complete),
    )
