import sqlite3
from contextlib import closing
from http import HTTPStatus

import pytest

import winnable
from tests.support.hard_deals import HARD_KLONDIKE
from tests.support.servers import eventually
from tests.support.service import AT_ONCE, EASY, LONG, only_sqlite, status_of, without_stats
from winnable.solvers.verbs import VERBS
from winnable.worker.storage.redis_keys import CACHE_KEYS


def test_every_verb_answers_as_the_library_does(site):
    client = site()
    for verb in VERBS.values():
        request = {**verb.example, "id": ["any", 1]}
        response = client.post(f"/v1/{verb.name}", json=request)
        assert without_stats(response.json) == without_stats(verb.answer(request).to_json())


def test_table_games_have_a_list_of_their_own_and_share_the_cache_and_batches(site):
    client = site()
    listed = {game["id"]: game for game in client.get("/v1/table-games").json}
    assert listed["gin-rummy"] == client.get("/v1/table-games/Gin").json
    assert client.get("/v1/table-games/klondike").status_code == 404
    assert client.get("/v1/games/whist").status_code == 404

    typed = {"game": "tarot", "board": "AS 2H / KH QH"}
    first = client.post("/v1/tricks", json=typed).json
    same = client.post("/v1/tricks", json={"game": "tarot", "position": first["position"]}).json
    assert same["stats"]["cached"]
    assert same["line"] == first["line"]
    assert "assumed" not in same
    for other in ({"trump": "H"}, {"seat": 2}, {"peek": False}, {"moves": ["AS"]}):
        assert not client.post("/v1/tricks", json=typed | other).json["stats"]["cached"]
    batch = {"verb": "tricks", "requests": [typed, typed | {"board": "AS / AS"}]}
    good, bad = client.post("/v1/batch", json=batch).json["results"]
    assert (good["points"], bad["error"]["detail"][:15]) == (first["points"], "AS occurs twice")


def test_a_deal_number_and_its_position_share_a_cache_entry(site):
    client = site()
    first = client.post("/v1/solve", json=EASY | {"id": "a"}).json
    same = {"game": "klondike", "position": first["position"], "rules": {"draw": 3}, "timeout": 1}
    second = client.post("/v1/solve", json=same).json
    assert (first["id"], first["deal"], first["stats"]["cached"]) == ("a", "pysol:1", False)
    assert (second["id"], "deal" in second, second["stats"]["cached"]) == (None, False, True)
    assert second["moves"] == first["moves"]
    for other in ({"rules": {"draw": 1}}, {"moves": ["draw"]}, {"max_nodes": 10**6}):
        assert not client.post("/v1/solve", json=EASY | other).json["stats"]["cached"]


def test_a_loss_is_proved_again_for_a_caller_who_trusts_no_shortcut(site):
    client, address = site(), "/v1/games/klondike/deals/12?max_nodes=3000"
    assert client.get(address).json["verdict"] == "unsolvable"
    assert client.get(f"{address}&reductions=none").json["verdict"] == "unknown"


@pytest.mark.parametrize("quick_seconds", [0.05, 1e-6], ids=["searched", "not yet searched"])
def test_a_hard_deal_becomes_a_job_with_progress(site, quick_seconds):
    client = site(quick_seconds=quick_seconds)
    job = client.post("/v1/solve", json=HARD_KLONDIKE | {"timeout": 1, "id": 7}, headers=AT_ONCE)
    assert (job.status_code, job.headers["Retry-After"]) == (202, "1")
    assert job.location == f"/v1/jobs/{job.json['id']}"
    # The count is 0 at first if the quick queue's slice ended before the search began.
    eventually(lambda: client.get(job.location, headers=AT_ONCE).json["progress"].get("nodes"))
    done = client.get(job.location).json
    assert (done["status"], done["result"]["id"], done["result"]["reason"]) == ("done", 7, "time")
    assert client.delete(job.location).json["status"] == "done"


def test_equal_requests_share_work_that_stops_when_the_last_caller_cancels(site):
    client = site()
    first, second = (client.post("/v1/solve", json=LONG, headers=AT_ONCE) for _ in range(2))
    assert first.location != second.location
    eventually(lambda: 'winnable_queue_depth{queue="bulk"} 1.0' in client.get("/metrics").text)
    for _ in range(2):
        assert client.delete(first.location).json["status"] == "cancelled"
    assert status_of(client, second.location) in ("queued", "running")
    client.delete(second.location)
    # The only bulk worker is free again.
    assert client.post("/v1/solve", json=LONG | {"timeout": 0.2}).json["reason"] == "time"


