"""Prometheus metrics.

The metrics of requests are summed over the web processes of one `winnable serve`. Those of queues
and jobs are read from the store, so they are the same on every machine.
"""

import os
from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from winnable.worker.settings import QUEUES
from winnable.worker.storage.base import Store, StoreError

BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.5, 2.5, 10, 30)


class Metrics:
    def __init__(self, store: Store) -> None:
        self._registry = CollectorRegistry()
        self._registry.register(_StoreCollector(store))
        own = self._registry
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
            # The collector reads every process's files, this one's included. So this process's
            # metrics go into another registry, or they would be reported twice.
            MultiProcessCollector(self._registry)  # type: ignore[no-untyped-call]
            own = CollectorRegistry()
        self.requests = Counter(
            "winnable_http_requests", "Requests answered.", ["route", "status"], registry=own
        )
        self.seconds = Histogram(
            "winnable_http_seconds",
            "Seconds until the answer.",
            ["route"],
            buckets=BUCKETS,
            registry=own,
        )
        self.lookups = Counter(
            "winnable_cache_lookups",
            "Look-ups of requests in the cache.",
            ["outcome"],
            registry=own,
        )
        # These create the files behind the metrics, while the disk surely has room.
        self.seconds.labels("other")
        for outcome in ("hit", "miss"):
            self.lookups.labels(outcome)

    def text(self) -> bytes:
        return generate_latest(self._registry)


class _StoreCollector(Collector):
    def __init__(self, store: Store) -> None:
        self._store = store

    def collect(self) -> Iterator[Metric]:
        depth = GaugeMetricFamily(
            "winnable_queue_depth", "Executions that are waiting or running.", labels=["queue"]
        )
        jobs = CounterMetricFamily(
            "winnable_jobs", "Executions that have ended.", labels=["status"]
        )
        is_up = True
        try:
            for queue in QUEUES:
                depth.add_metric([queue], self._store.depth(queue))
            for status in ("done", "failed"):
                jobs.add_metric([status], self._store.count(f"jobs:{status}"))
        except StoreError:
            is_up = False
        yield depth
        yield jobs
        yield GaugeMetricFamily("winnable_store_up", "1 if the store answers, or else 0.", is_up)
