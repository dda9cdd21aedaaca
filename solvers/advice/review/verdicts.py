"""The verdict of every position of a played game, from a few searches.

The played moves lead from each position to all later ones. So a win proves every earlier position
won, a loss proves every later one lost, and each verdict halves the positions that are in doubt.
"""

from dataclasses import dataclass, field

from winnable.layouts.moves import Move
from winnable.solvers.advice.hints import line_after
from winnable.solvers.advice.review.played_game import PlayedGame
from winnable.solvers.answer import Verdict
from winnable.solvers.budget import Budget
from winnable.solvers.decide import replay
from winnable.solvers.engines.registry import engine_for

#: The bisection stops after this many unknown verdicts, since more searches would hardly help.
MOST_UNKNOWNS = 6
#: If a hint takes more nodes than this, the solver's own line is given as the advice.
HINT_NODES = 200_000


@dataclass
class Verdicts:
    #: The first position that is proved lost. If there is none, it is one past the last position.
    first_lost: int
    last_won: int = -1
    #: A winning line from the last won position.
    win: list[Move] = field(default_factory=list)
    #: The stage that decided the last position.
    method: str = "search"

    def of(self, made: int) -> Verdict:
        if made <= self.last_won:
            return "solvable"
        return "unsolvable" if made >= self.first_lost else "unknown"

    @property
    def in_doubt(self) -> range:
        return range(self.last_won + 1, self.first_lost)


def find_verdicts(played: PlayedGame, budget: Budget) -> Verdicts:
    """Bisects the played game. After an unknown verdict, it tries a neighbouring position."""
    last = len(played.moves)
    verdicts = Verdicts(first_lost=last + 1)
    unknown: set[int] = set()
    untried = [last]  # the last position comes first, since a win there settles everything
    while untried and len(unknown) < MOST_UNKNOWNS:
        made = untried[len(untried) // 2]
        with budget.share(0.5 if played.moves else 1):  # without moves, no other search follows
            answer = played.attempt(made).decide(budget)
        if made == last:
            verdicts.method = answer.method
        if answer.moves is not None:
            verdicts.last_won, verdicts.win = made, answer.moves
            _carry_win_forward(played, verdicts, budget)
        elif answer.verdict == "unsolvable":
            verdicts.first_lost = made
        else:
            unknown.add(made)
        if budget.interruption():
            break
        untried = [each for each in verdicts.in_doubt if each not in unknown]
    return verdicts


def line_to_teach(played: PlayedGame, verdicts: Verdicts, budget: Budget) -> list[Move]:
    """A win from the last won position. If possible, it starts with the move that a hint gives."""
    if not verdicts.win or played.limit:  # a steady line may be too long
        return verdicts.win
    position = played.position(verdicts.last_won)
    with budget.share(0.5), budget.part(HINT_NODES) as own:
        line = engine_for(played.game).steady_line(position, own).moves
    if line is None:
        return verdicts.win
    replay(played.game, position, line)
    return line


def _carry_win_forward(played: PlayedGame, verdicts: Verdicts, budget: Budget) -> None:
    """The line often still wins after the player's next moves, which then need no search."""
    while verdicts.last_won < len(played.moves) and verdicts.in_doubt:
        made = verdicts.last_won
        line = line_after(played.attempt(made), played.moves[made], verdicts.win)
        if line is None or budget.interruption():
            return
        verdicts.last_won, verdicts.win = made + 1, line
