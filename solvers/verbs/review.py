"""`review`: which move lost the game?"""

from winnable.layouts.moves import REDEAL
from winnable.layouts.position import Position
from winnable.layouts.structs.fields import field, when_present
from winnable.layouts.text.describe import move_in_words
from winnable.solvers.advice.reasons import reason_for
from winnable.solvers.answer import Answer, Verdict
from winnable.solvers.budget import Budget, Watcher
from winnable.solvers.decide import decide
from winnable.solvers.verbs.base.fields import MoveField
from winnable.solvers.verbs.base.requests import KnownPositionRequest, Situation
from winnable.solvers.verbs.base.results import PositionResult, Standing, Stats
from winnable.solvers.verbs.base.verb import Verb

#: The bisection stops after so many unknown verdicts, since more searches would hardly do better.
MOST_UNKNOWNS = 6


class ReviewResult(PositionResult):
    verdict: Verdict = field(description="Of the position after the last move.")
    losing_move: int | None = field(description="The move that lost a won game, from 1.")
    instead: MoveField | None = field(description="A move that would have kept the win.")
    losing_range: tuple[int, int] | None = when_present(
        "If the budget ran out: the first and last move that may be the losing one."
    )
    text: str
    stats: Stats

    @property
    def standing(self) -> Standing:
        return super().standing.provisional_if(bool(self.losing_range))


def review(request: KnownPositionRequest, watcher: Watcher | None) -> ReviewResult:
    budget = request.budget(watcher)
    situation = request.situation()
    game, _, moves, now = situation
    answers, positions = _bisect(situation, budget)
    last_won, first_lost = _last_won_and_first_lost(answers, len(moves))
    losing_move = instead = losing_range = None
    if last_won == len(moves):
        text = "The game is won." if game.is_won(now) else "The game can still be won."
    elif first_lost == 0:
        text = "The game could not be won from the start: no move was to blame."
    elif first_lost == last_won + 1:
        losing_move = first_lost
        if winning_line := answers[last_won].moves:
            instead = winning_line[0]
            then = positions[last_won]
            seen = game.seen(then, then.pass_ > 1 or REDEAL in moves[:last_won])
            advice = f"Instead: {reason_for(game, then, winning_line, seen).text}"
        else:
            advice = "It was won already."
        words = move_in_words(moves[losing_move - 1])
        text = f"Move {losing_move} ({words}) lost the game. {advice}"
    else:
        if moves:
            losing_range = (max(last_won, 0) + 1, min(first_lost, len(moves)))
        text = _range_in_words(last_won, first_lost, len(moves))
    last = answers[len(moves)]
    return ReviewResult(
        **request.heading(game),
        verdict="unsolvable" if first_lost <= len(moves) else last.verdict,
        losing_move=losing_move,
        instead=instead,
        losing_range=losing_range,
        text=text,
        stats=Stats.of(budget, last.method),
    )


def _bisect(situation: Situation, budget: Budget) -> tuple[dict[int, Answer], dict[int, Position]]:
    """Searches for the first lost position. Both results are keyed by the number of moves made.

    A lost game stays lost, so each verdict halves the positions that remain in doubt. After an
    unknown verdict, a neighbouring position is tried instead.
    """
    game, start, moves, now = situation
    answers: dict[int, Answer] = {}
    positions = {0: start, len(moves): now}
    untried = [len(moves)]  # the last position comes first, since a win there settles everything
    unknowns = 0
    while untried and unknowns < MOST_UNKNOWNS:
        index = untried[len(untried) // 2]
        nearest = max(known for known in positions if known <= index)
        positions[index] = game.play(positions[nearest], moves[nearest:index])
        with budget.share(0.5 if moves else 1):  # without moves, no other search will follow
            answers[index] = decide(game, positions[index], budget)
        if answers[index].verdict == "unknown":
            unknowns += 1
        if budget.interruption():
            break
        last_won, first_lost = _last_won_and_first_lost(answers, len(moves))
        untried = [each for each in range(last_won + 1, first_lost) if each not in answers]
    return answers, positions


def _last_won_and_first_lost(answers: dict[int, Answer], move_count: int) -> tuple[int, int]:
    """With no win the first is -1, and with no loss the second is one past the last move."""
    won = [index for index, answer in answers.items() if answer.verdict == "solvable"]
    lost = [index for index, answer in answers.items() if answer.verdict == "unsolvable"]
    return max(won, default=-1), min(lost, default=move_count + 1)


def _range_in_words(last_won: int, first_lost: int, move_count: int) -> str:
    if last_won < 0:
        text = "It is not known whether the game could be won at the start"
    elif last_won == 0:
        text = "The game could be won at the start"
    else:
        text = f"The game could be won after move {last_won}"
    if first_lost <= move_count:
        text += f", and it is lost after move {first_lost}"
    return f"{text}. The search ran out before it could say more."


REVIEW = Verb(
    "review",
    "Find the move that turned a won game into a lost one.",
    KnownPositionRequest,
    ReviewResult,
    review,
    example={"game": "klondike", "deal": 1, "rules": {"passes": 3}, "moves": ["draw"] * 8},
)
