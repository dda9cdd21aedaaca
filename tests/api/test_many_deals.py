import datetime
import time
from concurrent.futures import ThreadPoolExecutor

import winnable
from tests.support.servers import eventually
from tests.support.service import AT_ONCE, only_sqlite, without_stats
from winnable.solvers.generate import daily_v1
from winnable.solvers.generate.seed_sequence import LISTS
from winnable.solvers.verbs.daily import today
from winnable.worker.deal_pool.records import Bucket
from winnable.worker.jobs import execute
from winnable.worker.settings import BULK, QUICK


def test_the_deal_pool_fills_up_and_hands_no_deal_out_twice(site):
    clients = [site(stock_size=30), site(queues=(), stock_size=30)]
    request = {"game": "fortress", "count": 3, "solution": False}

    def ask(number=0):
        return clients[number % 2].post("/v1/generate", json=request).json

    assert ask()["stats"]["method"] == "search"
    eventually(lambda: ask()["stats"]["method"] == "stock")
    written = request | {"solution": True, "notation": "standard", "count": 1}
    eventually(lambda: clients[0].post("/v1/generate", json=written).json["stats"]["cached"])
    for deal in clients[0].post("/v1/generate", json=written).json["deals"]:
        assert winnable.verify("fortress", deal=deal["deal"], moves=deal["notation"]).won
    time.sleep(0.5)
    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(ask, range(30)))
    deals = [deal["deal"] for result in results for deal in result["deals"]]
    assert len(set(deals)) == 90
    pooled = next(result for result in results if result["stats"]["method"] == "stock")
    again = winnable.generate(**request, seed=pooled["seed"]).to_json()
    assert without_stats(pooled) == without_stats(again)


def test_requests_without_a_seed_share_neither_execution_nor_cache(site):
    client = site(stock_size=0)
    results = [client.post("/v1/generate", json={"game": "fortress"}).json for _ in range(2)]
    assert results[0]["deals"] != results[1]["deals"]
    again = winnable.generate("fortress", seed=results[0]["seed"])
    assert again.to_json()["deals"] == results[0]["deals"]


def test_a_daily_deal_that_was_served_outlives_its_recipe(site, monkeypatch):
    client, path = site(), "/v1/games/fortress/daily?date=2026-03-01&difficulty=hard"
    served = client.get(path)
    assert served.json == winnable.daily("fortress", date="2026-03-01", difficulty="hard").to_json()
    assert "moves" not in served.json
    monkeypatch.setattr(daily_v1, "RECIPE", 99)
    solved = client.get(path + "&solution=true").json
    assert winnable.verify("fortress", deal=served.json["deal"], moves=solved["moves"]).won
    assert client.get(path, headers={"If-None-Match": served.headers["ETag"]}).status_code == 304
    assert "no-cache" in client.get("/v1/games/fortress/daily").headers["Cache-Control"]


@only_sqlite
def test_a_stored_daily_deal_does_not_carry_one_callers_note_to_another(site):
    client = site()
    for note in ("The first caller's note.", None, "The third caller's note."):
        game = {"format": 1, "name": "Mine", "id": "mine", "extends": "fortress"}
        request = {"game": game | ({"note": note} if note else {}), "date": "2026-03-01"}
        assert client.post("/v1/daily", json=request).json == winnable.daily(**request).to_json()


def test_a_copy_of_a_game_with_listed_deals_has_a_bucket_of_its_own():
    for game_id in LISTS:
        copy = {"format": 1, "name": "Mine", "id": "mine", "extends": game_id}
        theirs, mine = (Bucket(game=game, rules={}, difficulty=None) for game in (game_id, copy))
        assert theirs.find_game().signature == mine.find_game().signature
        assert theirs.todays_id() != mine.todays_id()


def test_each_counting_of_a_daily_deal_keeps_its_own_par(site):
    client, keys = site(), {"date": "2026-03-01"}
    for counting in ("actions", "runs", "actions"):
        served = client.get("/v1/games/freecell/daily", query_string=keys | {"counting": counting})
        assert served.json == winnable.daily("freecell", counting=counting, **keys).to_json()


def test_a_future_day_is_refused_at_every_door_unless_a_setting_allows_it(site):
    client, request = site(), {"game": "fortress", "date": str(today() + datetime.timedelta(2))}
    path = f"/v1/games/fortress/daily?date={request['date']}"
    batch = client.post("/v1/batch", json={"verb": "daily", "requests": [request]})
    assert "max-days-ahead" in batch.json["results"][0]["error"]["detail"]
    for response in (client.get(path), client.post("/v1/daily", json=request)):
        assert (response.status_code, "max-days-ahead" in response.json["detail"]) == (422, True)
    assert site(queues=(), max_days_ahead=2).get(path).status_code == 200


def test_counts_are_limited_in_a_batch_too(site):
    client = site(queues=(), max_count=5, max_survey=50)
    for path, body, setting in [
        ("generate", {"game": "fortress", "count": 6}, "max-count"),
        ("survey", {"game": "fortress", "count": 51}, "max-survey"),
        (
            "batch",
            {"verb": "generate", "requests": [{"game": "fortress", "count": 3}] * 2},
            "max-count",
        ),
    ]:
        assert setting in client.post(f"/v1/{path}", json=body).json["detail"]


