"""Loads a real service on loopback: cached answers with wrk, new deals, cancel and recovery."""

import argparse
import json
import os
import re
import signal
import subprocess
import time
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles

import requests

from tests.support.hard_deals import HARD_KLONDIKE
from tests.support.servers import LiveService, eventually, temporary_service

#: Its blank is a Lua expression for the request's id.
WRK_SCRIPT = """
local count = 0
request = function()
  count = count + 1
  local body = '{"game": "klondike", "deal": ' .. (count %% 100 + 1) .. ', "id": ' .. %s .. '}'
  return wrk.format("POST", nil, nil, body)
end
"""


def cached_answers(live: LiveService, folder: Path, with_ids: bool) -> str:
    """Without ids the requests repeat exactly, and the web process sends the same bytes again."""
    for deal in range(1, 101):
        live.post("/v1/solve", {"game": "klondike", "deal": deal})
    (folder / "wrk.lua").write_text(WRK_SCRIPT % ("count" if with_ids else "'null'"))
    flags = ["-t1", "-c16", "-d8s", "--latency", "-s", str(folder / "wrk.lua")]
    report = subprocess.check_output(["wrk", *flags, f"{live.url}/v1/solve"], text=True)
    lines = re.findall(r"(?:Requests/sec|99%|Non-2xx|Socket errors).*", report)
    return "; ".join(" ".join(line.split()) for line in lines)


def new_deals(live: LiveService, first: int, pause: float = 0.02) -> str:
    """`/healthz` is timed too, to show what the client and the web server cost by themselves.

    The client is the standard library's, since `requests` takes longer than an easy search does.
    """
    solve_times, probe_times = [], []
    with closing(HTTPConnection("127.0.0.1", live.port)) as connection:
        for deal in range(first, first + 300):
            body = json.dumps({"game": "klondike", "deal": deal, "timeout": 0.04})
            solve_times.append(milliseconds(connection, "POST", "/v1/solve", body))
            time.sleep(pause)
            probe_times.append(milliseconds(connection, "GET", "/healthz", None))
            time.sleep(pause)
    return f"median {median(solve_times):.1f} ms; /healthz {median(probe_times):.1f} ms"


def milliseconds(connection: HTTPConnection, method: str, path: str, body: str | None) -> float:
    started = time.perf_counter()
    connection.request(method, path, body)
    response = connection.getresponse()
    content = response.read()
    assert response.status == HTTPStatus.OK, content
    return 1000 * (time.perf_counter() - started)


def pooled_deals(live: LiveService) -> str:
    """Ten requests a second, while the workers refill the deal pool."""
    body, times, pooled = {"game": "klondike", "difficulty": "medium"}, [], 0
    live.post("/v1/generate", body)
    time.sleep(8)
    with requests.Session() as session:
        for _ in range(300):
            started = time.perf_counter()
            result = session.post(f"{live.url}/v1/generate", json=body).json()
            times.append(1000 * (time.perf_counter() - started))
            pooled += result["stats"]["method"] == "stock"
            time.sleep(0.1)
    p99 = quantiles(times, n=100)[-1]
    return f"median {median(times):.1f} ms, p99 {p99:.1f} ms; {pooled} of {len(times)} pooled"


def cancel(live: LiveService, job: str) -> str:
    """Until the worker logs that its search has returned."""
    seen, started = len(live.workers.log), time.perf_counter()
    requests.delete(live.url + job)
    while not any(b"job stopped" in line for line in live.workers.log[seen:]):
        time.sleep(0.002)
    return f"{1000 * (time.perf_counter() - started):.0f} ms"


def recovery(live: LiveService) -> str:
    job = live.submit("/v1/solve", HARD_KLONDIKE | {"timeout": 1})
    eventually(lambda: live.runs_in_bulk(job))
    started = time.perf_counter()
    for worker in live.workers.children("bulk"):
        os.kill(worker, signal.SIGKILL)
    return f"{live.finished(job)['status']} after {time.perf_counter() - started:.0f} s"


def measure(live: LiveService, folder: Path) -> None:
    print("Cached answers:", cached_answers(live, folder, with_ids=False))
    print("Cached answers, each with its own id:", cached_answers(live, folder, with_ids=True))
    print("New deals, at an idle service:", new_deals(live, 1000))
    print("New deals, one straight after another:", new_deals(live, 3000, pause=0))
    print("Generated deals:", pooled_deals(live))
    jobs = [live.submit("/v1/solve", HARD_KLONDIKE | {"timeout": 300 - n}) for n in range(8)]
    time.sleep(1)
    print("New deals, bulk queue full:", new_deals(live, 2000))
    running = [job for job in jobs if live.get(job).json()["status"] == "running"]
    for job in set(jobs) - set(running):
        requests.delete(live.url + job)
    print("Cancel frees the core in:", *(cancel(live, job) for job in running))
    print("A job of 1 s whose worker is killed:", recovery(live))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--redis", action="store_true", help="start a Redis, and use it")
    args = parser.parse_args()
    with temporary_service(args.redis) as live:
        measure(live, live.folder)


if __name__ == "__main__":
    main()
