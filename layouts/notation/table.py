"""Plays one step of a notation: finds the cards that it means, and moves them by the rules."""

from typing import NamedTuple, Self

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.building.supermoves import single_moves
from winnable.layouts.cards import SUIT_NAMES, SUITS, Card, Pile, suits_by_colour
from winnable.layouts.errors import IllegalMoveError
from winnable.layouts.moves import (
    CELL,
    DRAW,
    FOUNDATION,
    REDEAL,
    STOCK,
    WASTE,
    Move,
    MovePattern,
    column_name,
)
from winnable.layouts.notation.cells import after_move
from winnable.layouts.notation.steps import ANYWHERE, SPACE, Autoplay, Cells, Place, Step
from winnable.layouts.position import Position
from winnable.layouts.text.describe import pile_in_words
from winnable.layouts.text.english import counted

#: Every kind of autoplay takes the aces and the twos.
ALWAYS_SAFE_RANKS = 2


class MisfitError(Exception):
    """A step cannot be played. The message says why, as the end of a sentence."""


class Table(NamedTuple):
    game: BuildingGame
    position: Position
    cells: Cells
    #: The moves of the last step.
    moves: tuple[Move, ...] = ()

    def after(self, step: Step) -> list[Self]:
        """Each way to play the step, the longest run first. Raises `MisfitError` for none."""
        if STOCK in (step.source.pile, step.target.pile):
            return [self._after_turning_stock(step)]
        if step.source.pile == step.target.pile == CELL:
            card, target = self._in_cell(step.source), self._free_cell(step.target)
            emptied = after_move(self.cells, Move(CELL, "", card), step.source.cell)
            filled = after_move(emptied, Move("", CELL, card), target)
            return [self._replace(cells=filled, moves=())]  # To the rules, this is no move.
        tables, reasons = [], []
        for move in self._moves_meant(step):
            try:
                tables.append(self._after_move(move, step))
            except MisfitError as misfit:
                reasons.append(misfit)
        if not tables:
            raise reasons[-1]
        return tables

    def after_autoplay(self, rules: tuple[Autoplay, ...]) -> Self:
        """The cards that go home by themselves are added to `moves`."""
        table = self
        while rules:
            plays = self.game.moves_like(table.position, MovePattern(targets=(FOUNDATION,)))
            move = next((each for each in plays if table._is_safe(each, rules)), None)
            if not move:
                break
            position, cells = self.game.play(table.position, [move]), after_move(table.cells, move)
            table = table._replace(position=position, cells=cells, moves=(*table.moves, move))
        return table

    def _is_safe(self, move: Move, rules: tuple[Autoplay, ...]) -> bool:
        card = move.card
        assert card
        heights = dict.fromkeys(SUITS, 0) | {
            top.suit: top.rank for top in self.position.foundations
        }
        own_colour, other_colour = suits_by_colour(card)
        own_lag = card.rank - min(heights[suit] for suit in own_colour)
        other_lag = card.rank - min(heights[suit] for suit in other_colour)
        return card.rank <= ALWAYS_SAFE_RANKS or any(
            other_lag <= rule.other_colour and own_lag <= rule.own_colour for rule in rules
        )

    def _after_turning_stock(self, step: Step) -> Self:
        stock = self.position.stock
        moves = [DRAW] * step.draws if step.source.pile == STOCK else [REDEAL]
        try:
            position = self.game.play(self.position, moves)
        except IllegalMoveError as error:
            raise MisfitError(error.why) from None
        drawn = len(stock) - len(position.stock)
        if step.size not in (None, drawn):
            raise MisfitError(f"that would draw {counted(drawn, 'card')}")
        if step.card and step.card != stock[0]:
            raise MisfitError(f"the stock's next card is {stock[0]}, not {step.card}")
        return self._replace(position=position, moves=tuple(moves))

    def _after_move(self, move: Move, step: Step) -> Self:
        assert move.card
        if step.card not in (None, move.card):
            raise MisfitError(f"the card there is {move.card}, not {step.card}")
        if step.target.suit not in (None, move.card.suit):
            raise MisfitError(
                f"{move.card} does not go with the {SUIT_NAMES[step.target.suit or '']}"
            )
        cell = self._free_cell(step.target) if move.to == CELL else step.source.cell
        game, moves = self.game, [move]
        try:
            position = game.play(self.position, moves)
        except IllegalMoveError as error:
            moves = single_moves(game, self.position, move.from_, move.to, move.card)
            if not moves:
                raise MisfitError(error.why) from None
            position = game.play(self.position, moves)
        cells = after_move(self.cells, move, cell)
        return self._replace(position=position, cells=cells, moves=tuple(moves))

    def _moves_meant(self, step: Step) -> list[Move]:
        """The moves that the step may mean. If none is legal, the last is the likeliest to be
        meant.
        """
        target = self._target(step.target)
        source, cards = self._pick_up(step)
        if not cards:
            raise MisfitError(f"{pile_in_words(source)} has no such card")
        return [Move(source, target, card) for card in cards]

    def _pick_up(self, step: Step) -> tuple[str, Pile]:
        """The pile, and each card of it that may head what moves, the most buried first."""
        position, place, columns = self.position, step.source, self._columns()
        if place.pile == ANYWHERE:
            assert step.card
            piles = columns | {CELL: position.cells, WASTE: position.waste}
            holders = [name for name, pile in piles.items() if step.card in pile]
            if not holders:
                raise MisfitError(f"{step.card} is not on the table")
            return holders[0], (step.card,)
        if place.pile == CELL:
            return CELL, (self._in_cell(place),)
        if place.pile == FOUNDATION:
            tops = position.foundations
            return FOUNDATION, tuple(top for top in tops if place.suit in (None, top.suit))
        pile = position.waste if place.pile == WASTE else self._column(place.pile)
        if step.size is None:
            return place.pile, self._heads(pile, step.target)
        if len(pile) < step.size:
            raise MisfitError(f"{pile_in_words(place.pile)} has {counted(len(pile), 'card')}")
        return place.pile, (pile[-step.size],)

    def _heads(self, column: Pile, target: Place) -> Pile:
        """The cards of the run on top that could go to the target, or else the top card."""
        parents, run = self.game.form.tableau.parents, column[-1:]
        for card in reversed(column[:-1]):
            if card not in parents.get(run[0], ()):
                break
            run = (card, *run)
        top = self._columns().get(target.pile, ())[-1:]
        fitting = tuple(card for card in run if not top or top[0] in parents.get(card, ()))
        return run[-1:] if target.pile == CELL else fitting or run[-1:]

    def _target(self, place: Place) -> str:
        if place.pile != SPACE and not isinstance(place.pile, Card):
            return place.pile
        wanted = () if place.pile == SPACE else (place.pile,)
        for name, column in self._columns().items():
            if column[-1:] == wanted:
                return name
        raise MisfitError(
            f"{place.pile} is on top of no column" if wanted else "no column is empty"
        )

    def _columns(self) -> dict[str, Pile]:
        return {column_name(index): column for index, column in enumerate(self.position.tableau)}

    def _column(self, name: str) -> Pile:
        if (column := self._columns().get(name)) is None:
            raise MisfitError(f"{self.game.about.name} has no {pile_in_words(name)}")
        return column

    def _in_cell(self, place: Place) -> Card:
        if card := self._cell(place):
            return card
        raise MisfitError("that cell is empty")

    def _free_cell(self, place: Place) -> int | None:
        if place.cell is not None and (card := self._cell(place)):
            raise MisfitError(f"that cell holds {card}")
        return place.cell

    def _cell(self, place: Place) -> Card | None:
        assert place.cell is not None
        if place.cell >= len(self.cells):
            raise MisfitError(f"these rules have {counted(len(self.cells), 'cell')}")
        return self.cells[place.cell]
