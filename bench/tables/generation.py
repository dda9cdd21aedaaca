"""Generated deals: how fast they are made, and whether their difficulty holds."""

import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta

import winnable
from bench.cells import share_with_interval
from bench.table import Row, Run, Table
from bench.workloads import FIRST_DEAL, title_of
from tests.support.players import play_fairly
from winnable.layouts.games.registry import find_game
from winnable.solvers.difficulty.bands import DIFFICULTIES
from winnable.solvers.engines.registry import engine_for

GAMES = ("klondike", "king-albert", "fortress", "eight-sages", "puzzle", "spider", "freecell")
DEALS_OF_A_BAND, SURVEYED, PLAYED, DAYS = 100, 500, 200, 40
#: A search with so many times the nodes that `generate` gives a shuffle finds nearly every win.
THOROUGH = 250


def deals_a_second(game: str, difficulty: str | None, count: int, par: bool = False) -> str:
    started = time.perf_counter()
    result = winnable.generate(game, count=count, difficulty=difficulty, seed=FIRST_DEAL, par=par)
    result.model_dump_json()
    rate = len(result.deals) / (time.perf_counter() - started)
    return f"{rate:,.0f}" if rate >= 10 else f"{rate:.1f}"


def passed_over(game: str, count: int) -> str:
    """The share of the solvable deals that take more nodes than `generate` gives a shuffle."""
    allowed = engine_for(find_game(game)).nodes_per_deal()
    taken, solvable = (
        winnable.survey(game, start=FIRST_DEAL, count=count, max_nodes=nodes, jobs=1).solvable
        for nodes in (allowed, THOROUGH * allowed)
    )
    return f"{1 - taken / solvable:.1%}" if solvable else ""


def speed(run: Run) -> Iterator[Row]:
    count = run.count(DEALS_OF_A_BAND)
    for game in GAMES:
        if run.wants(title := title_of(game)):
            winnable.generate(game, difficulty="easy")  # The first request imports and compiles.
            yield [
                title,
                deals_a_second(game, None, 10 * count),
                *(deals_a_second(game, band, count) for band in DIFFICULTIES),
                deals_a_second(game, None, count, par=True),
                passed_over(game, run.count(SURVEYED)),
            ]


def wins_fairly(position: winnable.Position) -> bool:
    return play_fairly(find_game("klondike"), position).won


def difficulty(run: Run) -> Iterator[Row]:
    """Fair hints have no part in the score, and the daily deals have a recipe of their own."""
    count = run.count(PLAYED)
    days = [date(2026, 1, 1) + timedelta(day) for day in range(run.count(DAYS))]
    for band in DIFFICULTIES:
        keys = {"count": count, "difficulty": band, "seed": FIRST_DEAL, "solution": False}
        positions = [deal.position for deal in winnable.generate("klondike", **keys).deals]
        with ProcessPoolExecutor() as pool:
            wins = sum(pool.map(wins_fairly, positions))
        dailies = [winnable.daily("klondike", date=day, difficulty=band).deal for day in days]
        agreed = sum(winnable.rate("klondike", deal=deal).difficulty == band for deal in dailies)
        yield [band.title(), share_with_interval(wins, count), f"{agreed} of {len(days)}"]


SPEED_COLUMNS = ("Game", "Any", *map(str.title, DIFFICULTIES), "Any, with its par", "Passed over")
DIFFICULTY_COLUMNS = (
    *("Klondike", "Generated deals that fair hints win"),
    "Daily deals that `rate` puts in the same band",
)
TABLES = [
    Table("generation", SPEED_COLUMNS, speed),
    Table("difficulty", DIFFICULTY_COLUMNS, difficulty),
]
