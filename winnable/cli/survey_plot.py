"""Plots a survey: how its win rate settled as deals were added, and how long the deals took."""

import math
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from winnable.layouts.errors import InputError, quote
from winnable.layouts.game import Game
from winnable.layouts.text.describe import rules_in_words
from winnable.layouts.text.english import join_words
from winnable.solvers.survey.run import Row, wilson_interval
from winnable.solvers.verbs.survey import SurveyResult

try:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
except ImportError:
    raise InputError("--plot needs matplotlib: install winnable with its extra, [plot].") from None

SUFFIXES = (".png", ".svg", ".pdf")
COLOURS = {"solvable": "#2a7d4f", "unsolvable": "#b8433a", "unknown": "#d9a520"}
BINS_PER_DECADE = 6
#: Added to each time, so that a time of 0 has a logarithm.
SHORTEST_SECONDS = 1e-6
#: Each point has this many times the deals of the one before, since their axis is logarithmic.
GROWTH_BETWEEN_POINTS = 1.02
#: The curve starts at the number of deals divided by this. The interval of fewer deals is so wide
#: that it would fill the plot.
WIDEST_SPAN = 200


class Point(NamedTuple):
    """The counts after some of the survey's deals."""

    deals: int
    solvable: int
    unknown: int


class SurveyPlot:
    """Collects rows as a histogram and a few points, so a survey of any size fits in memory."""

    def __init__(self, path: Path) -> None:
        if path.suffix.lower() not in SUFFIXES:
            raise InputError(
                f"--plot takes a {join_words(SUFFIXES, 'or')} file, not {quote(path.name)}."
            )
        if not path.parent.is_dir():
            raise InputError(
                f"--plot names a folder that does not exist: {quote(str(path.parent))}."
            )
        self._path = path
        self._counts: Counter[str] = Counter()
        self._bins: dict[str, Counter[int]] = {verdict: Counter() for verdict in COLOURS}
        self._points: list[Point] = []

    def add(self, row: Row) -> None:
        self._counts[row.verdict] += 1
        time_bin = math.floor(BINS_PER_DECADE * math.log10(row.seconds + SHORTEST_SECONDS))
        self._bins[row.verdict][time_bin] += 1
        deals_at_last_point = self._points[-1].deals if self._points else 0
        if self._counts.total() >= GROWTH_BETWEEN_POINTS * deals_at_last_point:
            self._add_point()

    def _add_point(self) -> None:
        counts = self._counts
        self._points.append(Point(counts.total(), counts["solvable"], counts["unknown"]))

    def save(self, game: Game, result: SurveyResult) -> None:
        self._add_point()
        figure = Figure(figsize=(11, 4.2), layout="constrained")
        figure.suptitle(
            f"{game.about.name} ({rules_in_words(game.rules)}): "
            f"{result.low:.2%} to {result.high:.2%} of {result.count:,} deals",
            parse_math=False,
        )
        rate_axes, time_axes = figure.subplots(1, 2)
        self._draw_rate(rate_axes, result.count)
        self._draw_times(time_axes)
        try:
            figure.savefig(self._path, dpi=130)
        except OSError as error:
            raise InputError(f"Cannot write {quote(self._path.name)}: {error.strerror}.") from None

    def _draw_rate(self, axes: Axes, all_deals: int) -> None:
        points = [point for point in self._points if point.deals >= all_deals / WIDEST_SPAN]
        deals = [point.deals for point in points]
        rates, lows, highs = [], [], []
        for point in points:
            low, _ = wilson_interval(point.solvable, point.deals)
            _, high = wilson_interval(point.solvable + point.unknown, point.deals)
            rates.append(100 * point.solvable / point.deals)
            lows.append(100 * low)
            highs.append(100 * high)
        green = COLOURS["solvable"]
        axes.fill_between(deals, lows, highs, alpha=0.2, color=green, label="95% interval")
        axes.plot(deals, rates, color=green)
        axes.set(xscale="log", xlabel="Deals surveyed", ylabel="Solvable, %")
        axes.legend()

    def _draw_times(self, axes: Axes) -> None:
        for verdict, bins in self._bins.items():
            if not bins:
                continue
            indexes = range(min(bins), max(bins) + 1)
            heights = [bins[index] for index in indexes]
            edges_ms = [1000 * 10 ** (edge / BINS_PER_DECADE) for edge in (*indexes, indexes.stop)]
            colour = COLOURS[verdict]
            axes.stairs(heights, edges_ms, fill=True, alpha=0.6, color=colour, label=verdict)
        axes.set(xscale="log", yscale="log", xlabel="Solve time, ms", ylabel="Deals")
        axes.legend()
