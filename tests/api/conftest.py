import threading

import pytest

from tests.support.servers import LiveService
from winnable.api.app import create_app
from winnable.api.settings import ServeSettings
from winnable.worker.backends import open_store
from winnable.worker.runner import Runner
from winnable.worker.settings import QUEUES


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
def live(redis_server, tmp_path):
    flags = ["--workers", 1, "--lease-seconds", 1.5, "--drain-seconds", 0.2]
    service = LiveService(tmp_path, redis_server, flags, ["--web-workers", 1])
    yield service
    service.stop()
