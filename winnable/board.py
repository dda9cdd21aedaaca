"""A game in progress, for programs that play move by move."""

import copy
from collections.abc import Hashable, Mapping
from typing import Any, Self, TypeGuard, Unpack

from winnable.calls import GameName
from winnable.layouts.display.diagram import diagram
from winnable.layouts.errors import IllegalMoveError, InputError, quote
from winnable.layouts.games.user_files import with_file_read
from winnable.layouts.moves import DRAW, REDEAL, Move, MovePattern
from winnable.layouts.position import Position
from winnable.layouts.rules.options import OptionValue
from winnable.layouts.text.parse_moves import MOST_MOVES, completed, read_moves
from winnable.library import PositionKeys
from winnable.solvers.engines.registry import engine_for
from winnable.solvers.verbs.deal import DEAL


class Board:
    """A position that changes as moves are pushed and popped.

    It starts from a `deal`, a `position` or a `board`, after any `moves`. `print` draws it with
    every card named, and its `repr` is the code that rebuilds it. Two boards are equal if they
    have the same rules and the same `key()`.
    """

    def __init__(self, game: GameName, **keys: Unpack[PositionKeys]) -> None:
        given = {"game": with_file_read(game), **keys}
        request = DEAL.read(given)
        situation = request.situation()
        self._game = situation.game
        self._playout = engine_for(self._game).playout(situation.start)
        self._moves: list[Move] = []
        for move in situation.moves:
            self.push(move)

        # Together, these two are the arguments that rebuild the board before its first move.
        self._game_keys = copy.deepcopy(
            {key: given[key] for key in ("game", "rules", "preset") if given.get(key)}
        )
        self._start_key: dict[str, Any] = {"position": situation.start.to_json()}
        if request.deal:
            self._start_key = {"deal": str(request.deal)}

    @property
    def game(self) -> GameName:
        """The game, as `solve` and the other verbs take it."""
        game: GameName = copy.deepcopy(self._game_keys["game"])
        return game

    @property
    def rules(self) -> dict[str, OptionValue]:
        """The value of each of the game's options."""
        return dict(self._game.rules)

    @property
    def legal_moves(self) -> list[Move]:
        """Every move that the rules allow now. They may allow some even when the game is `won`."""
        return self._playout.legal_moves()

    @property
    def won(self) -> bool:
        """Whether the game is won."""
        return self._playout.is_won()

    @property
    def position(self) -> Position:
        """Where every card lies, as `solve` and the other verbs take it."""
        return self._playout.position()

    @property
    def moves(self) -> list[Move]:
        """The moves that have been made, each written in full."""
        return self._moves.copy()

    def push(self, move: Move | Mapping[str, str] | str) -> None:
        """Makes one move, which may be written in any form that the key `moves` takes. An illegal
        move raises `IllegalMoveError`, and changes nothing."""
        if not self._may_be_listed(move) or not self._playout.push(move):
            move = self._as_listed(move)
            was_made = self._playout.push(move)
            assert was_made, f"the kernel refuses {move}, which the referee allows"
        self._moves.append(move)

    def pop(self) -> Move:
        """Takes back the last move, and returns it. Raises `IndexError` if there is none."""
        if not self._moves:
            raise IndexError("No move has been made, so none can be taken back.")
        self._playout.pop()
        return self._moves.pop()

    def copy(self) -> Self:
        """A board with the same position and moves. Playing on one leaves the other as it is."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), _playout=self._playout.copy(), _moves=self._moves.copy())
        return other

    def key(self) -> Hashable:
        """A hashable value that is the same for equal positions of one game, however they were
        reached. It ignores what no rule looks at, such as the order of the cells or which cards
        the player has seen. Positions with different hidden cards have different keys. Do not
        store a key, since its form may change between releases."""
        return self._playout.key()

    def seen(self) -> Position:
        """The position with `??` for each card that its player has not yet seen, and without the
        seed of any shuffles to come. Given this position, `hint` gives a fair hint."""
        return self._game.seen_after(self.position, self._moves)

    def _may_be_listed(self, move: object) -> TypeGuard[Move]:
        """False if the move surely needs `_as_listed`. The playout would accept the cards of a
        pair in either order, but `moves` must have them in the order of `legal_moves`."""
        return isinstance(move, Move) and (not move.with_ or move in self.legal_moves)

    def _as_listed(self, given: object) -> Move:
        """The move as `legal_moves` has it. If it is not legal, the error says why."""
        game, position = self._game, self.position
        line = completed(game, position, read_moves([given]))
        if len(line) != 1:
            raise InputError(f"{quote(given)} is {len(line)} moves, and push takes one.")
        [move] = line
        try:
            game.play(position, line)
        except IllegalMoveError as error:
            raise IllegalMoveError(len(self._moves) + 1, error.move, error.why) from None
        # The referee does not look at a card that is named with a draw or a redeal.
        if (without_card := Move(move.from_, move.to)) in (DRAW, REDEAL):
            return without_card
        if move.copy > 1:
            return move
        if move.with_:
            cards = {move.card, move.with_}
            return next(each for each in self.legal_moves if {each.card, each.with_} == cards)
        # A move to `f` goes to the first of the numbered foundations that takes the card.
        listed = game.moves_like(position, MovePattern(move.card, [move.from_], [move.to]))
        return listed[0] if listed else move

    def __str__(self) -> str:
        return diagram(self.position, places=self._game.places())

    def __repr__(self) -> str:
        keys = self._game_keys | self._start_key
        if len(self._moves) > MOST_MOVES:
            keys = self._game_keys | {"position": self.position.to_json()}
        elif self._moves:
            keys["moves"] = [str(move) for move in self._moves]
        arguments = [repr(keys.pop("game")), *(f"{key}={value!r}" for key, value in keys.items())]
        return f"Board({', '.join(arguments)})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._game.signature == other._game.signature and self.key() == other.key()

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        return _replayed, (self._game_keys | self._start_key, self._moves)


def _replayed(keys: dict[str, Any], moves: list[Move]) -> Board:
    board = Board(**keys)
    for move in moves:
        board.push(move)
    return board
