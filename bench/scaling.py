"""Measures what `--jobs 2` and `--threads 2` gain, and whether a long batch's memory is level."""

import json
import subprocess
import tempfile
import time
from collections.abc import Iterable
from typing import Any

from bench.solver_process import OURS, peak_megabytes
from bench.workloads import WORKLOADS

#: Deals from Solvitaire's numbering that take one thread a few seconds.
SLOW_DEALS = (7285, 171127, 183107, 288205)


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


def main() -> None:
    # The node budget keeps one deal from being most of the batch, or most of its memory.
    deals, capped = WORKLOADS["draw-3"], ("--max-nodes", "20000")
    one, _ = run_batch(deals.requests(10_000), *capped)
    two, short_peak = run_batch(deals.requests(10_000), *capped, "--jobs", "2")
    print(f"10,000 deals: {one:.1f} s with one job, {two:.1f} s with two: {one / two:.2f}x")
    _, long_peak = run_batch(deals.requests(100_000), *capped, "--jobs", "2")
    print(f"Peak memory: {short_peak:.0f} MB for 10,000 deals, {long_peak:.0f} MB for 100,000")
    slow = [{"game": "klondike", "deal": f"solvitaire:{n}", "timeout": 50} for n in SLOW_DEALS]
    one, two = (run_batch(slow, "--threads", threads)[0] for threads in "12")
    print(f"Slow deals: {one:.1f} s with one thread, {two:.1f} s with two: {one / two:.2f}x")


if __name__ == "__main__":
    main()
