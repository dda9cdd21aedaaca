import pytest

import winnable

NEAR_THE_END = "1 - 290 30 / 1 - 290 30 / 1 - 290 30"


@pytest.mark.parametrize(
    ("game", "rounds", "totals", "winners"),
    [
        ("tarot", "", [], []),
        ("tarot", "12 0 31 / 30 10 18", [42, 10, 49], []),
        ("tarot", "30 30 / 20 25", [50, 55], [1, 2]),
        ("gin", "1 60 / 2 -27", [87, 0], []),
        ("gin", "1 60 / 1 45", [510, 0], [1]),
        ("gin", "1 -27 / 1 0 / 1 60 / 2 -40", [250, 52], [1]),
        ("thousand", "1 100 96 45", [-100, 50], []),
        ("thousand", "2 100 44 100", [40, 100], []),
        ("thousand", "2 80 left", [60, -80], []),
        ("thousand", "2 - 34 75", [30, 80], []),
        ("thousand", "1 120 110 0 slam", [-120, 0], []),
        ("thousand", f"{NEAR_THE_END} / 2 60 130 60", [1000, 150], [1]),
        ("thousand", "1 - 160 160 / " * 6 + "2 60 100 60", [1060, 1020], [2]),
    ],
)
def test_totals_and_winners(game, rounds, totals, winners):
    result = winnable.score(game, rounds=rounds)
    assert (result.totals, result.winners) == (totals, winners)
    assert result.history[-1:] == ([totals] if rounds else [])


def test_the_options_of_thousand():
    def gain(round_, **rules):
        return winnable.score("thousand", rounds=[{"declarer": 1} | round_], rules=rules).totals[0]

    assert gain({"bid": 100, "points": [95, 0]}, round_declarer=True) == 100
    assert gain({"bid": 100, "points": [94, 0]}, round_declarer=True) == -100
    assert gain({"bid": 120, "points": [110, 0], "slam": True}, slam_talon=True) == 120
    assert gain({"bid": 110, "points": [100, 0], "slam": True}, slam_talon=True) == -110


def test_a_seat_must_bid_while_only_the_other_has_850():
    assert winnable.score("thousand", rounds=NEAR_THE_END).must_bid == 2
    assert winnable.score("thousand", rounds="1 - 150 150 / " * 6).must_bid is None
    assert winnable.score("thousand", rounds="1 - 290 30").must_bid is None


@pytest.mark.parametrize(
    "sheet",
    [
        "Friday's match\r\nRound,Declarer,Bid,Seat 1,Seat 2\r\n1,1,100,96,45\r\n\r\n2,2,,33,81\r\n",
        "DECLARER;BID;POINTS 1;POINTS 2\n1;100;96;45\n;;;\n2;;33;81",
        '"1"\t"100"\t"96"\t"45"\n"2"\t""\t"33"\t"81"',
        "2026-03-01\nRound 1: 1 100 96 45\nRound 2: 2 none 33 81",
        "1. 1 100 96 45 / 2. 2 - 33 81",
        "declarer,bid,Ann,Bob,left,slam\n1,100,96,45,FALSE,\n2,,33,81,no,0",
    ],
)
def test_a_score_sheet_as_people_save_it(sheet):
    assert winnable.score("thousand", rounds=sheet).history == [[-100, 50], [-70, 130]]


@pytest.mark.parametrize(
    "sheet",
    [
        "Round,Ann,Bob\n1,12,20\n2,10,5\nTotal,22,25",
        "# my scores\n12 20\n10 5",
        "Hand scores so far\n12 20\n10 5",
        "Hand scores\n12 20\n10 5",
        "Round,Ann,Bob\nRound 1,12,20\nRound 2,10,5",
        "Round Ann Bob\n1. 12 20\n2. 10 5",
        "Game,Ann,Bob\n1,12,20\n2,10,5",
        ",Ann,Bob,,\n1,12,20,,\n2,10,5,,",
        "Ann,Bob,Round\n12,20,1\n10,5,2",
        "Ann,Bob,Remarks\n12.0,20.0,close\n10,5,",
        "Ann;Bob;Total\n12;20;32\n10;5;15",
        "| Round | Ann | Bob |\n|---|---|---|\n| 1 | 12 | 20 |\n| 2 | 10 | 5 |",
    ],
)
def test_no_counter_or_total_is_taken_for_points(sheet):
    result = winnable.score("tarot", rounds=sheet)
    assert result.totals == [22, 25]
    assert "is no round" in result.assumed[0]


@pytest.mark.parametrize(
    ("game", "rounds", "message"),
    [
        ("gin", "1 100 / 2 5", "Round 2 comes after the end"),
        ("gin", "3 10", "In round 1, 'knocker' must be seat 1 or 2"),
        ("gin", "1 10 / 1 x", "In round 2, 'x' is not a whole number"),
        ("gin", "1 10 5", "more numbers"),
        ("gin", "score,knocker\n2,1", "columns are in another order"),
        ("gin", [{"knocker": 1}], "'score' is missing"),
        ("gin", [{"knocker": True, "score": 1}], "not true"),
        ("gin", [{"knoker": 1}], "did you mean 'knocker'"),
        ("gin", [5], "Round 1 must be an object"),
        ("gin", "a title alone", "no rounds"),
        ("tarot", "1 2 / 1 2 3", "In round 2, 'points' must list 2 numbers"),
        ("tarot", "l2 0 31\n10 5 3", "In round 1, 'l2' is not"),
        ("tarot", "12-0-31\n10 5 3", "In round 1, '12-0-31' is not"),
        ("tarot", "Ann,Bob,Cy\n12,20,\n,10,5", "In round 1, the points of seat 3"),
        ("gin", "Ann 25\n2 30", "In round 1, 'ann' is not"),
        ("thousand", "Declarer,Bid,Declarer points,Defender points\n2,60,70,5", "stand by seat"),
        ("tarot", "40 30", "add up to 70"),
        ("tarot", "-1 30", "points of seat 1"),
        ("thousand", "1 65 70 0", "60 to 120 in tens"),
        ("thousand", "1 - left", "needs a 'bid'"),
        ("thousand", "1 60 70 0 left", "no 'points'"),
        ("thousand", "1 120 70 10 slam", "leaves seat 2 no points"),
        ("thousand", f"{NEAR_THE_END} / 2 - 50 50", "seat 2 may not pass"),
        ("whist", [], "Whist keeps no score"),
    ],
)
def test_bad_input_is_named(game, rounds, message):
    with pytest.raises(winnable.InputError, match=message):
        winnable.score(game, rounds=rounds)
