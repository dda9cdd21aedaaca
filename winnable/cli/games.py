"""`winnable games`, which lists the games or describes one."""

from collections.abc import Mapping

import click
from pydantic_core import to_json

from winnable.cli.drawing import draw_position, styled
from winnable.layouts.deals.numbers import DealNumber
from winnable.layouts.games.registry import find_game
from winnable.layouts.games.user_files import with_file_read
from winnable.layouts.multiplayer.registry import find_table_game, is_table_game
from winnable.layouts.rules.options import Preset, value_in_words
from winnable.layouts.text.describe import rules_in_words
from winnable.solvers.verbs.games import GameInfo, describe_game, describe_games
from winnable.solvers.verbs.table_games import (
    TableGameInfo,
    describe_table_game,
    describe_table_games,
)


@click.command()
@click.argument("game", required=False)
@click.option("--table", is_flag=True, help="List the games for several players instead.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def games(game: str | None, table: bool, as_json: bool) -> None:
    """List the games, or show the rules of one."""
    if table or (game and is_table_game(game)):
        _print_table_games(game, as_json)
    else:
        _print_solitaires(game, as_json)


def _print_table_games(game: str | None, as_json: bool) -> None:
    found = describe_table_game(find_table_game(game)) if game else None
    if as_json:
        click.echo(to_json(found or describe_table_games()).decode())
    elif found:
        click.echo(_rules(found, presets={}))
    else:
        for info in describe_table_games():
            verbs, rules = ", ".join(info.verbs), rules_in_words(info.rules)
            click.echo(f"{styled(info.id.ljust(12), bold=True)}{verbs:<16}{rules}")


def _print_solitaires(game: str | None, as_json: bool) -> None:
    found = find_game(with_file_read(game)) if game else None
    if as_json:
        description = describe_game(found) if found else describe_games()
        click.echo(to_json(description).decode())
    elif found:
        first_deal = DealNumber("pysol", 1).position(found)
        click.echo(_rules(describe_game(found), found.about.presets))
        click.echo(f"\nDeal 1:\n\n{draw_position(first_deal, found)}")
    else:
        for info in describe_games():
            click.echo(f"{styled(info.id.ljust(29), bold=True)}{rules_in_words(info.rules)}")


def _rules(info: GameInfo | TableGameInfo, presets: Mapping[str, Preset]) -> str:
    options = [
        f"--rule {name}={value_in_words(info.rules[name])}  ({option.values_in_words})\n"
        f"    {option.text}"
        for name, option in info.options.items()
    ]
    parts = [
        styled(info.name, bold=True),
        info.text,
        info.source,
        "\n".join(options),
        "\n".join(f"--preset {name:<24}{preset.text}" for name, preset in presets.items()),
    ]
    return "\n\n".join(part for part in parts if part)
