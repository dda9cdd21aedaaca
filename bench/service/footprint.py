"""The memory and the disk that a running service takes."""

from contextlib import suppress

import psutil

from tests.support.servers import LiveService
from winnable.solvers.budget import MEGABYTE


def process_megabytes(live: LiveService) -> float:
    """Of all the service's processes together, but not of Redis."""
    total = 0
    for pid in {live.web.process.pid, live.workers.process.pid}:
        for process in [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
    return total / MEGABYTE


def disk_megabytes(live: LiveService) -> float:
    total = 0
    for path in live.folder.rglob("*"):
        with suppress(FileNotFoundError):  # Redis replaces its log from time to time.
            total += path.stat().st_size
    return total / MEGABYTE


def redis_megabytes(live: LiveService) -> float:
    return live.redis.client.info("memory")["used_memory"] / MEGABYTE if live.redis else 0