def test_quick_work_passes_long_work(site):
    client = site()
    jobs = [client.post("/v1/solve", json=LONG | {"timeout": t}, headers=AT_ONCE) for t in (99, 98)]
    assert client.post("/v1/solve", json=EASY).json["verdict"] == "solvable"
    assert {status_of(client, job.location) for job in jobs} <= {"queued", "running"}


def test_a_batch_is_one_job_with_its_results_in_order(site):
    requests = [EASY | {"id": 1}, {"id": 2, "game": "chess"}, 3, LONG | {"id": 4, "timeout": 0.2}]
    results = site().post("/v1/batch", json={"requests": requests}).json["results"]
    assert [result["id"] for result in results] == [1, 2, None, 4]
    assert [result.get("verdict") for result in results] == ["solvable", None, None, "unknown"]
    assert results[1]["error"]["detail"].startswith("Unknown game 'chess'")


@pytest.mark.thorough
def test_a_job_expires(site):
    client = site(job_seconds=1)
    job = client.post("/v1/solve", json=LONG, headers=AT_ONCE)
    assert client.get(job.location).json["error"]["title"] == "Job expired"
    eventually(lambda: client.get(job.location).status_code == 404)


def test_what_http_caches_may_keep(site):
    client = site()
    win = client.get("/v1/games/klondike/deals/1?draw=1&foundation_return=false")
    assert (
        win.json["rules"].items() >= {"draw": 1, "passes": None, "foundation_return": False}.items()
    )
    assert win.headers["Cache-Control"] == "public, max-age=86400"
    again = client.get(win.request.url, headers={"If-None-Match": win.headers["ETag"]})
    assert (again.status_code, again.data, again.headers["ETag"]) == (304, b"", win.headers["ETag"])
    loss = client.get("/v1/games/klondike/deals/solvitaire:1")
    assert (loss.json["verdict"], loss.cache_control.no_cache) == ("unsolvable", True)
    unknown = client.get("/v1/games/klondike/deals/1?max_nodes=1")
    assert (unknown.headers["Cache-Control"], "ETag" in unknown.headers) == ("no-store", False)


def test_an_answer_that_prefer_can_change_says_so(site):
    client = site()
    job = client.post("/v1/solve", json=LONG, headers=AT_ONCE)
    cached = [client.get("/v1/games/klondike/deals/1") for _ in range(2)]
    for response in (job, client.get(job.location, headers=AT_ONCE), *cached):
        assert "Prefer" in response.vary
    assert "Prefer" not in client.get("/v1/games/klondike").vary


def test_games(site):
    client = site(queues=())
    assert client.get("/v1/games").json == [game.to_json() for game in winnable.games()]
    assert client.get("/v1/games/puzzle").json["options"]["swaps"]["choices"] == ["any", "adjacent"]


def test_the_api_browser_needs_no_other_host(site):
    client = site(queues=())
    page = client.get("/docs").text
    files = [part.split('"')[0] for part in page.split('src="')[1:]]
    assert "//" not in page
    assert [client.get(f"/{file}").status_code for file in files] == [200, 200]


@only_sqlite
def test_the_page_may_load_nothing_from_elsewhere(site):
    policy = site(queues=()).get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'self';" in policy


def test_a_damaged_cache_entry_is_solved_again(site, redis_server, tmp_path):
    client = site()
    assert client.post("/v1/solve", json=EASY).json["verdict"] == "solvable"
    if redis_server:
        ((key, value),) = redis_server.client.hgetall(CACHE_KEYS[0]).items()
        redis_server.client.hset(CACHE_KEYS[0], key, value.replace(b'"solvable"', b'"unsolvable"'))
    else:
        with closing(sqlite3.connect(tmp_path / "cache.sqlite3")) as cache, cache:
            cache.execute("UPDATE entries SET value = replace(value, 'solvable', 'unsolvable')")
    again = client.post("/v1/solve", json=EASY).json
    assert (again["verdict"], again["stats"]["cached"]) == ("solvable", False)


