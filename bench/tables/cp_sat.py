"""The CP-SAT stage, on the hard Klondike deals that the search does not decide at once."""

from collections.abc import Iterator

from bench.cells import duration
from bench.table import Row, Run, Table
from bench.workloads import HARD_KLONDIKE
from winnable.layouts.building.game import BuildingGame
from winnable.solvers.budget import Budget
from winnable.solvers.engines import kernel, klondike_cp_sat
from winnable.solvers.verbs.solve import SOLVE

SEARCH_SECONDS, CP_SAT_SECONDS = 1, 20


def rows(run: Run) -> Iterator[Row]:
    count, tried, proved, seconds = run.count(HARD_KLONDIKE.count), 0, 0, 0.0
    for request in HARD_KLONDIKE.requests(count):
        game, *_, position = SOLVE.read(request).situation()
        assert isinstance(game, BuildingGame)
        if kernel.solve(game, position, Budget(SEARCH_SECONDS)).verdict == "unknown":
            budget = Budget(CP_SAT_SECONDS * min(run.scale, 1))
            tried += 1
            proved += klondike_cp_sat.refutes(game, position, budget)
            seconds += budget.elapsed
    yield [HARD_KLONDIKE.title, str(count), str(tried), str(proved), duration(seconds)]


COLUMNS = ("Game", "Deals", "Open after 1 s of search", "CP-SAT proves lost", "CP-SAT's time")
TABLES = [Table("cp-sat", COLUMNS, rows)]
