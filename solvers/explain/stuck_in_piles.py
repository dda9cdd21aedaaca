"""Finds cards that can never get off the ones under them, in games such as Yukon and Scorpion.

There any face-up card moves with all that lie on it. But a card that is carried stays on the card
under it. To uncover that one it must *move by itself*: be the card that a move picks up.

Claim: if `find_cards_stuck_in_piles` returns a proof, no card of its graph ever moves by itself,
and the card that it names never leaves play.

Needs: `NEEDS`, and one of `FOUNDATIONS`. Cards leave a column only when the player moves them, to a
parent, a space or a foundation. A deal only puts cards on top.

Argument: the cards are a knot. Suppose that one of them moves by itself, and look at the first time
that one does. Until then each has kept the card directly under it covered. One that lies on a
face-down card, or on the table, has not even been carried: it has kept all under it covered, and
its column filled. So the card cannot have gone
- onto a parent that is kept covered, or has gone and cannot return, or is *bound* to it: the parent
  lies on it, and is in the knot with every card in between;
- into a space, if it fills none, or the knot keeps every column filled;
- to its foundation, if it is kept covered, or a lower card of its suit is so or is in the knot;
- off the table as the king of a whole suit, if the knot keeps a card of that suit face down, or
  under a wrong card, or on a wrong card.
Where suits leave whole, a card that lies on the next one up in its suit, face up, can leave play
without moving by itself. It then takes that card along, and so uncovers nothing that the argument
counts on. Any other card must move by itself to leave play, and the knot starts with one such.

Example: in Russian Solitaire, the 9♥ lies on the face-down 10♥ and 8♥. Nothing can carry it, it
has no other parent, and its foundation waits for the 8♥.
"""

from itertools import pairwise

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import Card, Pile
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Acceptance, Form
from winnable.layouts.text.english import join_clauses, join_words
from winnable.solvers import _kernel
from winnable.solvers.answer import LossProof
from winnable.solvers.engines import kernel
from winnable.solvers.explain.knot import Obstacle, Way, edges_of, facts_of, smallest_knot
from winnable.solvers.explain.wording import (
    GONE,
    STUCK,
    facts_in_words,
    lies_under,
    wait_for_each_other,
)

NEEDS = (
    _kernel.Trait.only_moves_and_deals
    | _kernel.Trait.goal_is_all_cards
    | _kernel.Trait.any_pile_moves
    | _kernel.Trait.one_pack
    | _kernel.Trait.no_cells
)
FOUNDATIONS = (
    _kernel.Trait.standard_foundations,
    _kernel.Trait.suits_leave_whole | _kernel.Trait.no_returns,
)
CARRYING = "To be carried along in a pile does not help."


def find_cards_stuck_in_piles(game: BuildingGame, position: Position) -> LossProof | None:
    if not any(kernel.has_traits(game, position, NEEDS | kind) for kind in FOUNDATIONS):
        return None
    columns = _Columns(game.form_at(position), position)
    ways = {card: columns.ways_of(card) for card in columns.cards}
    knot = smallest_knot(ways, [card for card in columns.cards if columns.must_move(card)])
    if not knot:
        return None
    first, *others = knot
    summary = [f"The {first.pretty} can never {columns.leave}."]
    summary += columns.sentences(first, knot[first], "It")
    steps = [" ".join(columns.sentences(card, knot[card], f"The {card.pretty}")) for card in others]
    if others:
        steps.append(f"{wait_for_each_other(list(knot))} {CARRYING}")
    return LossProof("deadlock", [first], summary, steps, edges_of(knot))


