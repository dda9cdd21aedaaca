import pytest

from winnable.api.app import create_app
from winnable.worker.pool import Pool


@pytest.fixture(scope="module")
def client():
    pool = Pool()
    yield create_app(pool).test_client()
    pool.close()


def test_solve(client):
    response = client.post("/v1/solve", json={"game": "klondike", "deal": 1})
    assert (response.status_code, response.json["verdict"]) == (200, "solvable")


def test_bad_input_is_a_problem(client):
    response = client.post("/v1/solve", json={"game": "klondike", "deal": 1, "rule": {}})
    assert (response.status_code, response.content_type) == (422, "application/problem+json")
    assert response.json["detail"] == "Unknown key 'rule': did you mean 'rules'?"
