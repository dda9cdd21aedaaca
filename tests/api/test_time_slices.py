"""No request keeps a worker from the others, and none loses by yielding."""

import pytest

import winnable
from tests.support.hard_deals import HARD_KLONDIKE, HOPELESS, SPRAWLING
from tests.support.servers import eventually
from tests.support.service import AT_ONCE, only_sqlite, start_in_bulk, without_stats
from winnable.worker.deal_pool import refill
from winnable.worker.deal_pool.records import Bucket, Filled
from winnable.worker.jobs import runner, time_slices
from winnable.worker.jobs.client import Jobs
from winnable.worker.jobs.records import Checkpoint, Job
from winnable.worker.settings import Settings

#: It outlasts its slice of the quick queue.
NEEDS_BULK = HARD_KLONDIKE | {"timeout": 0.2}
ENDLESS = {
    "generate": {"game": HOPELESS, "max_nodes": 10**15},
    "batch": {"requests": [HARD_KLONDIKE | {"timeout": 0.3 + n / 10**4} for n in range(1000)]},
    "survey": {"game": SPRAWLING, "count": 100_000, "timeout": 0.5},
}


@pytest.mark.thorough
@pytest.mark.parametrize("verb", ENDLESS)
def test_a_long_job_yields_to_others(site, verb):
    client = site()
    job = start_in_bulk(client, verb, ENDLESS[verb])
    assert client.post("/v1/solve", json=NEEDS_BULK).json.get("reason") == "time"
    assert client.delete(job).json["status"] == "cancelled"


@pytest.mark.thorough
@only_sqlite
def test_a_single_long_search_yields_ever_less_often_and_then_ends(site):
    client = site(turn_seconds=0.02)
    job = start_in_bulk(client, "solve", HARD_KLONDIKE | {"timeout": 2})
    served = 0
    while (state := client.get(job, headers=AT_ONCE).json)["status"] != "done":
        served += 1
        assert client.post("/v1/solve", json=NEEDS_BULK | {"max_nodes": 10**9 + served}).json
    assert 2 <= served <= 6
    assert state["result"]["stats"]["seconds"] >= 2


@pytest.mark.parametrize(
    ("verb", "keys"),
    [
        ("generate", {"game": "fortress", "count": 12, "difficulty": "expert", "seed": 3}),
        ("generate", {"game": "fortress", "count": 999, "seed": 3, "max_nodes": 20_000}),
        ("survey", {"game": "fortress", "count": 40, "max_nodes": 50}),
        ("survey", {"game": "fortress", "count": 220, "max_nodes": 50}),
    ],
)
def test_a_job_that_yields_at_every_step_has_the_same_answer(site, monkeypatch, verb, keys):
    start = time_slices.TimeSlice.__init__
    monkeypatch.setattr(
        time_slices.TimeSlice,
        "__init__",
        lambda time_slice, *args: start(time_slice, *args[:-1], lambda: True),
    )
    monkeypatch.setattr(time_slices, "SLICES_PER_STEP", 10**6)
    client = site(turn_seconds=0.002, quick_seconds=0.001)
    expected = getattr(winnable, verb)(**keys, jobs=1).to_json()
    batch = client.post("/v1/batch", json={"verb": verb, "requests": [keys, keys | {"count": 1}]})
    alone = client.post(f"/v1/{verb}", json=keys | {"rules": {}, "max_memory": 999})
    for result in (batch.json["results"][0], alone.json):
        assert without_stats(result) == without_stats(expected)
        assert result["stats"]["nodes"] == expected["stats"]["nodes"]


@only_sqlite
def test_a_seed_that_was_drawn_in_a_batch_holds_for_all_its_time_slices(site):
    client, keys = site(quick_seconds=0.02, stock_size=0), {"game": "fortress", "count": 50}
    batch = {"verb": "generate", "requests": [keys]}
    (result,) = client.post("/v1/batch", json=batch).json["results"]
    assert result["deals"] == winnable.generate(**keys, seed=result["seed"]).to_json()["deals"]


@pytest.mark.thorough
@only_sqlite
def test_the_shards_of_a_survey_that_yields_do_not_pile_up(site, store):
    client = site(turn_seconds=0.01)
    survey = ENDLESS["survey"] | {"timeout": 0.02}
    for verb, request in (("survey", survey), ("generate", ENDLESS["generate"])):
        start_in_bulk(client, verb, request)
    for number in range(4):
        assert client.post("/v1/solve", json=NEEDS_BULK | {"max_nodes": 10**9 + number}).json
        assert store.depth("bulk") <= 3


