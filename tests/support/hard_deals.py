"""Deals that keep the search busy."""

#: Each takes many seconds.
HARD_KLONDIKE = {"game": "klondike", "deal": "solvitaire:92221"}
HARD_FACE_UP = {"game": "streets-and-alleys", "deal": 5_002_134}
#: Its searches would fill any memory.
HUNGRY = {"game": "forty-thieves", "deal": 1}

#: Each deal takes a few tenths of a second.
SLOW_KLONDIKES = [(73000196, "solvable"), (73001340, "unsolvable")]
#: Each takes some tens of thousands of nodes.
SLOW_KING_ALBERTS = [(5_002_462, "solvable"), (5_001_343, "unsolvable")]

#: Each takes enough nodes to start threads, and to fill a table of a megabyte.
SLOW_DEPTH_FIRST = [
    ({"game": "black-hole", "deal": 11}, "solvable"),
    ({"game": "pyramid", "deal": 173, "rules": {"draw": 3}}, "unsolvable"),
    ({"game": "gaps", "deal": 67}, "unsolvable"),
    ({"game": "royal", "deal": 18, "rules": {"redeals": 0}}, "unsolvable"),
    ({"game": "accordion", "deal": 169, "rules": {"cards": 24}}, "unsolvable"),
    ({"game": "canfield", "deal": 5000106}, "unsolvable"),
    ({"game": "canfield", "deal": 5000044, "rules": {"spaces": "waste"}}, "unsolvable"),
    ({"game": "addition", "deal": 7, "rules": {"passes": 1}}, "unsolvable"),
]

#: Every position has a thousand moves, so that a single node is slow.
SPRAWLING = {
    "format": 1,
    "name": "F",
    "pack": {"copies": 2},
    "tableau": {"columns": 20, "cards": 3, "build": "anything", "groups": True},
    "stock": {"to": "waste"},
    "reserve": {"cards": 30},
    "cells": {"count": 10},
    "foundations": {"build": "whole-suit"},
}
#: No deal can be won, and it takes some searching to see that.
HOPELESS = {"format": 1, "name": "H", "tableau": {"columns": 4, "cards": 13, "spaces": "nothing"}}
