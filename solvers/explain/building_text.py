"""Puts into words what holds the blamed cards back, in a game in which cards are built."""

from collections.abc import Sequence

from winnable.layouts.cards import Card
from winnable.layouts.moves import STOCK, WASTE
from winnable.layouts.rules.form import Acceptance, Group
from winnable.layouts.text.describe import cards_in_words
from winnable.layouts.text.english import capitalised, counted, join_clauses, join_words
from winnable.solvers.answer import Edge, LossProof
from winnable.solvers.explain.obstacles import Need, Obstacles, Spot
from winnable.solvers.explain.prospects import Prospects
from winnable.solvers.explain.wording import (
    alternatives,
    both_or_all,
    facts_in_words,
    never_all,
    one_of,
    only_some_can,
)

#: If more cards than this lie on one, only their number is given.
MOST_COVERS_NAMED = 3
SPACE = "a space"


class Teller:
    """Each method whose name starts with `of` words the proof of one kind of loss."""

    def __init__(self, obstacles: Obstacles, prospects: Prospects) -> None:
        self._obstacles, self._prospects, self._form = obstacles, prospects, obstacles.form
        self._has_copies = self._form.pack.copies > 1
        self._goes_card_by_card = self._form.foundations.acceptance is Acceptance.NEXT_CARD
        self._leave = "leave play"
        if self._goes_card_by_card:
            self._leave = "reach a foundation" if self._has_copies else "reach its foundation"

    def of_card_on_all_it_needs(self, spot: Spot) -> LossProof:
        summary = [f"The {spot.card.pretty} {spot.place} can never move."]
        summary += self._why_it_stays(spot, "It")
        return self._proof([spot.card], summary, [], self._edges_of_chain(spot))

    def of_buried_card(self, spot: Spot) -> LossProof:
        holder = self._obstacles.holder_of(spot)
        assert holder
        name, lies = f"The {spot.card.pretty}", f"It lies {spot.place}"
        if self._has_copies:
            name, lies = f"{name} {spot.place}", "It lies"
        no_redeal = ", and no redeal is left" if spot.pile == WASTE else ""
        summary = [
            f"{name} can never {self._leave}.",
            f"{lies} under the {holder.card.pretty}, which can never move{no_redeal}.",
            self._why_it_stays_in_short(holder),
        ]
        edges = [(spot.card, holder.card, "a way out"), *self._edges_of_chain(holder)]
        return self._proof([spot.card], summary, self._steps_of_chain(holder), edges)

    def of_card_that_misses_its_turn(self, card: Card) -> LossProof:
        spots = self._obstacles.spots.get(card, [])
        if len(spots) > 1:
            places = join_clauses([f"one {_lies(spot)}" for spot in spots])
            copies = f"The {len(spots)} copies of the {card.pretty}"
            claim = f"{copies} can never {both_or_all(spots)} {self._leave}."
            summary = [claim, f"{capitalised(places)}."]
            return self._proof([card], summary)
        summary = [f"The {card.pretty} can never {self._leave}."]
        summary += [f"It {_lies(spot)}." for spot in spots]
        before = next(self._obstacles.lower_cards(card), None)
        if before and self._prospects.can_clear([before]):
            summary.append(
                f"The {before.pretty} can get there, but then the {card.pretty} is never free "
                "to follow."
            )
        elif self._goes_card_by_card:
            summary.append("It is never free at a time when a foundation could take it.")
        elif self._form.foundations.acceptance is Acceptance.BEATEN_CARD:
            summary.append("It is never on top of a column while a higher card of its suit is.")
        return self._proof([card], summary)

    def of_rivals(self, cards: list[Card]) -> LossProof:
        # A card may come back from a foundation, so each might get there in its turn.
        if self._form.allows_returns and not self._has_copies:
            claim = (
                f"{capitalised(cards_in_words(cards))} can never be on the foundations together."
            )
        elif self._has_copies:
            claim = f"No line takes every copy of {cards_in_words(cards)} out of play."
        else:
            claim = never_all(cards, self._leave.replace("its foundation", "the foundations"))
        steps = []
        for card in cards:
            spots = self._obstacles.spots.get(card, [])
            article = "One" if len(spots) > 1 else "The"
            steps += [f"{article} {spot.card.pretty} {_lies(spot)}." for spot in spots]
        return self._proof(cards, [claim, *only_some_can(cards, self._prospects)], steps)

    def _proof(
        self,
        cards: list[Card],
        summary: list[str],
        steps: Sequence[str] = (),
        edges: Sequence[Edge] = (),
    ) -> LossProof:
        kind = self._prospects.kind_of_proof(cards)
        return LossProof(kind, cards, summary, list(steps), list(edges))

    def _edges_of_chain(self, first: Spot) -> list[Edge]:
        graph = self._obstacles.chain_from(first)
        edges = (
            (spot.card, holder.card, graph[spot][holder]["need"].pretty)
            for spot, holder in graph.edges
        )
        return list(dict.fromkeys(edges))

    def _steps_of_chain(self, first: Spot) -> list[str]:
        """A step for each stuck card, and then one each for the spaces and cells that they lack."""
        obstacles = self._obstacles
        chain = list(obstacles.chain_from(first))
        steps = [
            " ".join(self._why_it_stays(spot, f"The {spot.card.pretty} {spot.place}"))
            for spot in chain
        ]
        them = "it" if len(chain) == 1 else "any of these cards"
        if any(map(obstacles.could_use_a_space, chain)):
            if stuck := obstacles.stuck_in_every_column:
                names = cards_in_words(spot.card for spot in stuck)
                steps.append(f"No column can be emptied, since none of these ever moves: {names}.")
            else:
                steps.append(f"No line has a space for {them} when it is free to move.")
        if any(obstacles.may_go_to(spot, Group.CELLS) for spot in chain):
            steps.append(f"No line has a cell for {them} when it is free to move.")
        return steps

    def _why_it_stays(self, spot: Spot, subject: str) -> list[str]:
        """A sentence on its parents, and for a card that never moves one on its foundation."""
        obstacles = self._obstacles
        parents = obstacles.parents_of(spot)
        is_on_top_of_stuck_cards = obstacles.stuck.get(spot.pile) == spot
        if parents:
            why = join_clauses(_in_words(parents))
            if spot.pile in (STOCK, WASTE) and all(need.is_vague for need in parents):
                why = "it never shows while there is a place for it"
            sentences = [f"{subject} could go on {one_of(n.card for n in parents)}, but {why}."]
        elif obstacles.could_use_a_space(spot):
            sentences = [f"{subject} goes on no other card, so it needs a space."]
        elif obstacles.may_go_to(spot, Group.TABLEAU):
            sentences = [f"{subject} goes on no other card, nor into a space."]
        elif obstacles.may_go_to(spot, Group.CELLS):
            sentences = [f"{subject} may not move to a column."]
        else:
            sentences = [f"{subject} can go only to a foundation."]
        if is_on_top_of_stuck_cards and self._goes_card_by_card:
            sentences.append(f"Its foundation {self._waits(spot)}.")
        return sentences

    def _waits(self, spot: Spot) -> str:
        if missing := self._obstacles.missing_from_foundation(spot):
            return f"waits for the {missing.card.pretty}, which {missing.fact}"
        return "is never ready for it when it is free"

    def _why_it_stays_in_short(self, spot: Spot) -> str:
        obstacles, name = self._obstacles, f"The {spot.card.pretty}"
        parents = obstacles.parents_of(spot)
        rooms = [SPACE] if obstacles.could_use_a_space(spot) else []
        if obstacles.may_go_to(spot, Group.CELLS):
            rooms.append("a cell")
        if not parents and not rooms:
            if not self._goes_card_by_card:
                return f"{name} goes on no other card."
            return f"{name} can go only to its foundation, and that {self._waits(spot)}."

        cards = [need.card for need in parents]
        if rooms:
            needs = f"{name} needs {join_words([*alternatives(cards), *rooms], 'or')}"
        else:
            needs = f"{name} needs {one_of(cards)} to lie on"
        if any(need.is_vague for need in parents):
            return f"{needs}, but {self._when_it_is_free(spot)}."
        reasons = []
        if parents and all(need.is_buried for need in parents):
            reasons = ["that card stays buried" if len(cards) == 1 else "those cards stay buried"]
        elif parents:
            reasons = [f"{'that card is' if len(cards) == 1 else 'those cards are'} out of reach"]
        if rooms == [SPACE] and obstacles.stuck_in_every_column:
            reasons.append("no column can be emptied")
        elif rooms and parents:
            names = join_words((room.removeprefix("a ") for room in rooms), "or")
            reasons.append(f"no {names} is ever free for it")
        elif rooms:
            reasons.append(self._when_it_is_free(spot))
        return f"{needs}, but {join_words(reasons)}."

    def _when_it_is_free(self, spot: Spot) -> str:
        if not spot.covers:
            return "no line ever has one for it"
        if spot.card in self._form.tableau.carriers[spot.covers[-1]]:
            return "never has one when it is free to move"
        if len(spot.covers) == 1:
            return f"none is to be had once the {spot.covers[0].pretty} has moved off it"
        return f"none is to be had once the {len(spot.covers)} cards on it have moved"


def _lies(spot: Spot) -> str:
    if not spot.covers:
        return f"is {spot.place}"
    if len(spot.covers) > MOST_COVERS_NAMED:
        return f"lies {spot.place} under {counted(len(spot.covers), 'card')}"
    return f"lies {spot.place} under {cards_in_words(spot.covers)}"


def _in_words(parents: list[Need]) -> list[str]:
    """Clauses that say why the parents are of no use. The sentence has just named them all."""
    if len(parents) > 1 and all(need.is_vague for need in parents):
        return [f"{'neither' if len(parents) == 2 else 'none'} is ever free to take it"]
    return facts_in_words([(need.card, need.fact) for need in parents], are_named=True)