class _Columns:
    def __init__(self, form: Form, position: Position) -> None:
        self._form = form
        self._suits_leave_whole = form.foundations.acceptance is Acceptance.WHOLE_SUIT
        self.leave = "leave play" if self._suits_leave_whole else "reach its foundation"
        self._in_play = set(position.cards_in_play())
        self.cards = [card for column in position.tableau for card in column]
        self._column_of = {card: column for column in position.tableau for card in column}
        self._under = {card: under for each in position.tableau for under, card in pairwise(each)}
        #: For each column, the cards that nothing can carry before they have moved by themselves.
        self._anchors = [column[: down + 1] for column, down in position.columns_with_face_down()]
        self._face_down = {card for anchors in self._anchors for card in anchors[:-1]}
        #: For each card, those that keep it covered until they move by themselves.
        self._keepers: dict[Card, Pile] = {under: (card,) for card, under in self._under.items()}
        for anchors in self._anchors:
            # The face-up card comes first, since that is the one that a player would name.
            self._keepers |= {card: anchors[:at:-1] for at, card in enumerate(anchors[:-1])}

    def must_move(self, card: Card) -> bool:
        return not (self._suits_leave_whole and self._is_in_place(card))

    def ways_of(self, card: Card) -> list[Way]:
        """Its ways: onto each parent, then to a space in each column, and last out of play."""
        ways = [self._way_onto(parent, card) for parent in self._other_parents(card)]
        if card in self._form.tableau.space_fillers:
            for anchors in self._anchors:
                ways.append([Obstacle(None, "", frozenset([each])) for each in reversed(anchors)])
        if self._can_lead_out_of_play(card):
            ways.append(
                self._way_with_suit(card) if self._suits_leave_whole else self._way_up(card)
            )
        return ways

    def sentences(self, card: Card, obstacles: list[Obstacle], subject: str) -> list[str]:
        """`obstacles` has one for each of the card's ways."""
        parents = self._other_parents(card)
        routes = []
        if parents:
            routes.append(f"onto {join_words((f'the {each.pretty}' for each in parents), 'or')}")
        reasons = facts_in_words(facts_of(obstacles[: len(parents)]))
        if card in self._form.tableau.space_fillers:
            routes.append("into a space")
            reasons.append("no column can be emptied")
        if self._can_lead_out_of_play(card):
            routes.append("with its whole suit" if self._suits_leave_whole else "to its foundation")
            reasons.append(self._why_it_stays_in_play(card, obstacles[-1]))
        leave = "leave its place"
        if under := self._under.get(card):
            leave = f"get off the {'face-down ' if under in self._face_down else ''}{under.pretty}"
        if not routes:
            return [f"{subject} cannot {leave}, since no other card takes it."]
        return [
            f"{subject} can {leave} only by going {join_words(routes, 'or')}.",
            f"But {join_clauses(reasons)}.",
        ]

    def _why_it_stays_in_play(self, card: Card, obstacle: Obstacle) -> str:
        wanted, fact, _ = obstacle
        assert wanted
        if wanted == card:
            return f"it {fact}"
        waiter = "the suit" if self._suits_leave_whole else "the foundation"
        return f"{waiter} waits for the {wanted.pretty}, which {fact}"

    def _other_parents(self, card: Card) -> list[Card]:
        """A card cannot move onto itself, nor onto the card that it lies on."""
        return sorted(self._form.tableau.parents[card] - {card, self._under.get(card)})

    def _can_lead_out_of_play(self, card: Card) -> bool:
        """Whether moving it can take it out of play. A whole suit is picked up only by its king."""
        return not self._suits_leave_whole or card[0] == self._form.pack.order[-1]

    def _is_in_place(self, card: Card) -> bool:
        """Whether it lies as it would in a whole suit: on the next card up, which is face up."""
        under, height_of = self._under.get(card), self._form.pack.height_of
        if not under or under in self._face_down:
            return False
        return under.suit == card.suit and height_of(under) == height_of(card) + 1

    def _kept_covered(self, wanted: Card, card: Card) -> list[Obstacle]:
        return [
            Obstacle(wanted, lies_under(keeper, card), frozenset([keeper]))
            for keeper in self._keepers.get(wanted, ())
        ]

    def _way_onto(self, parent: Card, card: Card) -> Way:
        if parent not in self._in_play:
            return [] if self._form.allows_returns else [Obstacle(parent, GONE, frozenset())]
        obstacles = self._kept_covered(parent, card)
        column = self._column_of[card]
        carried = column[column.index(card) + 1 :]
        if parent in carried:
            bond = frozenset(carried[: carried.index(parent) + 1])
            obstacles.append(Obstacle(parent, "is stuck in the pile on top of it", bond))
        return obstacles

    def _way_up(self, card: Card) -> Way:
        """The card's way to its foundation."""
        height_of, obstacles = self._form.pack.height_of, []
        for other in self._suit_of(card):
            if height_of(other) < height_of(card):
                obstacles += self._kept_covered(other, card)
                obstacles.append(Obstacle(other, STUCK, frozenset([other])))
        return obstacles + self._kept_covered(card, card)

    def _way_with_suit(self, king: Card) -> Way:
        obstacles = []
        for other in self._suit_of(king):
            covered = self._kept_covered(other, king)
            obstacles += [each for each in covered if not any(map(self._is_in_place, each.holders))]
            if other != king and not self._is_in_place(other):
                obstacles.append(Obstacle(other, STUCK, frozenset([other])))
        return obstacles

    def _suit_of(self, card: Card) -> list[Card]:
        """The cards of its suit in the columns, from the lowest."""
        suit = (other for other in self.cards if other.suit == card.suit)
        return sorted(suit, key=self._form.pack.height_of)
