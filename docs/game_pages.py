"""Writes docs/games/ from the games' own descriptions. Run it with `make docs`."""

from collections.abc import Sequence
from pathlib import Path

import winnable
from winnable.layouts.rules.options import Preset, value_in_words
from winnable.layouts.text.english import join_words

FOLDER = Path(__file__).with_name("games")
EXAMPLE = "## A worked example"
INTRODUCTION = """\
Each page gives a game's id, its rules and where they come from. `--rule` changes an *option*, and
`--preset` sets the options to the rules of a well-known program:

```sh
winnable deal klondike 1 --rule draw=1
winnable deal klondike 1 --preset vegas
```

A *space* is an empty column, and a *run* is a series of cards that are built on each other. A *bare
deal number* is one without a prefix, such as `42`. It uses PySolFC's shuffle, but some games lay
the cards out in another order than PySolFC does. `pysolfc:42` always gives
[PySolFC's own layout](../formats.md). You can also [write a game of your own](../rule-files.md).
"""

AnyGame = winnable.GameInfo | winnable.TableGameInfo


def table(headings: list[str], rows: list[str]) -> list[str]:
    """The text lines of a table. A table without rows is left out."""
    top = [f"| {' | '.join(headings)} |", "|---" * len(headings) + "|"]
    return [*top, *rows, ""] if rows else []


def changes_of(preset: Preset) -> str:
    changes = [f"`{name}={value_in_words(value)}`" for name, value in preset.rules.items()]
    if preset.scoring:
        changes.append(f"the scoring `{preset.scoring}`")
    return ", ".join(changes) or "Nothing: these are the default rules."


def rules_of(game: AnyGame) -> list[str]:
    """The heading, the rules in words, and the options."""
    options = [
        f"| `{name}` | {value_in_words(game.rules[name])} | {option.values_in_words} "
        f"| {option.text} |"
        for name, option in game.options.items()
    ]
    lines = [f"# {game.name} (`{game.id}`)", ""]
    if game.aliases:
        aliases = join_words((f"`{name}`" for name in game.aliases), "or")
        lines += [f"You can also call it {aliases}.", ""]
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
        *table(["Preset", "What it sets", "Whose rules it gives"], presets),
        *table(["[Scoring](../goals.md#scoring)", "Points", "Source"], scorings),
        "## Where the rules come from",
        "",
        game.source,
        "",
        "## Deal 1",
        "",
        f"```text\n{winnable.deal(game.id, deal=1).position}\n```",
        "",
        "[How to read this page](README.md) · [How verdicts are found and checked](../search.md)",
    ]
    return "\n".join(lines) + "\n"


def table_game_page(game: winnable.TableGameInfo) -> str:
    """The worked example is not generated. It is kept as it stands in the page."""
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
        f"<!-- Made by `make docs`. -->\n# Games\n\n{INTRODUCTION}\n"
        f"## Solitaires\n\n{links(winnable.games())}\n"
        f"## For several players\n\n{links(winnable.table_games())}"
    )


if __name__ == "__main__":
    (FOLDER / "README.md").write_text(index(), "utf-8")
    for each in winnable.games():
        (FOLDER / f"{each.id}.md").write_text(page(each), "utf-8")
    for table_game in winnable.table_games():
        (FOLDER / f"{table_game.id}.md").write_text(table_game_page(table_game), "utf-8")
