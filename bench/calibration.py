"""Fits the line that turns the estimates of fair hints into `win_chance`, and checks it."""

import math
from statistics import fmean
from typing import NamedTuple

from tests.support.players import FairGame
from winnable.solvers.advice.fair.networks import calibrated, log_odds

BANDS = 5
NEWTON_STEPS = 20


class Forecast(NamedTuple):
    chance: float
    won: bool


def forecasts_in(played: list[FairGame]) -> list[Forecast]:
    """A chance of 0 or 1 is left out, since it is no estimate: the game has been decided."""
    return [
        Forecast(chance, game.won) for game in played for chance in game.chances if 0 < chance < 1
    ]


def fit(forecasts: list[Forecast]) -> tuple[float, float]:
    """The slope and the offset of a logistic regression on the log-odds, by Newton's method."""
    points = [(log_odds(chance), won) for chance, won in forecasts]
    slope = offset = 0.0
    for _ in range(NEWTON_STEPS):
        chances = [1 / (1 + math.exp(-slope * x - offset)) for x, _ in points]
        errors = [(x, won - chance) for (x, won), chance in zip(points, chances, strict=True)]
        spreads = [
            (x, chance * (1 - chance)) for (x, _), chance in zip(points, chances, strict=True)
        ]
        by_slope, by_offset = (sum(error * x**power for x, error in errors) for power in (1, 0))
        a, b, c = (sum(spread * x**power for x, spread in spreads) for power in (2, 1, 0))
        determinant = a * c - b * b
        slope += (c * by_slope - b * by_offset) / determinant
        offset += (a * by_offset - b * by_slope) / determinant
    return round(slope, 3), round(offset, 3)


def cross_validated(played: list[FairGame]) -> list[Forecast]:
    """The forecasts of each half of the games, by the line that fits the other half."""
    even, odd = forecasts_in(played[::2]), forecasts_in(played[1::2])
    return [
        Forecast(calibrated(chance, line), won)
        for line, others in ((fit(even), odd), (fit(odd), even))
        for chance, won in others
    ]


def said_and_won(forecasts: list[Forecast]) -> list[tuple[float, float]]:
    """For each fifth of the chance, the mean chance that was said and the share then won."""
    bands: dict[int, list[Forecast]] = {}
    for forecast in forecasts:
        bands.setdefault(int(forecast.chance * BANDS), []).append(forecast)
    return [
        (fmean(each.chance for each in band), fmean(each.won for each in band))
        for _, band in sorted(bands.items())
    ]


def widest_gap(forecasts: list[Forecast]) -> float:
    return max(abs(said - won) for said, won in said_and_won(forecasts))


def error_in_words(forecasts: list[Forecast]) -> str:
    if not forecasts:
        return "no win_chance"
    pairs = ", ".join(f"{said:.0%} said and {won:.0%} won" for said, won in said_and_won(forecasts))
    return f"win_chance within {100 * widest_gap(forecasts):.1f} points: {pairs}"
