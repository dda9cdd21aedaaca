"""The games as users are told of them."""

from pydantic import Field

from winnable.layouts.options import Option, OptionValue, Preset
from winnable.layouts.registry import find_game, game_ids
from winnable.solvers.verbs.models import Model


class GameInfo(Model):
    id: str
    name: str
    rules: dict[str, OptionValue] = Field(description="The default of each option.")
    options: dict[str, Option]
    presets: dict[str, Preset] = Field(description="The rules of well-known apps, by name.")
    text: str = Field(description="The rules in words.")
    source: str = Field(description="Where the rules come from, and what was reconstructed.")


def describe_game(game_id: str) -> GameInfo:
    game = find_game(game_id)
    about = game.about
    return GameInfo(
        id=about.id,
        name=about.name,
        rules=game.rules,
        options=dict(about.options),
        presets=dict(about.presets),
        text=about.text.strip(),
        source=about.source.strip(),
    )


def describe_games() -> list[GameInfo]:
    return [describe_game(game_id) for game_id in game_ids()]
