"""The phrases that the proofs have in common."""

from collections.abc import Iterable

from winnable.layouts.cards import SUITS, Card
from winnable.layouts.text.english import join_words
from winnable.solvers.explain.knot import Obstacle

GONE, STUCK = "has gone", "is stuck too"
PLURALS = {"has": "have", "is": "are", "lies": "lie"}
RANK_NAMES = (
    "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen",
    "king",
)  # fmt: skip


def one_of_their_ranks(cards: Iterable[Card]) -> str:
    """`a six or an eight`."""
    ranks = [RANK_NAMES[rank - 1] for rank in sorted({card.rank for card in cards})]
    return join_words((f"{'an' if rank[0] in 'ae' else 'a'} {rank}" for rank in ranks), "or")


def lies_under(holder: Card, subject: Card) -> str:
    """For a sentence about the `subject`, which is therefore called "it"."""
    return "lies under it" if holder == subject else f"lies under the {holder.pretty}"


def facts_in_words(obstacles: Iterable[Obstacle]) -> list[str]:
    """A clause for each fact, with all the cards of which it is true: `the 6♦ and the 6♥ lie…`."""
    cards_by_fact: dict[str, list[Card]] = {}
    for wanted, fact, _ in obstacles:
        if wanted:
            cards_by_fact.setdefault(fact, []).append(wanted)
    clauses = []
    for fact, cards in cards_by_fact.items():
        verb, rest = fact.split(" ", 1)
        clauses.append(f"{_by_ranks(cards)} {PLURALS[verb] if len(cards) > 1 else verb} {rest}")
    return clauses


def _by_ranks(cards: list[Card]) -> str:
    """`all four sixes, the 8♦ and the 8♥`."""
    words = []
    for rank in sorted({card.rank for card in cards}):
        of_rank, name = [card for card in cards if card.rank == rank], RANK_NAMES[rank - 1]
        if len(of_rank) == len(SUITS):
            words.append(f"all four {name}{'es' if name == 'six' else 's'}")
        else:
            words += [f"the {card.pretty}" for card in of_rank]
    return join_words(words)
