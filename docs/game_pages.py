"""Writes docs/games/ from the games' own descriptions. Run it with `make docs`."""

from collections.abc import Sequence
from pathlib import Path

import winnable
from winnable.layouts.rules.options import Preset, value_in_words
from winnable.layouts.text.describe import rules_in_words
from winnable.layouts.text.english import join_words

FOLDER = Path(__file__).with_name("games")
EXAMPLE = "## A worked example"

AnyGame = winnable.GameInfo | winnable.TableGameInfo


def table(headings: list[str], rows: list[str]) -> list[str]:
    top = [f"| {' | '.join(headings)} |", "|---" * len(headings) + "|"]
    return [*top, *rows, ""] if rows else []


def changes_of(preset: Preset) -> str:
    scoring = f"; scoring `{preset.scoring}`" if preset.scoring else ""
    return rules_in_words(preset.rules) + scoring


def rules_of(game: AnyGame) -> list[str]:
    """The heading, the rules in words, and the options."""
    options = [
        f"| `{name}` | {value_in_words(game.rules[name])} | {option.values_in_words} "
        f"| {option.text} |"
        for name, option in game.options.items()
    ]
    lines = [f"# {game.name} (`{game.id}`)", ""]
    if game.aliases:
        lines += [f"Also found as {join_words(f'`{name}`' for name in game.aliases)}.", ""]
    return [*lines, game.text, "", *table(["Option", "Default", "Values", "Meaning"], options)]


def page(game: winnable.GameInfo) -> str:
    presets = [
        f"| `{name}` | {changes_of(preset)} | {preset.text} |"
        for name, preset in game.presets.items()
    ]
    scorings = [
        f"| `{name}` | {' '.join(scoring.text.split())} | {' '.join(scoring.source.split())} |"
        for name, scoring in game.scorings.items()
    ]
    lines = [
        "<!-- Made by `make docs` from the game's own description. -->",
        *rules_of(game),
        *table(["Preset", "Changes", "Whose rules"], presets),
        *table(["[Scoring](../goals.md#scoring)", "Points", "Source"], scorings),
        "## Where the rules come from",
        "",
        game.source,
        "",
        "## Deal 1",
        "",
        f"```\n{winnable.deal(game.id, deal=1).position}\n```",
        "",
        "[How verdicts are found and checked](../search.md)",
    ]
    return "\n".join(lines) + "\n"


def table_game_page(game: winnable.TableGameInfo) -> str:
    """Its worked example is written in the page itself, and is kept as it stands there."""
    _, _, example = (FOLDER / f"{game.id}.md").read_text("utf-8").partition(EXAMPLE)
    lines = [
        "<!-- Down to the example, made by `make docs` from the game's own description. -->",
        *rules_of(game),
        "## Where the rules come from",
        "",
        game.source,
        "",
        "[Requests and results](../table-games.md)",
        "",
    ]
    return "\n".join([*lines, EXAMPLE + example])


def index() -> str:
    def links(games: Sequence[AnyGame]) -> str:
        return "".join(f"- [{game.name}]({game.id}.md)\n" for game in games)

    return (
        f"<!-- Made by `make docs`. -->\n# Games\n\n{links(winnable.games())}\n"
        f"## For several players\n\n{links(winnable.table_games())}"
    )


if __name__ == "__main__":
    (FOLDER / "README.md").write_text(index(), "utf-8")
    for each in winnable.games():
        (FOLDER / f"{each.id}.md").write_text(page(each), "utf-8")
    for table_game in winnable.table_games():
        (FOLDER / f"{table_game.id}.md").write_text(table_game_page(table_game), "utf-8")
