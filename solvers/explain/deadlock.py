"""Finds cards that block each other: none of them can move before one of the others has.

Claim: if `find_deadlock` returns a proof, the card that it names never moves, so the position is
lost.

Needs: `NEEDS`. Cards move only when the player moves them, and a card leaves its column in one of
four ways: to its foundation, onto a parent, into a space, or carried by the card under it.

Argument: call one card of some columns stuck, and the cards under it buried. Suppose that a line
moves a stuck card, and look at the first time that it does. Until then the buried cards have stayed
buried. So the card cannot have gone
- to its foundation, if a lower card of its suit is stuck or buried;
- onto a parent that is buried, nor onto one that is outside the columns and could only have come
  to them by a parent or a space that is out of reach in the same way;
- into a space, if it fills none or every column has a stuck card;
- along with the card under it, if it is not part of a run.
A card for which one of those ways may be open is taken off its column, which makes the card under
it the stuck one. When no more can be taken off, every way is shut for each card that is left.

Example: in Klondike, the 7♠ lies on the face-down 8♥, 8♦ and 3♠. It needs a red eight to lie on,
or the 3♠ on its foundation, and covers all three.
"""

from functools import cache
from itertools import pairwise

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import Card
from winnable.layouts.position import Position
from winnable.solvers import _kernel
from winnable.solvers.answer import LossProof
from winnable.solvers.engines import kernel
from winnable.solvers.explain.building_blame import blame_cards
from winnable.solvers.explain.prospects import Blocked

NEEDS = _kernel.ORDINARY_TRAITS | _kernel.Trait.one_pack | _kernel.Trait.no_cells


def find_deadlock(game: BuildingGame, position: Position) -> LossProof | None:
    if not kernel.has_traits(game, position, NEEDS):
        return None
    blockade = _Blockade(game, position)
    blockade.take_off_free_cards()
    if not any(blockade.columns):
        return None
    never_move = frozenset(card for column in blockade.columns for card in column)
    stranded = frozenset(filter(blockade.is_stranded, game.form_at(position).pack.cards))
    prospects = Blocked("deadlock", never_move, list(map(len, blockade.columns)), stranded)
    return blame_cards(game, position, prospects)


class _Blockade:
    def __init__(self, game: BuildingGame, position: Position) -> None:
        form = game.form_at(position)
        self._space_fillers, self._parents = form.tableau.space_fillers, form.tableau.parents
        self._height_of, self._allows_returns = form.pack.height_of, form.allows_returns
        self._builds_down = kernel.has_traits(game, position, _kernel.Trait.builds_down)
        #: What is left of each column once all that can move has gone.
        self.columns = [list(column) for column in position.tableau]
        self._carried = {
            card
            for column, face_down in position.columns_with_face_down()
            for under, card in pairwise(column[face_down:])
            if under in form.tableau.carriers[card]
        }
        self._in_tableau = {card for column in position.tableau for card in column}
        self._in_play = set(position.cards_in_play())
        self._buried: set[Card] = set()
        #: Without the cache, the parents of parents of parents would be visited millions of times.
        self.is_stranded = cache(self._is_stranded)

    def take_off_free_cards(self) -> None:
        while True:
            columns = [column for column in self.columns if column]
            self._buried = {card for column in columns for card in column[:-1]}
            self.is_stranded.cache_clear()
            with_free_top = [column for column in columns if self._may_move(column[-1])]
            if not with_free_top:
                return
            for column in with_free_top:
                column.pop()

    def _may_move(self, card: Card) -> bool:
        if card in self._carried or self._may_find_a_place(card):
            return True
        return not any(
            other.suit == card.suit and self._height_of(other) < self._height_of(card)
            for column in self.columns
            for other in column
        )

    def _may_find_a_place(self, card: Card) -> bool:
        if card in self._space_fillers and not all(self.columns):
            return True
        return any(
            parent not in self._buried and not self.is_stranded(parent)
            for parent in self._parents[card]
        )

    def _is_stranded(self, card: Card) -> bool:
        """Whether it is outside the columns, and never comes to one."""
        # Unless parents are always higher, following them could go round in a circle.
        if card in self._in_tableau or not self._builds_down:
            return False
        if card not in self._in_play and not self._allows_returns:
            return True
        return not self._may_find_a_place(card)
