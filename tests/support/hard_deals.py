"""Requests that no search here finishes in a test's time."""

HARD_KLONDIKE = {"game": "klondike", "deal": 341}
HARD_KING_ALBERT = {"game": "king-albert", "deal": 571}
