"""Draws a position as text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest

from winnable.layouts.cards import NO_CARD, Card, Pile
from winnable.layouts.display.places import Place
from winnable.layouts.position import COUNT_KEYS, PILE_KEYS, WORD_KEYS, Position

CARD_WIDTH = 6
LABEL_WIDTH = 13
CARDS_PER_ROW = 16
PLACES_PER_ROW = 13


def diagram(
    position: Position, style_heading: Callable[[str], str] = str, places: Sequence[Place] = ()
) -> str:
    """Columns run down the page, and a face-down card is in brackets.

    With the game's `places`, a grid whose cards cover each other has its true shape.
    """
    in_grid = [place for place in places if place.path[0] == "grid"]
    is_stacked = any(place.covered_by for place in in_grid)
    if is_stacked:
        grid = _stacked_grid(position, in_grid)
    elif len(position.grid) == 1:
        grid = _wrapped_row(position.grid[0], style_heading)
    else:
        grid = _grid(position)
    parts = _piles(position), _columns(position, style_heading), grid
    sections = ["\n".join(rows) for rows in parts]
    return "\n\n".join(section for section in sections if section)


def _piles(position: Position) -> Iterator[str]:
    data = position.to_json()
    for key in PILE_KEYS:
        if key in data:
            cards = [card.pretty for card in getattr(position, key)] or ["-"]
            for start in range(0, len(cards), CARDS_PER_ROW):
                label = key.capitalize() if start == 0 else ""
                yield label.ljust(LABEL_WIDTH) + " ".join(cards[start : start + CARDS_PER_ROW])
    for key in (*COUNT_KEYS, *WORD_KEYS):
        if key in data:
            yield key.capitalize().ljust(LABEL_WIDTH) + str(data[key])


def _columns(position: Position, style_heading: Callable[[str], str]) -> Iterator[str]:
    if not position.tableau:
        return
    headings = [f"{index + 1} " for index in range(len(position.tableau))]
    yield style_heading(_row(headings))
    face_down = position.face_down or (0,) * len(position.tableau)
    for depth, cards in enumerate(zip_longest(*position.tableau)):
        yield _row(_card(card, depth < face_down[index]) for index, card in enumerate(cards))


def _grid(position: Position) -> Iterator[str]:
    return (_row(_card(card, face_down=False) for card in row) for row in position.grid)


def _wrapped_row(cards: Pile, style_heading: Callable[[str], str]) -> Iterator[str]:
    """Each card stands under its place's number. A `#` makes the numbers a comment to a reader."""
    for start in range(0, len(cards), PLACES_PER_ROW):
        part = cards[start : start + PLACES_PER_ROW]
        numbers = _row(f"{start + index + 1} " for index in range(len(part)))
        yield style_heading("#" + numbers[1:])
        yield _row(_card(card, face_down=False) for card in part)


def _stacked_grid(position: Position, places: Sequence[Place]) -> Iterator[str]:
    """A card that has gone leaves a blank, and an emptied row is left out."""
    cards = [card for row in position.grid for card in row]
    filled = {
        place.pile: (place, card)
        for place, card in zip(places, cards, strict=True)
        if card != NO_CARD
    }
    left = min(place.x for place in places)
    rows = [""] * len(position.grid)
    for place, card in filled.values():
        face_down = place.hidden > 0 and any(pile in filled for pile in place.covered_by)
        row, end = int(place.path[1]), round((place.x - left + 1) * CARD_WIDTH)
        rows[row] += _card(card, face_down).rjust(end - len(rows[row]))
    return (row.rstrip() for row in rows if row)


def _card(card: Card | None, face_down: bool) -> str:
    if card is None:
        return ""
    return f"[{card.pretty}]" if face_down else f"{card.pretty} "


def _row(texts: Iterable[str]) -> str:
    return "".join(text.rjust(CARD_WIDTH) for text in texts).rstrip()
