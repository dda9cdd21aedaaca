"""Fuzzes a parser. Bad input may raise `InputError`, and nothing else.

pip install atheris; python -m tests.support.fuzz PARSER -max_total_time=600

The parsers are the keys of `PARSERS`.
"""

import gc
import inspect
import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

import winnable
from tests.support import peer_texts
from winnable.layouts.formats import WRITERS
from winnable.layouts.games.registry import find_game
from winnable.layouts.text.normalise import decode
from winnable.solvers.survey.deal_lists import deal_list

#: The fuzzer keeps each input that reaches new code in these.
WATCHED = ("winnable.layouts", "winnable.solvers.survey")
HEADLINE = ("klondike", "freecell", "king-albert", "eight-sages", "puzzle")
WITH_CELLS = ("freecell", "eight-off", "fortress", "simple-simon")
ORDERS = (None, None, "rows", "columns")
JSON_FORMATS = ("json", "solvitaire", "lonelybot")
EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


def win(game, **keys):
    """A won deal of the game, which is the same on every call."""
    return winnable.generate(game, seed=1, **keys).deals[0]


def positions(game):
    won = win(game)
    return [winnable.deal(game, deal=won.deal, moves=won.moves[:n]).position for n in (0, 40, 90)]


def boards(*writers):
    return lambda game: [write(position) for write in writers for position in positions(game)]


def lines(write):
    """The start of a win, since short texts are mutated to more effect."""
    return lambda game: [write(game, win(game).position, win(game).moves[:n]) for n in (4, 30)]


def codes(notation):
    return lambda game: [win(game, notation=notation).notation[:n] for n in (30, 150, 1000)]


def several(game):
    texts = boards(*WRITERS.values())(game)
    return [
        *map("\n".join, zip(texts, texts[3:], strict=False)),
        "Game: 5\nRan: 1",
        "deal\n1,2\nms:3",
    ]


def copied(game):
    """A fresh deal as its player sees it, with counts and cards in words."""
    board = str(winnable.Board(game, deal=1).seen())
    counted = re.sub(r"(<?\?\?>? ?)+", lambda marks: f"{marks[0].count('??')} hidden ", board)
    phrases = ["completed: hearts", "3 deals left", "top card: 2 of clubs", "stock: 30", "10H-6H"]
    return [board, counted, *(f"{counted}\n{phrase}" for phrase in phrases)]


def hands(_game):
    return [
        "N:AQ... K2... 43... 65...",
        '[Deal "N:AQ... K2... - -"]\n[Contract "4S"]\n[Declarer "S"]',
        "North: ♠A10 ♥2\nSeat 2: S: KQ H: 3\ntrump: spades\nleader: 2\ntrick: 4H",
        "AS 2H 3D / KH QH ??x1",
        "AS 2S 3S 7H 7D 7C 9C 10C JC 4D KH",
    ]


def rounds(_game):
    return ["12 0 31 / 1 2 3", "round,declarer,bid\n1,1,100,96,45\n2,1,60,left", "1 60 / 2 -27"]


def rule_files(_game):
    return [path.read_text("utf-8") for path in sorted(EXAMPLES.glob("*.toml"))]


#: For each parser: the key that takes its text, the games, and the texts to start from.
PARSERS = {
    "board": ("board", HEADLINE, boards(*(WRITERS[n] for n in WRITERS if n not in JSON_FORMATS))),
    "json": ("board", HEADLINE, boards(*(WRITERS[name] for name in JSON_FORMATS))),
    "deal": (
        "deal",
        HEADLINE,
        lambda _: ["ms:1", "#1-234", "ms12", "greenfelt.net/klondike?game=1"],
    ),
    "moves": (
        "moves",
        HEADLINE,
        lambda _: ["7-f w f 9H t7 draw x3", "1. 9♥ from column 4 to a cell"],
    ),
    "pile-diagram": ("board", ("klondike", "trigon"), boards(*peer_texts.PILE_DIAGRAMS)),
    "fc-solve-diagram": ("board", WITH_CELLS, boards(peer_texts.fc_solve_diagram)),
    "reversed": ("board", ("klondike", "spiderette"), boards(peer_texts.reversed_board)),
    "several": ("deals", ("klondike", "freecell", "black-hole"), several),
    "standard": ("moves", WITH_CELLS, codes("standard")),
    "ksolve": ("moves", ("klondike", "trigon"), codes("ksolve")),
    "fc-solve": ("moves", ("freecell",), lines(peer_texts.fc_solve_sentences)),
    "patsolve": ("moves", WITH_CELLS, lines(peer_texts.patsolve_moves)),
    "black-hole": ("moves", ("golf", "black-hole"), lines(peer_texts.black_hole_moves)),
    "copied": ("board", ("klondike", "spider", "pyramid", "tripeaks", "canfield"), copied),
    "hands": ("hands", ("whist", "tarot", "thousand", "drunkard", "gin-rummy"), hands),
    "rounds": ("rounds", ("tarot", "thousand", "gin-rummy"), rounds),
    "rule-file": ("game", ("klondike",), rule_files),
}


def read_rule_file(text):
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".toml") as file:
        file.write(text)
        file.flush()
        winnable.deal(file.name, deal=1).model_dump_json()


def read_hands(game, text):
    if game == "gin-rummy":
        winnable.melds(game, board=text).model_dump_json()
    else:
        winnable.tricks(game, board=text, max_nodes=10, samples=1).model_dump_json()


def read_deal(game, key, text, deal, order):
    if key == "deals":
        with suppress(winnable.InputError):
            deal_list(find_game(game), text)
        key = "board"
    keys = {key: text} | ({"deal": deal} if key == "moves" else {})
    winnable.deal(game, board_order=order, **keys).model_dump_json()


def run(key, deals, data):
    choice = data[0] if data else 0
    game = list(deals)[choice % len(deals)]
    with suppress(winnable.InputError):
        text = decode(data[1:], "It")
        if key == "game":
            read_rule_file(text)
        elif key == "hands":
            read_hands(game, text)
        elif key == "rounds":
            winnable.score(game, rounds=text).model_dump_json()
        else:
            order = ORDERS[choice // len(deals) % len(ORDERS)]
            read_deal(game, key, text, deals[game], order)


def instrument():
    """Atheris's import hook would do nothing, since an editable install has a loader of its own."""
    for function in filter(inspect.isfunction, gc.get_objects()):
        if function.__globals__.get("__name__", "").startswith(WATCHED):
            atheris.instrument_func(function)


if __name__ == "__main__":
    program, parser, *flags = sys.argv
    key, games, seeds = PARSERS[parser]
    deals = {game: win(game).deal if key == "moves" else None for game in games}
    with tempfile.TemporaryDirectory() as corpus:
        for choice, game in enumerate(games):
            for number, seed in enumerate(seeds(game)):
                data = bytes([choice]) + seed.encode()
                Path(corpus, f"{game}-{number}").write_bytes(data)
                run(key, deals, data)  # It imports the modules that are loaded on first use.
        instrument()
        atheris.Setup([program, corpus, "-timeout=5", *flags], lambda data: run(key, deals, data))
        atheris.Fuzz()
