"""What earlier releases stored opens whole."""

import json
import shutil
from pathlib import Path

import pytest

import winnable
from tests.promises.stored import DAILY, FOR_AGES, SURVEY, WIN, renew_daily_deal
from tests.support.servers import HAS_REDIS, LiveService, RedisServer

FIXTURES = sorted(Path(__file__).parent.glob("format-*"))


@pytest.mark.parametrize("back_end", ["sqlite", "redis"])
@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.name)
@pytest.mark.thorough
def test_jobs_cached_wins_and_the_daily_deal_are_still_there(fixture, back_end, tmp_path):
    if back_end == "redis" and not HAS_REDIS:
        pytest.skip("redis-server is not installed")
    folder = shutil.copytree(fixture / back_end, tmp_path / "data")
    renew_daily_deal(folder)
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
        # With no time to wait, a deal that must be computed comes back as a job.
        other_day = live.get(DAILY.replace("01-01", "01-02"), Prefer="wait=0")
        stored = live.get(DAILY, Prefer="wait=0")
        assert (stored.status_code, other_day.status_code) == (200, 202)
        # It is served as it was stored, so it lacks the keys that came later.
        fresh = winnable.daily("klondike", date="2026-01-01").to_json()
        assert stored.json() | {"par": fresh["par"]} == fresh
    finally:
        live.stop()
        if redis:
            redis.kill()


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.name)
def test_a_journal_still_has_its_wins(fixture, tmp_path):
    journal = Path(shutil.copy(fixture / "journal.csv", tmp_path))
    wins = [row for row in journal.read_text().splitlines() if ",solvable," in row]
    assert winnable.survey(**SURVEY, journal=journal).solvable >= len(wins) > 0
    # A row has its time to the microsecond, so an equal one was taken over.
    rows = journal.read_text().splitlines()[-SURVEY["count"] :]
    assert set(wins) <= {row.rstrip(",") for row in rows}
