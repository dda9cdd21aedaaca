"""The share of each game's deals that can be won."""

from collections.abc import Iterator
from functools import partial
from math import sqrt
from typing import NamedTuple

import winnable
from bench.table import DOCS, Row, Run, Table
from bench.workloads import FIRST_DEAL, Rules, title_of


class Survey(NamedTuple):
    game: str
    count: int = 2000
    #: In percent. docs/win-rates.md has the sources.
    published: float | None = None
    rules: Rules | None = None


def klondike(count: int, published: float | None = None, **rules: int) -> Survey:
    return Survey("klondike", count, published, rules)


def pyramid(count: int, published: float, **rules: str | int | None) -> Survey:
    return Survey("pyramid", count, published, rules)


HEADLINE = [
    klondike(20_000, 90.480, draw=1),
    klondike(20_000, 88.620, draw=2),
    klondike(20_000, 81.945, draw=3),
    klondike(20_000, 69.337, draw=4),
    klondike(20_000, 53.434, draw=5),
    *(klondike(5000, draw=draw, passes=passes) for draw in (1, 3) for passes in (1, 3)),
    Survey("king-albert", 20_000, 68.542),
    Survey("fortress", 20_000, 20.24),
    Survey("eight-sages"),
    Survey("eight-sages", rules={"columns": 8}),
    *(Survey("puzzle", 5000, rules={"max_swaps": swaps}) for swaps in range(1, 8)),
]
POPULAR = [
    *(Survey("spider", rules={"suits": suits}) for suits in (1, 2, 4)),
    Survey("pyramid", 20_000, 66.5),
    Survey("tripeaks", 20_000, 97.1),
    Survey("yukon"),
    Survey("russian-solitaire", 20_000),
    Survey("scorpion", 10_000),
    Survey("scorpion", 10_000, rules={"deal_when": "stuck"}),
    Survey("forty-thieves", 200),
]
PYRAMID = [
    pyramid(40_000, 66.865, passes=None),
    pyramid(40_000, 83.152, passes=None, overlap=True),
    pyramid(40_000, 9.019, passes=1),
    pyramid(40_000, 22.773, passes=1, overlap=True),
    pyramid(40_000, 6.796, passes=1, clear="all"),
    pyramid(10_000, 15.916, passes=1, clear="all", overlap=True),
]
CLASSICS = [
    Survey("freecell", published=99.998881),
    Survey("bakers-game", published=75.053),
    Survey("eight-off", published=99.8805),
    Survey("seahaven-towers", published=89.332),
    Survey("fore-cell", published=85.617),
    Survey("fan", published=48.776),
    Survey("somerset", published=53.725),
    Survey("raglan", published=81.226),
    Survey("northwest-territory", published=68.369),
    Survey("trigon", published=15.996),
    Survey("spanish-patience", published=99.863),
    Survey("stronghold", published=97.379),
    Survey("beleaguered-castle", published=68.170),
    Survey("streets-and-alleys", published=51.187),
    Survey("east-haven", published=82.844),
    Survey("black-hole", published=86.944),
    Survey("golf", published=45.109),
    Survey("canfield", published=71.245),
    Survey("simple-simon", published=97.450),
    Survey("simple-simon", published=97.450, rules={"home": "up"}),
    Survey("spiderette", 1000, 99.620),
    Survey("spiderette", 1000, 99.620, {"home": "up"}),
]
MORE_CLASSICS = [
    Survey("alpha-star", 20_000, 47.794),
    Survey("delta-star", 20_000, 34.413),
    Survey("american-canister", 20_000, 5.606),
    Survey("british-canister", 20_000, 0.000129),
    Survey("siegecraft", 10_000, 99.136),
    Survey("fortunes-favor", 20_000, 99.9999879),
    Survey("mrs-mop", 2000, 97.992),
    Survey("mrs-mop", 2000, 97.992, {"home": "up"}),
    Survey("will-o-the-wisp", 2000, 99.924),
    Survey("will-o-the-wisp", 2000, 99.924, {"home": "up"}),
    Survey("worm-hole", 10_000, 99.8886),
    Survey("thirty", 20_000, 67.454),
    Survey("thirty-six", 10_000, 94.674),
    Survey("carpet", 10_000, 95.186),
    Survey("carpet", 10_000, 87.558, {"aces_out": False}),
    Survey("accordion", 10_000, 99.9996),
    Survey("late-binding", 20_000, 47.021),
    Survey("gaps", 2000, 85.815),
    Survey("gaps", 10_000, 24.902, {"suits": "fixed"}),
    *(Survey(game, 2000) for game in ("penguin", "bakers-dozen", "cruel", "calculation")),
    Survey("odd-and-even", 1000),
]
PATIENCES = [
    Survey("daemon", 1000, 71.245),
    Survey("daemon", 1000, rules={"wraps": True}),
    Survey("small-piano", published=90.480),
    Survey("four-aces", 20_000, 25.32),
    Survey("from-apartment-to-apartment", published=7.692),
    Survey("watch", 20_000, 7.692),
]
#: These leave more than 1% of their deals undecided with 2 s for each.
HARDEST = [
    Survey("eight-sages", 1000, rules={"columns": 8}),
    *(Survey(game, 1000) for game in ("shamrock", "addition", "royal-retinue", "spiderette")),
]


def patiences() -> list[Survey]:
    """With every game that no table lists, so that a new game gets a row by itself."""
    listed = {each.game for each in HEADLINE + POPULAR + CLASSICS + MORE_CLASSICS + PATIENCES}
    others = [Survey(game.id, 1000) for game in winnable.games() if game.id not in listed]
    return sorted(PATIENCES + others, key=lambda survey: survey.game)


def errors_off(result: winnable.SurveyResult, percent: float) -> float:
    """The standard errors between a rate and the nearest that the undecided deals allow."""
    rate, count = percent / 100, result.count
    gap = max(result.solvable / count - rate, rate - (result.solvable + result.unknown) / count, 0)
    return gap / sqrt(rate * (1 - rate) / count)


def rows(surveys: list[Survey], seconds: float, run: Run) -> Iterator[Row]:
    for game, count, published, rules in surveys:
        if not run.wants(title := title_of(game, rules)):
            continue
        result = winnable.survey(
            game, rules=rules or {}, start=FIRST_DEAL, count=run.count(count), timeout=seconds
        )
        yield [
            title,
            f"{result.count:,}",
            str(result.unknown),
            f"{100 * result.solvable / result.count:.2f}",
            f"{100 * result.low:.2f} to {100 * result.high:.2f}",
            f"{published:.10g}" if published else "",
            f"{errors_off(result, published):.1f}" if published else "",
        ]


def table(name: str, surveys: list[Survey], seconds: float) -> Table:
    columns = ("Game", "Deals", "Undecided", "Won, %", "95% interval", "Published", "Errors off")
    return Table(name, columns, partial(rows, surveys, seconds), page=DOCS / "win-rates.md")


TABLES = [
    table("headline-rates", HEADLINE, seconds=2),
    table("million-klondikes", [klondike(1_000_000, 81.945)], seconds=20),
    table("popular-rates", POPULAR, seconds=2),
    table("pyramid-rates", PYRAMID, seconds=2),
    table("classic-rates", CLASSICS, seconds=2),
    table("more-classic-rates", MORE_CLASSICS, seconds=10),
    table("patience-rates", patiences(), seconds=2),
    table("hardest-rates", HARDEST, seconds=60),
]
