"""Measures how often `explain` names cards for a loss, how many, and how fast."""

import random
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import count, islice
from statistics import median

import winnable
from bench.cells import duration
from bench.table import Row, Run, Table
from bench.workloads import FIRST_DEAL, SORTING_NODES, Rules, title_of
from winnable.layouts.game import Game
from winnable.layouts.games.registry import find_game
from winnable.layouts.position import Position

#: A position in play counts as lost if so many nodes prove that.
PLAY_NODES = 20_000
MOST_MOVES = 400
POSITIONS = 200

Losses = Callable[[str, Rules], Iterator[Position]]


def is_lost(game_id: str, rules: Rules, position: Position, nodes: int = PLAY_NODES) -> bool:
    result = winnable.solve(game_id, rules=rules, position=position, max_nodes=nodes)
    return result.verdict == "unsolvable"


def dealt(game_id: str, rules: Rules) -> Iterator[Position]:
    for number in count(FIRST_DEAL):
        position = winnable.deal(game_id, rules=rules, deal=number).position
        if is_lost(game_id, rules, position, SORTING_NODES):
            yield position


def careless_play(game: Game, start: Position, rng: random.Random) -> list[Position]:
    """It plays to a foundation where it can, and else makes any move to a position that is new."""
    positions, seen = [start], {game.essence(start)}
    while len(positions) <= MOST_MOVES:
        moves = [move for move in game.legal_moves(positions[-1]) if move.from_ != "f"]
        rng.shuffle(moves)
        moves.sort(key=lambda move: move.to != "f")
        children = (game.play(positions[-1], [move]) for move in moves)
        child = next((each for each in children if game.essence(each) not in seen), None)
        if child is None:
            break
        positions.append(child)
        seen.add(game.essence(child))
    return positions


def lost_games(game_id: str, rules: Rules) -> Iterator[list[Position]]:
    game = find_game(game_id, rules)
    for number in count(FIRST_DEAL):
        start = winnable.deal(game_id, rules=rules, deal=number).position
        positions = careless_play(game, start, random.Random(number))
        if is_lost(game_id, rules, positions[-1]):
            yield positions


def played_out(game_id: str, rules: Rules) -> Iterator[Position]:
    return (positions[-1] for positions in lost_games(game_id, rules))


def just_lost(game_id: str, rules: Rules) -> Iterator[Position]:
    """The position after the losing move, which has the most play ahead of it."""
    for positions in lost_games(game_id, rules):
        yield positions[bisect_left(positions, True, key=lambda at: is_lost(game_id, rules, at))]


#: Hardly any deal of Eight Sages, FreeCell or Spider is lost, and none of Puzzle without a limit.
WORKLOADS: list[tuple[str, Rules, Losses]] = [
    ("klondike", {}, dealt),
    ("klondike", {"draw": 1}, dealt),
    ("king-albert", {}, dealt),
    ("fortress", {}, dealt),
    ("eight-sages", {}, just_lost),
    ("eight-sages", {}, played_out),
    ("puzzle", {"max_swaps": 3}, dealt),
    ("puzzle", {"max_swaps": 6, "swaps": "adjacent"}, dealt),
    ("freecell", {}, just_lost),
    ("spider", {}, played_out),
    ("yukon", {}, dealt),
    ("scorpion", {}, dealt),
    ("canfield", {}, dealt),
    ("golf", {}, dealt),
    ("pyramid", {}, dealt),
    ("tripeaks", {}, just_lost),
]


def rows(run: Run) -> Iterator[Row]:
    for game_id, rules, losses in WORKLOADS:
        title = f"{title_of(game_id, rules)}, {losses.__name__.replace('_', ' ')}"
        if not run.wants(title):
            continue
        positions = islice(losses(game_id, rules), run.count(POSITIONS))
        results = [winnable.explain(game_id, rules=rules, position=each) for each in positions]
        sizes = [len(result.cards) for result in results if result.cards]
        seconds = [result.stats.seconds for result in results]
        yield [
            title,
            f"{len(sizes) / len(results):.0%}",
            f"{median(sizes):g}" if sizes else "",
            str(max(sizes, default="")),
            duration(median(seconds)),
            duration(max(seconds)),
        ]


COLUMNS = ("Lost positions", "Cards are named", "Median cards", "Most", "Median time", "Longest")
TABLES = [Table("explanations", COLUMNS, rows)]
