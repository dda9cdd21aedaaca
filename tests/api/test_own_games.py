import pytest

from tests.support.servers import LiveService

# One process runs them all, so that the service is started once.
pytestmark = pytest.mark.xdist_group("own-games")

ENDING = {
    "format": 1,
    "name": "Ending",
    "pack": {"ranks": 2},
    "tableau": {"columns": 1, "cards": 8},
}
BOARD = "t1: AC 2C 2D AD 2H AH 2S AS"


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    games = tmp_path_factory.mktemp("games")
    (games / "House Rules.toml").write_text(
        'format = 1\nname = "Ours"\ntableau = {columns = 13, cards = 4}'
    )
    flags = ["--games", games, "--workers", 1, "--web-workers", 1, "--stock-size", 0]
    with LiveService(tmp_path_factory.mktemp("data"), serve_flags=flags) as live:
        yield live, games


def test_a_game_of_the_folder_is_served(service):
    live, _ = service
    assert "house-rules" in [game["id"] for game in live.get("/v1/games").json()]
    assert live.get("/v1/games/house-rules/deals/1").json()["game"] == "house-rules"
    assert live.post("/v1/generate", {"game": "House Rules"}).json()["deals"]


def test_rules_of_one_name_do_not_share_answers(service):
    live, _ = service
    games = (ENDING, ENDING | {"cells": {"count": 1}})
    results = [live.post("/v1/solve", {"game": game, "board": BOARD}).json() for game in games]
    assert [result["verdict"] for result in results] == ["unsolvable", "solvable"]


def test_a_game_is_never_a_path(service):
    live, games = service
    response = live.post("/v1/solve", {"game": str(games / "House Rules.toml"), "deal": 1})
    assert (response.status_code, response.json()["detail"][:12]) == (422, "Unknown game")
