"""What the tests of remembered lines share."""

import winnable
from winnable.layouts.games.registry import find_game
from winnable.solvers.advice import known_lines

#: Its win takes some 130,000 nodes.
COSTLY = {"game": "forty-thieves", "deal": 7}

FREECELL = find_game("freecell")
START = winnable.deal("freecell", deal=1).position
WIN = winnable.solve("freecell", deal=1).moves


def count_nodes_alone(monkeypatch):
    """Whether a win is costly then does not depend on the speed of the machine."""
    monkeypatch.setattr(known_lines, "COSTLY_SECONDS", 0)


def crossing_lines():
    """Two wins, each with its start. The first move of each takes back that of the other."""
    position = START
    for made, move in enumerate(WIN):
        for away in FREECELL.legal_moves(position):
            aside = FREECELL.play(position, [away])
            back = away._replace(from_=away.to, to=away.from_)
            if away != move and back in FREECELL.legal_moves(aside):
                rest = winnable.solve("freecell", position=aside).moves
                if rest and rest[0] != back:
                    return (position, [away, *rest]), (aside, [back, *WIN[made:]])
        position = FREECELL.play(position, [move])
    raise AssertionError("no move can be taken back")
