"""Hints follow the wins that were costly to find, through the service's store."""

import pytest

import winnable
from tests.support.known_lines import (
    COSTLY,
    FREECELL,
    START,
    WIN,
    count_nodes_alone,
    crossing_lines,
)
from winnable.api.response_cache import REPEATABLE_ROUTE
from winnable.layouts.games.registry import find_game
from winnable.worker.cache.lines import StoredLines, _key_of

EASY = {"game": "freecell", "deal": 1}


def damage(store, position, game=FREECELL):
    store.cache_put(_key_of(game, game.essence(position)), b"\xff", 2**20)


def test_a_hint_follows_a_costly_win_though_it_was_unknown_before(site, store, monkeypatch):
    count_nodes_alone(monkeypatch)
    client, hurried = site(), COSTLY | {"timeout": 0.001}

    def hint(keys):
        return client.post("/v1/hint", json=keys).json

    assert hint(hurried)["verdict"] == "unknown"
    assert hint(hurried)["stats"]["cached"]
    line = client.post("/v1/solve", json=COSTLY).json["moves"]
    assert (hint(hurried)["verdict"], hint(hurried)["move"]) == ("solvable", line[0])
    assert hint(hurried | {"moves": line[:40]})["move"] == line[40]
    bare = winnable.deal(**COSTLY, moves=line[:70]).position.to_json()
    later = hint({"game": COSTLY["game"], "position": bare})
    assert (later["move"], later["stats"]["method"]) == (line[70], "remembered")
    assert hint(COSTLY | {"max_nodes": 3000})["verdict"] == "unknown"

    # A win that is still in the cache brings its line back.
    game, start = find_game(COSTLY["game"]), winnable.deal(**COSTLY)
    damage(store, start.position, game)
    assert hint(hurried)["verdict"] == "unknown"
    assert client.post("/v1/solve", json=COSTLY).json["stats"]["cached"]
    assert hint(hurried)["move"] == line[0]


def test_an_easy_win_is_not_indexed(site, store):
    assert site().post("/v1/solve", json=EASY).json["verdict"] == "solvable"
    assert StoredLines(store, 1).find(FREECELL, START) is None


def test_a_cached_hint_is_served_only_while_it_agrees_with_the_lines(site, store):
    client = site()
    (start, line), _ = crossing_lines()
    keys = {"game": "freecell", "position": start.to_json()}
    fresh = client.post("/v1/hint", json=keys).json["move"]
    again = client.post("/v1/hint", json=keys)
    assert again.json["stats"]["cached"]
    assert REPEATABLE_ROUTE not in again.request.environ
    assert fresh != line[0].to_json()
    StoredLines(store, 1).remember(FREECELL, start, line)
    assert client.post("/v1/hint", json=keys).json["move"] == line[0].to_json()
    damage(store, start)
    assert client.post("/v1/hint", json=keys).json["move"] == fresh


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_of_lines_that_cross_the_newer_is_followed_to_its_end(store, order):
    older, (position, line) = (crossing_lines()[number] for number in order)
    StoredLines(store, 1).remember(FREECELL, *older)
    StoredLines(store, 1).remember(FREECELL, position, line)
    for made, move in enumerate(line):
        assert StoredLines(store, 1).recall(FREECELL, position) == line[made:]
        position = FREECELL.play(position, [move])


def test_a_gap_in_a_line_is_mended_before_the_player_comes_to_it(store):
    lines, second = StoredLines(store, 1), FREECELL.play(START, WIN[:1])
    lines.remember(FREECELL, START, WIN)
    damage(store, second)
    assert lines.find(FREECELL, second) is None
    assert lines.recall(FREECELL, START) == WIN
    assert lines.find(FREECELL, second) == WIN[1:]


def test_a_stored_line_must_replay(store):
    StoredLines(store, 1).remember(FREECELL, START, WIN[:-1])
    assert StoredLines(store, 1).recall(FREECELL, START) is None
