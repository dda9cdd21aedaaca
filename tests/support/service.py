"""What the tests of the service's routes have in common."""

from typing import Any

import pytest
from flask.testing import FlaskClient

from tests.support.hard_deals import HARD_KLONDIKE
from tests.support.servers import eventually

#: The headers of a request that does not wait for its result.
AT_ONCE = {"Prefer": "respond-async"}
EASY = {"game": "klondike", "deal": 1}
#: Its search outlasts any test.
LONG = HARD_KLONDIKE | {"timeout": 200}

only_sqlite = pytest.mark.parametrize("redis_server", ["sqlite"], indirect=True)
only_redis = pytest.mark.parametrize("redis_server", ["redis"], indirect=True)


def without_stats(result: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in result.items() if key != "stats"}


def status_of(client: FlaskClient, job: str) -> str:
    return client.get(job, headers=AT_ONCE).json["status"]


def start_in_bulk(client: FlaskClient, verb: str, request: dict[str, Any]) -> str:
    """Submits a job, waits until a bulk worker runs it, and returns its address."""
    job = client.post(f"/v1/{verb}", json=request, headers=AT_ONCE).location
    eventually(lambda: 'depth{queue="bulk"} 0' not in client.get("/metrics").text)
    eventually(lambda: status_of(client, job) == "running")
    return job
