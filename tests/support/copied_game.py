"""A game of Klondike in its middle, as a player would copy it from another app."""

COLUMNS = "QH JS | ? TS 9D | ? ? 5C 4D 3C | ? ? KH | ? ? ? KS QD | ? 5H 4C 3H | ? ? 5S"
COPIED_KLONDIKE = {
    "tableau": [column.replace("?", "??").split() for column in COLUMNS.split("|")],
    "face_down": [column.count("?") for column in COLUMNS.split("|")],
    "stock": ["??"] * 18,
    "waste": ["??", "7S", "3S", "TD"],
    "foundations": ["2S", "AH", "AD", "AC"],
}
