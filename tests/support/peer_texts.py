"""Writes boards and lines as other solvers print them, for the tests of their readers."""

from functools import partial
from itertools import accumulate

from winnable.layouts.games.registry import find_game

KSOLVE_PILES = ["WASTE    ", *(f"TABLEAU {n}" for n in range(1, 8)), "STOCK    "]
KSOLVE_PILES += ["CLUBS    ", "DIAMONDS ", "SPADES   ", "HEARTS   "]


def _pile_diagram(position, labels):
    def column(cards, hidden):
        return " ".join(cards[hidden:][::-1]) + " " + "".join(f"-{c}" for c in cards[:hidden][::-1])

    tops = {top.suit: top.rank for top in position.foundations}
    homes = [[rank + suit for rank in "A23456789TJQK"[: tops.get(suit, 0)]] for suit in "CDSH"]
    piles = [
        " ".join(position.waste[::-1]),
        *(column(*each) for each in position.columns_with_face_down()),
        " ".join(position.stock),
        *(" ".join(home[::-1]) for home in homes),
    ]
    text_lines = [f"{label:>2}: {pile}" for label, pile in zip(labels, piles, strict=True)]
    return "\n".join([*text_lines, "Minimum Moves Needed: 87"])


#: Klondike-Solver's, and KSolve's.
PILE_DIAGRAMS = [partial(_pile_diagram, labels=labels) for labels in (range(13), KSOLVE_PILES)]


def fc_solve_diagram(position):
    def row(cards):
        return " ".join(f"{card.replace('T', '10'):>3}" for card in cards)

    ranks = {top.suit: top[0] for top in position.foundations}
    homes = " ".join(f"{suit}-{ranks.get(suit, 0)}".replace("T", "10") for suit in "HCDS")
    rows = [
        row(column[depth] if depth < len(column) else "" for column in position.tableau)
        for depth in range(max(map(len, position.tableau)))
    ]
    head = [
        f"{row(position.cells):<24}{homes}",
        "--- " * 4,
        "",
        "",
        row(["--"] * len(position.tableau)),
    ]
    return "\n".join([*head, *rows])


def reversed_board(position, label="naloT"):
    piles = [position.stock, *(column[::-1] for column in position.tableau)]
    return f"{label}: " + "\n".join(" ".join(card[::-1].lower() for card in pile) for pile in piles)


def _with_positions(game, start, moves):
    play = find_game(game).play
    positions = accumulate(moves, lambda position, move: play(position, [move]), initial=start)
    return zip(moves, positions, strict=False)


def fc_solve_sentences(_game, _start, moves):
    cells, sentences = [None] * 4, []
    for source, target, card in moves:
        words = {"f": "the foundations"}
        if "cell" in (source, target):
            number = cells.index(card if source == "cell" else None)
            cells[number], words["cell"] = card if target == "cell" else None, f"freecell {number}"
        one, other = (words.get(pile) or f"stack {int(pile[1:]) - 1}" for pile in (source, target))
        cards = "1 cards" if source[0] == target[0] else "a card"
        sentences.append(f"Move {cards} from {one} to {other}")
    return "-=-=-=-=\n\n" + "\n\n====================\n\n".join(sentences)


def patsolve_moves(game, start, moves):
    sentences = ["A winner."]
    for (_, target, card), position in _with_positions(game, start, moves):
        column = position.tableau[int(target[1:]) - 1] if target[0] == "t" else None
        to_column = f"to {column[-1]}" if column else "to empty pile"
        sentences.append(f"{card} " + {"f": "out", "cell": "to temp"}.get(target, to_column))
    return "\n".join(sentences)


def black_hole_moves(game, start, moves):
    text = "Solved!\n"
    for (source, _, card), position in _with_positions(game, start, moves):
        text += (
            f"Move a card from stack {int(source[1:]) - 1} to the foundations"
            if card
            else "Deal talon"
        )
        text += f"\n\nInfo: Card moved is {card or position.stock[0]}\n\n=====\n\n"
    return text
