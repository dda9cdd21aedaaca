"""`winnable check`, which shows the author of a rule file how it is understood."""

import textwrap

import click

from winnable.cli.arguments import read_rule
from winnable.cli.drawing import TEXT_WIDTH, draw_position, styled
from winnable.layouts.deals.numbers import read_deal_number
from winnable.layouts.game import Game
from winnable.layouts.games.registry import find_game
from winnable.layouts.games.user_files import with_file_read
from winnable.layouts.text.describe import rules_in_words
from winnable.layouts.text.write_json import json_text
from winnable.solvers.answer import SearchPlan
from winnable.solvers.engines.registry import engine_for


@click.command()
@click.argument("game")
@click.argument("number", default="1")
@click.option("--rule", "rules", multiple=True, metavar="KEY=VALUE", help="Set a game's option.")
@click.option("--preset", help="Use the rules of a well-known app, such as vegas.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def check(
    game: str, number: str, rules: tuple[str, ...], preset: str | None, as_json: bool
) -> None:
    """Check a rule file: put its rules into words, draw a deal, and name its search.

    GAME is the path of a rule file in TOML or in Solvitaire's JSON, or a built-in game's id.
    NUMBER is the deal to draw.
    """
    found = find_game(with_file_read(game), dict(map(read_rule, rules)), preset)
    deal = read_deal_number(number)
    position = deal.position(found)
    plan = engine_for(found).plan(position)
    if as_json:
        report = {
            "game": found.about.id,
            "name": found.about.name,
            "rules": found.rules,
            "text": found.rules_in_paragraphs(),
            "note": found.note,
            "deal": str(deal),
            "position": position.to_json(),
            "engine": plan.engine,
            "reductions": list(plan.reductions),
            "later_reductions": list(plan.later_reductions),
        }
        click.echo(json_text(report))
        return
    parts = [
        f"{styled(found.about.name, bold=True)} ({found.about.id}): the rules are valid.",
        *map(_wrapped, _rules(found)),
        f"{styled(f'Deal {number}', bold=True)}\n\n{draw_position(position, found)}",
        _search(plan),
    ]
    click.echo("\n\n".join(parts))


def _rules(game: Game) -> list[str]:
    options = [f"Options: {rules_in_words(game.rules)}."] if game.rules else []
    notes = [game.note] if game.note else []
    return [*game.rules_in_paragraphs(), *options, *notes]


def _search(plan: SearchPlan) -> str:
    lines = [f"{styled('Engine', bold=True)}: {plan.engine}. {plan.text}"]
    if plan.reductions:
        lines.append(_wrapped(f"Reductions: {', '.join(plan.reductions)}."))
    if plan.later_reductions:
        lines.append(_wrapped(f"Later in a game, also: {', '.join(plan.later_reductions)}."))
    return "\n".join(lines)


def _wrapped(text: str) -> str:
    return textwrap.fill(text, TEXT_WIDTH)
