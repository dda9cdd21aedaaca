"""What the requests about solitaires have in common."""

from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from winnable.layouts.cards import UNKNOWN
from winnable.layouts.deals.notes import note_on_loss, notes_on
from winnable.layouts.errors import InputError
from winnable.layouts.game import Game
from winnable.layouts.games.registry import find_game
from winnable.layouts.moves import Move
from winnable.layouts.notation.steps import AutoplayName, Transcript
from winnable.layouts.position import Position
from winnable.layouts.structs.fields import Within, field
from winnable.layouts.text.board_options import LONGEST_BOARD, FaceDown, Order
from winnable.layouts.text.english import counted
from winnable.layouts.text.parse_cards import RankStyle
from winnable.solvers.answer import Verdict
from winnable.solvers.budget import Budget, Watcher
from winnable.solvers.verbs.base.common import EFFORT_KEYS, AnyRequest, BudgetedRequest
from winnable.solvers.verbs.base.fields import (
    DealField,
    GameField,
    PositionField,
    TypedMovesField,
    any_spelling,
)

if TYPE_CHECKING:
    from winnable.layouts.formats import ParsedBoard
    from winnable.layouts.notation.follow import Reading

START_KEYS = ("deal", "position", "board")
BOARD_KEYS = ("board_order", "board_face_down", "board_ranks")
MOST_THREADS = 64


class Request(AnyRequest):
    game: GameField = field(
        description="A game's id, such as klondike, or a rule file's contents as an object."
    )
    preset: str | None = field(
        None, description="Play by the rules of a well-known app, such as vegas."
    )

    def find_game(self) -> Game:
        return find_game(self.game, self.rules, self.preset)

    @property
    def counts_runs(self) -> bool:
        """Whether a run that is carried card by card is one move, and may be written as one."""
        return False

    def heading(self, game: Game) -> dict[str, Any]:
        """The fields that every result starts with."""
        fields = self.echo() | {"game": game.about.id, "rules": dict(game.rules)}
        if game.note:
            fields["note"] = game.note
        return fields

    def identity(self) -> dict[str, Any]:
        """All that the answer depends on, in a form that does not depend on how it was written.

        The cache's keys are made from this. Raises `InputError` for bad input.
        """
        game = self.find_game()
        irrelevant = {*EFFORT_KEYS, "id", "meta"}
        # These come back in a standard form, below or in `PositionRequest.identity`.
        rewritten = {*START_KEYS, *BOARD_KEYS, "moves", "autoplay", "preset", "game"}
        keys = self.model_dump(exclude=irrelevant | rewritten, exclude_defaults=True)
        return {
            **keys,
            **self.chosen_defaults(),
            "game": [game.about.id, game.signature, game.note],
            "rules": game.rules,
        }


class SearchRequest(Request, BudgetedRequest):
    """A request with a budget for searching a position."""

    threads: int = field(
        1, ge=1, le=MOST_THREADS, description="How many cores the search of one hard deal may use."
    )

    def budget(self, watcher: Watcher | None) -> Budget:
        budget = super().budget(watcher)
        budget.threads = self.threads
        return budget


class Situation(NamedTuple):
    """The game and the position that a request is about."""

    game: Game
    start: Position
    #: The request's moves, each written in full.
    moves: list[Move]
    #: The position after those moves.
    now: Position

    def seen(self) -> Position:
        """The position after the moves, with `??` for each card that its player has not seen."""
        return self.game.seen_after(self.now, self.moves)


class PositionRequest(SearchRequest):
    """A request about one position."""

    deal: DealField | None = field(None, description="A deal number, such as 42 or ms:617.")
    position: PositionField | None = field(None, description="A position, as JSON.")
    board: Annotated[str, Within(max_length=LONGEST_BOARD)] | None = field(
        None, description="A position, as text in any of the known formats."
    )
    board_order: Annotated[Order, any_spelling("board_order", Order)] | None = field(
        None, description="Whether the board lists rows or columns, if its text leaves that open."
    )
    board_face_down: Annotated[FaceDown, any_spelling("board_face_down", FaceDown)] | None = field(
        None, description="Which cards lie face down, if the board does not mark them."
    )
    board_ranks: Annotated[RankStyle, any_spelling("board_ranks", RankStyle)] | None = field(
        None, description="What the board means by ranks such as 11, 0, B or V."
    )
    moves: TypedMovesField = field(
        [], description="The moves that have already been played from the deal, position or board."
    )
    autoplay: Annotated[AutoplayName, any_spelling("autoplay", AutoplayName)] | None = field(
        None,
        description="For moves in standard notation: which cards went home by themselves, and so "
        "are not written.",
    )

    def start(self, game: Game) -> Position:
        self.require_one_of(START_KEYS)
        if self.deal:
            return self.deal.position(game)
        if self.position:
            return self.checked(game, self.position)
        return self._board(game).position

    def checked(self, game: Game, position: Position) -> Position:
        """The start that the request's `position` stands for."""
        return game.check(position)

    def line(self, game: Game, start: Position) -> list[Move]:
        """The request's moves, each written in full."""
        if not self.moves:
            return []
        reading = self.reading(game, start)
        if reading.error:
            raise reading.error.with_traceback(None)
        return reading.line

    def reading(self, game: Game, start: Position) -> "Reading":
        from winnable.layouts.notation.read import reading_of  # slow to import

        return reading_of(game, start, self.moves, self.autoplay, self.counts_runs)

    def situation(self) -> Situation:
        game = self.find_game()
        start = self.start(game)
        moves = self.line(game, start)
        now = game.play(start, moves) if moves else start
        return Situation(game, start, moves, now)

    def heading_for(self, game: Game, verdict: Verdict | None) -> dict[str, Any]:
        """Like `heading`, with any note that must stand beside this verdict."""
        fields = self.heading(game)
        if verdict == "unsolvable" and (note := self._note_on_loss(game)):
            fields["note"] = f"{game.note} {note}" if game.note else note
        return fields

    def identity(self) -> dict[str, Any]:
        situation = self.situation()
        moves = [str(move) for move in situation.moves]
        keys = super().identity() | {"position": situation.start.to_json(), "moves": moves}
        if note := self._note_on_loss(situation.game):
            keys["note_on_loss"] = note
        return keys

    def _board(self, game: Game) -> "ParsedBoard":
        # These are slow to import.
        from winnable.layouts.formats import read_board_of
        from winnable.layouts.formats.context import Answers

        answers = Answers(self.board_order, self.board_face_down, self.board_ranks)
        return read_board_of(game, self.board or "", answers)

    def assumed(self) -> list[str]:
        game = self.find_game()
        notes: list[str] = []
        if self.board:
            notes += self._board(game).assumed
        if self.deal:
            notes += notes_on(self.deal, game)
        if self.moves and isinstance(self.moves[0], Transcript):
            notes += self.reading(game, self.start(game)).notes
        return notes

    def _note_on_loss(self, game: Game) -> str | None:
        return note_on_loss(self.deal, game, self.preset) if self.deal else None


class KnownPositionRequest(PositionRequest):
    """A request about a position in which every card is known."""

    def start(self, game: Game) -> Position:
        position = super().start(game)
        if not self.deal and UNKNOWN in set(position.cards_in_play()):
            unknown = list(position.cards_in_play()).count(UNKNOWN)
            raise InputError(
                f"The position has {counted(unknown, 'unknown card')} (??), "
                "and a verdict needs every card to be known. "
                "For advice without them, use 'hint'."
            )
        return position
