"""Two rule sets on the same deals: how much their win rates differ, and on which deals."""

import math
from collections import Counter
from typing import Any, Self, get_args

from winnable.layouts.game import Game
from winnable.layouts.rules.options import OptionValue
from winnable.layouts.structs.fields import field, when_present
from winnable.layouts.structs.struct import Struct
from winnable.solvers.answer import Verdict
from winnable.solvers.survey.run import Z_95

MOST_DEALS_NAMED = 1000
MOST_UNKNOWNS_NAMED = 100
#: How many deals have each pair of verdicts: under the survey's own rules, and under the other
#: rules.
Pairs = Counter[tuple[str, str]]


class Comparison(Struct):
    game: str
    rules: dict[str, OptionValue]
    rule_file: dict[str, Any] | None = when_present(
        "The rule file, if the request gave one in place of a game's id."
    )
    solvable: int
    unsolvable: int
    unknown: int
    difference: float = field(
        description="The share of solvable deals under these rules, minus that under the "
        "survey's own."
    )
    low: float = field(
        description="The lower end of the difference's paired 95% interval. Unknown deals count "
        "against these rules."
    )
    high: float = field(description="The upper end, for which unknown deals count in their favour.")
    gained: list[str] = field(
        description=f"The first {MOST_DEALS_NAMED} deals that only these rules win."
    )
    lost: list[str] = field(
        description=f"The first {MOST_DEALS_NAMED} deals that only the survey's own rules win."
    )
    unknown_deals: list[str] = field(
        [],
        description=f"The first {MOST_UNKNOWNS_NAMED} deals whose verdict is unknown under these "
        "rules.",
    )
    pairs: dict[str, dict[str, int]] = field(
        description="The number of deals for each verdict under the survey's own rules, and "
        "within that for each verdict under these."
    )

    @classmethod
    def of(
        cls,
        game: Game,
        rule_file: dict[str, Any] | None,
        pairs: Pairs,
        gained: list[str],
        lost: list[str],
        unknown: list[str],
    ) -> Self:
        heading: dict[str, Any] = {"game": game.about.id, "rules": dict(game.rules)}
        names = _first_names(gained, lost, unknown)
        return cls(**heading, **_figures(pairs), **names, rule_file=rule_file)

    def joined(self, other: Self, gained: list[str], lost: list[str], unknown: list[str]) -> Self:
        pairs: Pairs = Counter()
        for table in (self.pairs, other.pairs):
            pairs.update({(own, its): table[own][its] for own in table for its in table[own]})
        return self.model_copy(update=_figures(pairs) | _first_names(gained, lost, unknown))


def _first_names(gained: list[str], lost: list[str], unknown: list[str]) -> dict[str, Any]:
    return {
        "gained": gained[:MOST_DEALS_NAMED],
        "lost": lost[:MOST_DEALS_NAMED],
        "unknown_deals": unknown[:MOST_UNKNOWNS_NAMED],
    }


def _figures(pairs: Pairs) -> dict[str, Any]:
    verdicts = get_args(Verdict)
    table = {own: {its: pairs[own, its] for its in verdicts} for own in verdicts}
    counts = {its: sum(table[own][its] for own in verdicts) for its in verdicts}
    deals = pairs.total()

    def count(own: tuple[str, ...], its: tuple[str, ...]) -> int:
        return sum(pairs[one, other] for one in own for other in its)

    won, lost = ("solvable",), ("unsolvable",)
    maybe_won, maybe_lost = (*won, "unknown"), (*lost, "unknown")
    low, _ = paired_interval(count(lost, won), count(maybe_won, maybe_lost), deals)
    _, high = paired_interval(count(maybe_lost, maybe_won), count(won, lost), deals)
    difference = (counts["solvable"] - sum(table["solvable"].values())) / max(deals, 1)
    shares = {"difference": difference, "low": low, "high": high}
    return counts | {"pairs": table} | {name: round(share, 8) for name, share in shares.items()}


def paired_interval(gained: int, lost: int, deals: int) -> tuple[float, float]:
    """The 95% interval of the difference between two rates on the same deals.

    It is the adjusted Wald interval of Bonett and Price (2012), which adds one deal of each kind
    that differs. The deals that agree narrow it, as they would not between two separate surveys.
    """
    total = deals + 2
    gains, losses = (gained + 1) / total, (lost + 1) / total
    spread = Z_95 * math.sqrt((gains + losses - (gains - losses) ** 2) / total)
    return max(gains - losses - spread, -1.0), min(gains - losses + spread, 1.0)
