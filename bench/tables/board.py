"""Measures random play on a `Board` against the same play through `deal`, and the replay."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import median
from time import process_time

import winnable
from bench.cells import duration, ratio
from bench.table import Row, Run, Table
from bench.workloads import FIRST_DEAL, title_of
from winnable.layouts.games.registry import find_game
from winnable.solvers.decide import replay

GAMES = ("klondike", "king-albert", "fortress", "eight-sages", "freecell", "puzzle")
DEALS, STEPS_PER_DEAL = 2000, 200
#: A deal is easy if so many nodes win it.
EASY_NODES = 500


def steps_on_a_board(game: str, deal: int, with_key: bool = False) -> int:
    board, rng = winnable.Board(game, deal=deal), random.Random(deal)
    for step in range(STEPS_PER_DEAL):
        moves = board.legal_moves
        if board.won or not moves:
            return step
        board.push(rng.choice(moves))
        if with_key:
            board.key()
    return STEPS_PER_DEAL


def steps_through_deal(game: str, deal: int) -> int:
    result, rng = winnable.deal(game, deal=deal), random.Random(deal)
    for step in range(STEPS_PER_DEAL):
        if result.won or not result.legal_moves:
            return step
        move = rng.choice(result.legal_moves)
        result = winnable.deal(game, position=result.position, moves=[move])
    return STEPS_PER_DEAL


def steps_a_second(play: Callable[[str, int], int], game: str, deals: Sequence[int]) -> float:
    started = process_time()
    steps = sum(play(game, deal) for deal in deals)
    return steps / (process_time() - started)


def random_play(run: Run) -> Iterator[Row]:
    """Making the board is counted too."""
    deals = range(FIRST_DEAL, FIRST_DEAL + run.count(DEALS))
    for game in GAMES:
        winnable.Board(game, deal=1)  # The first request of a game compiles its rules.
        on_board = steps_a_second(steps_on_a_board, game, deals)
        with_key = steps_a_second(partial(steps_on_a_board, with_key=True), game, deals)
        through_deal = steps_a_second(steps_through_deal, game, deals[::20])
        rates = [f"{round(rate, -3):,.0f}" for rate in (on_board, with_key)]
        yield [title_of(game), *rates, ratio(on_board / through_deal)]


def replays(run: Run) -> Iterator[Row]:
    game, solving, replaying = find_game("klondike"), [], []
    for deal in range(FIRST_DEAL, FIRST_DEAL + max(10, run.count(DEALS))):
        started = process_time()
        result = winnable.solve("klondike", deal=deal, max_nodes=EASY_NODES)
        solved = process_time()
        if result.moves:
            replay(game, result.position, result.moves)
            solving.append(solved - started)
            replaying.append(process_time() - solved)
    yield ["Klondike", f"{len(solving):,}", duration(median(solving)), duration(median(replaying))]


BOARD_COLUMNS = ("Game", "Steps a second", "With `key()` at each step", "Against `deal`")
TABLES = [
    Table("board", BOARD_COLUMNS, random_play),
    Table("replay", ("Game", "Easy deals", "The whole `solve`", "The replay"), replays),
]
