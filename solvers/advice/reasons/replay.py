"""Plays a line of a building game, and makes a `Step` of each move."""

from collections.abc import Iterable, Iterator, Sequence

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.building.piles import Column, GridPlace
from winnable.layouts.building.referee import Referee
from winnable.layouts.building.table import Table
from winnable.layouts.cards import NO_CARD, UNKNOWN, Card
from winnable.layouts.moves import (
    DRAW,
    FOUNDATION,
    REDEAL,
    RESERVE,
    STOCK,
    WASTE,
    Move,
    MovePattern,
)
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Acceptance, Form, Gather, Group
from winnable.solvers.advice.reasons.own_cards import is_among, is_seen, with_own_cards
from winnable.solvers.advice.reasons.step import Step


class Replay:
    """Iterating plays the moves. `table` is as the latest step has left it."""

    def __init__(
        self, game: BuildingGame, position: Position, line: Sequence[Move], seen: Position
    ) -> None:
        form = game.form_at(position)
        # Only a direction that is still open can change the form, and finding it is slow.
        self._form_at = game.form_at if form.direction_is_open else lambda _: form
        self._referee = Referee(self._form_at, with_own_cards(position, seen))
        self._start, self._line = position, line
        self._played = 0
        self._showing = self._cards_that_show()
        #: The ids of the unseen cards that have come to light during the line.
        self._shown: set[int] = set()
        self._has_ended = False
        self._drawn_last: Card | None = None

    @property
    def form(self) -> Form:
        return self._referee.form

    @property
    def table(self) -> Table:
        return self._referee.table

    def without_latest_step(self) -> Referee:
        """A separate referee that has played all the moves so far, except the latest."""
        referee = Referee(self._form_at, self._start)
        for move in self._line[: self._played - 1]:
            referee.play(move)
        return referee

    def __iter__(self) -> Iterator[Step]:
        return self

    def __next__(self) -> Step:
        if self._has_ended or self._played == len(self._line):
            raise StopIteration
        move = self._line[self._played]
        self._played += 1
        if move == REDEAL and isinstance(self.form.redeal, Gather):
            # Nothing that lay on the table before bears on what happens afterwards.
            self._has_ended = True
            return Step(move)
        stock = self.table.stock[:]
        step = self._play_stock(move) if move in (DRAW, REDEAL) else self._play_cards(move)
        showing, showed = self._cards_that_show(), self._showing
        step.opened = [
            card
            for key, card in showing.items()
            if key not in showed and not is_among(card, step.cards)
        ]
        self._showing = showing
        if move == DRAW:
            drawn = stock[: len(stock) - len(self.table.stock)]
            step.turns_up = self._show([*step.opened, *drawn])
        else:
            # A draw would have shown the next card of the stock too, so that is no gain.
            self._show(self.table.stock[:1] if self.form.shows_top_of_stock else [])
            step.turns_up = self._show(step.opened)
        return step

    def _show(self, cards: Iterable[Card]) -> bool:
        """Notes that the cards have come to light. Returns whether any is new to the player."""
        unseen = {id(card) for card in cards if not is_seen(card)} - self._shown
        self._shown |= unseen
        return bool(unseen)

    def _play(self, move: Move) -> None:
        refusal = self._referee.play(move)
        assert refusal is None, f"the line of a hint has the illegal move {move}"

    def _play_stock(self, move: Move) -> Step:
        self._play(move)
        waste = self.table.waste.cards
        self._drawn_last = waste[-1] if waste and self.table.stock else None
        return Step(move)

    def _play_cards(self, move: Move) -> Step:
        assert move.card
        table, pairs = self.table, self._referee.pairs
        cards, beneath = self._taken_from(move.from_, move.card, move.copy)
        if pairs and move.with_:
            other_source = pairs.pile_showing(move.with_, move.card)
            assert other_source
            partner, beneath_partner = self._taken_from(other_source, move.with_)
            cards += partner
            # The cards of a grid matter most, so they go at the end, where the nearest cards are.
            is_in_grid = move.from_.startswith("g")
            beneath = beneath_partner + beneath if is_in_grid else beneath + beneath_partner
            beneath = [card for card in beneath if not is_among(card, cards)]  # they may overlap
        step = Step(move, cards, beneath)
        step.goes_home = move.to.startswith(FOUNDATION) or move.to == WASTE
        target = table.piles.get(move.to)
        if isinstance(target, Column) and target.cards:
            step.onto = target.cards[-1]
            if self.form.foundations.acceptance is Acceptance.WHOLE_SUIT:
                step.run = self._longer_run(step, target)
        step.ends_full_draw = move.from_ == WASTE and cards[0] is self._drawn_last
        tops = table.foundations.cards[:]
        # Only a column and the reserve are ever refilled.
        is_refilled = not pairs and (step.is_from_column or move.from_ == RESERVE)
        source = table.piles[move.from_].cards if is_refilled else []
        old_cards = [*source, *table.locked]
        self._play(move._replace(card=cards[0]))
        if step.goes_home:
            step.onto = self._card_that_took(cards[0], tops)
        step.refill = next((card for card in source if not is_among(card, old_cards)), None)
        step.fills_cells = target is table.cells and not table.cells.takes(cards)
        return step

    def _taken_from(self, source: str, name: Card, copy: int = 1) -> tuple[list[Card], list[Card]]:
        """The cards that a move of this card takes, and those under them."""
        table = self.table
        if source == STOCK:
            return table.stock[:1], table.stock[1:2]
        pile = table.piles[source]
        if isinstance(pile, GridPlace):
            return pile.cards[:], _cards_under(pile, table.grid)
        if isinstance(pile, Column):
            cards = pile.picked_up(name, copy)
        elif len(exposed := pile.exposed()) == len(pile.cards):
            return [exposed[exposed.index(name)]], []
        else:
            cards = exposed
        return cards, pile.cards[: -len(cards)]

    def _card_that_took(self, card: Card, old_tops: list[Card]) -> Card | None:
        """What let the card go home: the top of its foundation, or the card that beats it."""
        foundations, height_of = self.form.foundations, self.form.pack.height_of
        if foundations.acceptance is Acceptance.BEATEN_CARD:
            tops = [column.cards[-1] for column in self.table.columns if column.cards]
            of_suit = [top for top in tops if top.suit == card.suit]
            return max(of_suit, key=height_of)
        if foundations.are_called_waste:
            return old_tops[-1]
        for old, new in zip(old_tops, self.table.foundations.cards, strict=False):
            if new is card and old is not NO_CARD:
                return old
        return None

    def _longer_run(self, step: Step, target: Column) -> Sequence[Card]:
        source = self.table.piles[step.move.from_]
        left = step.beneath[source.face_down :] if isinstance(source, Column) else ()
        new = self._run_through(target.cards[target.face_down :], step.cards)
        return new if len(new) > len(self._run_through(left, step.cards)) else ()

    def _run_through(self, under: Sequence[Card], cards: Sequence[Card]) -> Sequence[Card]:
        """The run in suit that holds the first of `cards`, once they lie on those `under`."""
        column, height_of = [*under, *cards], self.form.pack.height_of

        def joins(index: int) -> bool:
            lower, upper = column[index - 1], column[index]
            is_in_suit = lower.suit == upper.suit and upper != UNKNOWN
            return is_in_suit and height_of(lower) == height_of(upper) + 1

        start, end = len(under), len(under) + 1
        while start > 0 and joins(start):
            start -= 1
        while end < len(column) and joins(end):
            end += 1
        return column[start:end]

    def moves_to(self, target: str) -> Iterator[tuple[Card, Card | None]]:
        """Each seen card that can go to that pile now, with the card that it lies on."""
        for move in self._referee.card_moves(MovePattern(targets=(target,))):
            assert move.card
            cards, beneath = self._taken_from(move.from_, move.card, move.copy)
            if is_seen(cards[0]):
                yield cards[0], beneath[-1] if beneath else None

    def _cards_that_show(self) -> dict[int, Card]:
        """The cards that nothing lies on, by their ids."""
        table = self.table
        cards = [column.cards[-1] for column in table.columns if column.cards]
        for place in table.grid:
            if place.cards:
                cards += place.exposed()
        cards += table.reserve.exposed()
        cards += table.cells.cards
        cards += table.waste.exposed()
        if self.form.draw and self.form.draw.target is Group.FOUNDATIONS:
            cards += table.foundations.cards[-1:]
        if self.form.shows_top_of_stock:
            cards += table.stock[:1]
        return {id(card): card for card in cards}


def _cards_under(place: GridPlace, grid: list[GridPlace]) -> list[Card]:
    """The cards that a place covers, directly or not. Those that it touches come last."""
    above = {place}
    cards = []
    for other in reversed(grid):  # a place comes before those that cover it
        if not above.isdisjoint(other.covers):
            above.add(other)
            cards += other.cards
    return cards[::-1]
