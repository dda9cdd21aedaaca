import threading
from contextlib import ExitStack

import pytest

from tests.support.servers import LiveService
from winnable.api.app import create_app
from winnable.api.settings import ServeSettings
from winnable.worker.jobs.runner import Runner
from winnable.worker.settings import QUEUES
from winnable.worker.storage.backends import open_store


@pytest.fixture
def store(redis_server, tmp_path):
    """The store that `site` uses."""
    return open_store(redis_server and redis_server.url, str(tmp_path))


@pytest.fixture
def site(redis_server, tmp_path):
    """Makes a client of the service, whose workers are threads of this process."""
    stopping, workers = threading.Event(), []

    def make(queues=QUEUES, **changes):
        settings = ServeSettings(drain_seconds=0, **changes)
        url = redis_server and redis_server.url
        for queue in queues:
            store = open_store(url, str(tmp_path))
            runner = Runner(store, settings, queue)
            thread = threading.Thread(target=runner.serve, args=(stopping,))
            thread.start()
            workers.append((runner, thread))
        client = create_app(settings, open_store(url, str(tmp_path))).test_client()
        client.environ_base["HTTP_PREFER"] = "wait=30"
        return client

    yield make
    stopping.set()
    for runner, _ in workers:
        runner.drain()
    for _, thread in workers:
        thread.join()


@pytest.fixture
def serve(tmp_path):
    """Starts a service with one web process, and so many `workers` for each queue."""

    def start(redis_server=None, flags=(), serve_flags=(), workers=1, **options):
        flags = ["--workers", workers, "--drain-seconds", 0.2, *flags]
        serve_flags = ["--web-workers", 1, *serve_flags]
        live = LiveService(tmp_path, redis_server, flags, serve_flags, **options)
        return services.enter_context(live)

    with ExitStack() as services:
        yield start


@pytest.fixture
def live(redis_server, serve):
    return serve(redis_server, ["--lease-seconds", 1.5])
