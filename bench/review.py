"""Times `review` with `all`, on won games with slips and on games that a random player lost."""

import argparse
from collections.abc import Iterator
from itertools import islice
from statistics import median

import winnable
from bench.advice import deals
from tests.support.careless import careless_game, win_with_slips

MOVES_OF_A_LOST_GAME = 150
#: How many deals are tried for each lost game that is wanted. In some games, few are lost.
MOST_TRIES = 20


def won_games(game: str, how_many: int) -> Iterator[winnable.ReviewResult]:
    for deal in deals(game, "solvable", how_many):
        moves = win_with_slips(game, deal, winnable.solve(game, deal=deal, max_nodes=10**6).moves)
        yield winnable.review(game, deal=deal, moves=moves, all=True)


def lost_games(game: str, how_many: int) -> Iterator[winnable.ReviewResult]:
    """A game in which the review could not find the losing move is among them."""
    reviews = (
        winnable.review(
            game, deal=deal, moves=careless_game(game, deal, length=MOVES_OF_A_LOST_GAME), all=True
        )
        for deal in deals(game, "solvable", MOST_TRIES * how_many)
    )
    return islice((review for review in reviews if review.verdict != "solvable"), how_many)


def report(title: str, reviews: list[winnable.ReviewResult]) -> None:
    if not reviews:
        print(f"{title}: no such games")
        return
    summaries = [review.summary for review in reviews if review.summary]
    seconds = [review.stats.seconds for review in reviews]
    print(
        f"{title}: {len(reviews)} games; "
        f"medians of {median(s.moves for s in summaries):.0f} moves, "
        f"{median(s.moves_lost for s in summaries):.0f} wasted and {median(seconds):.3f} s; "
        f"{max(seconds):.2f} s at most; {sum(s.unknown > 0 for s in summaries)} not judged in full",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, help="games of each kind")
    parser.add_argument("--games", nargs="+", default=["klondike"])
    args = parser.parse_args()
    for game in args.games:
        report(f"{game}, won", list(won_games(game, args.count)))
        report(f"{game}, lost", list(lost_games(game, args.count)))


if __name__ == "__main__":
    main()
