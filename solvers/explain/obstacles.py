"""Traces what keeps a card from moving, in a game in which cards are built.

Nothing here is a proof, since `Prospects` has already proved which cards never move. This only
looks on the table for reasons that a player can check. Where it finds none, it says what is true of
any card that never moves: no card is ever free to take it.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import Card, Pile
from winnable.layouts.moves import CELL, RESERVE, STOCK, WASTE, column_name
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Exposure, Group
from winnable.layouts.text.describe import pile_in_words
from winnable.solvers.explain.prospects import Prospects
from winnable.solvers.explain.wording import GONE, by_rank

if TYPE_CHECKING:
    from networkx import DiGraph

NEVER_FREE = "is never free to take it"
GROUPS = {RESERVE: Group.RESERVE, STOCK: Group.WASTE, WASTE: Group.WASTE, CELL: Group.CELLS}


class Spot(NamedTuple):
    """A card where it lies. With two packs, the card alone would not say which it is."""

    card: Card
    pile: str
    #: The cards that must go before it can, from the top down. A card of the stock has none.
    covers: Pile = ()

    @property
    def place(self) -> str:
        return f"in {pile_in_words(self.pile)}"

    @property
    def group(self) -> Group:
        """The group of piles that it would move from."""
        return GROUPS.get(self.pile, Group.TABLEAU)


class Need(NamedTuple):
    """A card that would let another move, and why it does not."""

    card: Card
    #: The rest of a sentence about it: "lies under the 9♦".
    fact: str
    #: The stuck cards that are to blame.
    holders: tuple[Spot, ...] = ()
    is_buried: bool = False

    @property
    def is_vague(self) -> bool:
        """Whether only the search shows that it is of no use."""
        return self.fact == NEVER_FREE


class Obstacles:
    def __init__(self, game: BuildingGame, position: Position, prospects: Prospects) -> None:
        self.form, self._position, self._prospects = game.form_at(position), position, prospects
        #: Where the copies of each card in play are.
        self.spots: dict[Card, list[Spot]] = {}
        #: For each pile that has cards which never move, the top one of those.
        self.stuck: dict[str, Spot] = {}
        for index, column in enumerate(position.tableau):
            self._add_pile(column_name(index), column, prospects.kept[index])
        loose = {STOCK: position.stock, CELL: position.cells}
        if self.form.reserve and self.form.reserve.exposure is Exposure.TOP:
            self._add_pile(RESERVE, position.reserve, self._kept_in_reserve())
        else:
            loose[RESERVE] = position.reserve
        if not self.form.foundations.are_called_waste:
            self._add_pile(WASTE, position.waste, prospects.kept_in_waste())
        for pile, cards in loose.items():
            for card in cards:
                self.spots.setdefault(card, []).append(Spot(card, pile))
        #: The cards of which a copy is locked, or lies in a grid. They get no spots.
        self._elsewhere = {*position.locked, *chain(*position.grid)}
        for card in self._elsewhere:
            self.spots.pop(card, None)
        self._parent_needs: dict[Spot, list[Need]] = {}

    def holder_of(self, spot: Spot) -> Spot | None:
        """The card that lies on this one for good, if there is one."""
        stuck = self.stuck.get(spot.pile)
        return stuck if stuck and len(stuck.covers) < len(spot.covers) else None

    @cached_property
    def stuck_in_every_column(self) -> list[Spot]:
        """A card of each column that never moves. It is empty unless all columns have one."""
        columns = list(map(column_name, range(len(self._position.tableau))))
        return [self.stuck[name] for name in columns] if self.stuck.keys() >= {*columns} else []

    def may_go_to(self, spot: Spot, target: Group) -> bool:
        """Whether the rules have any move from the card's pile to that group."""
        if target is Group.CELLS and not (self.form.cells and self.form.cells.count):
            return False
        return any(
            (transfer.sources.group, transfer.targets.group) == (spot.group, target)
            and transfer.targets.numbers  # a game may have no columns
            for transfer in self.form.transfers
        )

    def could_use_a_space(self, spot: Spot) -> bool:
        return self.may_go_to(spot, Group.TABLEAU) and spot.card in self.form.tableau.space_fillers

    def parents_of(self, spot: Spot) -> list[Need]:
        if spot not in self._parent_needs:
            may_be_built = self.may_go_to(spot, Group.TABLEAU)
            parents = by_rank(self.form.tableau.parents[spot.card] if may_be_built else ())
            if self.form.pack.copies == 1 and spot.card in parents:
                parents.remove(spot.card)  # where cards are built on their own rank
            self._parent_needs[spot] = [self._need_for_parent(parent, spot) for parent in parents]
        return self._parent_needs[spot]

    def lower_cards(self, card: Card) -> Iterator[Card]:
        """The cards in play that must go to its foundation before it, the nearest first."""
        cards_below, met = self.form.foundations.cards_below, {card}
        copies = len(self.spots.get(card, ()))
        while len(below := cards_below.get(card, ())) == 1 and below[0] not in met:
            card = below[0]
            # If fewer copies of it are in play, some foundation has passed it already.
            if card not in self.spots or len(self.spots[card]) < copies:
                return
            met.add(card)
            yield card

    def missing_from_foundation(self, spot: Spot) -> Need | None:
        """A card that the foundation needs before this one, and never gets."""
        lower_cards = list(self.lower_cards(spot.card))
        needs = [need for card in lower_cards if (need := self._buried(card, spot))]
        if needs:
            # The best is one that the card itself covers, or else one that brings no more cards
            # into the chain.
            known = {holder for need in self.parents_of(spot) for holder in need.holders}
            return max(needs, key=lambda need: (need.holders == (spot,), {*need.holders} <= known))
        for card in reversed(lower_cards):
            if len(self.spots[card]) == 1 and self._prospects.can_clear([card]) is False:
                if self.spots[card][0] in self.stuck.values():
                    return Need(card, "never moves either", tuple(self.spots[card]))
                return Need(card, "never gets there")
        return None

    def is_plainly_stuck(self, spot: Spot) -> bool:
        """Whether there is a reason to give for each of its parents, and for its foundation."""
        is_vague = any(need.is_vague for need in self.parents_of(spot))
        return not is_vague and self.missing_from_foundation(spot) is not None

    def covers_all_it_needs(self, spot: Spot) -> bool:
        missing = self.missing_from_foundation(spot)
        if not missing or self.could_use_a_space(spot) or self.may_go_to(spot, Group.CELLS):
            return False
        return all(need.holders == (spot,) for need in (*self.parents_of(spot), missing))

    def chain_from(self, first: Spot) -> "DiGraph[Spot]":
        """The stuck cards that hold this one, directly or not, with the nearest first.

        Each edge has a `need`. Spaces are left out, since they would bring in every column.
        """
        import networkx  # slow to import

        graph: DiGraph[Spot] = networkx.DiGraph()
        graph.add_node(first)
        queue = [first]
        for spot in queue:
            needs = [*self.parents_of(spot)]
            is_top_stuck_card = self.stuck.get(spot.pile) == spot
            if is_top_stuck_card and (missing := self.missing_from_foundation(spot)):
                needs.append(missing)
            for need in needs:
                for holder in need.holders:
                    if holder not in graph:
                        queue.append(holder)
                    if not graph.has_edge(spot, holder):
                        graph.add_edge(spot, holder, need=need.card)
        return graph

    def _add_pile(self, name: str, cards: Pile, kept: int) -> None:
        for depth, card in enumerate(cards):
            spot = Spot(card, name, covers=cards[:depth:-1])
            self.spots.setdefault(card, []).append(spot)
            if depth == kept - 1:
                self.stuck[name] = spot

    def _kept_in_reserve(self) -> int:
        """How many cards at the bottom of the reserve never move.

        A card stays there if it neither comes to a column nor leaves play, unless the game has
        cells.
        """
        prospects = self._prospects
        kept = 0
        for depth, card in enumerate(() if self.form.cells else self._position.reserve):
            if prospects.is_stranded(card) and prospects.can_clear([card]) is False:
                kept = depth + 1
        return kept

    def _buried(self, card: Card, asker: Spot) -> Need | None:
        """Why the card is of no use, if each copy in play lies under a card that never moves."""
        holders = tuple(filter(None, map(self.holder_of, self.spots[card])))
        if len(holders) < len(self.spots[card]):
            return None
        holders = tuple(dict.fromkeys(holders))
        names = ["it" if holder == asker else f"the {holder.card.pretty}" for holder in holders]
        # To name more would make the sentence too long. Nor may two holders get the same name.
        most_names = 1 if len(self.form.tableau.parents[asker.card]) > 2 else 2
        if len(names) > most_names or len(set(names)) < len(names):
            return Need(card, "stays buried", is_buried=True)
        fact = f"lies under {names[0]}"
        if len(holders) == 2:
            fact = f"has a copy under {names[0]} and one under {names[1]}"
        return Need(card, fact, holders, is_buried=True)

    def _need_for_parent(self, parent: Card, child: Spot) -> Need:
        if parent in self._elsewhere:
            return Need(parent, NEVER_FREE)
        spots = self.spots.get(parent, [])
        is_any_copy_gone = len(spots) < self.form.pack.copies
        if is_any_copy_gone and self.form.allows_returns:
            if self._prospects.is_stranded(parent):
                return Need(parent, "is on the foundation, with no place to come back to")
            return Need(parent, NEVER_FREE)
        if not spots:
            return Need(parent, "is on a foundation" if self.form.foundations.piles else GONE)
        if buried := self._buried(parent, child):
            return buried
        if spots[0].group is not Group.TABLEAU and self._prospects.is_stranded(parent):
            fact = f"never gets from {pile_in_words(spots[0].pile)} to a column"
            return Need(parent, fact, tuple(spots))
        return Need(parent, NEVER_FREE)
