"""Sums up the best lines of a survey's deals: the average cards home, and the average score."""

from collections.abc import Sequence
from typing import Self

from winnable.layouts.structs.fields import field, when_present
from winnable.layouts.structs.struct import Struct
from winnable.solvers.survey.run import Row, interval_of_mean


class Estimate(Struct):
    mean: float = field(description="The average over the best lines that were found.")
    low: float = field(
        description="The lower end of the 95% interval. A deal whose best line is not proved "
        "counts with its lower value."
    )
    high: float = field(
        description="The upper end, for which such a deal counts with its higher value."
    )


class BestLines(Struct):
    """Each list has an entry for each number of cards home, starting from 0."""

    optimal: int = field(description="In how many deals the line is proved to be the best.")
    deals: list[int] = field(
        description="For each number of cards home: how many deals have a best line that ends "
        "with it."
    )
    bounds: list[int] = field(
        description="For each number of cards home: how many deals have it as their upper bound."
    )
    scores: list[int] | None = when_present(
        "With a scoring: the score for each number of cards home."
    )

    @classmethod
    def empty(cls, most_home: int, scores: list[int] | None) -> Self:
        none = [0] * (most_home + 1)
        return cls(optimal=0, deals=none, bounds=none, scores=scores)

    def with_row(self, row: Row) -> Self:
        assert row.home is not None
        assert row.upper_bound is not None
        deals, bounds = list(self.deals), list(self.bounds)
        deals[row.home] += 1
        bounds[row.upper_bound] += 1
        optimal = self.optimal + 1 if row.home == row.upper_bound else self.optimal
        return self.model_copy(update={"optimal": optimal, "deals": deals, "bounds": bounds})

    def joined(self, other: Self) -> Self:
        deals = [sum(both) for both in zip(self.deals, other.deals, strict=True)]
        bounds = [sum(both) for both in zip(self.bounds, other.bounds, strict=True)]
        sums = {"optimal": self.optimal + other.optimal, "deals": deals, "bounds": bounds}
        return self.model_copy(update=sums)

    def estimates(self) -> dict[str, Estimate | None]:
        home = self._estimate(range(len(self.deals)))
        return {"home": home, "score": self._estimate(self.scores) if self.scores else None}

    def _estimate(self, values: Sequence[int]) -> Estimate:
        ends = [*interval_of_mean(values, self.deals), *interval_of_mean(values, self.bounds)]
        total = sum(value * times for value, times in zip(values, self.deals, strict=True))
        mean = total / max(sum(self.deals), 1)
        return Estimate(
            mean=round(mean, 4), low=round(min(*ends, mean), 4), high=round(max(*ends, mean), 4)
        )