@only_sqlite
def test_a_checkpoint_of_another_solver_is_not_used(site, store):
    client = site(queues=("quick",), quick_seconds=1e-6)
    job = client.post("/v1/batch", json={"requests": [NEEDS_BULK]}, headers=AT_ONCE)
    eventually(lambda: store.depth("bulk"))
    stale = Checkpoint(
        id=Job.load(store, job.json["id"]).execution_id, solver="older", results=[b"{}"]
    )
    store.change(lambda transaction: stale.save(transaction, 60))
    done = site(queues=("bulk",)).get(job.location).json
    assert done["result"]["results"][0]["verdict"] == "unknown"


@only_sqlite
class TestTheServicesLimits:
    def test_generate_ends_at_max_timeout(self, site):
        client = site(max_timeout=0.3)
        for _ in range(2):
            result = client.post("/v1/generate", json=ENDLESS["generate"] | {"seed": 1}).json
            assert (result["reason"], result["stats"]["cached"]) == ("time", False)

    def test_generate_heeds_no_timeout_of_the_callers(self, site):
        request = {"game": "fortress", "count": 20, "seed": 1, "timeout": 1e-6}
        assert len(site().post("/v1/generate", json=request).json["deals"]) == 20

    def test_generate_is_held_to_max_memory(self, site):
        request = {"game": "fortress", "seed": 1, "max_memory": 2}
        assert site(max_memory=1).post("/v1/generate", json=request).status_code == 422

    @pytest.mark.parametrize("limit", [{"max_timeout": 0.2}, {"max_memory": 1}], ids=str)
    def test_daily_is_refused_at_a_limit(self, site, limit):
        client, request = site(**limit), {"game": SPRAWLING}
        refusal = client.post("/v1/daily", json=request)
        assert (refusal.status_code, refusal.json["title"]) == (422, "Over a limit")
        batch = client.post("/v1/batch", json={"verb": "daily", "requests": [request]}).json
        assert batch["results"][0]["error"]["title"] == "Over a limit"


def test_a_cancelled_request_leaves_no_bucket_that_blocks_the_worker(site):
    client = site()
    job = start_in_bulk(client, "generate", {"game": SPRAWLING, "difficulty": "easy"})
    client.delete(job)
    for number in range(3):
        result = client.post("/v1/solve", json=NEEDS_BULK | {"max_nodes": 10**9 + number}).json
        assert result.get("reason") == "time"


@only_sqlite
def test_a_bucket_that_is_too_slow_is_left_for_the_day(site, store, monkeypatch):
    monkeypatch.setattr(refill, "LONGEST_SLICE_SECONDS", 0.1)
    monkeypatch.setattr(refill, "GIVE_UP_SECONDS", 0.3)
    client, bucket = site(), Bucket(game=SPRAWLING, rules={}, difficulty="easy")
    request = {"game": SPRAWLING, "difficulty": "easy"}
    client.delete(client.post("/v1/generate", json=request, headers=AT_ONCE).location)

    def is_given_up():
        filled = Filled.load(store, bucket.todays_id())
        return filled and not filled.lease_ends and filled.seconds_since_find >= 0.3

    assert eventually(is_given_up)
    assert not refill.Refiller(store, 200, None)._fill(bucket)


def test_a_stored_job_that_cannot_be_read_fails_and_its_worker_goes_on(site, store):
    """An earlier release accepted this one."""
    survey = {"game": "klondike", "start": 10**20, "count": 101}
    job = Jobs(store, Settings()).submit("survey", survey, "key", {}, 10).job
    client = site()
    assert client.get(f"/v1/jobs/{job.id}").json["error"]["status"] == 422
    assert client.post("/v1/solve", json={"game": "klondike", "deal": 1}).status_code == 200


@only_sqlite
def test_a_fault_in_storing_a_result_fails_that_job_alone(site, monkeypatch):
    client, request = site(), {"game": "klondike", "deal": 1}
    with monkeypatch.context() as patch:
        patch.setattr(runner.Lease, "finish", lambda *_: 1 / 0)
        assert client.post("/v1/solve", json=request).status_code == 500
    assert client.post("/v1/solve", json=request | {"deal": 3}).status_code == 200
