import random

import pytest

from bench import calibration
from bench.calibration import Forecast
from tests.support.players import FairGame
from winnable.solvers.advice.fair.networks import calibrated


def games_whose_true_line_is(line, count):
    rng = random.Random(1)
    estimates = [rng.uniform(0.02, 0.98) for _ in range(count)]
    return [
        FairGame(rng.random() < calibrated(estimate, line), [estimate], [0], is_undecided=False)
        for estimate in estimates
    ]


def test_the_fit_finds_the_line_that_made_the_games():
    forecasts = calibration.forecasts_in(games_whose_true_line_is((0.6, 0.8), 3000))
    assert calibration.fit(forecasts) == pytest.approx((0.6, 0.8), abs=0.1)


def test_no_game_is_judged_by_a_line_that_was_fitted_to_it():
    lucky, unlucky = games_whose_true_line_is((1, 2), 300), games_whose_true_line_is((1, -2), 300)
    in_turns = [game for pair in zip(lucky, unlucky, strict=True) for game in pair]
    forecasts = calibration.cross_validated(in_turns)
    wins_of_likely = [won for chance, won in forecasts if chance > 0.5]
    assert sum(wins_of_likely) < len(wins_of_likely) / 2


def test_a_decided_game_is_no_forecast():
    game = FairGame(True, [0.4, 1.0], [0, 0], is_undecided=False)
    assert calibration.forecasts_in([game]) == [Forecast(0.4, True)]


def test_the_error_is_that_of_the_worst_band():
    right = [Forecast(0.5, True), Forecast(0.5, False)]
    wrong = [Forecast(0.9, True), Forecast(0.9, False)]
    assert calibration.error_in_words(right + wrong) == (
        "win_chance within 40.0 points: 50% said and 50% won, 90% said and 50% won"
    )
