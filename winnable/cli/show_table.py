"""Puts the results of the games for several players into text for a terminal."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from winnable.cli.drawing import styled, styled_cost, with_red_cards
from winnable.cli.show import REASONS
from winnable.layouts.cards import CARDS, SUIT_NAMES, UNKNOWN
from winnable.layouts.multiplayer.position import TrickPosition
from winnable.layouts.multiplayer.tricks import TrickGame
from winnable.layouts.text.describe import rules_in_words
from winnable.layouts.text.english import capitalised, counted, join_words
from winnable.solvers.verbs.base.results import Result
from winnable.solvers.verbs.base.table import TableRequest
from winnable.solvers.verbs.melds import MeldsResult
from winnable.solvers.verbs.score import ScoreResult
from winnable.solvers.verbs.tricks_result import Advice, CardValue, TricksResult


def show_table(verb: str, result: Result, request: TableRequest) -> str:
    game, deal = request.find_game(), getattr(result, "deal", None)
    top = [styled(f"{game.about.name}, deal {deal}" if deal else game.about.name, bold=True)]
    if game.rules:
        top.append(f"Rules: {rules_in_words(game.rules)}")
    top += [styled(f"Note: {note}", fg="yellow") for note in result.assumed or []]
    paragraphs = ["\n".join(top), *PARAGRAPHS[verb](result, game)]
    return with_red_cards("\n\n".join(filter(None, paragraphs)))


def _tricks(result: TricksResult, game: object) -> list[str]:
    stopped = f"{capitalised(REASONS[result.reason])}." if result.reason else ""
    cost = styled_cost(result.stats)
    if not isinstance(game, TrickGame):  # Drunkard has no choices, and so only an ending.
        return [_hands(result.position), f"{stopped or _ending(result)} {cost}"]
    return [
        _hands(result.position),
        _state(result, game),
        _advice(result.advice) if result.advice else _options(result),
        _line(result, game),
        " ".join(filter(None, [_value(result, game), stopped, cost])),
    ]


def _hands(position: TrickPosition) -> str:
    return _columns([f"Seat {seat}", _cards(hand)] for seat, hand in enumerate(position.hands, 1))


def _state(result: TricksResult, game: TrickGame) -> str:
    position = result.position
    if result.advice or (result.to_play is None and any(position.hands)):
        return ""
    parts = [f"Trumps are {SUIT_NAMES[position.trump]}." if position.trump else "No trumps."]
    if position.trick:
        parts.append(f"Seat {position.leader} led, and the trick has {_cards(position.trick)}.")
    if any(position.taken):
        parts.append(f"The points so far, by seat, are {join_words(game.returns(position))}.")
    parts.append(f"Seat {result.to_play} is to play." if result.to_play else "The hand is over.")
    return " ".join(parts)


def _options(result: TricksResult) -> str:
    if not result.options:
        return ""
    rows = [["Card", f"For seat {result.seat}", "Best in" if result.estimate else ""]]
    for option in result.options:
        if option.best_in is not None:
            remark = f"{option.best_in:.0%}"
        else:
            remark = "best" if option.points is not None and option.points == result.points else ""
        rows.append([option.card.pretty, _points(option), remark])
    return _columns(rows)


def _points(value: CardValue | TricksResult) -> str:
    if value.points is None:
        return f"{value.low} to {value.high}"
    if isinstance(value.points, int):
        return str(value.points)
    margin = "" if value.margin is None else f" \N{PLUS-MINUS SIGN} {value.margin:.2f}"
    return f"{value.points:.2f}{margin}"


def _line(result: TricksResult, game: TrickGame) -> str:
    position, rows = result.position, []
    for card in result.line or ():
        trick, leader = (*position.trick, card), position.leader
        position = game.apply(position, card)
        if not position.trick:
            rows.append([f"  Seat {leader} leads", _cards(trick), f"seat {position.leader} wins"])
    return f"A best line:\n{_columns(rows)}" if rows else ""


def _value(result: TricksResult, game: TrickGame) -> str:
    assert result.seat
    if result.points is None and result.low is None:
        return "There is no answer."
    side = game.side_of(result.seat)
    whose = f"seats {join_words(side)}" if len(side) > 1 else f"seat {result.seat}"
    what = f"{'Points' if game.play.points else 'Tricks'} for {whose}: {_points(result)}."
    if result.samples:
        deals = counted(result.samples, "deal")
        return f"{styled(what, bold=True)} This is an estimate, from {deals} played open."
    return f"{styled(what, bold=True)} {'This is exact.' if result.exact else ''}".strip()


def _advice(advice: Advice) -> str:
    rows = [[str(each.bid), f"{each.chance:.0%}", f"{each.gain:+.0f}"] for each in advice.bids]
    bids = _columns([["Bid", "Made", "Mean gain"], *rows])
    if advice.contracts:
        rows = [
            [SUIT_NAMES[each.trump], _cards(each.lay_away), f"{each.points:.1f}"]
            for each in advice.contracts
        ]
        contracts = _columns([["Trumps", "Lay away", "Points"], *rows])
        return f"{contracts}\n\n{bids}\n\nName {rows[0][0]}, and lay away {rows[0][1]}."
    if advice.bid is None:
        return f"{bids}\n\nPass: every bid loses more than it gains."
    return f"{bids}\n\nA bid of {advice.bid} gains most. Go no higher than {advice.highest_bid}."


def _ending(result: TricksResult) -> str:
    tricks = counted(result.tricks or 0, "trick")
    if result.cycle:
        cycle = counted(result.cycle, "trick")
        return f"The game never ends: after {tricks}, the same ranks come back every {cycle}."
    if result.winner:
        return f"Seat {result.winner} wins, in {tricks}."
    return f"It is a draw, after {tricks}."


def _melds(result: MeldsResult, _game: object) -> list[str]:
    rows = [
        ["Melds", _groups(result.melds)],
        ["Deadwood", _deadwood(result.deadwood, result.unmelded)],
    ]
    if result.discard:
        rows.append(["Discard", result.discard.pretty])
    if result.score is not None:
        defence = [
            ["Opponent's melds", _groups(result.opponent_melds or [])],
            ["Laid off", _cards(result.layoffs or []) or "none"],
            ["Opponent's deadwood", _deadwood(result.opponent_deadwood, result.opponent_unmelded)],
        ]
        return [_columns(rows + defence), styled(_knock(result), bold=True)]
    options = [
        [each.card.pretty, str(each.deadwood), str(len(each.improves)), _cards(each.outs)]
        for each in result.options
    ]
    if not options:
        rows.append(["Draws that meld", _cards(result.outs) or "none"])
    headings = ["Discard", "Deadwood", "Draws that lower it", "Those that meld"]
    table = _columns([headings, *options]) if options else ""
    return [_columns(rows), table, styled(_knock(result), bold=True)]


def _groups(melds: list[list[str]]) -> str:
    return ", ".join(map(_cards, melds)) or "none"


def _deadwood(points: int | None, cards: Sequence[str] | None) -> str:
    return f"{points}: {_cards(cards)}" if cards else str(points)


def _knock(result: MeldsResult) -> str:
    if result.score is not None and result.undercut:
        return f"The knock is undercut, and the opponent scores {-result.score}."
    if result.score is not None:
        return f"{'Gin' if result.gin else 'The knock'} scores {result.score}."
    if result.should_knock:
        return "Gin: knock."
    if result.can_knock:
        return f"You can knock. An opponent left with {result.deadwood} or less would undercut you."
    return "You cannot knock: that takes a deadwood of 10 or less."


def _score(result: ScoreResult, _game: object) -> list[str]:
    headings = ["Round", *(f"Seat {seat}" for seat in range(1, len(result.totals) + 1))]
    rows = [[str(number), *map(str, totals)] for number, totals in enumerate(result.history, 1)]
    if len(result.winners) > 1:
        standing = f"Seats {join_words(result.winners)} win, and share the stake."
    elif result.winners:
        standing = f"Seat {result.winners[0]} wins, with {result.totals[result.winners[0] - 1]}."
    else:
        standing = "The match goes on."
    if result.must_bid:
        standing += f" Seat {result.must_bid} may not pass in the next hand."
    return [_columns([headings, *rows]) if rows else "", styled(standing, bold=True)]


PARAGRAPHS: dict[str, Callable[[Any, object], list[str]]] = {
    "tricks": _tricks,
    "melds": _melds,
    "score": _score,
}


def _cards(cards: Iterable[str]) -> str:
    return " ".join(CARDS.get(card, UNKNOWN).pretty for card in cards)


def _columns(rows: Iterable[list[str]]) -> str:
    table = list(rows)
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in table)
