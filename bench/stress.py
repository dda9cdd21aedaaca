"""Mixed load on a real service whose workers and Redis get killed. No job may be lost or wrong."""

import argparse
import os
import random
import signal
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

import requests

import winnable
from tests.support.servers import LiveService, temporary_service

GAMES = ("klondike", "fortress", "freecell", "trigon", "napoleon", "watch")
BUDGET = {"max_nodes": 20_000}
KILL_SECONDS, REPORT_SECONDS, PATIENCE_SECONDS = 45, 300, 180
#: Small, so that the cache fills and jobs expire within the run.
FLAGS = ["--cache-megabytes", 1, "--job-seconds", 120, "--workers", 1]


def some_request(rng: random.Random) -> tuple[str, dict[str, Any]]:
    def deal() -> dict[str, Any]:
        return {
            "game": rng.choice(GAMES),
            "deal": rng.randint(1, rng.choice([20, 10**6])),
            **BUDGET,
        }

    return rng.choice(
        [
            *[("solve", deal())] * 8,
            *[("hint", deal())] * 3,
            ("explain", deal()),
            ("generate", {"game": "klondike"}),
            ("batch", {"requests": [deal() for _ in range(5)]}),
            ("survey", {"game": "fortress", "start": rng.randint(1, 10**6), "count": 150}),
        ]
    )


def check(verb: str, request: dict[str, Any], result: dict[str, Any]) -> None:
    """Wins are replayed, and losses are solved again here."""
    if verb == "batch":
        for each, answer in zip(request["requests"], result["results"], strict=True):
            check("solve", each, answer)
    elif verb == "generate":
        deal = result["deals"][0]
        assert winnable.verify("klondike", deal=deal["deal"], moves=deal["moves"]).won, result
    elif verb == "survey":
        assert result["solvable"] == winnable.survey(**request, jobs=1).solvable, result
    elif "moves" in result:
        assert winnable.verify(**request, moves=result["moves"]).won, result
    elif result["verdict"] != "unknown":
        assert winnable.solve(**request).verdict in (result["verdict"], "unknown"), result


def megabytes_in_use(live: LiveService) -> str:
    groups = {live.web.process.pid, live.workers.process.pid}
    pages = 0
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if os.getpgid(int(path.name)) in groups:
                pages += int((path / "statm").read_text().split()[1])
    disk = sum(path.stat().st_size for path in live.folder.rglob("*") if path.is_file())
    redis = live.redis.client.info("memory")["used_memory"] if live.redis else 0
    memory = pages * os.sysconf("SC_PAGE_SIZE")
    return f"memory {memory >> 20} MB, Redis {redis / 2**20:.1f} MB, disk {disk / 2**20:.1f} MB"


def kill_something(live: LiveService, rng: random.Random) -> str:
    if live.redis and rng.random() < 0.4:
        live.redis.kill()
        live.redis.start()
        return "Redis killed"
    with suppress(ProcessLookupError):
        os.kill(live.workers.children(rng.choice(["quick", "bulk"]))[-1], signal.SIGKILL)
    return "workers killed"


def run(live: LiveService, seconds: float, rate: float) -> None:
    rng, tally, started = random.Random(1), Counter[str](), time.monotonic()
    waiting: dict[str, tuple[str, dict[str, Any], float]] = {}
    kills = reports = 1
    while (now := time.monotonic() - started) < seconds or waiting:
        if now < seconds:
            verb, request = some_request(rng)
            response = live.post(f"/v1/{verb}", request, wait=rng.choice([0, 1]))
            assert response.status_code in (200, 202, 503), response.text
            tally[{200: "answered", 202: "jobs", 503: "refused"}[response.status_code]] += 1
            if response.status_code == requests.codes.ok:
                check(verb, request, response.json())
            elif response.ok:
                waiting[response.headers["Location"]] = verb, request, now
            if now > kills * KILL_SECONDS and waiting:
                tally[kill_something(live, rng)] += 1
                kills += 1
        for job, (verb, request, since) in list(waiting.items())[:5]:
            state = live.get(job)
            status = "queued" if state.status_code == 503 else state.json()["status"]
            assert status in ("queued", "running", "done"), state.text
            assert now - since < PATIENCE_SECONDS, state.text
            del waiting[job]
            if status == "done":
                check(verb, request, state.json()["result"])
            else:
                waiting[job] = verb, request, since
        if now > reports * REPORT_SECONDS:
            print(f"{now / 60:.0f} min: {megabytes_in_use(live)}", flush=True)
            reports += 1
        time.sleep(1 / rate)
    print(f"No job lost and no wrong answer: {dict(tally)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--redis", action="store_true")
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--rate", type=float, default=3, help="requests a second, at most")
    args = parser.parse_args()
    with temporary_service(args.redis, FLAGS) as live:
        run(live, 60 * args.minutes, args.rate)


if __name__ == "__main__":
    main()
