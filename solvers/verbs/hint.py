"""`hint`: what to do next."""

from dataclasses import replace
from typing import Any

from winnable.layouts.cards import UNKNOWN
from winnable.layouts.errors import InputError
from winnable.layouts.game import Game
from winnable.layouts.structs.fields import field, when_present
from winnable.layouts.structs.struct import Struct
from winnable.layouts.text.english import counted
from winnable.solvers.advice.fair.hints import fair_advice
from winnable.solvers.advice.hints import (
    GUESS_NODES,
    GUESS_SECONDS,
    best_guess,
    hinted_answer,
    label_moves,
)
from winnable.solvers.advice.reasons import Purpose, reason_for
from winnable.solvers.answer import Knowledge, Verdict
from winnable.solvers.attempt import Attempt
from winnable.solvers.best import Best, find_best, for_cards_home
from winnable.solvers.budget import Budget, OutOfBudgetError, Reason, Watcher
from winnable.solvers.engines.registry import engine_for
from winnable.solvers.verbs.base.challenges import BestRequest, BestResult
from winnable.solvers.verbs.base.fields import MoveField, MovesField, reason_field
from winnable.solvers.verbs.base.requests import PositionRequest
from winnable.solvers.verbs.base.results import PositionResult, Standing, Stats
from winnable.solvers.verbs.base.verb import Verb

GAME_IS_WON: dict[str, Any] = {"move": None, "text": "The game is won.", "stuck": False}
GOAL_IS_MET = GAME_IS_WON | {"text": "The goal is met."}
STUCK = "No more moves make progress: time for a new deal."
LOST = "The game can no longer be won."
LOST_UNSEEN = "The game can no longer be won, wherever the unseen cards lie."


class HintRequest(BestRequest, PositionRequest):
    all: bool = field(False, description="Also give the verdict after each legal move.")
    peek: bool = field(
        True,
        description="Whether the hint may look at hidden cards. If not, it uses only the cards "
        "that a player has seen during `moves`.",
    )

    def check_keys_together(self) -> None:
        super().check_keys_together()
        if not self.peek and (key := self.key_that_needs_verdicts):
            raise InputError(f"A fair hint cannot take '{key}': leave that out, or allow 'peek'.")

    @property
    def key_that_needs_verdicts(self) -> str | None:
        given = {"all": self.all, "goal": self.goal, "max_moves": self.limit, "best": self.best}
        return next((key for key, value in given.items() if value), None)


class MoveOption(Struct):
    move: MoveField
    verdict: Verdict


class HintResult(BestResult, PositionResult):
    verdict: Verdict | None = when_present("The position's verdict. A fair hint has none.")
    move: MoveField | None = field(
        description="The move to make. It is null if the game is won or stuck, and if its verdict "
        "is `unsolvable`."
    )
    text: str
    purpose: Purpose | None = field(
        None, description="What the move is for, as data. It is null if there is no move."
    )
    stuck: bool | None = field(
        None,
        description="Whether no moves can make progress any more. It is null if a budget ran out "
        "before that was known.",
    )
    reason: Reason | None = reason_field()
    options: list[MoveOption] | None = when_present(
        "With `all`: each legal move, with the verdict after it."
    )
    fair: bool = field(
        False, description="Whether the hint uses only the cards that the player has seen."
    )
    lost: bool | None = field(
        None,
        description="In a fair hint: true if it is proved that the game cannot be won, wherever "
        "the unseen cards lie. It is null otherwise, and never false.",
    )
    plan: MovesField | None = when_present(
        "In a fair hint: the moves up to the next one that shows a card."
    )
    win_chance: float | None = field(
        None,
        description="In a fair hint: the chance of winning by following the hints. It is null "
        "where no calibrated estimate exists.",
    )
    samples: int | None = when_present(
        "In a fair hint: on how many guesses at where the unseen cards lie the move was tried."
    )
    stats: Stats

    @property
    def standing(self) -> Standing:
        has_unknown_option = any(option.verdict == "unknown" for option in self.options or [])
        return super().standing.provisional_if(self.stuck is None or has_unknown_option)


def hint(request: HintRequest, watcher: Watcher | None) -> HintResult:
    budget = request.budget(watcher)
    situation = request.situation()
    game, start, _, now = situation
    if request.peek and UNKNOWN not in now.cards_in_play():
        knowledge = Knowledge(start, now, situation.seen())
        fields, method = _peeking(request, request.attempt(situation), knowledge, budget)
    elif key := request.key_that_needs_verdicts:
        raise InputError(f"A hint with '{key}' needs every card to be known, and some are ??.")
    else:
        # A board with unknown cards says by itself which the player has seen.
        seen = replace(now, seed=0) if request.peek else situation.seen()
        fields, method = _fair(game, Knowledge(start, now, seen), budget), "sampling"
    verdict: Verdict | None = "unsolvable" if fields.get("lost") else fields.get("verdict")
    heading = request.heading_for(game, verdict)
    return HintResult(**heading, **fields, stats=Stats.of(budget, method))


