"""The phrases that the proofs have in common."""

from collections.abc import Iterable, Sequence, Sized

from winnable.layouts.cards import SUITS, Card
from winnable.layouts.text.describe import cards_in_words
from winnable.layouts.text.english import capitalised, join_words
from winnable.solvers.explain.prospects import Prospects

GONE, STUCK = "has gone", "is stuck too"
PLURALS = {"has": "have", "is": "are", "lies": "lie", "gets": "get", "stays": "stay"}
RANK_NAMES = (
    "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen",
    "king",
)  # fmt: skip


def by_rank(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: (card.rank, card.suit))


def alternatives(cards: Iterable[Card]) -> list[str]:
    """Names such as `a six` if these are all the cards of their ranks, and else `the 6♦`."""
    cards = by_rank(set(cards))
    ranks = [RANK_NAMES[rank - 1] for rank in sorted({card.rank for card in cards})]
    if len(cards) < len(SUITS) * len(ranks):
        return [f"the {card.pretty}" for card in cards]
    return [f"{'an' if rank[0] in 'ae' else 'a'} {rank}" for rank in ranks]


def one_of(cards: Iterable[Card]) -> str:
    return join_words(alternatives(cards), "or")


def both_or_all(things: Sized) -> str:
    return "both" if len(things) == 2 else "all"


def never_all(cards: Sequence[Card], leave: str) -> str:
    return f"{capitalised(cards_in_words(cards))} can never {both_or_all(cards)} {leave}."


def wait_for_each_other(knot: Sequence[Card]) -> str:
    nobody = "neither" if len(knot) == 2 else "none"
    return f"{capitalised(cards_in_words(knot))} wait for each other, so {nobody} can go first."


def only_some_can(cards: Sequence[Card], prospects: Prospects) -> list[str]:
    """A sentence, if it is known that without any one of the cards the rest can leave play."""
    if not all(prospects.can_clear([*cards[:at], *cards[at + 1 :]]) for at in range(len(cards))):
        return []
    if len(cards) == 2:
        return ["Either one can, but then no way is left for the other."]
    return [f"Any {len(cards) - 1} of them can, but then no way is left for the last."]


def lies_under(holder: Card, subject: Card) -> str:
    """For a sentence about the `subject`, which is therefore called "it"."""
    return "lies under it" if holder == subject else f"lies under the {holder.pretty}"


def facts_in_words(facts: Iterable[tuple[Card, str]], are_named: bool = False) -> list[str]:
    """A clause for each fact, with all the cards of which it is true: `the 6♦ and the 6♥ lie…`.

    The facts must cover all the cards that the sentence has spoken of. `are_named` says that it has
    just named them. If one fact is then true of them all, they are not named again.
    """
    cards_by_fact: dict[str, list[Card]] = {}
    for card, fact in facts:
        cards_by_fact.setdefault(fact, []).append(card)
    clauses: list[str] = []
    for fact in sorted(cards_by_fact, key=lambda fact: fact == GONE):
        cards = cards_by_fact[fact]
        subject = _by_ranks(cards)
        if are_named and len(cards_by_fact) == 1 and len(cards) > 1 and "never" not in fact:
            subject = "both" if len(cards) == 2 else "they all"
        elif clauses and fact == GONE and len(cards) > 1:
            subject = "the others"
        clauses.append(f"{subject} {_plural(fact) if len(cards) > 1 else fact}")
    return clauses


def _plural(fact: str) -> str:
    return " ".join(PLURALS.get(word, word) for word in fact.split())


def _by_ranks(cards: list[Card]) -> str:
    """Names the cards by rank where it can, as in `all four sixes, the 8♦ and the 8♥`."""
    words = []
    for rank in sorted({card.rank for card in cards}):
        of_rank, name = [card for card in cards if card.rank == rank], RANK_NAMES[rank - 1]
        if len(of_rank) == len(SUITS):
            words.append(f"all four {name}{'es' if name == 'six' else 's'}")
        else:
            words += [f"the {card.pretty}" for card in of_rank]
    return join_words(words)
