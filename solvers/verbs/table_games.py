"""The games for several players as users are told of them."""

from typing import Any

from pydantic import Field

from winnable.layouts.multiplayer.game import TableGame
from winnable.layouts.multiplayer.matches import MATCHES
from winnable.layouts.multiplayer.registry import find_table_game, table_game_ids
from winnable.layouts.rules.options import Option, OptionValue
from winnable.solvers.verbs.base.model import Model


class TableGameInfo(Model):
    id: str
    name: str
    aliases: list[str]
    verbs: list[str] = Field(description="The verbs that take this game.")
    seats: list[int] = Field(description="Each number of seats that can play this game.")
    rules: dict[str, OptionValue] = Field(description="The value of each option.")
    options: dict[str, Option]
    text: str = Field(description="The rules in words. (R) marks what is reconstructed.")
    source: str = Field(description="Where the rules come from.")
    pack: list[str]


def describe_table_game(game: TableGame[Any, Any]) -> TableGameInfo:
    about, (fewest, most) = game.about, game.seats
    return TableGameInfo(
        id=about.id,
        name=about.name,
        aliases=list(about.aliases),
        verbs=[game.verb, "score"] if about.id in MATCHES else [game.verb],
        seats=list(range(fewest, most + 1)),
        rules=game.rules,
        options=dict(about.options),
        text=about.text.strip(),
        source=about.source.strip(),
        pack=list(game.pack),
    )


def describe_table_games() -> list[TableGameInfo]:
    return [describe_table_game(find_table_game(game_id)) for game_id in table_game_ids()]
