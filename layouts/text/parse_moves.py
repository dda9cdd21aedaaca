"""Moves as people write them, such as `4-7`, `w f` or `9H t7`. The position supplies the rest."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, takewhile

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.building.supermoves import moves_runs_singly, single_moves
from winnable.layouts.cards import RANKS, SUITS, Card, Pile
from winnable.layouts.errors import IllegalMoveError, InputError, quote
from winnable.layouts.game import Game
from winnable.layouts.moves import (
    CELL,
    DRAW,
    FOUNDATION,
    PILE_NAME,
    REDEAL,
    RESERVE,
    STOCK,
    WASTE,
    LowerCopy,
    Move,
    MovePattern,
    column_name,
    place_name,
    read_move,
)
from winnable.layouts.position import Position
from winnable.layouts.text.describe import SQUARE_PLACES
from winnable.layouts.text.english import ORDINALS
from winnable.layouts.text.move_words import (
    COPY,
    JOINT,
    SQUARE_WORDS,
    TO,
    WITH,
    TypedMove,
    ambiguous,
    card_named,
    pile_named,
    pile_numbered,
)
from winnable.layouts.text.normalise import normalised
from winnable.layouts.text.removal_moves import RemovalReader

ACTIONS = dict.fromkeys(("d", "draw", "deal"), DRAW) | dict.fromkeys(("redeal", "recycle"), REDEAL)
TURNS_OF_STOCK: dict[tuple[str | None, str | None], Move] = {
    (STOCK, WASTE): DRAW,
    (WASTE, STOCK): REDEAL,
}
#: Phrases that `describe` writes, each with one word that means the same.
PHRASES = {"twice": "x2"} | {word.replace("_", " "): word for word in SQUARE_WORDS}
#: A number such as `12.` in a numbered list. After another word it may instead end a sentence.
ITEM_NUMBER = r"\d+[.)](?=[ \t]+\S)|^\s*\d+[.)]"
#: Comments, the numbers of a numbered list, and words that add no meaning.
NOISE = re.compile(
    rf"(?:#|//).*|(?<!\S)(?:{ITEM_NUMBER}|the|an?|from|move|swap|play|remove|take|pair"
    r"|column|col|pile|free)(?!\S)",
    re.MULTILINE,
)
#: What may stand between a move's source and its target, and between the two cards of a pair.
LINKS = {
    TO: re.compile(r"\s*(?:[-=]*[>→]|-|\b(?:to|onto|on)\b)\s*"),
    WITH: re.compile(r"\s*(?:[+&]|\b(?:with|and)\b)\s*"),
}
#: Follows a draw or a redeal, as in `draw x3`.
REPEATS = re.compile(r"x[1-9][0-9]?")
CARD_NAME = f"[{RANKS}][{SUITS}]"
FULL_TEXT = re.compile(
    rf"draw|{CARD_NAME}(?:\+{CARD_NAME})? (?:{PILE_NAME.pattern})-(?:{PILE_NAME.pattern})"
)
MOST_MOVES = 100_000
MOST_TYPED = 5_000
LONGEST_ENTRY = 20_000
EXAMPLES = "'4-7', '4-c', 'w f', '9H t7', '9H t4-t7', '7H+6D' or 'draw'"

Waiting = deque[Move | TypedMove]


def read_moves(given: object) -> list[Move | TypedMove]:
    """The moves in a list, whose entries are JSON or text, or in one text that holds them all."""
    if not isinstance(given, list | tuple | str):
        raise InputError(f"'moves' must be a list or a text, not {quote(given)}.")
    entries = given.splitlines() if isinstance(given, str) else given
    noun = "line" if isinstance(given, str) else "move"
    moves: list[Move | TypedMove] = []
    typed = 0
    for number, entry in enumerate(entries, 1):
        for move in _read_entry(entry, f"{noun} {number}"):
            moves.append(move)
            if isinstance(move, TypedMove):
                typed += 1
        if max(len(moves), len(entries)) > MOST_MOVES or typed > MOST_TYPED:
            raise InputError(
                f"'moves' holds at most {MOST_MOVES:,} moves, "
                f"and {MOST_TYPED:,} that are not written in full."
            )
    return moves


def _read_entry(entry: object, where: str) -> Iterable[Move | TypedMove]:
    if isinstance(entry, str) and not FULL_TEXT.fullmatch(entry):
        if len(entry) > LONGEST_ENTRY:
            raise InputError(f"The text of {where} is over {LONGEST_ENTRY:,} characters long.")
        return _read_free_text(entry, where)
    move = read_move(entry, where)
    if move.card or move in (DRAW, REDEAL):
        return [move]
    partner = f"{WITH}{move.with_}" if move.with_ else ""
    return [TypedMove((f"{move.from_}{partner}{TO}{move.to}",), None, move.from_, move.to)]


def _read_free_text(text: str, where: str) -> Iterator[Move | TypedMove]:
    text = _with_short_words(normalised(text).lower())
    text = NOISE.sub(" ", text)
    for phrase in re.split("[,;\n]", text):
        joined = " ".join(phrase.strip(". \t").split())
        for joint, link in LINKS.items():
            joined = link.sub(joint, joined)  # `4 to 7` becomes the word `4-7`
        words, runs_on = deque(joined.split()), False
        while words:
            start = words[0]
            moves = _take_move(words, runs_on)
            if not moves:
                raise InputError(
                    f"Cannot read {where} at {quote(start)}: write moves such as {EXAMPLES}."
                )
            yield from moves
            runs_on = True


def _with_short_words(text: str) -> str:
    for phrase, word in PHRASES.items():
        text = text.replace(phrase, word)
    for copy, ordinal in ORDINALS.items():
        text = re.sub(rf"\b{ordinal} ([^\s-]+)", rf"\1({copy})", text)
    text = re.sub(r"\bfoundation (?=\d)", "f", text)
    text = re.sub(r"\bplace (?=\d)", "g", text)
    text = re.sub(r"\bx (?=\d+\b)", "x", text)
    return re.sub(r"\b(\d{1,9}) times", r"x\1", text)


def _take_move(words: deque[str], runs_on: bool) -> list[Move | TypedMove]:
    """Removes the words of the first move, and returns that move as often as it is to be played.

    The list is empty if the words are no move.
    """
    first = words.popleft()
    if first in ACTIONS:
        times = 1
        if words and REPEATS.fullmatch(words[0]):
            times = int(words.popleft().removeprefix("x"))
        return [ACTIONS[first]] * times
    taken = [first]
    if words and not JOINT.search(first):
        taken += _take_rest_of_move(first, words)
    move = _move_of(tuple(taken), runs_on)
    return [move] if move else []


def _take_rest_of_move(first: str, words: deque[str]) -> list[str]:
    """Removes and returns the words that belong to the move that starts with `first`."""
    if pile_named(first) or not card_named(first):
        is_alone = words[0] in ACTIONS or JOINT.search(words[0])
        return [] if is_alone else [words.popleft()]  # `4 7`
    # The move starts with its card.
    if JOINT.search(words[0]):
        if pile_named(JOINT.split(words[0])[0]):  # `9H t4-t7`
            return [words.popleft()]
        return []  # in `9H 8S-t7`, another move follows
    piles = len(list(takewhile(pile_named, words)))
    if piles == 0:
        return [words.popleft()] if card_named(words[0]) else []  # `9H TS`, or `9H` alone
    # Later moves take their piles in pairs, so this move has one pile if the count is odd.
    if piles % 2 == 1:  # `9H t7 w f`
        return [words.popleft()]
    return [words.popleft(), words.popleft()]  # `9H t4 t7 w f`


def _move_of(words: tuple[str, ...], runs_on: bool) -> Move | TypedMove | None:
    """The move whose card, source and target these words name. None if they are no move."""
    parts = [part for word in words for part in JOINT.split(word)]
    card = card_named(parts[0])
    places = [pile_named(part) or card_named(part) for part in (parts[1:] if card else parts)]
    if None in places:
        return None
    from_ = to = None
    if len(places) == 2:
        from_, to = places
    elif card and len(places) == 1:
        to = places[0]
    elif len(places) > 2 and not (WITH in words[-1] and places[2:] == [FOUNDATION]):
        return None
    # A move that still has no card or no target, such as `19` or `22+23-f`, is kept for the games
    # in which cards only leave play.
    if (from_, to) in TURNS_OF_STOCK and not card and TO in words[0]:
        return TURNS_OF_STOCK[from_, to]
    copy = COPY.search(parts[0])
    return TypedMove(words, card, from_, to, runs_on, int(copy[1]) if copy else 1)


def with_runs_to_carry(game: Game, moves: Sequence[Move | TypedMove]) -> list[Move | TypedMove]:
    """Lets a move that is written in full stand for a carried run too, as a typed one may."""
    if not moves_runs_singly(game) or _only_removes_cards(game):
        return list(moves)
    return [
        TypedMove((str(move),), move.card, move.from_, move.to, copy=move.copy)
        if isinstance(move, Move) and move.from_.startswith("t") and move.to.startswith("t")
        else move
        for move in moves
    ]


def _only_removes_cards(game: Game) -> bool:
    return isinstance(game, BuildingGame) and bool(game.form.grid or game.form.remove_pair)


def completed(game: Game, position: Position, moves: Sequence[Move | TypedMove]) -> list[Move]:
    """The moves, each written in full.

    No move can be completed after an illegal one. The line then ends early, but it includes the
    illegal move, so that playing it raises the error.
    """
    line: list[Move] = []
    played = 0
    waiting = deque(moves)
    reader: RemovalReader | None = None
    while waiting or reader:
        if not reader and isinstance(waiting[0], Move):
            line.append(waiting[0])
            waiting.popleft()
            continue
        try:
            position = game.play(position, line[played:])
        except IllegalMoveError:
            break
        played, index = len(line), len(line) + 1
        if isinstance(game, BuildingGame) and _only_removes_cards(game):
            reader = reader or RemovalReader(game, _take_run_of_words(waiting, position, index))
            line.append(reader.take_move(position, index))
            reader = reader if reader.has_more() else None
        else:
            line += _complete(game, position, _take_typed(waiting, position, index), index)
        if len(line) > MOST_MOVES:
            raise InputError(f"Card by card, 'moves' holds over {MOST_MOVES:,} moves.")
    return line


def _take_run_of_words(waiting: Waiting, position: Position, index: int) -> list[str]:
    """Removes the first typed move and those that run on from it, and returns their words."""
    words = list(_take_typed(waiting, position, index).words)
    while waiting and isinstance(waiting[0], TypedMove) and waiting[0].runs_on:
        words += _take_typed(waiting, position, index).words
    return words


def _take_typed(waiting: Waiting, position: Position, index: int) -> TypedMove:
    """Removes the first move. A name such as `top left` is refused unless the grid is 3 by 3."""
    typed = waiting.popleft()
    assert isinstance(typed, TypedMove)
    parts = JOINT.split(TO.join(typed.words))
    is_square = len(position.grid) ** 2 == sum(map(len, position.grid)) == len(SQUARE_PLACES)
    if not is_square and not SQUARE_WORDS.keys().isdisjoint(parts):
        raise _unreadable(typed, index)
    return typed


def _unreadable(typed: TypedMove, index: int) -> InputError:
    return InputError(
        f"Cannot read move {index} at {quote(str(typed))}: write moves such as {EXAMPLES}."
    )


def _complete(game: Game, position: Position, typed: TypedMove, index: int) -> list[Move]:
    """The one legal move that fits, else the single moves of a run, else an illegal move."""
    if not typed.card and not typed.to:
        raise _unreadable(typed, index)
    if (typed.from_, typed.to) in TURNS_OF_STOCK:
        return [TURNS_OF_STOCK[typed.from_, typed.to]]
    if WITH in typed.words[0]:
        named = {typed.card, typed.to}
        for move in game.legal_moves(position):
            if {move.card, move.with_} == named:
                return [move]
    sources, targets = _piles_meant(typed.from_, position), _piles_meant(typed.to, position)
    if sources == [STOCK]:  # people also say "stock" for the card that was drawn from it
        sources.append(WASTE)
    pattern = MovePattern(
        typed.card, sources if typed.from_ else None, targets if typed.to else None
    )
    fitting = game.moves_like(position, pattern)
    if typed.card:
        fitting = [move for move in fitting if move.copy == typed.copy]
    if len(fitting) > 1:
        raise ambiguous(index, str(typed), fitting)
    if fitting:
        return fitting
    if isinstance(typed.to, Card) and not targets:
        raise InputError(
            f"In move {index} ({quote(str(typed))}), {typed.to} is on top of no pile. "
            "If these are not cards, join each move's piles with a dash: 6-c is column 6 to a cell."
        )
    likeliest = _likeliest_move(position, typed.card, sources, targets)
    if typed.copy > 1:
        return [LowerCopy(*likeliest, typed.copy)]
    if run := single_moves(game, position, likeliest.from_, likeliest.to, typed.card):
        return run
    return [likeliest]  # when it is played, the rules will say what is wrong with it


def _likeliest_move(
    position: Position, card: Card | None, sources: list[str], targets: list[str]
) -> Move:
    """The move that was most likely meant, when no legal move fits."""
    piles = _piles_of(position)
    # Of two like cards, the one with fewer cards on it is the likelier.
    depths = {name: pile[::-1].index(card) for name, pile in piles.items() if card in pile}
    holders = sorted(depths, key=depths.__getitem__)
    if sources:
        source = sources[0]
    elif holders:
        source = holders[0]
    else:
        source = STOCK
    target = targets[0] if targets else FOUNDATION
    if card is None and piles.get(source):
        card = piles[source][-1]
    return Move(source, target, card)


def _piles_meant(place: str | None, position: Position) -> list[str]:
    """The piles that a typed source or target may stand for."""
    if place is None:
        return []
    if isinstance(place, Card):
        if place in position.foundations:
            return [FOUNDATION]
        return [name for name, pile in _piles_of(position).items() if pile and pile[-1] == place]
    if place.isdigit():
        return [pile_numbered(place, position)]
    return [place]


def _piles_of(position: Position) -> dict[str, Pile]:
    columns = {column_name(index): column for index, column in enumerate(position.tableau)}
    cards = enumerate(chain(*position.grid))
    places = {place_name(index): (card,) for index, card in cards}
    return {
        **columns,
        **places,
        WASTE: position.waste,
        RESERVE: position.reserve,
        CELL: position.cells,
        FOUNDATION: position.foundations,
    }
