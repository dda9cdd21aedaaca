"""What the results of all verbs have in common."""

from enum import StrEnum

from winnable.layouts.rules.options import OptionValue
from winnable.layouts.structs.fields import JsonValue, field, when_present
from winnable.layouts.structs.struct import Struct
from winnable.solvers.budget import Budget


class Standing(StrEnum):
    """How long a result holds, and so how long a cache may serve it."""

    WIN = "win"  # for ever: its moves can be replayed
    SETTLED = "settled"  # as long as the solver that found it is trusted
    PROVISIONAL = "provisional"  # until a request comes with a larger budget
    VOID = "void"  # not at all: it is true only of this run, as when that was cancelled

    def provisional_if(self, is_open: bool) -> "Standing":
        """Lowers the standing if part of the question is still open. `VOID` stays as it is."""
        if is_open and self != Standing.VOID:
            return Standing.PROVISIONAL
        return self


class Result(Struct):
    id: JsonValue = field(description="The request's id.")
    game: str = field(description="The game's id.")
    rules: dict[str, OptionValue] = field(
        description="The value of every option. The result holds for these rules."
    )
    note: str | None = when_present(
        "Anything else that the result depends on, such as the shuffle of a redeal."
    )
    assumed: list[str] | None = when_present("What the input left open, and how it was read.")

    @property
    def is_unknown(self) -> bool:
        """Whether a budget ran out before the question was settled."""
        return getattr(self, "verdict", None) == "unknown"

    @property
    def standing(self) -> Standing:
        reason = getattr(self, "reason", None)
        if reason in ("cancelled", "memory"):
            return Standing.VOID
        return Standing.PROVISIONAL if reason or self.is_unknown else Standing.SETTLED


class PositionResult(Result):
    deal: str | None = when_present("The deal number, if one was given.")


class Stats(Struct):
    nodes: int = field(description="How many positions were searched.")
    seconds: float = field(
        description="The wall time of the whole call, including the replay of a win."
    )
    method: str = field(description="The stage of the search that decided.")
    cached: bool = field(False, description="Whether the result came from the cache.")

    @classmethod
    def of(cls, budget: Budget, method: str) -> "Stats":
        return cls(nodes=budget.nodes, seconds=round(budget.elapsed, 6), method=method)
