"""Each expected score is worked out from the words of its scoring."""

import pytest

import winnable

BOARD = (
    "t1: <9D> QH | t2: KS | t3: <JD> <KH> TD | t4: KC | t5: <KD> QD | t6: | t7: "
    "| waste: QS JH | foundations: QC 8D TH JS"
)


def score(moves, scoring="standard", **keys):
    return winnable.deal("klondike", board=BOARD, moves=moves, scoring=scoring, **keys).score


@pytest.mark.parametrize(
    ("moves", "points"),
    [
        ("", 0),
        ("QH t2", 5),  # a card is turned up
        ("QH t2, 9D f", 15),
        ("JH f, QS f", 20),
        ("JS f-t1", 0),  # the score never falls below 0
        ("QH t2, 9D f, TD f, JS f-t2", 15),
        ("QH t2, 9D f, TD f, KH t6, QC f-t6, JH t6", 25),
    ],
)
def test_standard_scoring(moves, points):
    assert score(moves) == points


@pytest.mark.parametrize(("draw", "redeals", "cost"), [(1, 1, 30), (3, 3, 0), (3, 4, 20)])
def test_late_passes_cost_points(draw, redeals, cost):
    one_pass = ", redeal" + ", draw" * (2 if draw == 1 else 1)
    assert score("QH t2, 9D f, TD f" + one_pass * redeals, rules={"draw": draw}) == 30 - cost


def test_vegas_pays_for_every_card_that_is_home():
    assert score("", "vegas") == -52 + 5 * 41
    assert score("JH f", "vegas") == score("", "vegas") + 5 == score("JS f-t1", "vegas") + 10
    assert winnable.solve("klondike", deal=1, scoring="Vegas").score == 208


def test_a_preset_may_have_a_scoring_and_the_request_overrides_it():
    assert winnable.deal("klondike", deal=1, preset="vegas").score == -52
    assert winnable.deal("klondike", deal=1, preset="vegas", scoring="windows").score == 0
    assert "score" not in winnable.deal("klondike", deal=1, preset="solvitaire").to_json()


def test_the_score_of_a_solution_includes_the_moves_of_the_request():
    keys = {"deal": 1, "rules": {"suits": 1}, "scoring": "microsoft"}
    line = winnable.solve("spider", **keys).moves
    result = winnable.solve("spider", **keys, moves=line[:10])
    assert result.score == 500 + 8 * 100 - 10 - len(result.moves)
    assert winnable.verify("spider", **keys, moves=line[:10]).score == 490


def test_golf_counts_the_cards_left():
    result = winnable.solve("golf", deal=1, best=True, scoring="cards-left")
    assert 0 < result.score == 35 - result.home
    assert winnable.deal("golf", deal=1, moves="draw", scoring="golf").score == 35


def test_a_rule_file_has_its_own_scorings():
    tableau = {"columns": 4, "cards": 13}
    game = {"format": 1, "name": "Own", "tableau": tableau, "scorings": {"own": {"start": 7}}}
    assert winnable.deal(game, deal=1, scoring="own").score == 7
    presets = {"app": {"text": "", "rules": {}, "scoring": "other"}}
    with pytest.raises(winnable.InputError, match="the scoring 'other', which the file lacks"):
        winnable.deal(game | {"presets": presets}, deal=1)


def with_scoring(game_id, **points):
    return {"format": 1, "name": "Own", "extends": game_id, "scorings": {"own": points}}


def test_a_play_scores_on_a_foundation_that_is_called_the_waste():
    game = with_scoring("tripeaks", play=1)
    assert winnable.deal(game, deal=1, moves="3C 4C draw", scoring="own").score == 2


def test_a_survey_refuses_a_floor_that_adds_points_at_the_first_move():
    game = with_scoring("klondike", start=-52, card_home=5, lowest=0)
    assert winnable.deal(game, deal=1, moves="AS f", scoring="own").score == 5
    with pytest.raises(winnable.InputError, match="depends on the moves"):
        winnable.survey(game, deals=[1], best=True, scoring="own")


def test_every_scoring_states_its_source():
    scorings = [each for game in winnable.games() for each in game.scorings.values()]
    assert len(scorings) >= 4
    assert all(each.text and each.source for each in scorings)


@pytest.mark.parametrize(
    ("game", "complaint"), [("klondike", "did you mean 'vegas'"), ("freecell", "has no scoring")]
)
def test_an_unknown_scoring_is_refused(game, complaint):
    for verb in (winnable.deal, winnable.solve, winnable.verify):
        with pytest.raises(winnable.InputError, match=complaint):
            verb(game, deal=7, scoring="vagas")