def _peeking(
    request: HintRequest, attempt: Attempt, knowledge: Knowledge, budget: Budget
) -> tuple[dict[str, Any], str]:
    """The result's fields for a hint that knows every card, and the method that decided."""
    game, now, seen = attempt.game, knowledge.now, knowledge.seen
    best = find_best(attempt, budget) if request.best else None
    fields = BestResult.fields_of(best) if best else {}
    if game.is_won(now) and attempt.has_moves_for([]):
        fields |= GOAL_IS_MET if game.goal else GAME_IS_WON
        return fields | {"verdict": "solvable"}, "rules"
    with budget.holding_back(GUESS_NODES, GUESS_SECONDS):
        with budget.share(0.5 if request.all else 1):
            if best and best.answer.moves is None:
                answer = best.answer
            else:
                answer = hinted_answer(attempt, budget)
        verdicts = label_moves(attempt, answer, budget) if request.all else {}
    verdict, line, reason = answer.verdict, answer.moves or [], answer.reason
    winning_moves = [move for move, after in verdicts.items() if after == "solvable"]
    if verdict == "unknown" and winning_moves:
        verdict, line = "solvable", winning_moves[:1]
    stuck: bool | None = False
    if verdict != "solvable":
        with budget.share(0.5 if verdict == "unknown" else 1):  # the guess needs the rest
            stuck = _is_stuck(game.with_goal(None), knowledge, budget)
    # A stuck game is lost, since a win would be progress. That does not hold for a goal, which may
    # be met without progress, by taking one card back from a foundation for another.
    if stuck and not game.goal:
        verdict, reason, verdicts = "unsolvable", None, dict.fromkeys(verdicts, "unsolvable")

    purpose = None
    if verdict == "solvable":
        purpose, text = reason_for(game, now, line, seen)
    elif best and best.line:
        line = hinted_answer(for_cards_home(attempt, best.home), budget).moves or best.line
        purpose, advice = reason_for(game, now, line, seen)
        text, reason = f"{advice} {_outlook(best)}", reason or best.reason
    elif verdict == "unsolvable":
        text = STUCK if stuck else _lost(attempt, best)
        reason = best.reason if best else None
    else:
        line = best_guess(game, now, budget)
        purpose, guess = reason_for(game, now, line, seen) if line else (None, "")
        text = f"{guess} This is unproved: the search ended before it found a win.".strip()
    options = [MoveOption(move=move, verdict=after) for move, after in verdicts.items()]
    return fields | {
        "verdict": verdict,
        "move": line[0] if line else None,
        "text": text,
        "purpose": purpose,
        "stuck": stuck,
        "reason": reason,
        "options": options if request.all else None,
    }, answer.method


def _outlook(best: Best) -> str:
    ending = "perhaps more" if best.reason else "no more"
    return f"That way leads to {counted(best.home, 'card')} home, and {ending} can get there."


def _lost(attempt: Attempt, best: Best | None) -> str:
    if best and not best.reason:
        return "No more cards can get home."
    what = "The goal can no longer be met" if attempt.game.goal else "The game can no longer be won"
    within = f" within {counted(attempt.limit.most, 'move')}" if attempt.limit else ""
    return f"{what}{within}: no move helps."


def _is_stuck(game: Game, knowledge: Knowledge, budget: Budget) -> bool | None:
    try:
        return engine_for(game).is_stuck(knowledge, budget)
    except OutOfBudgetError:
        return None


def _fair(game: Game, knowledge: Knowledge, budget: Budget) -> dict[str, Any]:
    seen = knowledge.seen
    if game.is_won(seen):
        return GAME_IS_WON | {"fair": True, "plan": [], "win_chance": 1.0, "samples": 0}
    advice = fair_advice(game, knowledge, budget)
    fields = advice._asdict() | {"fair": True}
    if advice.is_stuck:
        return fields | {"move": None, "text": STUCK, "stuck": True}
    if advice.plan:
        purpose, text = reason_for(game, seen, advice.plan, seen)
        fields |= {"move": advice.plan[0], "purpose": purpose, "stuck": False}
    else:
        text = "The search ended before it found a way on."
        fields |= {"move": None}
    if advice.lost:
        text = f"{LOST_UNSEEN if game.has_unseen_cards(seen) else LOST} {text}"
    return fields | {"text": text}


HINT = Verb(
    "hint",
    "Suggest a move that keeps the game winnable, or a fair one from only the cards seen.",
    HintRequest,
    HintResult,
    hint,
    example={"game": "klondike", "deal": 1, "all": True},
)
