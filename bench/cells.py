"""How figures are written in a table."""

import math
from collections.abc import Sequence

from winnable.solvers.survey.run import wilson_interval


def figure(value: float) -> str:
    """With three significant digits, or as a whole number if it has more."""
    if value == 0:
        return "0"
    decimals = max(0, 2 - math.floor(math.log10(abs(value))))
    return f"{value:,.{decimals}f}"


def duration(seconds: float) -> str:
    return f"{figure(seconds)} s" if seconds >= 1 else f"{figure(1000 * seconds)} ms"


def megabytes(value: float) -> str:
    return f"{value:,.0f} MB"


def ratio(value: float) -> str:
    return f"{figure(value)}x"


def share_with_interval(part: int, whole: int) -> str:
    low, high = wilson_interval(part, whole)
    return f"{part / whole:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[len(values) * percent // 100]
