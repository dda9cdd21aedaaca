"""Whether a building game is stuck, by the Python rules and the true cards, with no shortcut."""

from tests.support.oracle import TooLargeError
from winnable.layouts.cards import UNKNOWN
from winnable.layouts.moves import REDEAL
from winnable.layouts.rules.form import Group


def is_stuck(game, start, moves, most_positions):
    """`moves` are those that have led to `start`."""

    def counts(position, line):
        """The cards that are unseen, those off the table, and those not home."""
        groups = game.cards_by_group(position)
        return (
            list(game.seen_after(position, line).cards_in_play()).count(UNKNOWN),
            sum(len(groups[group]) for group in (Group.STOCK, Group.WASTE, Group.RESERVE)),
            sum(map(len, groups.values())),
        )

    *_, not_home_now = counts(start, moves)
    met, queue = {game.essence(start)}, [(start, moves)]
    for position, line in queue:
        unseen, off_table, _ = counts(position, line)
        for move in game.legal_moves(position):
            after, longer = game.play(position, [move]), [*line, move]
            if game.is_won(after) or (move == REDEAL and game.form.shuffles):
                return False
            now_unseen, now_off_table, not_home = counts(after, longer)
            if now_unseen < unseen or now_off_table < off_table or not_home < not_home_now:
                return False
            if game.essence(after) not in met:
                met.add(game.essence(after))
                queue.append((after, longer))
        if len(met) > most_positions:
            raise TooLargeError
    return True
