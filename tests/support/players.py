"""Clients that play a whole game by hints."""

import time
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple
from unittest.mock import patch

import winnable
from winnable.layouts.cards import UNKNOWN
from winnable.layouts.moves import REDEAL, WASTE
from winnable.layouts.position import read_position
from winnable.layouts.text.parse_moves import completed, read_moves
from winnable.solvers.advice.fair import building, networks
from winnable.solvers.advice.fair.networks import Effort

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


class FairGame(NamedTuple):
    won: bool
    #: The `win_chance` of each hint that gave one, and the seconds of every hint.
    chances: list[float]
    seconds: list[float]
    #: Whether the last hint could not tell if the game was stuck.
    is_undecided: bool


def play_fairly(game, start, whole_plans=True, **keys):
    """Follows fair hints until they have no move."""
    position, played, chances, seconds = start, [], [], []
    while True:
        assert len(seconds) < MOST_MOVES, f"fair hints go in circles at {position!r}"
        # A position is quicker to read than all the moves, and its pass can tell of a free redeal.
        where = {"position": position}
        if REDEAL in played and position.pass_ == 1:
            where = {"position": start, "moves": played}
            if WASTE in position.listed:
                where = {"position": replace(position, pass_=2)}
        hint = winnable.hint(game.about.id, rules=game.rules, peek=False, **where, **keys)
        seconds.append(hint.stats.seconds)
        if hint.move is None:
            return FairGame(game.is_won(position), chances, seconds, hint.stuck is None)
        if hint.win_chance is not None:
            chances.append(hint.win_chance)
        # The move of a game like Watch does not name its card, since that lies face down.
        moves = completed(game, position, read_moves(hint.plan if whole_plans else [hint.move]))
        position = game.play(position, moves)
        played += moves


@contextmanager
def quick_fair_hints():
    """Inside it, fair hints run the same code with little effort."""
    effort = Effort(views=10, plans=2, samples=2, views_in_roll_out=1, plans_in_roll_out=1)
    fitted = [each._replace(effort=effort) for each in networks.all_fitted()]
    with (
        patch.object(networks, "all_fitted", lambda: fitted),
        patch.object(building, "EFFORT_WITHOUT_NETWORK", effort),
        patch.object(building, "EFFORT_OF_KLONDIKE_SAMPLING", 1),
    ):
        yield


def with_unseen_shuffled(game, position, rng):
    """The position with its unseen cards in another order, and another seed if one matters."""
    true, seen = position.to_json(), game.seen_after(position, []).to_json()
    places = []

    def find(pile, as_seen):
        for index, (item, shown) in enumerate(zip(pile, as_seen, strict=True)):
            if isinstance(item, list):
                find(item, shown)
            elif shown == UNKNOWN:
                places.append((pile, index))

    for key, value in true.items():
        if isinstance(value, list):
            find(value, seen[key])
    cards = rng.sample([pile[index] for pile, index in places], len(places))
    for (pile, index), card in zip(places, cards, strict=True):
        pile[index] = card
    if game.will_shuffle(position):
        true["seed"] = rng.randint(1, 1000)
    return game.check(read_position(true))
