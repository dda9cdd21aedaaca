"""Whatever happens to the service, no accepted job is lost and no answer is wrong."""

import json
import os
import resource
import shutil
import signal
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

import winnable
from tests.support.command import run_command
from tests.support.hard_deals import HARD_KLONDIKE
from tests.support.servers import Program, eventually, free_port
from tests.support.service import LONG, only_redis

WON, LOST = {"game": "klondike", "deal": 1}, {"game": "klondike", "deal": "solvitaire:1"}
SLOW_BATCH = {"requests": [WON, HARD_KLONDIKE | {"timeout": 1.5}, LOST]}

pytestmark = pytest.mark.thorough


def running_job(live):
    job = live.submit("/v1/batch", SLOW_BATCH)
    eventually(lambda: live.runs_in_bulk(job))
    return job


def assert_done_right(live, job):
    results = live.finished(job)["result"]["results"]
    assert [result["verdict"] for result in results] == ["solvable", "unknown", "unsolvable"]
    assert winnable.verify(**WON, moves=results[0]["moves"]).won


def test_a_worker_is_killed_in_mid_job(live):
    job = running_job(live)
    os.kill(live.workers.children("bulk")[-1], signal.SIGKILL)
    assert_done_right(live, job)
    assert len(live.workers.children("bulk")) == 2


def test_the_whole_service_is_killed(live):
    job, waiting = running_job(live), live.submit("/v1/batch", SLOW_BATCH)
    live.kill()
    live.start()
    assert_done_right(live, job)
    assert_done_right(live, waiting)


def test_sigterm_queues_a_running_job_again(live):
    job = running_job(live)
    live.workers.stop()
    live.web.stop()
    assert (live.web.process.returncode, live.workers.process.returncode) == (0, 0)
    stops = [event for event in live.workers.events() if event["message"] == "job stopped"]
    assert stops
    messages = {event["message"] for event in live.workers.events()}
    assert {"stopping at a signal", "stopping bulk worker", "stopped bulk worker"} <= messages
    live.start()
    assert_done_right(live, job)


def test_a_job_that_kills_its_process_every_time_takes_a_worker_down_once(live):
    job = live.submit("/v1/solve", LONG)
    eventually(lambda: live.runs_in_bulk(job))

    def runners():
        return [live.workers.children("bulk")[0], *live.workers.children("process for one job")]

    for attempt in range(3):
        eventually(lambda n=attempt: len(runners()) > n)
        # The progress moves only while a process runs the job.
        stale = live.get(job).json()["progress"]
        eventually(lambda stale=stale: live.get(job).json()["progress"] != stale)
        os.kill(runners()[attempt], signal.SIGKILL)
    failed = live.finished(job)
    assert (failed["status"], failed["error"]["title"]) == ("failed", "Job failed")
    assert len(live.workers.children("bulk")) == 2
    assert live.post("/v1/solve", WON).json()["verdict"] == "solvable"


def test_a_long_poll_is_answered_at_sigterm(live):
    job = live.submit("/v1/solve", LONG)
    with closing(HTTPConnection("127.0.0.1", live.port, timeout=60)) as connection:
        connection.request("GET", job, headers={"Prefer": "wait=30"})
        eventually(lambda: live.runs_in_bulk(job))
        live.web.process.terminate()
        assert json.load(connection.getresponse())["status"] in ("queued", "running")


def test_with_the_data_folder_deleted_it_is_not_ready_until_it_works_again(serve):
    live = serve()
    live.post("/v1/solve", WON)
    shutil.rmtree(live.folder)
    assert live.get("/readyz").status_code == 503
    eventually(lambda: live.get("/readyz").ok)
    for deal in (1, 3, 5):
        assert live.post("/v1/solve", WON | {"deal": deal}).json()["verdict"] == "solvable"
    assert (live.folder / "jobs.sqlite3").exists()


@only_redis
def test_without_workers_it_is_not_ready(live):
    live.workers.kill()
    eventually(lambda: live.get("/readyz").status_code == 503)
    assert "No worker has reported" in live.get("/readyz").json()["detail"]
    live.workers = Program("worker", "--redis", live.redis.url, "--workers", 1)
    eventually(lambda: live.get("/readyz").ok)


@only_redis
def test_redis_goes_down_and_comes_back(live):
    job = running_job(live)
    live.redis.kill()
    refused = live.post("/v1/solve", WON | {"deal": 2})
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "2")
    assert [live.get(probe).status_code for probe in ("/healthz", "/readyz")] == [200, 503]
    live.redis.start()
    assert_done_right(live, job)
    assert live.post("/v1/solve", WON | {"deal": 2}).status_code == 200


@only_redis
def test_a_job_whose_message_is_lost_is_still_done(live):
    live.workers.stop()
    job = live.submit("/v1/batch", SLOW_BATCH)
    assert live.redis.client.delete(*live.redis.client.keys("*:queue:*"))
    live.workers = Program("worker", "--redis", live.redis.url, "--workers", 1)
    assert_done_right(live, job)


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_full_disk(live):
    def limit_files_to(size):
        writers = {event["pid"] for event in live.web.events()} | set(live.web.children())
        for pid in [live.redis.process.pid] if live.redis else writers:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    live.post("/v1/solve", WON)
    job = running_job(live)
    limit_files_to(0)
    eventually(lambda: live.get("/readyz").status_code == 503)
    assert live.post("/v1/solve", WON | {"deal": 2}).status_code == 503
    assert live.post("/v1/solve", WON).json()["stats"]["cached"]
    assert live.get(job).json()["status"] == "running"
    limit_files_to(resource.RLIM_INFINITY)
    assert_done_right(live, job)


def test_metrics_add_up_the_web_processes_and_every_log_line_is_json(serve, tmp_path):
    live = serve(serve_flags=["--web-workers", 2], workers=0)

    def answering_processes():
        live.get("/v1/games", **{"X-Request-Id": "mine"})
        return {event["pid"] for event in live.web.events() if event.get("request_id") == "mine"}

    eventually(lambda: len(answering_processes()) == 2)
    counted = live.metric('winnable_http_requests_total{route="/v1/games"')
    taken = run_command("serve", "--port", str(live.port), "--data", str(tmp_path))
    live.stop()
    assert counted == sum(json.loads(line).get("request_id") == "mine" for line in live.web.log)
    assert (taken.returncode, b"Cannot listen" in taken.stderr) == (2, True)


def test_killing_the_supervisor_leaves_nothing_on_the_port(serve):
    live = serve(workers=0)
    live.web.process.kill()

    def is_refused():
        try:
            return not live.get("/healthz")
        except OSError:
            return True

    assert eventually(is_refused)


def test_a_store_that_cannot_be_opened_is_one_sentence(tmp_path):
    (tmp_path / "file").touch()
    done = run_command("serve", "--port", str(free_port()), "--data", str(tmp_path / "file"))
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)


def test_a_web_server_that_cannot_load_the_application_ends_the_service(tmp_path, monkeypatch):
    (tmp_path / "flask.py").write_text("raise ImportError('Flask is broken.')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    flags = ["--port", str(free_port()), "--data", str(tmp_path), "--workers", "0"]
    done = run_command("serve", *flags)
    (message,) = [line for line in done.stderr.splitlines() if not line.startswith(b"{")]
    assert message.startswith(b"winnable: The web server cannot start. ImportError at ")
    assert (done.returncode, message.endswith(b"Flask is broken.")) == (1, True)
