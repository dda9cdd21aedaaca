import json

import pytest

from tests.multiplayer.test_typed_hands import PBN

GIN = "AS 2S 3S 7H 7D 7C 9C TC JC 4D"


@pytest.mark.parametrize(
    ("arguments", "expected", "status"),
    [
        ("tricks whist deal.pbn", "Tricks for seats 2 and 4: 3. This is exact.", 0),
        ("tricks tarot AS 2H / KH QH --trump spades --moves 2h", "Seat 1 leads   2♥ K♥", 0),
        ("tricks tarot 4 --seats 2 --max-nodes 5", "The nodes ran out.", 3),
        ("tricks tarot AS 2H / KH QH --no-peek --samples 3", "an estimate, from 3 deals", 0),
        ("tricks thousand 3 --samples 5", "Go no higher than 120.", 0),
        (
            "tricks thousand ATKQ9.AT9.A9.AJ / ??x10 --samples 1 --trump S",
            "Name spades",
            0,
        ),
        ("tricks drunkard 5", "Seat 2 wins, in 102 tricks.", 0),
        (f"melds gin {GIN} KH", "Discard    K♥", 0),
        (f"melds gin {GIN} / KS QS JS QC KC 8C 7S 2H 3H 5D", "The knock scores 6.", 0),
        ("score gin 1 60 / 2 -45", "Seat 1 wins, with 510.", 0),
        ("score gin --rounds rounds.json", "The match goes on.", 0),
        ("games --table", "thousand    tricks, score   round_declarer=false", 0),
        ("games drunkard", "--rule six_ace=six", 0),
    ],
)
def test_the_command_answers_in_words(cli, tmp_path, monkeypatch, arguments, expected, status):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "deal.pbn").write_text(PBN, "utf-16")
    (tmp_path / "rounds.json").write_text('[{"knocker": 1, "score": 5}]')
    code, out, err = cli(*arguments.split())
    assert (code, err) == (status, "")
    assert expected in out


def test_table_games_are_not_listed_among_the_solitaires(cli):
    table, solitaires = (
        {game["id"] for game in json.loads(cli("games", "--json", *flags)[1])}
        for flags in (["--table"], [])
    )
    assert table == {"drunkard", "gin-rummy", "tarot", "thousand", "whist"}
    assert not table & solitaires


def test_each_quoted_argument_is_a_hand(cli):
    assert "Seat 2   K♥ Q♥" in cli("tricks", "tarot", "AS 2H", "KH QH")[1]


def test_a_mistyped_flag_is_not_taken_for_a_card(cli):
    status, _, err = cli("tricks", "whist", "1", "--trumps", "S")
    assert (status, "--trumps" in err) == (2, True)
