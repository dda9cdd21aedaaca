"""`winnable games`."""

import click
from pydantic_core import to_json

from winnable.cli.drawing import draw_position, styled
from winnable.layouts.deals.numbers import DealNumber
from winnable.layouts.games.registry import find_game
from winnable.layouts.games.user_files import with_file_read
from winnable.layouts.rules.options import value_in_words
from winnable.layouts.text.describe import rules_in_words
from winnable.solvers.verbs.games import GameInfo, describe_game, describe_games


@click.command()
@click.argument("game", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def games(game: str | None, as_json: bool) -> None:
    """List the games, or show the rules of one."""
    found = find_game(with_file_read(game)) if game else None
    if as_json:
        description = describe_game(found) if found else describe_games()
        click.echo(to_json(description).decode())
    elif found:
        first_deal = DealNumber("pysol", 1).position(found)
        click.echo(_rules(describe_game(found)))
        click.echo(f"\nDeal 1:\n\n{draw_position(first_deal, found)}")
    else:
        for info in describe_games():
            click.echo(f"{styled(info.id.ljust(29), bold=True)}{rules_in_words(info.rules)}")


def _rules(info: GameInfo) -> str:
    options = [
        f"--rule {name}={value_in_words(info.rules[name])}  ({option.values_in_words})\n"
        f"    {option.text}"
        for name, option in info.options.items()
    ]
    presets = [f"--preset {name:<24}{preset.text}" for name, preset in info.presets.items()]
    parts = [
        styled(info.name, bold=True),
        info.text,
        info.source,
        "\n".join(options),
        "\n".join(presets),
    ]
    return "\n\n".join(part for part in parts if part)
