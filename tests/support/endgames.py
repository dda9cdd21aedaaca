"""Made-up positions that are small enough to search in full.

Random deals are weak evidence for a pruning rule. The rules that went wrong in other solvers did so
on positions with easy low cards and tangled high ones, so many of these are built that way.
"""

from dataclasses import replace
from functools import cache

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import SUITS, card_of
from winnable.layouts.games.registry import find_game
from winnable.layouts.position import Position
from winnable.layouts.rules.checks import changed

BUILDING_GAMES = ("klondike", "king-albert", "fortress", "eight-sages", "freecell")


@cache
def small_game(game_id, ranks, columns, draw, passes, returns):
    """The game's rules of play, with a short pack and few columns."""
    file = find_game(game_id).file
    changes = {"pack.ranks": ranks, "tableau.columns": columns, "foundations.returns": returns}
    if file.stock:
        changes |= {"tableau.cards": 1, "stock.draw": draw, "stock.passes": passes}
    else:
        dealt = 4 * ranks - (3 if file.reserve else 0)
        changes["tableau.cards"] = [len(range(n, dealt, columns)) for n in range(columns)]
        changes |= {"reserve.cards": 3} if file.reserve else {}
    changes |= {"cells.count": draw % 3} if file.cells else {}
    changes |= {"foundations.returns": "anywhere"} if file.cells and returns and ranks % 2 else {}
    return BuildingGame(game_id, changed(file, changes))


def random_small_game(game_id, rng, ranks=(4, 8), columns=(2, 5)):
    return small_game(
        game_id,
        ranks=rng.randint(*ranks) - (find_game(game_id).file.pack.copies - 1),
        columns=rng.randint(*columns),
        draw=rng.choice([1, 1, 1, 2, 3, 3, 3, rng.randint(1, 7)]),
        passes=rng.choice([None, None, None, 1, 2, 3]),
        returns=rng.random() < 0.7,
    )


def endgame(game, rng, most_cards=24):
    """A position of the game, some way into random play."""
    foundations, cards = _foundations_and_rest(game, rng, most_cards)
    rng.shuffle(cards)
    if rng.random() < 0.3:
        cards.sort(key=lambda card: -card.rank + 6 * rng.random())
    loose = 0
    if game.file.stock:
        share = 2 / 3 if game.file.tableau.between_columns else 1
        loose = min(rng.randint(0, int(len(cards) * share)), 24)
    elif game.file.reserve:
        loose = min(rng.randint(0, game.file.reserve.cards), len(cards))
    aside = tuple(cards.pop() for _ in range(loose))
    columns = [[] for _ in range(game.form.tableau.columns)]
    for card in cards:
        rng.choice(columns).append(card)
    position = Position(tableau=tuple(map(tuple, columns)), foundations=foundations)
    if game.file.tableau.hidden:
        position = replace(position, face_down=tuple(max(len(c) - 1, 0) for c in columns))
    if game.file.stock:
        drawn = rng.choice([0, rng.randint(0, loose)])
        pass_ = rng.randint(1, game.form.passes or 1)
        position = replace(position, waste=aside[:drawn], stock=aside[drawn:], pass_=pass_)
    else:
        position = replace(position, reserve=aside)
    return random_play(game, position, rng, rng.choice([0, rng.randint(0, 20)]))[-1]


def _foundations_and_rest(game, rng, most_cards):
    ranks, suits = game.file.pack.ranks, SUITS * game.file.pack.copies
    level = rng.choice([0, rng.randint(0, ranks - 2)])
    heights = [rng.randint(0, level) for _ in suits]
    if rng.random() < 0.4:  # one suit far behind: no card is safe, and many may have to come back
        heights = [rng.randint(0, 2), *(rng.randint(ranks // 3, ranks - 1) for _ in suits[1:])]
        rng.shuffle(heights)
    while sum(ranks - height for height in heights) > most_cards:
        index = rng.randrange(len(suits))
        heights[index] = min(heights[index] + 1, ranks)
    piles = list(zip(suits, heights, strict=True))
    tops = tuple(card_of(height, suit) for suit, height in piles if height)
    return tops, [card_of(r, suit) for suit, height in piles for r in range(height + 1, ranks + 1)]


def random_play(game, position, rng, moves):
    """The positions of a random line, the first included."""
    positions = [position]
    while len(positions) <= moves and (legal := game.legal_moves(positions[-1])):
        positions.append(game.play(positions[-1], [rng.choice(legal)]))
    return positions
