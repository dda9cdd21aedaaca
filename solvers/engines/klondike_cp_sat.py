"""Klondike as a timetable for CP-SAT. It proves losses, and says nothing of wins.

Claim: if no timetable meets the constraints below, the position is lost.

Needs: Klondike's traits and piles, and that the face-up cards of each column form a run
(`applies_to`).

Argument: take any winning line, and note for each card the times at which it first *leaves* its
place (the stock, or the cards that it was dealt on), first *shows* face up in the tableau, and is
first *removed* to its foundation. Each constraint states something that these times must meet, and
says why. So a winning line gives a timetable. A timetable need not give a line.

Example: the 7♠ lies on the face-down 3♠, and that on the 8♥ and 8♦. It leaves before either eight
shows, so it is not built on a parent, and leaves by being removed. But the 3♠ is removed before it.

The idea is from turingfan/Modref2024-Patience.
"""

from itertools import combinations, pairwise
from typing import TYPE_CHECKING

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import NO_CARD, Card
from winnable.layouts.position import Position
from winnable.solvers import _kernel
from winnable.solvers.budget import Budget
from winnable.solvers.engines import cp_sat_runner, kernel

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar, LinearExprT

#: With fewer seconds than this, the search makes better use of all of them. See docs/benchmarks.md.
SHORTEST_BUDGET = 60
SHARE = 0.1


def applies_to(game: BuildingGame, position: Position) -> bool:
    """Whether the position meets the needs of the argument above."""
    form = game.form
    if form.stock is None or form.reserve is not None or not form.tableau.face_down:
        return False
    if not kernel.has_traits(game, position, _kernel.KLONDIKE_TRAITS):
        return False
    # The traits are not enough, since a rule file may deal face-up cards that form no run.
    return kernel.has_klondike_shape(game, position)


def share_of(budget: Budget) -> float:
    """The fraction of the budget, at its end, that goes to this stage."""
    if budget.is_repeatable or not SHORTEST_BUDGET <= budget.seconds < float("inf"):
        return 0
    return SHARE if cp_sat_runner.has_room() else 0


def refutes(game: BuildingGame, position: Position, budget: Budget) -> bool:
    return cp_sat_runner.is_infeasible(Timetable(game, position).model, budget)


