"""Clients that play a whole game by hints."""

import time
from dataclasses import replace

import winnable
from winnable.layouts.cards import UNKNOWN

MOST_MOVES = 600


def follow_hints(game, position):
    """The seconds that each hint took. The client keeps no history, and sends the bare position."""
    seconds = []
    while not game.is_won(position):
        assert len(seconds) < MOST_MOVES, f"no win after {MOST_MOVES} hints, at {position!r}"
        bare = replace(game.essence(position), waste=position.waste).to_json()
        started = time.perf_counter()
        hint = winnable.hint(game.about.id, position=bare, rules=game.rules, timeout=60)
        seconds.append(time.perf_counter() - started)
        assert hint.verdict == "solvable", position
        position = game.play(position, [hint.move])
    return seconds


def as_seen(position, seen):
    """The position with ?? for the face-down cards, and for stock cards that are not in `seen`."""
    columns = zip(position.tableau, position.face_down, strict=True)
    return replace(
        position,
        tableau=tuple((UNKNOWN,) * hidden + column[hidden:] for column, hidden in columns),
        stock=tuple(card if card in seen else UNKNOWN for card in position.stock),
    )


def play_fairly(game, position, knows_stock=True, whole_plans=True):
    """Whether fair hints win the game, and the `win_chance` that each of them gave."""
    seen, chances = set(position.stock if knows_stock else ()), []
    while True:
        assert len(chances) < MOST_MOVES, f"fair hints go in circles at {position!r}"
        seen.update(position.waste)
        hint = winnable.hint(game.about.id, position=as_seen(position, seen), rules=game.rules)
        if not hint.fair:  # all is known now, and such hints win whatever can be won
            return hint.verdict == "solvable", chances
        chances.append(hint.win_chance)
        if hint.move is None:
            return False, chances
        for move in hint.plan if whole_plans else [hint.move]:
            position = game.play(position, [move])
            seen.update(position.waste)
