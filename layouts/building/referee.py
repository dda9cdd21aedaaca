"""The referee: it says whether a move is legal, and plays it. It is the authority on the rules.

It reads the normal form and nothing of the kernel, so a line that it replays is checked
independently of the search that found it. For an illegal move it gives only the kind of fault,
which `refusals.py` puts into words.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import Enum, auto

from winnable.layouts.building.pairs import Pairs
from winnable.layouts.building.piles import Column, NumberedFoundation, Pile
from winnable.layouts.building.routes import foundation_name, name_of_foundations, routes_of
from winnable.layouts.building.table import Table
from winnable.layouts.cards import UNKNOWN, Card
from winnable.layouts.moves import (
    ANY_MOVE,
    DRAW,
    FOUNDATION,
    REDEAL,
    STOCK,
    WASTE,
    LowerCopy,
    Move,
    MovePattern,
    Pair,
    move_of_run,
)
from winnable.layouts.position import Position
from winnable.layouts.rules.form import (
    Condition,
    Extent,
    FixDirection,
    Form,
    Gather,
    Group,
    Guard,
    Refill,
    RemoveSuits,
    SetAside,
    Transfer,
    Unlock,
)

# Every move asks for these, and a global is found faster than a member of an enum.
ONE_CARD, ANY_RUN = Extent.ONE_CARD, Extent.ANY_RUN


class Fault(Enum):
    NOT_A_CARD = auto()
    NO_TRANSFER = auto()
    NOT_MOVABLE = auto()
    WRONG_EXTENT = auto()
    NOT_TAKEN = auto()
    NO_PAIRS = auto()
    NOT_PARTNERS = auto()
    PARTNER_NOT_MOVABLE = auto()
    EMPTY_STOCK = auto()
    NO_DRAW = auto()
    STOCK_NOT_EMPTY = auto()
    NO_CARDS_TO_REDEAL = auto()
    UNKNOWN_CARDS_TO_SHUFFLE = auto()
    LAST_PASS = auto()


#: Why a move is illegal: a fault, or the condition of a guard that does not hold.
Refusal = Fault | Condition


class Referee:
    def __init__(self, form_at: Callable[[Position], Form], position: Position) -> None:
        self._form_at = form_at
        self._take_up(position)

    def _take_up(self, position: Position) -> None:
        self.form = self._form_at(position)
        self.table = Table(self.form, position)
        self.routes = routes_of(self.form)
        self.pairs = Pairs(self.table, self.form.remove_pair) if self.form.remove_pair else None

    def legal_moves(self) -> list[Move]:
        moves = list(self.card_moves(ANY_MOVE))
        if self._refusal_to_draw() is None:
            moves.append(DRAW)
        if self._refusal_to_redeal() is None:
            moves.append(REDEAL)
        return moves

    def card_moves(self, pattern: MovePattern) -> Iterator[Move]:
        """The legal moves of cards that fit the pattern. The thousands of others are not tried."""
        piles, known_cards = self.table.piles, self.form.tableau.parents
        for source, transfers in self.routes.items():
            pile = piles[source]
            if not pattern.allows_source(source) or pattern.card not in (None, *pile.cards):
                continue
            targets = list(transfers)
            if pattern.targets is not None:
                targets = list(filter(pattern.allows_target, targets))
            for cards in pile.movable():
                if cards[0] not in known_cards or not pattern.allows_card(cards[0]):
                    continue
                for target in targets:
                    if not piles[target].takes(cards):
                        continue
                    if self._refusal_of(transfers[target], cards, pile, piles[target]) is None:
                        yield move_of_run(source, target, cards)
        if self.pairs:
            yield from filter(pattern.allows, self.pairs.moves())

    def move_to_foundation(self) -> Move | None:
        return next(self.card_moves(MovePattern(targets=(name_of_foundations(self.form),))), None)

    def move_that_counts(self) -> Move | None:
        """Any legal move of cards other than that of a whole column to a space, if there is one."""
        for move in self.card_moves(ANY_MOVE):
            source, target = self.table.piles.get(move.from_), self.table.piles.get(move.to)
            if not (isinstance(source, Column) and isinstance(target, Column)) or target.cards:
                return move
            if move.card and source.picked_up(move.card, move.copy) != source.cards:
                return move
        return None

    def play(self, move: Move) -> Refusal | None:
        """Makes the move and returns None, or changes nothing and returns why it is illegal."""
        source, target, card = move
        if source == STOCK and target == WASTE:
            refusal = self._refusal_to_draw()
            if refusal is None:
                self._draw()
            return refusal
        if source == WASTE and target == STOCK:
            refusal = self._refusal_to_redeal()
            if refusal is None:
                self._redeal()
            return refusal
        if card is None or card not in self.form.tableau.parents:
            return Fault.NOT_A_CARD
        if type(move) is LowerCopy and not isinstance(self.table.piles.get(target), Column):
            return Fault.WRONG_EXTENT
        if self.pairs and target == FOUNDATION:
            return self._remove_pair(self.pairs, source, card, move.with_)
        if type(move) is Pair:
            return Fault.NO_PAIRS
        try:
            transfer = self.routes[source][target]
        except KeyError:
            if target == FOUNDATION and self.form.foundations.are_numbered:
                return self._play_to_any_foundation(source, card)
            return Fault.NO_TRANSFER

        source_pile, target_pile = self.table.piles[source], self.table.piles[target]
        cards = source_pile.picked_up(card, move.copy)
        if not cards:
            return Fault.NOT_MOVABLE
        if refusal := self._refusal_of(transfer, cards, source_pile, target_pile):
            return refusal
        if not target_pile.takes(cards):
            return Fault.NOT_TAKEN
        source_pile.remove(cards)
        target_pile.add(cards)
        if self.form.triggers:
            self._fire_triggers(transfer, card, source_pile, target_pile)
        return None

    def _remove_pair(
        self, pairs: Pairs, source: str, card: Card, partner: Card | None
    ) -> Refusal | None:
        if pairs.pile_showing(card, partner) != source:
            return Fault.NOT_MOVABLE
        if not pairs.are_partners(card, partner):
            return Fault.NOT_PARTNERS
        if partner:
            source_of_partner = pairs.pile_showing(partner, card)
            if not source_of_partner:
                return Fault.PARTNER_NOT_MOVABLE
            pairs.remove(partner, source_of_partner)
        pairs.remove(card, source)
        return None

    def _play_to_any_foundation(self, source: str, card: Card) -> Refusal | None:
        """A move to `f` means the first of the numbered foundations that takes the card."""
        refusal: Refusal = Fault.NOT_TAKEN
        for number in range(self.form.foundations.count):
            found = self.play(Move(source, foundation_name(number), card))
            if found is None:
                return None
            if found not in (Fault.NOT_TAKEN, Condition.FIRST_PASS_IS_OVER):
                refusal = found
        return refusal

    def _refusal_of(
        self, transfer: Transfer, cards: list[Card], source: Pile, target: Pile
    ) -> Refusal | None:
        """Why the transfer's extent or guards forbid the move, whatever the target takes."""
        extent = transfer.extent
        is_usual = extent is ANY_RUN or (extent is ONE_CARD and len(cards) == 1)
        if not is_usual and not _extent_allows(extent, len(cards), source):
            return Fault.WRONG_EXTENT
        return self._unmet(transfer.guards, target) if transfer.guards else None

    def _unmet(self, guards: tuple[Guard, ...], target: Pile | None = None) -> Condition | None:
        return next((guard.condition for guard in guards if not self._holds(guard, target)), None)

    def _holds(self, guard: Guard, target: Pile | None) -> bool:
        table = self.table
        match guard.condition:
            case Condition.STOCK_IS_EMPTY:
                return not table.stock
            case Condition.WASTE_IS_EMPTY:
                return not table.waste.cards
            case Condition.A_COLUMN_IS_EMPTY:
                return any(not table.columns[index].cards for index in guard.columns)
            case Condition.NO_COLUMN_IS_EMPTY:
                return all(column.cards for column in table.columns)
            case Condition.TARGET_IS_NOT_EMPTY:
                return target is not None and bool(target.cards)
            case Condition.NO_FOUNDATION_MOVE:
                return self.move_to_foundation() is None
            case Condition.NO_MOVE:
                return self.move_that_counts() is None
            case Condition.FIRST_PASS_IS_OVER:
                return table.pass_ > 1
            case Condition.A_REDEAL_IS_LEFT:
                return table.pass_ != self.form.passes

    def _fire_triggers(self, transfer: Transfer, card: Card, source: Pile, target: Pile) -> None:
        for trigger in self.form.triggers:
            match trigger:
                case Refill() if trigger.group is transfer.sources.group:
                    self.table.refill(source, trigger)
                case Unlock() if isinstance(target, NumberedFoundation):
                    self.table.unlock(target)
                case FixDirection() if transfer.targets.group is Group.FOUNDATIONS:
                    direction = "up" if self.form.pack.height_of(card) == 2 else "down"
                    self._take_up(replace(self.table.position(), direction=direction))
                case RemoveSuits():
                    self.table.remove_suits((source, target))

    def _refusal_to_draw(self) -> Refusal | None:
        draw = self.form.draw
        if not self.table.stock:
            return Fault.EMPTY_STOCK
        if draw is None:
            return Fault.NO_DRAW
        return self._unmet(draw.guards) if draw.guards else None

    def _draw(self) -> None:
        assert self.form.draw
        self.table.draw(self.form.draw)
        for trigger in self.form.triggers:
            if isinstance(trigger, SetAside) and self._unmet(trigger.guards) is None:
                self.table.reserve.add(self.table.take_from_stock(trigger.cards))
        self.remove_finished_suits()

    def remove_finished_suits(self) -> None:
        """Takes off the suits that leave at once, after cards were dealt."""
        if self.form.removes_suits_at_once:
            self.table.remove_suits(self.table.columns)

    def _refusal_to_redeal(self) -> Refusal | None:
        table, redeal = self.table, self.form.redeal
        if table.stock:
            return Fault.STOCK_NOT_EMPTY
        cards = table.waste.cards
        if isinstance(redeal, Gather):
            cards = table.cards_to_gather(redeal)
        if not cards:
            return Fault.NO_CARDS_TO_REDEAL
        if self.form.shuffles and UNKNOWN in cards:
            return Fault.UNKNOWN_CARDS_TO_SHUFFLE
        if table.pass_ == self.form.passes:
            return Fault.LAST_PASS
        return self._unmet(redeal.guards) if isinstance(redeal, Gather) else None

    def _redeal(self) -> None:
        redeal = self.form.redeal
        if isinstance(redeal, Gather):
            self.table.gather(redeal)
            if self.form.draw:
                self._draw()
            self.remove_finished_suits()
        else:
            self.table.recycle()


def _extent_allows(extent: Extent, size: int, source: Pile) -> bool:
    match extent:
        case Extent.ONE_CARD:
            return size == 1
        case Extent.ANY_RUN:
            return True
        case Extent.WHOLE_COLUMN:
            return size == len(source.cards)
        case Extent.ONE_CARD_OR_WHOLE_COLUMN:
            return size in (1, len(source.cards))
        case Extent.LONGEST_RUN:
            return size == max(map(len, source.movable()))
