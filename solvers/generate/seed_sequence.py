"""The endless sequence of deal numbers that a seed stands for.

Daily deals are taken from these sequences, so neither they nor the lists may ever change.
"""

from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path

from winnable.layouts.deals.numbers import DealNumber
from winnable.layouts.deals.shuffles import FIRST_PYSOL_TWISTER_DEAL
from winnable.layouts.game import Game
from winnable.layouts.games.registry import is_built_in

#: Seeds below this fit a JavaScript number.
SEEDS = 2**53
#: The stride is odd, so a sequence visits every seed before it repeats one. It is about `SEEDS`
#: divided by the golden ratio, so the sequences of nearby seeds take very long to overlap.
STRIDE = 5_566_755_282_872_655
#: The files of listed deals, by the game's id. Each text line has a deal number, or is a comment
#: that starts with `#`.
LISTS = {path.stem: path for path in Path(__file__).with_name("rare_wins").glob("*.txt")}


class DealSequence:
    """Goes through all of PySolFC's numbers that a seed can reach."""

    #: Whether it comes back to its first deal so soon that a search must look out for repeats.
    is_short = False

    def from_seed(self, seed: int) -> Iterator[DealNumber]:
        while True:
            seed = (seed + STRIDE) % SEEDS
            yield DealNumber("pysol", FIRST_PYSOL_TWISTER_DEAL + seed)

    def seed_before(self, deal: DealNumber) -> int:
        """The seed whose sequence starts with this deal."""
        return (self.seed_after(deal) - STRIDE) % SEEDS

    def seed_after(self, deal: DealNumber) -> int:
        """The seed whose sequence starts with the deal after this one."""
        return deal.number - FIRST_PYSOL_TWISTER_DEAL


class ListedSequence(DealSequence):
    """The sequence of a game that is won so seldom that a search for one deal would take a minute.

    It goes round the numbers that an earlier search has found. Each is still solved before it is
    given out.
    """

    is_short = True

    def __init__(self, numbers: list[int]) -> None:
        self.numbers = numbers

    def from_seed(self, seed: int) -> Iterator[DealNumber]:
        for index in count(seed):
            yield DealNumber("pysol", self.numbers[index % len(self.numbers)])

    def seed_before(self, deal: DealNumber) -> int:
        return self.numbers.index(deal.number)

    def seed_after(self, deal: DealNumber) -> int:
        return self.seed_before(deal) + 1


def sequence_for(game: Game) -> DealSequence:
    """A game with a goal uses no list, since far more deals meet a goal than are listed."""
    if game.about.id in LISTS and not game.goal and is_built_in(game):
        return _listed_sequence(game.about.id)
    return DealSequence()


@cache
def _listed_sequence(game_id: str) -> ListedSequence:
    lines = LISTS[game_id].read_text("utf-8").splitlines()
    return ListedSequence([int(line) for line in lines if not line.startswith("#")])
