"""The fixed deals that speed is measured on. None of them was used for tuning."""

import tomllib
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path
from typing import Any, NamedTuple

import winnable
from bench.table import DOCS
from winnable.layouts.games.registry import find_game

FIRST_DEAL = 1_000_001
#: A budget of about a second, with which deals are sorted into won and lost before a measurement.
SORTING_NODES = 10**6

Request = dict[str, Any]
Rules = dict[str, Any]


def title_of(game: str | Rules, rules: Rules | None = None) -> str:
    """Such as "Klondike, `draw=1`". The game is an id, or the content of a rule file."""
    options = {key: "unlimited" if value is None else value for key, value in (rules or {}).items()}
    spelt = [f"`{key}={value}`".lower() for key, value in options.items()]
    return ", ".join([find_game(game).about.name, *spelt])


def solvable_deals(game: str, how_many: int, rules: Rules | None = None) -> Iterator[int]:
    def is_won(deal: int) -> bool:
        result = winnable.solve(game, deal=deal, rules=rules or {}, max_nodes=SORTING_NODES)
        return result.verdict == "solvable"

    return islice(filter(is_won, count(FIRST_DEAL)), how_many)


class Workload(NamedTuple):
    game: str | Rules
    rules: Rules
    count: int
    timeout: float
    shortest: bool = False
    deals: Sequence[int | str] = range(FIRST_DEAL, 2 * FIRST_DEAL)
    #: What is special about the deals or the request, for the title.
    remark: str = ""

    @property
    def title(self) -> str:
        return ", ".join(filter(None, [title_of(self.game, self.rules), self.remark]))

    def requests(self, count: int | None = None) -> Iterator[Request]:
        keys = {"game": self.game, "rules": self.rules, "timeout": self.timeout}
        if self.shortest:
            keys["shortest"] = True
        for deal in self.deals[: count or self.count]:
            yield keys | {"deal": deal}


def example_game(name: str, **changes: Rules) -> Rules:
    return tomllib.loads((DOCS / "examples" / f"{name}.toml").read_text("utf-8")) | changes


def hard_klondike_deals() -> list[str]:
    lines = Path(__file__).with_name("hard_klondike.txt").read_text("utf-8").splitlines()
    return [f"solvitaire:{seed}" for line in lines if line[0] != "#" for seed in line.split()]


HARD_KLONDIKE = Workload(
    "klondike", {}, 100, 20, deals=hard_klondike_deals(), remark="deals that Solvitaire left open"
)
#: `bench/signature.txt` pins the node counts of these.
WORKLOADS = {
    "draw-3": Workload("klondike", {}, 10_000, 30),
    "draw-1": Workload("klondike", {"draw": 1}, 10_000, 30),
    "draw-3-passes-1": Workload("klondike", {"passes": 1}, 2000, 10),
    "draw-3-passes-3": Workload("klondike", {"passes": 3}, 2000, 10),
    "draw-3-no-returns": Workload("klondike", {"foundation_return": False}, 2000, 10),
    "draw-1-passes-1": Workload("klondike", {"draw": 1, "passes": 1}, 2000, 10),
    "draw-1-passes-3": Workload("klondike", {"draw": 1, "passes": 3}, 2000, 10),
    "draw-1-no-returns": Workload("klondike", {"draw": 1, "foundation_return": False}, 2000, 10),
    "king-albert": Workload("king-albert", {}, 2000, 10),
    "fortress": Workload("fortress", {}, 2000, 10),
    "eight-sages-10": Workload("eight-sages", {}, 1000, 2),
    "eight-sages-8": Workload("eight-sages", {"columns": 8}, 1000, 2),
}
#: The classics that Solvitaire plays too.
CLASSICS = (
    *("freecell", "bakers-game", "eight-off", "seahaven-towers", "fore-cell", "beleaguered-castle"),
    *("streets-and-alleys", "stronghold", "spanish-patience", "fan", "somerset", "raglan"),
    *("northwest-territory", "trigon", "canfield", "east-haven", "golf", "black-hole"),
    *("alpha-star", "delta-star", "american-canister", "british-canister", "siegecraft"),
    *("fortunes-favor", "worm-hole", "thirty", "thirty-six"),
)
WORKLOADS |= {game: Workload(game, {}, 500, 2) for game in CLASSICS}
# Solvitaire lets single cards go to the foundations in these games, which is our `home=up`.
WORKLOADS |= {
    game: Workload(game, {"home": "up"}, 500, 2)
    for game in ("spiderette", "simple-simon", "mrs-mop")
}
WORKLOADS["will-o-the-wisp"] = Workload("will-o-the-wisp", {"home": "up", "hidden": False}, 500, 2)
WORKLOADS |= {
    "spider": Workload("spider", {}, 2000, 1),
    "spider-2": Workload("spider", {"suits": 2}, 2000, 10),
    "spider-1": Workload("spider", {"suits": 1}, 2000, 10),
    "pyramid": Workload("pyramid", {}, 10_000, 10),
    "pyramid-shortest": Workload("pyramid", {}, 200, 60, shortest=True, remark="shortest line"),
    "tripeaks": Workload("tripeaks", {}, 10_000, 10),
    "russian-solitaire": Workload("russian-solitaire", {}, 10_000, 10),
    "yukon": Workload("yukon", {}, 2000, 1),
    "scorpion": Workload("scorpion", {}, 2000, 1),
    "forty-thieves": Workload("forty-thieves", {}, 200, 3),
    "gaps": Workload("gaps", {}, 200, 10),
    "gaps-fixed": Workload("gaps", {"suits": "fixed"}, 2000, 10),
    "accordion": Workload("accordion", {}, 2000, 10),
    "late-binding": Workload("late-binding", {}, 2000, 10),
}
