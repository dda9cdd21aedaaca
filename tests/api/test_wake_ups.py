"""Nothing on a request's way waits for a timer. Here the timers are so long that none goes off."""

import threading
import time
from concurrent.futures import Future

import pytest

from tests.support.hard_deals import HARD_KLONDIKE, SPRAWLING
from tests.support.servers import eventually
from tests.support.service import AT_ONCE, EASY, LONG, only_sqlite, start_in_bulk
from winnable.worker.jobs.client import Jobs

#: A test fails long before this.
FOR_EVER = 150
#: It outlasts its slice of the quick queue.
NEEDS_BULK = HARD_KLONDIKE | {"timeout": 0.1}


@pytest.fixture
def client(monkeypatch, site):
    for timer in (
        "worker.storage.base.FALLBACK_SECONDS",
        "worker.storage.redis_transaction.NOTIFICATION_SECONDS",
        "worker.storage.redis_client.SOCKET_SECONDS",
        "worker.jobs.lease_keeper.SECONDS_BETWEEN_RENEWALS",
        "api.respond.LONGEST_WAIT",
    ):
        monkeypatch.setattr(f"winnable.{timer}", FOR_EVER)
    client = site(lease_seconds=FOR_EVER)
    client.environ_base["HTTP_PREFER"] = f"wait={FOR_EVER}"
    return client


def in_background(call, *arguments, **options):
    """A function that returns the JSON of the response, and fails if that never comes."""
    future = Future()

    def run():
        future.set_result(call(*arguments, **options).json)

    threading.Thread(target=run, daemon=True).start()
    return lambda: future.result(40)


def test_a_job_wakes_a_worker_of_each_queue_and_its_result_wakes_the_caller(client):
    assert in_background(client.post, "/v1/solve", json=EASY)()["verdict"] == "solvable"
    assert in_background(client.post, "/v1/solve", json=NEEDS_BULK)()["reason"] == "time"


def test_a_cancel_wakes_that_jobs_long_poll_and_the_last_one_frees_the_worker(client, monkeypatch):
    first, second = (start_in_bulk(client, "solve", LONG) for _ in range(2))
    reads, read_state = [], Jobs.refresh

    def counted(jobs, *arguments):
        state = read_state(jobs, *arguments)
        reads.append(state.job.id)
        return state

    monkeypatch.setattr(Jobs, "refresh", counted)
    polls = {job: in_background(client.get, job) for job in (first, second)}
    eventually(lambda: len(set(reads)) == 2)
    for job, poll in polls.items():
        client.delete(job)
        assert poll()["status"] == "cancelled"
    # Each job is read by its cancel, and by its poll at the start and at most once for each wait.
    assert len(reads) <= 9
    assert in_background(client.post, "/v1/solve", json=NEEDS_BULK)()["reason"] == "time"


def test_cancelling_a_survey_frees_the_worker_of_its_shard(client):
    survey = {"game": SPRAWLING, "count": 500, "timeout": 200}
    job = client.post("/v1/survey", json=survey, headers=AT_ONCE).location
    eventually(lambda: 'depth{queue="bulk"} 2' in client.get("/metrics").text)
    time.sleep(0.1)  # The worker would see an earlier cancel without being woken.
    client.delete(job)
    assert in_background(client.post, "/v1/solve", json=NEEDS_BULK)()["reason"] == "time"


@pytest.fixture
def no_pipes(tmp_path):
    (tmp_path / "pipes").touch()


@only_sqlite
def test_a_data_folder_that_cannot_hold_pipes_is_polled(no_pipes, client):
    assert in_background(client.post, "/v1/solve", json=NEEDS_BULK)()["reason"] == "time"
