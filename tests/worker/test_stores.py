"""Ways in which SQLite and Redis can fail short of going away."""

import os
import sqlite3
import threading
from contextlib import closing

import pytest

from tests.support.servers import eventually
from tests.support.service import only_redis
from winnable.worker.jobs.client import Jobs
from winnable.worker.jobs.lease import Lease
from winnable.worker.jobs.records import Execution
from winnable.worker.settings import QUICK, Settings
from winnable.worker.storage.backends import open_store
from winnable.worker.storage.base import StoreError
from winnable.worker.storage.named_pipes import PipeFolder
from winnable.worker.storage.redis import RedisStore
from winnable.worker.storage.sqlite import SqliteStore


class ForgetfulStore(SqliteStore):
    """redis-py runs a transaction again when the reply to its commit is lost."""

    def change(self, edit):
        super().change(edit)
        return super().change(edit)


def test_a_change_that_is_run_twice_counts_once(tmp_path):
    store = ForgetfulStore(tmp_path)
    job = Jobs(store, Settings()).submit("solve", {}, "key", {}, 10).job
    assert Lease(store, Settings(), QUICK, job.execution_id).acquire().verb == "solve"
    execution = Execution.load(store, job.execution_id)
    assert (execution.callers, execution.attempts) == (1, 1)


@pytest.mark.parametrize("option", ["timeout=5", "decode_responses=True"])
def test_a_redis_option_that_would_fail_later_fails_at_once(option):
    with pytest.raises(StoreError, match="must look like"):
        RedisStore(f"redis://127.0.0.1:1/0?{option}")


def test_a_data_folder_in_nobodys_home_is_refused():
    with pytest.raises(StoreError, match="no such home folder"):
        open_store(None, "~nobody-has-this-name/data")


def test_a_cache_that_is_damaged_past_its_header_is_set_aside(tmp_path):
    filler = threading.Thread(target=lambda: SqliteStore(tmp_path).cache_put("k", b"v", 100))
    filler.start()
    filler.join()
    with closing(sqlite3.connect(tmp_path / "cache.sqlite3")) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    with (tmp_path / "cache.sqlite3").open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 3 * 4096)
    store = SqliteStore(tmp_path, check_cache=True)
    store.cache_put("k", b"new", 100)
    assert store.cache_get("k") == b"new"
    assert (tmp_path / "damaged-cache.sqlite3").exists()


def test_a_cache_hit_does_not_wait_for_a_writer(tmp_path, monkeypatch):
    monkeypatch.setattr("winnable.worker.storage.sqlite_connection.BUSY_SECONDS", 600)
    store, found = SqliteStore(tmp_path), []
    store.cache_put("k", b"v", 100)
    with closing(sqlite3.connect(tmp_path / "cache.sqlite3")) as writer:
        writer.execute("BEGIN IMMEDIATE")
        reader = threading.Thread(target=lambda: found.append(store.cache_get("k")))
        reader.start()
        reader.join(60)
        assert found == [b"v"]


def test_only_the_pipe_of_a_subscriber_that_was_killed_is_removed(tmp_path):
    pipes = PipeFolder(tmp_path)
    with pipes.subscriber_pipe("alive"):
        for name in ("killed.1", QUICK):
            os.mkfifo(tmp_path / name)
        for path in tmp_path.iterdir():
            os.utime(path, (0, 0))
        os.mkfifo(tmp_path / "new.1")
        pipes.tidy()
        assert {path.stem for path in tmp_path.iterdir()} == {"alive", "new", QUICK}
    pipes.leave_queue(QUICK)
    assert {path.stem for path in tmp_path.iterdir()} == {"new"}


@only_redis
@pytest.mark.parametrize("protocol", [2, 3])
def test_a_notification_before_the_wait_is_not_missed(redis_server, protocol, monkeypatch):
    monkeypatch.setattr("winnable.worker.storage.redis_transaction.NOTIFICATION_SECONDS", 600)
    store = RedisStore(f"{redis_server.url}?protocol={protocol}&socket_timeout=600")
    store.change(lambda transaction: transaction.notify("topic"))
    with store.subscribe("topic") as subscription:
        waiter = threading.Thread(target=lambda: [subscription.wait(600) for _ in range(2)])
        waiter.start()
        eventually(lambda: redis_server.client.info()["blocked_clients"])
        store.change(lambda transaction: transaction.notify("topic"))
        waiter.join(40)
        assert not waiter.is_alive()


def test_a_plain_file_is_not_taken_for_a_pipe(tmp_path):
    (tmp_path / QUICK).touch()
    with PipeFolder(tmp_path).worker_pipe(QUICK) as pipe:
        assert pipe is None


def test_a_sleeping_worker_is_woken_to_stop(redis_server, tmp_path, monkeypatch):
    monkeypatch.setattr("winnable.worker.storage.base.FALLBACK_SECONDS", 600)
    store = open_store(redis_server and f"{redis_server.url}?socket_timeout=600", str(tmp_path))
    stopping = threading.Event()
    # The worker calls `idle` just before it sleeps, and does not look at the event in between.
    worker = threading.Thread(target=store.serve, args=(QUICK, print, stopping.set, stopping))
    worker.daemon = True
    worker.start()
    worker.join(40)
    assert not worker.is_alive()
