"""Random endings of the trick games, and the kernel's values held against a plain minimax.

The long run: python -m tests.support.trick_endings 100000 [FIRST_SEED]
"""

import random
import sys
from collections import Counter

from winnable.layouts.cards import SUITS
from winnable.layouts.multiplayer.check_position import check_position
from winnable.layouts.multiplayer.position import TrickPosition
from winnable.layouts.multiplayer.registry import find_table_game
from winnable.solvers.budget import Budget
from winnable.solvers.multiplayer.open_hands import analyse

#: The game, its seats, and the most cards each that a plain minimax can take.
SHAPES = [
    *[("whist", 4, 3), ("whist", 4, 3), ("whist", 4, 4), ("thousand", 2, 4), ("thousand", 2, 6)],
    *[("tarot", 2, 5), ("tarot", 3, 4), ("tarot", 4, 3), ("tarot", 5, 3), ("tarot", 7, 2)],
]


def minimax(game, position, seat, known=None):
    """It knows only the rules, and remembers only positions that are the same in every card."""
    known = {} if known is None else known
    mover = game.to_move(position)
    if mover is None:
        return game.returns(position)[seat - 1]
    # Of the past, only the points count, and the cards that may yet make a marriage.
    won = frozenset(position.taken[seat - 1] if game.play.marriage else ())
    halves = frozenset(card for card in won if card[0] in game.play.marriage.ranks)
    key = (position.hands, position.leader, position.trick, halves)
    so_far = game.returns(position)[seat - 1]
    if key not in known:
        choose = max if mover in game.side_of(seat) else min
        after = (game.apply(position, card) for card in game.legal_actions(position))
        known[key] = choose(minimax(game, each, seat, known) for each in after) - so_far
    return so_far + known[key]


def random_ending(rng, game, seats, cards_each):
    """Half are dealt from few suits or from high cards, where the shortcuts have most to do."""
    pack, needed = list(game.pack), seats * cards_each
    rng.shuffle(pack)
    if rng.random() < 0.5:
        suits = rng.sample(SUITS, rng.randint(2, 4))
        high_ranks = game.play.order[: rng.randint(5, 9)]
        pack.sort(key=lambda card: card.suit not in suits or card[0] not in high_ranks)
    hands = tuple(tuple(pack[seat:needed:seats]) for seat in range(seats))
    rest, taken = pack[needed:], []
    for _ in range(seats):
        count = seats * rng.randint(0, len(rest) // seats)
        taken.append(tuple(rest[:count]))
        rest = rest[count:]
    rng.shuffle(taken)
    trump = rng.choice(pack[:needed]).suit if rng.random() < 0.85 else None
    position = TrickPosition(hands, trump, rng.randint(1, seats), taken=tuple(taken))
    position = check_position(game, position)
    for _ in range(rng.choice([0, rng.randrange(seats)])):
        position = game.apply(position, rng.choice(game.legal_actions(position)))
    return position


def compare(seed):
    """Returns the ending's shape."""
    rng = random.Random(seed)
    name, seats, most = rng.choice(SHAPES)
    game, cards_each = find_table_game(name), rng.choice([most, most - 1, rng.randint(1, most)])
    position, seat = random_ending(rng, game, seats, cards_each), rng.randint(1, seats)
    values, known = analyse(game, position, seat, Budget()), {}
    truth = {
        card: (minimax(game, game.apply(position, card), seat, known),) * 2
        for card in game.legal_actions(position)
    }
    assert values.cards == truth, f"seed {seed}: seat {seat} in {name} {position.to_json()}"
    assert values.best.low == minimax(game, position, seat, known)
    assert values.line
    return name, seats


if __name__ == "__main__":
    count, first = int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 0
    print(Counter(map(compare, range(first, first + count))))
