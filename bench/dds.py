"""Bo Haglund and Soren Hein's double dummy solver, through its shared library."""

import ctypes
import time
from concurrent.futures import ProcessPoolExecutor
from ctypes.util import find_library
from functools import cache
from multiprocessing import get_context

from winnable import TrickPosition

SUITS = "SHDC"
NO_TRUMPS = 4
#: Each at the index by which DDS knows it.
RANKS = "--23456789TJQKA"
#: For `SolveBoard`: find the most tricks, value every legal card, and search even a forced one.
EVERY_CARD = (-1, 3, 1)
SUCCESS = 1


class Deal(ctypes.Structure):
    _fields_ = (
        ("trump", ctypes.c_int),
        ("leader", ctypes.c_int),
        ("trick_suits", ctypes.c_int * 3),
        ("trick_ranks", ctypes.c_int * 3),
        ("holdings", ctypes.c_uint * 4 * 4),
    )


class Values(ctypes.Structure):
    _fields_ = (
        ("nodes", ctypes.c_int),
        ("count", ctypes.c_int),
        ("suits", ctypes.c_int * 13),
        ("ranks", ctypes.c_int * 13),
        ("equal_ranks", ctypes.c_int * 13),
        ("tricks", ctypes.c_int * 13),
    )


def is_installed() -> bool:
    return find_library("dds") is not None


def dds_process() -> ProcessPoolExecutor:
    """Where to run `leads`. Debian's library crashes as it is unloaded, which a fork never does."""
    return ProcessPoolExecutor(1, get_context("forkserver"))


@cache
def _library() -> ctypes.CDLL:
    library = ctypes.CDLL(find_library("dds"))
    library.SetMaxThreads(1)
    return library


def leads(position: TrickPosition) -> tuple[dict[str, int], float]:
    """The tricks of the leader's side after each lead, and the seconds that DDS took."""
    trump = SUITS.index(position.trump) if position.trump else NO_TRUMPS
    library, deal, values = _library(), Deal(trump, position.seat_at(0) - 1), Values()
    for seat, hand in enumerate(position.hands):
        for card in hand:
            deal.holdings[seat][SUITS.index(card.suit)] |= 1 << RANKS.index(card[0])
    started = time.perf_counter()
    status = library.SolveBoard(deal, *EVERY_CARD, ctypes.byref(values), 0)
    seconds = time.perf_counter() - started
    assert status == SUCCESS, status
    tricks = {}
    for index in range(values.count):
        ranks = values.equal_ranks[index] | 1 << values.ranks[index]
        for bit, rank in enumerate(RANKS):
            if ranks >> bit & 1:
                tricks[rank + SUITS[values.suits[index]]] = values.tricks[index]
    return tricks, seconds
