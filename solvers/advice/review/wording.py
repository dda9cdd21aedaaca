"""What a review says to the player."""

from collections import Counter

from winnable.layouts.moves import WASTE, Move
from winnable.layouts.text.describe import move_in_words
from winnable.layouts.text.english import capitalised, counted, join_words
from winnable.solvers.advice.reasons import HintReason
from winnable.solvers.advice.review.verdicts import Verdicts
from winnable.solvers.advice.review.waste import Finding, Waste
from winnable.solvers.answer import Verdict

STILL_WON = "The game can still be won."
WON = "The game is won."
TOO_LATE = "The game was lost already."
LOST_FROM_THE_START = "The game could not be won from the start: no move was to blame."


def instead(advice: HintReason | None) -> str:
    return f"Instead: {advice.text}" if advice else "It had been won before that."


def losing(advice: HintReason | None) -> str:
    return f"This lost the game. {instead(advice)}"


def unknown(before: Verdict, after: Verdict) -> str:
    if after == "unsolvable":
        return "The game is lost now. It is not known whether it was lost before this move."
    still = "still " if before == "solvable" else ""
    return f"It is not known whether the game can {still}be won."


def wasteful(finding: Finding, move: Move) -> str:
    waste = finding.waste
    text = f"{_cause(waste, move)} That cost {counted(waste.moves_lost, 'move')}."
    return f"{text} Better: {_advice(finding.better)}." if finding.better else text


def _cause(waste: Waste, move: Move) -> str:
    moves = f"moves {waste.first} to {waste.last}"
    card = f"The {move.card.pretty}" if move.card else "This move"
    match waste.cause:
        case "circle" if waste.first == waste.last:
            return "This changed nothing that matters."
        case "circle":
            return f"{capitalised(moves)} went in a circle, back to where they began."
        case "undone" if move.card:
            return f"{card} could have stayed: by move {waste.last} it was back."
        case "undone":
            return f"This was taken back by move {waste.last}."
        case "two_steps" if waste.shortcut and waste.shortcut[0].card == move.card:
            return f"{card} could have gone straight to where it was after move {waste.last}."
        case "two_steps":
            return f"{card} could have waited, since it was moved again by move {waste.last}."
        case "idle_pass":
            return f"{capitalised(moves)} went through the whole stock, and played no card from it."
        case "detour":
            return f"There was a quicker way to do what {moves} did."
        case "longer_win":
            return "The game can still be won, but not as quickly."


def _advice(move: Move) -> str:
    words = move_in_words(move)
    if move.card is None:
        return words
    if move.with_:
        return f"remove the {move.card.pretty} with the {move.with_.pretty}"
    if move.to == WASTE:
        return f"play the {move.card.pretty}"
    return f"move the {words}"


def summary(counts: Counter[str], moves_lost: int, is_complete: bool) -> str:
    if not counts:
        return "No move was played."
    clauses = {
        "safe": "{number} {were} safe",
        "wasteful": "{number} {were} wasteful",
        "losing": "{number} lost the game",
        "too_late": "{number} came when the game was lost",
        "unknown": "{number} could not be judged",
    }
    parts = [
        clause.format(number=f"{counts[code]:,}", were="was" if counts[code] == 1 else "were")
        for code, clause in clauses.items()
        if counts[code]
    ]
    sentences = [f"Of {counted(counts.total(), 'move')}, {join_words(parts)}."]
    if moves_lost:
        sentences.append(f"Shortcuts would have saved {counted(moves_lost, 'move')}.")
    if not is_complete:
        sentences.append("The search for wasted moves was cut short.")
    return " ".join(sentences)


def losing_range(verdicts: Verdicts, move_count: int) -> str:
    if verdicts.last_won < 0:
        text = "It is not known whether the game could be won at the start"
    elif verdicts.last_won == 0:
        text = "The game could be won at the start"
    else:
        text = f"The game could be won after move {verdicts.last_won}"
    if verdicts.first_lost <= move_count:
        text += f", and it is lost after move {verdicts.first_lost}"
    return f"{text}. The search ran out before it could say more."
