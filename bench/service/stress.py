"""Mixed and hostile load on a real service whose workers and Redis get killed.

No job may be lost, wrong or kept waiting, and no worker may die unless it is killed.
"""

import os
import random
import signal
import socket
import time
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from bench.cells import megabytes
from bench.service.footprint import disk_megabytes, process_megabytes, redis_megabytes
from bench.service.stress_mix import MAX_MEMORY, MAX_TIMEOUT, Ask, Json, hostile, ordinary
from bench.table import Run
from tests.support.servers import LiveService, stall_in_upload

RUN_SECONDS, REQUESTS_A_SECOND = 30 * 60, 3
#: The time between two chores of each kind.
KILL_SECONDS, HOSTILE_SECONDS, STALL_SECONDS, FOOTPRINT_SECONDS = 45, 15, 60, 300
#: A job to be cancelled runs for so long first. Any other must be done within the second.
CANCEL_SECONDS, PATIENCE_SECONDS = 10, 120
STALLED_CLIENTS = 200
#: Small, so that the store fills within about the length of a run.
FLAGS = ["--cache-megabytes", 32, "--job-megabytes", 12, "--job-seconds", 300, "--workers", 1]
SERVE_FLAGS = ["--max-timeout", MAX_TIMEOUT, "--max-memory", MAX_MEMORY, "--web-workers", 1]
#: Too little for the cache and the jobs together.
REDIS_CONFIG = ["--maxmemory", "32mb"]
SETTINGS = (FLAGS, SERVE_FLAGS, REDIS_CONFIG)


class Waiting(NamedTuple):
    ask: Ask
    since: float


class Stress:
    def __init__(self, live: LiveService) -> None:
        self.live, self.rng, self.tally = live, random.Random(1), Counter[str]()
        self.hostile = hostile(self.rng)
        self.waiting: dict[str, Waiting] = {}
        self.stalled: list[socket.socket] = []
        self.longest_wait = 0.0
        self.footprints: list[dict[str, float]] = []

    def run(self, seconds: float) -> None:
        started = time.monotonic()
        chores = {
            self.kill_something: KILL_SECONDS,
            self.send_hostile: HOSTILE_SECONDS,
            self.stall_uploads: STALL_SECONDS,
            self.note_footprint: FOOTPRINT_SECONDS,
        }
        due = dict(chores)
        while (now := time.monotonic() - started) < seconds or self.waiting:
            if now < seconds:
                self.send(ordinary(self.rng))
                for chore, period in chores.items():
                    if now > due[chore]:
                        due[chore] += period
                        chore()
            for job in list(self.waiting)[:10]:
                self.look_at(job)
            time.sleep(1 / REQUESTS_A_SECOND)
        restarts = len(self.live.workers.children("quick") + self.live.workers.children("bulk")) - 2
        assert restarts == self.tally["workers killed"], f"{restarts} workers died"
        self.note_footprint()

    def send(self, ask: Ask) -> None:
        response = self.live.post(f"/v1/{ask.verb}", ask.request, wait=self.rng.choice([0, 1]))
        if response.status_code == 202:
            self.tally["jobs"] += 1
            self.waiting[response.headers["Location"]] = Waiting(ask, time.monotonic())
        elif response.status_code == 503:
            self.tally["refused"] += 1
        else:
            self.tally["answered"] += 1
            check(ask, response.json())

    def look_at(self, job: str) -> None:
        ask, since = waiting = self.waiting.pop(job)
        waited = time.monotonic() - since
        is_to_cancel = not ask.is_right and waited > CANCEL_SECONDS
        response = self.live.delete(job) if is_to_cancel else self.live.get(job)
        assert response.status_code in (200, 503), response.text
        assert waited < PATIENCE_SECONDS, response.text
        state = response.json()
        if response.status_code == 503 or state["status"] in ("queued", "running"):
            self.waiting[job] = waiting
        elif state["status"] == "cancelled":
            assert is_to_cancel
        else:
            self.longest_wait = max(self.longest_wait, waited)
            check(ask, state["result"] or state["error"])

    def send_hostile(self) -> None:
        self.send(next(self.hostile))

    def stall_uploads(self) -> None:
        for client in self.stalled:
            with client:
                assert client.recv(12) == b"HTTP/1.1 408"
        self.stalled = [stall_in_upload(self.live.port) for _ in range(STALLED_CLIENTS)]

    def kill_something(self) -> None:
        if self.live.redis and self.rng.random() < 0.4:
            self.live.redis.kill()
            self.live.redis.start()
            self.tally["Redis killed"] += 1
        else:
            worker = self.live.workers.children(self.rng.choice(["quick", "bulk"]))[-1]
            os.kill(worker, signal.SIGKILL)
            self.tally["workers killed"] += 1

    def note_footprint(self) -> None:
        sizes = {
            "Memory of the service": process_megabytes(self.live),
            "Memory of Redis": redis_megabytes(self.live),
            "Disk": disk_megabytes(self.live),
        }
        self.footprints.append({name: size for name, size in sizes.items() if size})


def check(ask: Ask, answer: Json) -> None:
    # A job that was to be cancelled may meet one of the service's limits first.
    is_right = ask.is_right(answer) if ask.is_right else "reason" in answer
    assert is_right, f"{ask.verb} {str(ask.request)[:500]}: {str(answer)[:500]}"


def figures(live: LiveService, run: Run) -> Iterator[tuple[str, str]]:
    """Each with its title. There are none unless every check of the run has held."""
    stress = Stress(live)
    stress.run(RUN_SECONDS * run.scale)
    tally, samples = stress.tally, stress.footprints
    yield "Requests", f"{tally['jobs'] + tally['answered'] + tally['refused']:,}"
    yield "Refused with 503", str(tally["refused"])
    yield "Workers killed", str(tally["workers killed"])
    yield "Redis killed", str(tally["Redis killed"])
    yield "The longest that a job took", f"{stress.longest_wait:.0f} s"
    for name in samples[0]:
        first, last = (megabytes(sample[name]) for sample in (samples[0], samples[-1]))
        yield f"{name}, after 5 minutes and at the end", f"{first}, {last}"