@only_sqlite
class TestRefusals:
    @pytest.mark.parametrize(
        ("call", "body", "status", "detail"),
        [
            ("POST /v1/solve", "{", 400, "not valid JSON"),
            ("POST /v1/solve", [], 422, "A request is an object"),
            ("POST /v1/solve", EASY | {"rule": {}}, 422, "did you mean 'rules'?"),
            ("POST /v1/solve", EASY | {"game": "../../etc/passwd"}, 422, "Unknown game"),
            ("POST /v1/solve", EASY | {"moves": ["redeal"]}, 422, "Move 1 (redeal) is illegal"),
            ("POST /v1/solve", " " * 2**20 + "{}", 413, "max-body of 1,048,576 bytes"),
            ("POST /v1/solve", "[" * 33 + "]" * 33, 422, "max-nesting of 32"),
            ("POST /v1/solve", "[" * 10_000, 422, "max-nesting of 32"),
            ("POST /v1/deal", EASY | {"moves": ["draw"] * 5001}, 422, "max-moves of 5,000"),
            ("POST /v1/solve", EASY | {"timeout": 301}, 422, "max-timeout of 300"),
            ("POST /v1/solve", EASY | {"threads": 2}, 422, "max-threads of 1"),
            ("POST /v1/batch", {"requests": [{}] * 1001}, 422, "max-count of 1,000"),
            ("POST /v1/survey", {"count": 1001, "rows": True}, 422, "Because 'rows' asks"),
            ("POST /v1/batch", {"verb": "solv", "requests": []}, 422, "did you mean 'solve'?"),
            (
                "POST /v1/survey",
                {"game": "klondike", "start": 10**20, "count": 101},
                422,
                "outside",
            ),
            ("POST /v1/generate", {"game": "klondike", "timeout": -1}, 422, "greater than 0"),
            ("GET /v1/solve", None, 405, "not allowed"),
            ("GET /v1/jobs/" + "0" * 32, None, 404, "no job"),
            ("DELETE /v1/jobs/x", None, 404, "no job"),
            ("GET /v1/games/klondik", None, 404, "did you mean 'klondike'?"),
            ("GET /v1/games/klondike/deals/1?draw=9", None, 422, "'draw' takes 1 to 7"),
        ],
        ids=lambda value: str(value)[:24],
    )
    def test_a_refusal_names_its_cause(self, site, call, body, status, detail):
        method, path = call.split()
        content = {"data": body} if isinstance(body, str) else {"json": body}
        response = site(queues=()).open(path, method=method, **content)
        assert (response.status_code, response.json["status"]) == (status, status)
        assert response.content_type == "application/problem+json"
        assert detail in response.json["detail"]
        is_plain = response.json["title"] == HTTPStatus(status).phrase
        assert (response.json["type"] == "about:blank") == is_plain

    def test_a_default_over_a_limit_is_lowered(self, site):
        result = site(max_timeout=0.1).post("/v1/solve", json=HARD_KLONDIKE).json
        assert (result["reason"], result["stats"]["seconds"] < 10) == ("time", True)

    def test_api_keys(self, site):
        client = site(queues=(), api_keys="one, two")
        tries = [{}, {"X-API-Key": "öne"}, {"X-API-Key": "one"}, {"Authorization": "Bearer two"}]
        statuses = [client.get("/v1/games", headers=headers).status_code for headers in tries]
        assert statuses == [401, 401, 200, 200]
        assert client.get("/healthz").status_code == 200

    def test_cors(self, site):
        client = site(queues=(), cors_origins="https://a.example", api_keys="k")
        for origin, allowed in [("https://a.example",) * 2, ("https://b.example", None)]:
            preflight = client.options("/v1/solve", headers={"Origin": origin})
            assert (preflight.status_code, preflight.access_control_allow_origin) == (200, allowed)

    def test_only_a_plain_request_id_is_taken_over(self, site):
        client = site(queues=())
        for given, is_kept in [("trace-1", True), ('a" b', False), ("x" * 65, False)]:
            response = client.get("/healthz", headers={"X-Request-Id": given})
            assert (response.headers["X-Request-Id"] == given) == is_kept


def test_a_full_queue_refuses_new_work_but_not_more_callers(site):
    client = site(queues=(), max_queue=1)
    posts = [client.post("/v1/solve", json=EASY | {"deal": n}, headers=AT_ONCE) for n in (1, 2, 1)]
    assert [response.status_code for response in posts] == [202, 503, 202]
    assert ("max-queue" in posts[1].json["detail"], posts[1].headers["Retry-After"]) == (True, "5")


def test_the_rate_limit_is_shared_by_web_processes(site):
    clients = [site(queues=(), rate_limit=3) for _ in range(2)]
    # Seven requests, so that four fall in one minute even if the minute turns.
    responses = [clients[n % 2].get("/v1/games") for n in range(7)]
    assert [response.status_code for response in responses[:3]] == [200] * 3
    refused = next(response for response in responses if response.status_code == 429)
    assert 1 <= int(refused.headers["Retry-After"]) <= 60


@only_sqlite
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_body_may_start_with_a_byte_order_mark(site, encoding):
    body = '{"game": "klondike", "deal": 1, "id": "caf\xe9"}'.encode(encoding)
    assert site(queues=()).post("/v1/deal", data=body).json["id"] == "caf\xe9"
