"""A large survey with rows costs the same for each shard, and stays within the store's sizes."""

import threading

import pytest

import winnable
from tests.support.service import only_redis, without_stats
from winnable.worker.cache.entry import StoredResult
from winnable.worker.jobs import survey_shards
from winnable.worker.jobs.client import Jobs
from winnable.worker.jobs.lease import Lease
from winnable.worker.jobs.records import Execution
from winnable.worker.jobs.runner import Runner
from winnable.worker.settings import BULK, QUICK, Settings

SETTINGS = Settings(job_megabytes=1)
SURVEY = {"game": "fortress", "start": 8, "count": 12, "max_nodes": 50, "rows": True}


@pytest.fixture
def job(store, monkeypatch):
    """A survey of four shards, of which the first is queued."""
    monkeypatch.setattr(survey_shards, "DEALS_PER_SHARD", 3)
    job = Jobs(store, SETTINGS).submit("survey", SURVEY, "key", {"id": None}, 10).job
    Runner(store, SETTINGS, QUICK).run(job.execution_id)
    return job


def run_next(store, times=1):
    for _ in range(times):
        Runner(store, SETTINGS, BULK).run(store.overdue(BULK, 0, 1)[0])


def state_of(store, job):
    return Jobs(store, SETTINGS).state(job.id)


def room_left(store):
    return store.change(lambda transaction: transaction.room_left(SETTINGS.unfinished_quota))


def shard_results(store, job):
    return store.read_many([f"result:{job.execution_id}-{number}" for number in range(1, 5)])


def assert_done_right(store, job):
    def without_times(result):
        return without_stats(result) | {"rows": [row | {"seconds": 0} for row in result["rows"]]}

    state = state_of(store, job)
    served = survey_shards._as_survey_result(state.result).to_json()
    direct = winnable.survey(**SURVEY, jobs=1).to_json()
    assert without_times(served) == without_times(direct)
    counts = {key: direct[key] for key in ("solvable", "unsolvable", "unknown")}
    assert state.progress == {"done": 12, "total": 12, **counts}
    assert_nothing_is_left(store, job)


def assert_nothing_is_left(store, job):
    assert shard_results(store, job) == [None] * 4
    assert room_left(store) == SETTINGS.unfinished_quota.most_bytes


def test_a_shard_never_reads_the_rows_of_another(store, job, monkeypatch):
    read, counts = survey_shards._as_survey_result, []

    def counting(stored):
        counts.append(read(stored).count)
        return read(stored)

    monkeypatch.setattr(survey_shards, "_as_survey_result", counting)
    run_next(store, 4)
    assert (counts, state_of(store, job).status) == ([3, 3, 3, 3], "running")
    run_next(store)
    assert_done_right(store, job)


def test_a_survey_that_an_earlier_release_left_half_done_is_finished(store, job):
    """That release kept one sum of the shards. Here it has the first and the third."""
    run_next(store, 3)
    first, _, third, _ = Execution.load(store, job.execution_id).shard_result_keys()
    parts = [StoredResult.unpack(key, store.read(key)) for key in (first, third)]
    one, other = map(survey_shards._as_survey_result, parts)
    key = f"result:{job.execution_id}"

    def store_as_one_sum(transaction):
        transaction.write(key, survey_shards._as_stored(one.joined(other)).pack(key), 60)
        transaction.delete(first, third)

    store.change(store_as_one_sum)
    run_next(store, 2)
    assert_done_right(store, job)


def test_a_worker_that_stops_while_it_joins_leaves_that_to_the_next(store, job):
    run_next(store, 4)
    stopping = Runner(store, Settings(drain_seconds=0), BULK)
    stopping.drain()
    stopping.run(job.execution_id)
    assert state_of(store, job)[1] == "queued"
    run_next(store)
    assert_done_right(store, job)


def test_the_rows_so_far_take_up_room_until_a_cancel(store, job):
    before = room_left(store)
    run_next(store, 2)
    assert before - room_left(store) == sum(map(len, shard_results(store, job)[:2]))
    Jobs(store, SETTINGS).cancel(job.id)
    assert_nothing_is_left(store, job)


def test_rows_that_find_no_room_fail_their_survey(store, job):
    quota = SETTINGS.unfinished_quota
    run_next(store)
    store.change(lambda transaction: transaction.charge(quota, "other", [], quota.most_bytes))
    run_next(store)
    assert state_of(store, job).error == survey_shards.NO_ROOM_FOR_ROWS
    assert shard_results(store, job) == [None] * 4


def test_the_rows_so_far_outlast_the_eviction_of_finished_jobs(store, job):
    quota = SETTINGS.finished_quota
    run_next(store, 2)
    store.change(lambda transaction: transaction.charge(quota, "other", [], quota.most_bytes))
    assert Execution.load(store, f"{job.execution_id}-1") is None
    run_next(store, 3)
    assert_done_right(store, job)


def test_damaged_rows_are_never_passed_over(store, job):
    run_next(store, 4)
    store.change(lambda transaction: transaction.write(f"result:{job.execution_id}-2", b"?", 60))
    run_next(store)
    assert state_of(store, job).error.title == "Result lost"


@only_redis
def test_a_renewal_does_not_spoil_the_transaction_that_ends_a_shard(store, job, monkeypatch):
    lease, tries = Lease(store, SETTINGS, BULK, f"{job.execution_id}-1"), []
    assert lease.acquire()

    def renew_meanwhile(*_):
        tries.append(threading.Thread(target=lease.renew, args=({"done": len(tries)},)))
        tries[-1].start()
        tries[-1].join(0.05)

    monkeypatch.setattr(survey_shards, "fail_survey", renew_meanwhile)
    lease.finish(survey_shards.NO_ROOM_FOR_ROWS, {})
    for thread in tries:
        thread.join()
    assert len(tries) == 1
