"""Times `review` with `all`, on won games with slips and on games that a random player lost."""

from collections.abc import Iterator
from itertools import islice
from statistics import median

import winnable
from bench.cells import duration
from bench.table import Row, Run, Table
from bench.workloads import SORTING_NODES, solvable_deals
from tests.support.careless import careless_game, win_with_slips

GAME, GAMES = "klondike", 100
MOVES_OF_A_LOST_GAME = 150
#: How many deals are tried for each lost game that is wanted.
MOST_TRIES = 20


def won_games(how_many: int) -> Iterator[winnable.ReviewResult]:
    for deal in solvable_deals(GAME, how_many):
        win = winnable.solve(GAME, deal=deal, max_nodes=SORTING_NODES).moves
        yield winnable.review(GAME, deal=deal, moves=win_with_slips(GAME, deal, win), all=True)


def lost_games(how_many: int) -> Iterator[winnable.ReviewResult]:
    """A game in which the review could not find the losing move is among them."""

    def review_of(deal: int) -> winnable.ReviewResult:
        moves = careless_game(GAME, deal, length=MOVES_OF_A_LOST_GAME)
        return winnable.review(GAME, deal=deal, moves=moves, all=True)

    reviews = map(review_of, solvable_deals(GAME, MOST_TRIES * how_many))
    return islice((review for review in reviews if review.verdict != "solvable"), how_many)


def rows(run: Run) -> Iterator[Row]:
    for title, games in (("Won, with some slips", won_games), ("Lost by random play", lost_games)):
        reviews = list(games(run.count(GAMES)))
        seconds = [review.stats.seconds for review in reviews]
        yield [
            title,
            str(len(reviews)),
            f"{median(review.summary.moves for review in reviews):.0f}",
            duration(median(seconds)),
            duration(max(seconds)),
            str(sum(review.summary.unknown > 0 for review in reviews)),
        ]


COLUMNS = ("Klondike", "Games", "Median moves", "Median time", "Longest", "Not judged in full")
TABLES = [Table("review", COLUMNS, rows)]
