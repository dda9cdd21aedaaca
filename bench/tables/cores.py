"""What a second core gains, as a second job in a batch and as a second thread on one deal."""

from collections.abc import Iterator
from functools import partial
from statistics import median

import winnable
from bench.cells import duration, ratio
from bench.solver_process import OURS, time_command
from bench.table import Row, Run, Table
from bench.workloads import WORKLOADS, Workload

#: This budget keeps one deal from being most of a batch.
BATCH_NODES = 20_000
#: A deal is hard if either run takes so many seconds. To go by one alone would favour the other.
HARD = 0.3


def second_job(workload: Workload, count: int) -> Row:
    command = [*OURS, f"--max-nodes={BATCH_NODES}"]
    one, two = (
        time_command([*command, f"--jobs={jobs}"], workload.requests(count)).seconds
        for jobs in (1, 2)
    )
    return [f"{count:,}", duration(one), duration(two), ratio(one / two), ""]


def second_thread(workload: Workload, count: int, least_seconds: float = HARD) -> Row:
    hard = []
    for request in workload.requests(count):
        results = [winnable.solve(**request | {"timeout": 30, "threads": n}) for n in (1, 2)]
        seconds = [result.stats.seconds for result in results]
        if max(seconds) >= least_seconds and all(each.verdict != "unknown" for each in results):
            hard.append(seconds)
    if not hard:
        return ["0", "", "", "", ""]
    one, two = map(sum, zip(*hard, strict=True))
    # The deal that takes longest can decide the ratio of the totals alone.
    typical = median(alone / shared for alone, shared in hard)
    return [f"{len(hard):,}", duration(one), duration(two), ratio(one / two), ratio(typical)]


def rows(run: Run) -> Iterator[Row]:
    klondike, spider, king_albert = (WORKLOADS[key] for key in ("draw-3", "spider", "king-albert"))
    on_every_deal = partial(second_thread, least_seconds=0)
    measures = {
        "`--batch --jobs 2`, Klondike": (second_job, klondike, 10_000),
        "`--threads 2`, hard deals of Klondike": (second_thread, klondike, 10_000),
        "`--threads 2`, hard deals of Spider": (second_thread, spider, 2000),
        "`--threads 2`, hard deals of King Albert": (second_thread, king_albert, 10_000),
        "`--threads 2 --shortest`, Klondike": (on_every_deal, klondike._replace(shortest=True), 20),
    }
    for title, (measure, workload, count) in measures.items():
        if run.wants(title):
            yield [title, *measure(workload, run.count(count))]


COLUMNS = ("Work", "Deals", "One core", "Two cores", "Gain", "Gain on the median deal")
TABLES = [Table("cores", COLUMNS, rows)]
