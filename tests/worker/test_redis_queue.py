"""On Redis, every execution reaches a worker as a dramatiq message, and none is left behind."""

import threading
import time

import dramatiq
import pytest
import redis
from dramatiq.brokers.redis import RedisBroker

from tests.support.servers import eventually
from tests.support.service import only_redis
from winnable.worker.storage.redis import RedisStore
from winnable.worker.storage.redis_keys import PREFIX
from winnable.worker.storage.redis_queue import RedisQueue

NAMESPACE = f"{PREFIX}queue"

pytestmark = only_redis


@pytest.fixture
def store(redis_server):
    return RedisStore(redis_server.url)


@pytest.fixture
def queue(redis_server):
    return RedisQueue(redis_server.client, NAMESPACE)


@pytest.fixture
def start_worker(store):
    """Starts a worker, and returns the list of the ids that it has run."""
    stopping, threads = threading.Event(), []

    def start(yields=lambda _ran: False):
        ran = []

        def run(name):
            ran.append(name)
            if yields(ran):
                make_due(store, name)
            else:
                store.change(lambda transaction: transaction.clear_due_time("bulk", name))

        arguments = ("bulk", run, lambda: False, stopping)
        threads.append(threading.Thread(target=store.serve, args=arguments, daemon=True))
        threads[-1].start()
        return ran

    yield start
    stopping.set()
    for thread in threads:
        thread.join()


def make_due(store, name, in_seconds=0):
    store.change(
        lambda transaction: transaction.set_due_time("bulk", name, time.time() + in_seconds)
    )


def submit(store, name):
    make_due(store, name)
    store.send_message("bulk", name)


def has_no_messages(redis_server):
    return not redis_server.client.keys(f"{NAMESPACE}:*bulk*")


def test_a_message_wakes_one_blocked_worker_and_no_other(redis_server, queue):
    client, received = redis_server.client, []

    def wait():
        patient = RedisQueue(redis.Redis(port=redis_server.port, socket_timeout=600), NAMESPACE)
        received.append(patient.wait_for_message("bulk", 600, "interrupt"))

    for _ in range(3):
        threading.Thread(target=wait, daemon=True).start()
    eventually(lambda: client.info()["blocked_clients"] == 3)
    for name, still_blocked in (("a", 2), ("b", 1), ("c", 0)):
        queue.send("bulk", name)
        assert client.info()["blocked_clients"] == still_blocked
    eventually(lambda: len(received) == 3)
    assert sorted(delivery.execution_id for delivery in received) == ["a", "b", "c"]
    assert sorted(queue.unacknowledged("bulk", 9)) == ["a", "b", "c"]


def test_waiting_for_a_message_leaves_the_keys_as_dramatiqs_own_fetch_does(redis_server, queue):
    def state_after(take):
        client = redis_server.client
        client.flushall()
        for name in "ab":
            queue.send("bulk", name)
        return (
            take(),
            sorted(client.keys()),
            client.lrange(f"{NAMESPACE}:bulk", 0, -1),
            queue.unacknowledged("bulk", 9),
        )

    fetched = state_after(lambda: queue.receive("bulk"))
    assert fetched[0] == ("a", "a")
    assert state_after(lambda: queue.wait_for_message("bulk", 1, "interrupt")) == fetched


def test_a_message_that_comes_to_a_stopping_worker_is_requeued(store, queue):
    ran, stopping = [], threading.Event()

    def idle():
        submit(store, "late")
        stopping.set()
        return False

    store.serve("bulk", ran.append, idle, stopping)
    assert (ran, queue.receive("bulk")) == ([], ("late", "late"))


def test_a_message_is_acknowledged_only_after_its_execution_has_run(
    redis_server, store, queue, start_worker
):
    held = []
    submit(store, "a")
    start_worker(lambda _: held.extend(queue.unacknowledged("bulk", 9)))
    eventually(lambda: has_no_messages(redis_server))
    assert held == ["a"]


def test_an_execution_that_yields_goes_to_the_back(redis_server, store, start_worker):
    for name in "abc":
        submit(store, name)
    ran = start_worker(yields=lambda ran: len(ran) <= 4)
    eventually(lambda: has_no_messages(redis_server))
    assert "".join(ran) == "abcabca"


def test_a_dead_workers_message_is_requeued_when_its_lease_ends(
    redis_server, store, queue, start_worker
):
    for name in ("running", "cancelled"):
        submit(store, name)
        assert queue.receive("bulk") == (name, name)
    make_due(store, "running", in_seconds=600)
    store.change(lambda transaction: transaction.clear_due_time("bulk", "cancelled"))
    ran = start_worker()
    eventually(lambda: queue.unacknowledged("bulk", 9) == ["running"])
    assert ran == []
    make_due(store, "running")
    eventually(lambda: has_no_messages(redis_server))
    assert ran == ["running"]


def test_a_lost_message_is_sent_again_though_the_queue_is_never_empty(
    redis_server, store, start_worker
):
    make_due(store, "lost")
    for name in "ab":
        submit(store, name)
    ran = start_worker(yields=lambda ran: "lost" not in ran)
    eventually(lambda: has_no_messages(redis_server))
    assert ran.count("lost") == 1


def test_a_message_that_a_dying_worker_had_only_popped_is_sent_again(
    redis_server, store, start_worker
):
    submit(store, "popped")
    assert redis_server.client.lpop(f"{NAMESPACE}:bulk") == b"popped"
    ran = start_worker()
    eventually(lambda: has_no_messages(redis_server))
    assert ran == ["popped"]


def test_a_message_that_was_sent_twice_leaves_nothing_behind(redis_server, store, start_worker):
    submit(store, "twice")
    store.send_message("bulk", "twice")
    ran = start_worker()
    eventually(lambda: has_no_messages(redis_server))
    assert ran == ["twice"]


@pytest.mark.parametrize(
    "damage", [b"{", b"\xff", b"[]", dramatiq.Message("bulk", "run_job", (), {}, {}).encode()]
)
def test_a_damaged_message_is_dropped_however_it_is_received(redis_server, queue, damage):
    for take in (queue.receive, lambda name: queue.wait_for_message(name, 1, "interrupt")):
        queue.send("bulk", "a")
        redis_server.client.hset(f"{NAMESPACE}:bulk.msgs", "a", damage)
        assert take("bulk") is None
        assert has_no_messages(redis_server)


def test_the_execution_behind_a_damaged_message_is_run(redis_server, store, start_worker):
    make_due(store, "damaged", in_seconds=-60)
    store.send_message("bulk", "damaged")
    redis_server.client.hset(f"{NAMESPACE}:bulk.msgs", "damaged", b"{")
    ran = start_worker()
    eventually(lambda: ran and has_no_messages(redis_server))
    assert ran == ["damaged"]


def test_the_queue_that_format_1_left_is_run(redis_server, store, start_worker):
    """Its messages have random ids, and an execution that was running or had yielded has none."""
    broker = RedisBroker(client=redis_server.client, namespace=NAMESPACE, middleware=[])
    broker.enqueue(dramatiq.Message("bulk", "run_job", ("queued",), {}, {}))
    for name in ("queued", "was running"):
        make_due(store, name)
    ran = start_worker()
    eventually(lambda: not store.depth("bulk") and has_no_messages(redis_server))
    assert set(ran) == {"queued", "was running"}
