"""What earlier releases stored opens whole."""

import json
import shutil
from pathlib import Path

import pytest

import winnable
from tests.promises.stored import FOR_AGES, WIN
from tests.support.servers import HAS_REDIS, LiveService, RedisServer


@pytest.mark.parametrize("back_end", ["sqlite", "redis"])
@pytest.mark.parametrize(
    "fixture", sorted(Path(__file__).parent.glob("format-*")), ids=lambda p: p.name
)
@pytest.mark.thorough
def test_jobs_and_cached_wins_are_still_there(fixture, back_end, tmp_path):
    if back_end == "redis" and not HAS_REDIS:
        pytest.skip("redis-server is not installed")
    folder = shutil.copytree(fixture / back_end, tmp_path / "data")
    jobs = json.loads((fixture / "jobs.json").read_text())[back_end]
    redis = RedisServer(folder, from_dump=True) if back_end == "redis" else None
    live = LiveService(folder, redis, FOR_AGES)
    try:
        assert live.get(jobs["cancelled"]).json()["status"] == "cancelled"
        for state in ("done", "queued"):
            win, loss = live.finished(jobs[state])["result"]["results"]
            assert (win["id"], loss["verdict"]) == ("mine", "unsolvable")
            assert winnable.verify(**WIN, moves=win["moves"]).won
        assert win["stats"]["cached"]  # the queued job ran just now
    finally:
        live.stop()
        if redis:
            redis.kill()