class Timetable:
    """Time 0 is the start, and the times after it number the events of a line."""

    def __init__(self, game: BuildingGame, position: Position) -> None:
        self.model: CpModel = cp_sat_runner.new_model()
        self.form, self.position = game.form_at(position), position
        pack = self.form.pack.cards
        #: Each card has three events at most, so this is later than all of them.
        self.never = 3 * len(pack) + 1
        self.leaves, self.shows, self.removed = self._times(), self._times(), self._times()
        #: Whether the card goes onto a parent or into a space before it is first removed.
        self.is_built = {card: self.model.new_bool_var("") for card in pack}
        self.talon = position.waste + position.stock
        self.in_play = set(position.cards_in_play())

        self._start_from_position()
        for card in sorted(self.in_play):
            self._remove_in_order(card)
        for card in pack:
            self._need_parent(card)
        for card, twin in combinations(sorted(self.in_play), 2):
            if (card.rank, card.red) == (twin.rank, twin.red):
                self._share_parents(card, twin)
        self._share_columns()
        if self.form.draw and self.form.draw.cards > 1 and self.talon:
            self._follow_draws(self.form.draw.cards)

    def _times(self) -> "dict[Card, IntVar]":
        return {card: self.model.new_int_var(0, self.never, "") for card in self.form.pack.cards}

    def _is_earlier(self, first: "IntVar", second: "IntVar | int") -> "IntVar":
        literal = self.model.new_bool_var("")
        self.model.add(first < second).only_enforce_if(literal)
        self.model.add(first >= second).only_enforce_if(~literal)
        return literal

    def _is_between_events(self, card: Card, time: "IntVar") -> "list[IntVar]":
        """The literals which say that, at this time, the card is built and not yet removed."""
        return [
            self._is_earlier(self.leaves[card], time),
            self._is_earlier(time, self.removed[card]),
        ]

    def _start_from_position(self) -> None:
        add, allows_returns = self.model.add, self.form.allows_returns
        for card in self.form.pack.cards:
            if card not in self.in_play:
                add(self.removed[card] == 0)
                add(self.shows[card] >= (1 if allows_returns else self.never))
        # A card of the talon shows when it is built, or else when it comes back from a foundation.
        for card in self.talon:
            add(self.leaves[card] >= 1)
            add(self.shows[card] >= self.leaves[card])
            add(self.shows[card] == self.leaves[card]).only_enforce_if(self.is_built[card])
            if not allows_returns:
                add(self.shows[card] == self.never).only_enforce_if(~self.is_built[card])
        for column, face_down in self.position.columns_with_face_down():
            for card in column[face_down:]:
                add(self.shows[card] == 0)
            for card in column[face_down + 1 :]:  # it is on a parent already
                add(self.leaves[card] == 0)
            for under, card in pairwise(column[: face_down + 1]):
                add(self.shows[under] == self.leaves[card])
            for card in column[: face_down + 1]:
                add(self.leaves[card] > self.shows[card])

    def _remove_in_order(self, card: Card) -> None:
        """Every card is removed, and after the one below it on its foundation."""
        add, is_built = self.model.add, self.is_built[card]
        [below] = self.form.foundations.cards_below[card]
        add(self.removed[card] > (0 if below == NO_CARD else self.removed[below]))
        add(self.removed[card] < self.never)
        add(self.leaves[card] < self.removed[card]).only_enforce_if(is_built)
        add(self.leaves[card] == self.removed[card]).only_enforce_if(~is_built)

    def _need_parent(self, card: Card) -> None:
        """A card is built only on a parent that has shown.

        If the card is still built when one parent is removed, it must lie on the other.
        """
        parents = sorted(self.form.tableau.parents[card])
        if not parents:
            return
        if card in self.talon or card not in self.in_play:
            never_shows = ~self._is_earlier(self.shows[card], self.never)
            follows = [self._is_earlier(self.shows[each], self.shows[card]) for each in parents]
            self.model.add_bool_or([never_shows, *follows])
        if card not in self.in_play:
            return
        has_shown = [~self._is_earlier(self.leaves[card], self.shows[each]) for each in parents]
        self.model.add_bool_or(has_shown).only_enforce_if(self.is_built[card])
        for parent, other_parent in (parents, reversed(parents)):
            self.model.add(self.shows[other_parent] < self.removed[parent]).only_enforce_if(
                self._is_between_events(card, self.removed[parent])
            )

    def _share_parents(self, card: Card, twin: Card) -> None:
        """Twins that are built at the same time need both parents to show, and neither to go."""
        for parent in sorted(self.form.tableau.parents[card]):
            for first, second in ((card, twin), (twin, card)):
                both = [self.is_built[second], *self._is_between_events(first, self.leaves[second])]
                self.model.add(self.shows[parent] < self.leaves[second]).only_enforce_if(both)
            time = self.removed[parent]
            both = self._is_between_events(card, time) + self._is_between_events(twin, time)
            self.model.add_bool_or([~literal for literal in both])

    def _share_columns(self) -> None:
        """A king that moves to a space needs a column without dealt cards or another king."""
        kings = sorted(self.form.tableau.space_fillers & self.in_play)
        bottom_cards = [column[0] for column in self.position.tableau if column]
        for king in kings:
            time = self.leaves[king]
            taken = [
                self._is_earlier(time, self.leaves[card]) for card in bottom_cards if card != king
            ]
            for other in kings:
                if other != king:
                    holds_column = self.model.new_bool_var("")
                    in_a_space = self._is_between_events(other, time)
                    self.model.add_bool_or([holds_column, *(~literal for literal in in_a_space)])
                    taken.append(holds_column)
            has_column = sum(taken) < self.form.tableau.columns
            self.model.add(has_column).only_enforce_if(self.is_built[king])

    def _follow_draws(self, draw: int) -> None:
        """Each card taken from the talon is one that draws can show, even if redeals are free."""
        model, size = self.model, len(self.talon)
        leaves_before: dict[tuple[Card, Card], LinearExprT] = {}
        for first, second in combinations(self.talon, 2):
            model.add(self.leaves[first] != self.leaves[second])
            literal = self._is_earlier(self.leaves[first], self.leaves[second])
            leaves_before[first, second], leaves_before[second, first] = literal, 1 - literal
        # For each card that is taken, in turn: its place among the talon's remaining cards, from 1.
        places = [model.new_int_var(1, size - turn, "") for turn in range(size)]
        for index, card in enumerate(self.talon):
            turn, place = model.new_int_var(0, size - 1, ""), model.new_int_var(1, index + 1, "")
            others = [other for other in self.talon if other != card]
            model.add(turn == sum(leaves_before[other, card] for other in others))
            gone_in_front = sum(leaves_before[other, card] for other in self.talon[:index])
            model.add(place == index + 1 - gone_in_front)
            model.add_element(turn, places, place)
        # Taking a card leaves those in front of it as the waste. So the start is like the moment
        # after taking the card that follows the waste.
        start = model.new_constant(len(self.position.waste) + 1)
        for taken, two_takes in enumerate(pairwise([start, *places])):
            model.add_allowed_assignments(two_takes, _possible_takes(size - taken, draw))


def _possible_takes(cards_left: int, draw: int) -> list[tuple[int, int]]:
    """Each place from which a talon card is taken, paired with each place that can be next."""
    takes = []
    for previous in range(1, cards_left + 2):
        waste = previous - 1
        for place in range(1, cards_left + 1):
            shows_in_this_pass = place >= waste and (place - waste) % draw == 0
            shows_after_redeal = place % draw == 0
            if shows_in_this_pass or shows_after_redeal or place == cards_left:
                takes.append((previous, place))
    return takes
