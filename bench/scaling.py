"""Measures what `--jobs 2` and `--threads 2` gain, and whether a long batch's memory is level."""

import json
import subprocess
import tempfile
import time
from collections.abc import Iterable
from statistics import median
from typing import Any

import winnable
from bench.solver_process import OURS, peak_megabytes
from bench.workloads import WORKLOADS

#: How many deals of each workload are tried with one thread and with two.
THREADED = {"draw-3": 10_000, "spider": 2000, "king-albert": 10_000}
#: A deal is hard if either run takes so many seconds. To go by one alone would favour the other.
HARD = 0.3


def run_batch(requests: Iterable[dict[str, Any]], *flags: str) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    with tempfile.TemporaryFile("w+") as file:
        file.writelines(json.dumps(request) + "\n" for request in requests)
        file.seek(0)
        started = time.perf_counter()
        peak = peak_megabytes(
            subprocess.Popen([*OURS, *flags], stdin=file, stdout=subprocess.DEVNULL)
        )
    return time.perf_counter() - started, peak


def gain_from_threads(workload: str, count: int) -> str:
    hard = []
    for request in WORKLOADS[workload].requests(count):
        results = [winnable.solve(**request | {"timeout": 30, "threads": n}) for n in (1, 2)]
        seconds = [result.stats.seconds for result in results]
        if max(seconds) >= HARD and all(result.verdict != "unknown" for result in results):
            hard.append(seconds)
    one, two = map(sum, zip(*hard, strict=True))
    # The deal that takes longest can decide the ratio of the totals alone.
    typical = median(alone / shared for alone, shared in hard)
    return (
        f"{len(hard)} hard deals take {one:.1f} s with one thread and {two:.1f} s with two: "
        f"{one / two:.2f}x in total, and {typical:.2f}x on the median deal"
    )


def main() -> None:
    # The node budget keeps one deal from being most of the batch, or most of its memory.
    deals, capped = WORKLOADS["draw-3"], ("--max-nodes", "20000")
    one, _ = run_batch(deals.requests(10_000), *capped)
    two, short_peak = run_batch(deals.requests(10_000), *capped, "--jobs", "2")
    print(f"10,000 deals: {one:.1f} s with one job, {two:.1f} s with two: {one / two:.2f}x")
    _, long_peak = run_batch(deals.requests(100_000), *capped, "--jobs", "2")
    print(f"Peak memory: {short_peak:.0f} MB for 10,000 deals, {long_peak:.0f} MB for 100,000")
    for workload, count in THREADED.items():
        print(f"{workload}: {gain_from_threads(workload, count)}")


if __name__ == "__main__":
    main()
