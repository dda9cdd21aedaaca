"""The games as users are told of them."""

from pydantic import Field

from winnable.layouts.display.places import Place
from winnable.layouts.game import Game
from winnable.layouts.games.registry import find_game, game_ids
from winnable.layouts.rules.options import Option, OptionValue, Preset
from winnable.layouts.rules.schema import Scoring
from winnable.solvers.verbs.base.model import Model


class GameInfo(Model):
    id: str
    name: str
    aliases: list[str]
    rules: dict[str, OptionValue] = Field(description="The value of each option.")
    options: dict[str, Option]
    presets: dict[str, Preset] = Field(description="The rules of well-known apps, by name.")
    scorings: dict[str, Scoring] = Field(
        description="The scorings that the key `scoring` may name."
    )
    text: str = Field(description="The rules in words.")
    source: str = Field(description="Where the rules come from, and what was reconstructed.")
    pack: list[str] = Field(description="Every card, as often as it occurs.")
    places: list[Place] = Field(description="How the piles lie on a table.")
    has_choices: bool = Field(
        description="Whether a player ever has a choice. If not, deals have no difficulty."
    )
    fair_hints: bool = Field(
        description="Whether it hides cards, so that a fair hint differs from one that peeks."
    )
    passes: int | None = Field(
        1,
        description="How often the cards may be dealt, which is once more than there are "
        "redeals. Null means no limit.",
    )
    shuffles: bool = Field(
        False, description="Whether a redeal shuffles. The position's `seed` fixes the shuffles."
    )
    most_home: int | None = Field(
        None, description="How many cards are home in a win. It is null if the game takes no goals."
    )


def describe_game(game: Game) -> GameInfo:
    fresh = game.deal(game.pack)
    about = game.about
    return GameInfo(
        id=about.id,
        name=about.name,
        aliases=list(about.aliases),
        rules=game.rules,
        options=dict(about.options),
        presets=dict(about.presets),
        scorings=dict(about.scorings),
        text=about.text.strip() or "\n\n".join(game.rules_in_paragraphs()),
        source=about.source.strip(),
        pack=list(game.pack),
        places=game.places(),
        has_choices=game.has_choices,
        fair_hints=game.has_unseen_cards(game.seen(fresh, after_redeal=False)),
        passes=game.passes,
        shuffles=game.will_shuffle(fresh),
        most_home=game.most_home if game.has_goals else None,
    )


def describe_games() -> list[GameInfo]:
    return [describe_game(find_game(game_id)) for game_id in game_ids()]
