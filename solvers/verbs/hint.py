"""`hint`: what to do next."""

from typing import Any

from winnable.layouts.cards import UNKNOWN
from winnable.layouts.errors import InputError
from winnable.layouts.game import Game
from winnable.layouts.moves import REDEAL
from winnable.layouts.position import Position
from winnable.layouts.structs.fields import field, when_present
from winnable.layouts.structs.struct import Struct
from winnable.solvers.advice.hints import (
    GUESS_NODES,
    GUESS_SECONDS,
    best_guess,
    label_moves,
    steady_answer,
)
from winnable.solvers.advice.reasons import Purpose, reason_for
from winnable.solvers.answer import Verdict
from winnable.solvers.budget import Budget, Reason, Watcher
from winnable.solvers.engines.registry import engine_for
from winnable.solvers.verbs.base.fields import MoveField, MovesField
from winnable.solvers.verbs.base.requests import PositionRequest
from winnable.solvers.verbs.base.results import PositionResult, Standing, Stats
from winnable.solvers.verbs.base.verb import Verb


class HintRequest(PositionRequest):
    all: bool = field(False, description="Also give the verdict after each legal move.")


class MoveOption(Struct):
    move: MoveField
    verdict: Verdict


class HintResult(PositionResult):
    verdict: Verdict | None = when_present("Left out of a fair hint.")
    move: MoveField | None = field(description="Null when the game is won, lost or given up.")
    text: str
    purpose: Purpose | None = field(
        None, description="What `text` says the move is for. Null when there is no move."
    )
    reason: Reason | None = when_present("Which budget ran out, if one did.")
    options: list[MoveOption] | None = when_present("With `all`: each legal move.")
    fair: bool = field(False, description="Whether the position has unknown cards.")
    plan: MovesField | None = when_present("Fair: the moves up to the next that is for good.")
    win_chance: float | None = when_present("Fair: the chance of winning by following hints.")
    samples: int | None = when_present("Fair: how many deals of the unknown cards were tried.")
    stats: Stats

    @property
    def standing(self) -> Standing:
        is_open = any(o.verdict == "unknown" for o in self.options or [])
        return super().standing.provisional_if(is_open)


def hint(request: HintRequest, watcher: Watcher | None) -> HintResult:
    budget = request.budget(watcher)
    game, _, moves, now = request.situation()
    if UNKNOWN not in now.cards_in_play():
        seen = game.seen(now, now.pass_ > 1 or REDEAL in moves)
        fields, method = _known(game, now, seen, request.all, budget)
    elif request.all:
        raise InputError("'all' gives verdicts, which need every card to be known.")
    else:
        fields, method = _fair(game, now, budget), "sampling"
    return HintResult(**request.heading(game), **fields, stats=Stats.of(budget, method))


def _known(
    game: Game, now: Position, seen: Position, label: bool, budget: Budget
) -> tuple[dict[str, Any], str]:
    if game.is_won(now):
        return {"verdict": "solvable", "move": None, "text": "The game is won."}, "rules"
    with budget.holding_back(GUESS_NODES, GUESS_SECONDS):
        with budget.share(0.5 if label else 1):
            answer = steady_answer(game, now, budget)
        verdicts = label_moves(game, now, answer, budget) if label else {}
    verdict, line = answer.verdict, answer.moves or []
    fields: dict[str, Any] = {"reason": answer.reason}
    if label:
        fields["options"] = [MoveOption(move=m, verdict=v) for m, v in verdicts.items()]
        if verdict == "unknown" and "solvable" in verdicts.values():
            verdict, line = "solvable", [next(m for m, v in verdicts.items() if v == "solvable")]
    if verdict == "unsolvable":
        text = "The game can no longer be won: no move helps."
    elif verdict == "solvable":
        fields["purpose"], text = reason_for(game, now, line, seen)
    else:
        line = best_guess(game, now, budget)
        fields["purpose"], guess = reason_for(game, now, line, seen) if line else (None, "")
        text = f"{guess} This is unproved: the search ended before it found a win.".strip()
    return fields | {
        "verdict": verdict,
        "move": line[0] if line else None,
        "text": text,
    }, answer.method


def _fair(game: Game, now: Position, budget: Budget) -> dict[str, Any]:
    advice = engine_for(game).fair_hint(now, budget)
    purpose = None
    if advice.plan:
        purpose, text = reason_for(game, now, advice.plan, now)
    elif advice.reason:
        text = "It was stopped."
    else:
        text = "Nothing helps any more: time for a new deal."
    move = advice.plan[0] if advice.plan else None
    return advice._asdict() | {"fair": True, "move": move, "text": text, "purpose": purpose}


HINT = Verb(
    "hint",
    "Suggest a move that keeps the game won, or a fair one if cards are unknown (??).",
    HintRequest,
    HintResult,
    hint,
    example={"game": "klondike", "deal": 1, "all": True},
)