@only_sqlite
def test_a_future_day_of_the_services_own_game_is_refused_too(site, tmp_path):
    (tmp_path / "mine.toml").write_text('format = 1\nname = "Mine"\nextends = "fortress"\n')
    request = {"game": "mine", "date": str(today() + datetime.timedelta(2))}
    client = site(queues=(), games=str(tmp_path))
    assert "max-days-ahead" in client.post("/v1/daily", json=request, headers=AT_ONCE).text


@only_sqlite
def test_a_request_over_a_limit_fails_alone_in_its_batch(site):
    keys = [{"timeout": 999}, {"count": 6}, {"count": 5, "seed": 1}, {"max_memory": 9999}]
    requests = [{"id": place, "game": "fortress", **each} for place, each in enumerate(keys)]
    batch = {"verb": "generate", "requests": requests}
    results = site(max_count=5).post("/v1/batch", json=batch).json["results"]
    assert [result["id"] for result in results] == [0, 1, 2, 3]
    assert len(results.pop(2)["deals"]) == 5
    for result, limit in zip(results, ("max-timeout", "max-count", "max-memory"), strict=True):
        assert result["error"]["title"] == "Over a limit"
        assert limit in result["error"]["detail"]


def test_a_large_survey_is_shared_among_workers(site):
    client = site(queues=(QUICK, BULK, BULK))
    request = {"game": "fortress", "start": 10**19, "count": 750, "max_nodes": 50, "id": "mine"}
    job = client.post("/v1/survey", json=request, headers=AT_ONCE)
    state = client.get(job.location).json
    assert without_stats(state["result"]) == without_stats(
        winnable.survey(**request, jobs=1).to_json()
    )
    assert (state["progress"]["done"], state["progress"]["total"]) == (750, 750)
    assert 'winnable_jobs_total{status="done"} 8' in client.get("/metrics").text


def test_cancelling_a_survey_stops_its_shards(site):
    client = site()
    job = client.post("/v1/survey", json={"game": "fortress", "count": 10**6}, headers=AT_ONCE)
    eventually(lambda: client.get(job.location, headers=AT_ONCE).json["progress"].get("done"))
    assert client.delete(job.location).json["status"] == "cancelled"
    eventually(lambda: 'depth{queue="bulk"} 0' in client.get("/metrics").text)


def test_a_shard_that_fails_fails_its_survey(site, monkeypatch):
    monkeypatch.setattr(execute, "_answer", lambda *_: 1 / 0)
    assert site().post("/v1/survey", json={"game": "fortress", "count": 500}).status_code == 500


def test_days_are_served_as_each_is_alone_and_not_too_far_ahead(site):
    client = site(max_days_ahead=1, max_count=5)
    address, first = "/v1/games/fortress/daily", today() - datetime.timedelta(1)
    second_alone = client.get(address).json
    for _ in range(2):
        result = client.get(f"{address}?date={first}&days=3").json
        assert result == winnable.daily("fortress", date=first, days=3).to_json()
    assert result["deals"][1].items() <= second_alone.items()
    assert "'days' is over this service's max-days-ahead" in client.get(f"{address}?days=3").text
    assert "max-count" in client.get(f"{address}?date=2026-01-01&days=6").text


def test_a_comparison_with_rows_is_the_same_in_shards_and_from_a_list(site):
    def without_times(result):
        rows = [row | {"seconds": 0, "versus_seconds": 0} for row in result["rows"]]
        return without_stats(result) | {"rows": rows}

    client = site(max_count=120)
    keys = {"versus": {"rules": {"foundation_return": False}}, "rows": True, "max_nodes": 500}
    for deals in ({"start": "pysolfc:1", "count": 120}, {"deals": [9, 3, "pysolfc:4"]}):
        served = client.post("/v1/survey", json={"game": "fortress", **keys, **deals}).json
        direct = winnable.survey("fortress", jobs=1, **keys, **deals).to_json()
        assert without_times(served) == without_times(direct)
    for deals in ({"count": 121}, {"deals": [1] * 121}):
        assert (
            "max-count"
            in client.post("/v1/survey", json={"game": "fortress", **keys, **deals}).text
        )


def test_the_surveys_of_a_batch_share_the_limits(site):
    def status(*requests):
        body = {"verb": "survey", "requests": [{"game": "fortress", **each} for each in requests]}
        return client.post("/v1/batch", json=body).status_code

    client = site(max_survey=5, max_count=3)
    assert status({"deals": [1]}, {"deals": [2, 3]}, {"count": 2, "rows": True}) == 200
    assert status({"deals": [1, 2, 3]}, {"deals": [4, 5, 6]}) == 422
    assert status({"count": 2, "rows": True}, {"deals": [1, 2], "rows": True}) == 422


def test_a_cached_loss_says_what_each_callers_number_calls_for(site):
    client = site()
    notes = [
        client.get(f"/v1/games/fore-cell/deals/{deal}").json.get("note")
        for deal in ("63", "pysolfc:63", "63", "pysolfc:63")
    ]
    assert ["tighter" in (note or "") for note in notes] == [False, True, False, True]
