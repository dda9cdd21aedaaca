"""Colours text and positions for a terminal."""

import os
import re
from typing import Any

import click

from winnable.layouts.display.diagram import diagram
from winnable.layouts.game import Game
from winnable.layouts.position import Position
from winnable.layouts.text.english import counted
from winnable.solvers.verbs.base.results import Stats

TEXT_WIDTH = 100
COLOURS = {"solvable": "green", "unsolvable": "red", "unknown": "yellow"}
RED_CARD = re.compile(r"(?:10|[2-9AJQK])[♥♦]")


def styled(text: str, **style: Any) -> str:
    """`click.echo` takes the styles out again if the output is not a terminal."""
    return text if os.environ.get("NO_COLOR") else click.style(text, **style)


def styled_verdict(verdict: str) -> str:
    return styled(verdict.capitalize(), fg=COLOURS[verdict], bold=True)


def styled_cost(stats: Stats) -> str:
    time = f"{stats.seconds:.1f} s" if stats.seconds >= 1 else f"{1000 * stats.seconds:.1f} ms"
    return styled(f"({counted(stats.nodes, 'position')}, {time})", dim=True)


def with_red_cards(text: str) -> str:
    return RED_CARD.sub(lambda card: styled(card[0], fg="red"), text)


def draw_position(position: Position, game: Game | None = None) -> str:
    """If no game is given, a grid is drawn as plain rows."""
    places = game.places() if game and position.grid else []
    return diagram(position, lambda heading: styled(heading, dim=True), places)
