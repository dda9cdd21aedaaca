"""A game that has been played. Its positions are numbered by the moves made, so from 0."""

from winnable.layouts.position import Position
from winnable.solvers.attempt import Attempt


class PlayedGame:
    def __init__(self, whole: Attempt) -> None:
        self.game, self.moves, self.limit = whole.game, whole.played, whole.limit
        self._positions = {0: whole.start, len(whole.played): whole.now}

    def attempt(self, made: int) -> Attempt:
        start, played = self.position(0), self.moves[:made]
        return Attempt(self.game, start, played, self.position(made), self.limit)

    def position(self, made: int) -> Position:
        """It is played out from the nearest earlier position that has been asked for."""
        if made not in self._positions:
            nearest = next(each for each in range(made, -1, -1) if each in self._positions)
            line = self.moves[nearest:made]
            self._positions[made] = self.game.play(self._positions[nearest], line)
        return self._positions[made]

    def seen(self, made: int) -> Position:
        """The position with `??` for each card that the player had not yet seen."""
        return self.game.seen_after(self.position(made), self.moves[:made])
