"""All that is stored has a bound on its size."""

import sqlite3
from contextlib import closing

import pytest

import winnable
from tests.support.hard_deals import SPRAWLING
from tests.support.servers import eventually
from tests.support.service import AT_ONCE, only_redis
from winnable.worker.deal_pool import refill
from winnable.worker.storage.base import Quota

LONG_ID = "x" * 300_000


@pytest.fixture
def stored_bytes(redis_server, tmp_path):
    """The size of all records whose keys start with the text."""

    def total(start=""):
        if redis_server:
            client = redis_server.client
            keys = client.scan_iter(f"winnable:1:{start}*", _type="string")
            return sum(map(client.strlen, keys))
        with closing(sqlite3.connect(tmp_path / "jobs.sqlite3")) as database:
            query = "SELECT total(length(value)) FROM records WHERE key LIKE ?"
            return database.execute(query, (f"{start}%",)).fetchone()[0]

    return total


@pytest.mark.parametrize("ending", ["done", "cancelled"])
def test_the_oldest_finished_jobs_make_room(site, stored_bytes, ending):
    client, jobs = site(queues=("quick", "bulk") if ending == "done" else (), job_megabytes=1), []
    for deal in range(1, 11):
        request = {"game": "fortress", "deal": deal, "id": LONG_ID}
        jobs.append(client.post("/v1/solve", json=request, headers=AT_ONCE).location)
        finish = client.get if ending == "done" else client.delete
        assert finish(jobs[-1]).json["status"] == ending
    assert [client.get(job).status_code for job in jobs] == [404] * 7 + [200] * 3
    assert stored_bytes() < 2**20


def test_an_unfinished_job_never_makes_room(site):
    client = site(queues=(), job_megabytes=1)
    requests = [{"game": "fortress", "deal": deal, "id": LONG_ID} for deal in range(1, 9)]
    first = client.post("/v1/solve", json=requests[0], headers=AT_ONCE)
    for request in requests[1:]:
        client.delete(client.post("/v1/solve", json=request, headers=AT_ONCE).location)
    assert site(job_megabytes=1).get(first.location).json["result"]["id"] == LONG_ID


def test_the_callers_of_one_execution_cannot_pile_up_their_ids(site, stored_bytes):
    client = site(queues=(), job_megabytes=1)
    request = {"game": "fortress", "deal": 1, "id": LONG_ID}
    posts = [client.post("/v1/solve", json=request, headers=AT_ONCE) for _ in range(10)]
    assert [response.status_code for response in posts] == [202] * 4 + [503] * 6
    assert "job-megabytes" in posts[-1].json["detail"]
    for job in posts[:4]:
        client.delete(job.location)
    assert client.post("/v1/solve", json=request, headers=AT_ONCE).status_code == 202


@only_redis
def test_jobs_cannot_fill_a_small_redis(site, redis_server):
    redis_server.client.config_set("maxmemory", 8 * 2**20)
    client = site(queues=())
    for first in (1, 101, 201):
        requests = [{"game": "fortress", "deal": first + n, "id": LONG_ID} for n in range(30)]
        posts = [client.post("/v1/solve", json=each, headers=AT_ONCE) for each in requests]
        jobs = [response.location for response in posts if response.status_code == 202]
        assert 4 <= len(jobs) <= 6
        assert {client.delete(job).json["status"] for job in jobs} == {"cancelled"}


def test_batches_whose_checkpoints_do_not_all_fit_still_end(site):
    client = site(job_megabytes=1, cache_megabytes=1, quick_seconds=0.1)
    batch = {"verb": "deal", "requests": [{"game": SPRAWLING, "deal": 1}] * 12}
    jobs = [client.post("/v1/batch", json=batch, headers=AT_ONCE).location for _ in range(4)]
    eventually(lambda: 'jobs_total{status="done"} 4' in client.get("/metrics").text)
    assert "done" in [client.get(job).json["status"] for job in jobs]


def test_a_job_that_was_answered_at_once_takes_no_room(site):
    client = site(job_megabytes=1)
    kept = client.post("/v1/solve", json={"game": "fortress", "deal": 99}, headers=AT_ONCE)
    assert client.get(kept.location).json["status"] == "done"
    for deal in range(1, 9):
        client.post("/v1/solve", json={"game": "fortress", "deal": deal, "id": LONG_ID}).close()
    assert client.get(kept.location).status_code == 200


def test_a_batch_whose_results_cannot_fit_is_refused(site):
    batch = {"verb": "deal", "requests": [{"game": SPRAWLING, "deal": 1}] * 60}
    refusal = site(job_megabytes=1).post("/v1/batch", json=batch)
    assert (refusal.status_code, "job-megabytes of 1" in refusal.json["detail"]) == (422, True)


def test_the_oldest_daily_deals_make_room_and_are_found_again(site, stored_bytes, monkeypatch):
    monkeypatch.setattr("winnable.worker.handlers.daily.MEGABYTE", 30_000)
    client = site(daily_megabytes=1)
    paths = [f"/v1/games/freecell/daily?date=2020-01-{day}" for day in range(10, 30)]
    served = [client.get(path).json for path in paths]
    assert 10_000 < stored_bytes("daily:") <= 30_000
    assert client.get(paths[0]).json == served[0]


def test_a_bucket_whose_deals_were_evicted_is_filled_again(site, store, stored_bytes):
    # Without solutions, the requests that find the pool empty leave the processor to the refill.
    client, request = site(stock_size=4), {"game": "freecell", "count": 4, "solution": False}

    def from_pool():
        result = client.post("/v1/generate", json=request).json
        return result["stats"]["method"] == "stock" and result

    eventually(from_pool)
    eventually(lambda: stored_bytes("stock:deal:") > 4 * 2800)
    squeezed = Quota("stock", 0, refill.TTL)
    store.change(lambda transaction: transaction.charge(squeezed, "other", [], 1))
    result = eventually(from_pool)
    assert result["deals"] == winnable.generate(**request, seed=result["seed"]).to_json()["deals"]


def test_a_quota_counts_a_group_once_and_drops_what_has_expired(store):
    def put(name, size, seconds=60):
        def edit(transaction):
            transaction.write(name, b"x", 60)
            transaction.charge(Quota("test", 100, seconds), name, [name], size)

        store.change(edit)
        return "".join(each for each in "abcd" if store.read(each))

    assert [put("a", 1, -1), put("b", 50), put("b", 50), put("c", 50)] == ["a", "b", "b", "bc"]
    assert [put("d", 1), put("a", 500)] == ["cd", "a"]
