"""dramatiq, as the carrier of work ids.

It has no cancel, its time limit cannot stop native code, a message can arrive twice, and one that
kills its worker comes back for ever. The work's record handles all four, so no middleware is used.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import dramatiq
from dramatiq.brokers.redis import RedisBroker

from winnable.worker.settings import QUICK
from winnable.worker.store import StoreError

log = logging.getLogger(__name__)

ACTOR = "run_job"


class RedisQueue:
    def __init__(self, client: Any, namespace: str) -> None:
        self._broker = RedisBroker(  # type: ignore[no-untyped-call]
            client=client,
            namespace=namespace,
            middleware=[],
            # So that the messages of a dead worker are cleared away within half a minute.
            heartbeat_timeout=30_000,
            maintenance_chance=100_000,
        )

    def send(self, queue: str, work_id: str) -> None:
        self._broker.enqueue(dramatiq.Message(queue, ACTOR, (work_id,), {}, {}))

    @contextmanager
    def consuming(self, queue: str, run: Callable[[str], None]) -> Iterator[Callable[[], bool]]:
        """Runs the queue's messages on a thread. Yields a test of whether that thread is idle."""
        busy = threading.Lock()

        def act(work_id: str) -> None:
            try:
                with busy:
                    run(work_id)
            except StoreError as error:  # the work is still on the schedule
                log.warning("The store failed: %s", error)

        dramatiq.actor(actor_name=ACTOR, queue_name=queue, broker=self._broker)(act)
        poll_milliseconds = 5 if queue == QUICK else 50
        worker = dramatiq.Worker(
            self._broker, queues={queue}, worker_threads=1, worker_timeout=poll_milliseconds
        )
        worker.queue_prefetch = 1  # or a busy worker hoards what an idle one could do
        self._broker.delay_queues.clear()  # nothing is ever delayed, so they need no polling
        worker.start()
        try:
            yield lambda: not busy.locked()
        finally:
            worker.stop()
