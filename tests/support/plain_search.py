"""The oracle: every legal move on the real piles, a set of visited positions, and nothing else."""

from collections import deque


class TooLargeError(Exception):
    pass


def fewest_moves(game, position, most_positions=20_000):
    """The length of a shortest win, or None if there is no win."""
    seen = {game.essence(position)}
    queue = deque([(position, 0)])
    while queue:
        position, made = queue.popleft()
        if game.is_won(position):
            return made
        for move in game.legal_moves(position):
            child = game.essence(game.play(position, [move]))
            if child not in seen:
                seen.add(child)
                queue.append((child, made + 1))
        if len(seen) > most_positions:
            raise TooLargeError
    return None
