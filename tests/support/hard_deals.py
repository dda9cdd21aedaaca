"""Deals that keep the search busy."""

#: Each takes many seconds.
HARD_KLONDIKE = {"game": "klondike", "deal": "solvitaire:92221"}
HARD_KING_ALBERT = {"game": "king-albert", "deal": 571}

#: Each takes a few tenths of a second.
SLOW_KLONDIKES = [(19, "solvable"), (101, "unsolvable")]
