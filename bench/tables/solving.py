"""The speed of `solve`, alone and beside other solvers."""

from collections.abc import Iterator, Sequence
from functools import partial

from bench.plot import plot_decided
from bench.solver_process import OURS
from bench.speed import ALONE, SIDE_BY_SIDE, measure
from bench.table import DOCS, Row, Run, Table
from bench.workloads import CLASSICS, HARD_KLONDIKE, WORKLOADS, Workload, example_game

DEAL_COLUMNS = ("Game", "Deals", "Limit")
BRIEF_COLUMNS = [column for column in SIDE_BY_SIDE if not column.startswith(("Memory", "It is"))]


def named(*names: str) -> list[Workload]:
    return [WORKLOADS[name] for name in names]


def cut_to(count: int, timeout: float, workloads: list[Workload]) -> list[Workload]:
    return [workload._replace(count=count, timeout=timeout) for workload in workloads]


SOLVED_ALONE = [
    *named(*(name for name in WORKLOADS if name.startswith("draw-"))),
    HARD_KLONDIKE,
    *named("king-albert", "fortress", "eight-sages-10", "eight-sages-8"),
    Workload("puzzle", {}, 2000, 10),
    *named("spider", "spider-2", "spider-1", "pyramid", "tripeaks", "golf"),
    *named("russian-solitaire", "yukon", "scorpion", "forty-thieves"),
]

#: Solvitaire runs into the limit on many deals of these games, so they get fewer.
SLOW_FOR_SOLVITAIRE = [
    *named("accordion", "gaps", "gaps-fixed", "mrs-mop", "will-o-the-wisp", "worm-hole"),
    Workload(example_game("flower-garden"), {}, 200, 2),
    # Solvitaire's form of this game takes no card back from a foundation.
    Workload(example_game("rank-and-file", foundations={}), {}, 200, 2, remark="no returns"),
]
AGAINST_SOLVITAIRE = [
    WORKLOADS["king-albert"],
    *cut_to(500, 2, named(*(game for game in CLASSICS if game != "worm-hole"))),
    *cut_to(500, 2, named("late-binding", "simple-simon", "spiderette")),
    *cut_to(200, 2, SLOW_FOR_SOLVITAIRE),
    *cut_to(20, 5, named("spider")),
    *cut_to(20, 3, named("forty-thieves")),
]
AGAINST_CHUNG = [WORKLOADS["pyramid-shortest"], *cut_to(200, 10, named("tripeaks"))]


def deal_cells(workload: Workload, run: Run) -> Row:
    return [workload.title, f"{run.count(workload.count):,}", f"{workload.timeout:g} s"]


def alone(run: Run) -> Iterator[Row]:
    for workload in SOLVED_ALONE:
        if run.wants(workload.title):
            (ours,) = measure(workload.requests(run.count(workload.count)), [OURS])
            yield deal_cells(workload, run) + [cell(ours) for cell in ALONE.values()]


def side_by_side(
    peer_name: str, workloads: list[Workload], columns: Sequence[str], image: str, run: Run
) -> Iterator[Row]:
    panels = {}
    for workload in workloads:
        if run.wants(workload.title):
            ours, peer = measure(workload.requests(run.count(workload.count)), [OURS, run.peer])
            panels[workload.title] = {"winnable": ours, peer_name: peer}
            cells = [SIDE_BY_SIDE[column](ours, peer) for column in columns]
            yield deal_cells(workload, run) + cells
    if image and run.writes:
        plot_decided(DOCS / image, panels)


def against(
    peer_name: str, workloads: list[Workload], columns: Sequence[str], image: str = ""
) -> Table:
    rows = partial(side_by_side, peer_name, workloads, columns, image)
    return Table(peer_name, [*DEAL_COLUMNS, *columns], rows, needs_peer=True)


TABLES = [
    Table("solving", [*DEAL_COLUMNS, *ALONE], alone),
    against("lonelybot", named("draw-3", "draw-1"), list(SIDE_BY_SIDE), image="decided.png"),
    against("solvitaire", AGAINST_SOLVITAIRE, BRIEF_COLUMNS),
    against("chung", AGAINST_CHUNG, BRIEF_COLUMNS),
]
